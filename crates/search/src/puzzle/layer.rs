//! The states at one distance, split by their hashes into parts that fit a cache.

use plyward_game::Packed;
use tt::{VisitedSet, prefetch};

use crate::layers::Visitor;
use crate::layers::hash::quick_hash;
use crate::layers::resources::Resources;
use crate::layers::spool::{Run, Spool};
use crate::limits::{Halt, Meter};

pub(super) struct Layer<S> {
    spool: Spool,
    /// A power of two of them, unless the layer is [unhashed](Self::unhashed).
    pub(super) parts: Vec<Vec<Run<S>>>,
    /// How many states there are.
    pub(super) len: usize,
}

/// Gives a layer's states to a visitor, a run at a time.
type Source<'s, S, E> = dyn FnMut(&mut Visitor<S>) -> Result<(), E> + 's;

/// A visited set places a state by another hash, so the states of one part spread over all of it.
#[inline(always)]
fn part_of<S: Packed>(state: &S, parts: usize) -> usize {
    quick_hash(state) as usize & (parts - 1)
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

    /// A layer whose parts are only shares of work. It cannot be read in any other number of parts.
    pub(super) fn unhashed(runs: Vec<Run<S>>, spool: Spool) -> Self {
        const RUNS_A_PART: usize = 16;
        let mut parts = Vec::from_iter((0..=runs.len() / RUNS_A_PART).map(|_| Vec::new()));
        for (number, run) in runs.into_iter().enumerate() {
            parts[number / RUNS_A_PART].push(run);
        }
        Self::new(parts, spool)
    }

    /// The layer of the states from `source`, which must all differ, and are about `len`.
    pub(super) fn gather<E: From<Halt>>(
        len: u64,
        source: &mut Source<S, E>,
        resources: &Resources,
    ) -> Result<Self, E> {
        let (count, run_length) = resources.plan(len, size_of::<S>())?;
        let spool = resources.spool();
        let mut parts = Vec::from_iter((0..count).map(|_| Vec::new()));
        let mut sorter = Sorter::new(count, run_length);
        let mut keep = |part: usize, states: &[S]| {
            parts[part].push(spool.keep(states)?);
            Ok(())
        };
        source(&mut |states| sorter.add(states, &mut keep))?;
        sorter.finish(&mut keep)?;
        Ok(Self::new(parts, spool))
    }

    /// Calls `visit` with every run.
    pub(super) fn read(&self, visit: &mut Visitor<S>) -> Result<(), Halt> {
        self.read_part(0, 1, visit)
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
            for (number, run) in runs.iter().enumerate() {
                let states = self.spool.read(run, &mut buffer)?;
                if let Some(next) = runs.get(number + 1) {
                    next.prefetch();
                }
                if parts <= self.parts.len() {
                    visit(states)?;
                    continue;
                }
                // Whether a state is in the part cannot be predicted, so nothing branches on it.
                selected.resize(states.len() + 1, S::zeroed());
                let selected = &mut selected[..];
                let mut kept = 0;
                for &state in states {
                    selected[kept] = state;
                    kept += usize::from(part_of(&state, parts) == part);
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

    /// The first state that `search` finds in a run.
    pub(super) fn find(&self, search: &mut Finder<S>) -> Result<Option<S>, Halt> {
        let mut buffer = Vec::new();
        for run in self.parts.iter().flatten() {
            if let Some(state) = search(self.spool.read(run, &mut buffer)?)? {
                return Ok(Some(state));
            }
        }
        Ok(None)
    }
}

type Finder<'f, S> = dyn FnMut(&[S]) -> Result<Option<S>, Halt> + 'f;

/// Takes a run, given the number of its part.
type Keep<'k, S> = dyn FnMut(usize, &[S]) -> Result<(), Halt> + 'k;

/// Sorts states into parts, and hands them on in runs.
pub(super) struct Sorter<S> {
    buffers: Vec<Vec<S>>,
    run_length: usize,
}

impl<S: Packed> Sorter<S> {
    pub(super) fn new(parts: usize, run_length: usize) -> Self {
        let buffers = Vec::from_iter((0..parts).map(|_| Vec::with_capacity(run_length)));
        Self { buffers, run_length }
    }

    pub(super) fn add(&mut self, states: &[S], keep: &mut Keep<S>) -> Result<(), Halt> {
        let buffers = &mut self.buffers[..];
        let run_length = self.run_length;
        for &state in states {
            let part = part_of(&state, buffers.len());
            let buffer = &mut buffers[part];
            buffer.push(state);
            // There are too many buffers for the processor to see that each is written in order.
            prefetch(buffer.as_ptr_range().end.wrapping_byte_add(64));
            if buffer.len() == run_length {
                keep(part, buffer)?;
                buffer.clear();
            }
        }
        Ok(())
    }

    pub(super) fn finish(self, keep: &mut Keep<S>) -> Result<(), Halt> {
        self.buffers.into_iter().enumerate().try_for_each(|(part, buffer)| keep(part, &buffer))
    }
}
