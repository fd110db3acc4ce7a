//! The states at one distance, split by their hashes into parts that fit a cache.

use plyward_game::Packed;
use tt::key_of_bits;

use super::spool::{Allowance, Run, Spool};
use crate::limits::{Halt, Meter};

pub(super) struct Layer<S> {
    pub(super) spool: Spool,
    /// A power of two of them.
    pub(super) parts: Vec<Vec<Run<S>>>,
}

/// The low bits choose the part, since the high ones place a state within a visited set.
#[inline(always)]
pub(super) fn part_of<S: Packed>(state: &S, parts: usize) -> usize {
    key_of_bits(state) as usize & (parts - 1)
}

impl<S: Packed> Layer<S> {
    pub(super) fn of_one(state: S, allowance: &Allowance) -> Result<Self, Halt> {
        let spool = Spool::new(allowance);
        Ok(Self { parts: vec![vec![spool.keep(&[state])?]], spool })
    }

    pub(super) fn len(&self) -> usize {
        self.parts.iter().flatten().map(Run::len).sum()
    }

    /// Calls `visit` with runs of the states that would be in `part` if there were `parts`.
    pub(super) fn read_part(
        &self,
        part: usize,
        parts: usize,
        mut visit: impl FnMut(&[S]) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let (mut buffer, mut sifted) = (Vec::new(), Vec::new());
        for run in self.parts[part % self.parts.len()..].iter().step_by(parts).flatten() {
            let states = self.spool.read(run, &mut buffer)?;
            if parts <= self.parts.len() {
                visit(states)?;
                continue;
            }
            sifted.resize(states.len() + 1, S::zeroed());
            let mut kept = 0;
            for state in states {
                sifted[kept] = *state;
                kept += usize::from(part_of(state, parts) == part);
            }
            visit(&sifted[..kept])?;
        }
        Ok(())
    }

    pub(super) fn find(
        &self,
        meter: &mut Meter,
        mut is_wanted: impl FnMut(S) -> bool,
    ) -> Result<Option<S>, Halt> {
        let mut buffer = Vec::new();
        for run in self.parts.iter().flatten() {
            for &state in self.spool.read(run, &mut buffer)? {
                if is_wanted(state) {
                    return Ok(Some(state));
                }
                meter.poll()?;
            }
        }
        Ok(None)
    }
}
