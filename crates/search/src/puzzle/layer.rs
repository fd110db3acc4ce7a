//! The states at one distance, split by their hashes into parts that fit a cache.

use plyward_game::Packed;
use tt::{VisitedSet, key_of_bits};

use super::spool::{Run, Spool};
use crate::limits::{Halt, Meter};

pub(super) struct Layer<S> {
    spool: Spool,
    /// A power of two of them.
    pub(super) parts: Vec<Vec<Run<S>>>,
    /// How many states there are.
    pub(super) len: usize,
}

type Visitor<'v, S> = dyn FnMut(&[S]) -> Result<(), Halt> + 'v;

/// The low bits choose the part, since the high ones place a state within a visited set.
#[inline(always)]
pub(super) fn part_of<S: Packed>(state: &S, parts: usize) -> usize {
    key_of_bits(state) as usize & (parts - 1)
}

impl<S: Packed> Layer<S> {
    pub(super) fn new(parts: Vec<Vec<Run<S>>>, spool: Spool) -> Self {
        let mut len = 0;
        for runs in &parts {
            for run in runs {
                len += run.len();
            }
        }
        Self { spool, parts, len }
    }

    pub(super) fn of_one(state: S, spool: Spool) -> Result<Self, Halt> {
        Ok(Self::new(vec![vec![spool.keep(&[state])?]], spool))
    }

    /// Calls `visit` with runs of the states that would be in `part` if there were `parts`.
    pub(super) fn read_part(
        &self,
        part: usize,
        parts: usize,
        visit: &mut Visitor<S>,
    ) -> Result<(), Halt> {
        let mut buffer = Vec::new();
        let mut selected = Vec::new();
        let mut own_part = part % self.parts.len();
        while let Some(runs) = self.parts.get(own_part) {
            for run in runs {
                let states = self.spool.read(run, &mut buffer)?;
                if parts <= self.parts.len() {
                    visit(states)?;
                    continue;
                }
                // Whether a state is in the part cannot be predicted, so nothing branches on it.
                selected.resize(states.len() + 1, S::zeroed());
                let mut kept = 0;
                for state in states {
                    selected[kept] = *state;
                    kept += usize::from(part_of(state, parts) == part);
                }
                visit(&selected[..kept])?;
            }
            own_part += parts;
        }
        Ok(())
    }

    pub(super) fn add_part_to(
        &self,
        set: &mut VisitedSet<S>,
        part: usize,
        parts: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.read_part(part, parts, &mut |states| {
            meter.poll()?;
            set.insert_all(states, |_| {}).map_err(|_| Halt::Memory)
        })
    }

    pub(super) fn find(
        &self,
        meter: &mut Meter,
        mut is_wanted: impl FnMut(S) -> bool,
    ) -> Result<Option<S>, Halt> {
        let mut buffer = Vec::new();
        for runs in &self.parts {
            for run in runs {
                for &state in self.spool.read(run, &mut buffer)? {
                    if is_wanted(state) {
                        return Ok(Some(state));
                    }
                    meter.poll()?;
                }
            }
        }
        Ok(None)
    }
}
