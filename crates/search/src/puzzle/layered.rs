//! Breadth-first layers from one state, with delayed duplicate detection.
//!
//! A layer is made in two passes. The first expands the last layer and partitions the successors
//! by hash. The second puts each part through a small exact set that already holds the same part of
//! the earlier layers. Both read and write in sequence, so they suit a cache, a disk and threads.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use plyward_game::Puzzle;
use tt::VisitedSet;

use super::layer::{Layer, part_of};
use super::resources::Resources;
use super::spool::{Run, Spool};
use crate::cpu::{Cpu, with_best_cpu};
use crate::limits::{Halt, Interrupted, Meter, locked};

const IRREVERSIBLE: Halt =
    Halt::Unsuitable("a move cannot be taken back, although the puzzle says that it can");

pub(super) struct LayeredSearch<'r, P: Puzzle> {
    puzzle: P,
    resources: &'r Resources<'r>,
    /// The layers still held, the newest last.
    layers: Vec<Layer<P::Identity>>,
    /// Successors generated so far.
    pub(super) generated: u64,
    /// States expanded so far.
    expanded: u64,
}

/// A layer in the making. Each part holds successors after the first pass, and only the new states
/// among them after the second.
struct NextLayer<S> {
    parts: Vec<Mutex<Vec<Run<S>>>>,
    run_length: usize,
    successors: Spool,
    new_states: Spool,
}

impl<P: Puzzle> Drop for LayeredSearch<'_, P> {
    fn drop(&mut self) {
        self.resources.budget.discard(Box::new(std::mem::take(&mut self.layers)));
    }
}

impl<'r, P: Puzzle> LayeredSearch<'r, P> {
    pub(super) fn new(
        puzzle: &P,
        origin: P::Identity,
        resources: &'r Resources<'r>,
    ) -> Result<Self, Halt> {
        let layers = vec![Layer::of_one(origin, resources.spool())?];
        Ok(Self { puzzle: puzzle.clone(), resources, layers, generated: 0, expanded: 0 })
    }

    pub(super) fn newest(&self) -> &Layer<P::Identity> {
        &self.layers[self.layers.len() - 1]
    }

    /// Nodes are granted a run at a time, so a meter serves only to notice an interruption.
    fn meter(&self) -> Meter<'r> {
        self.resources.budget.meter()
    }

    /// In a reversible puzzle a successor can lie no further back than the last two layers.
    fn reachable_again(&self) -> &[Layer<P::Identity>] {
        &self.layers[if P::IS_REVERSIBLE { self.layers.len().saturating_sub(2) } else { 0 }..]
    }

    pub(super) fn forget_old_layers(&mut self) {
        let budget = self.resources.budget;
        while self.layers.len() > self.reachable_again().len() {
            let mut layer = self.layers.remove(0);
            // Freeing a whole layer takes too long to go unchecked.
            while !budget.is_interrupted() && layer.parts.pop().is_some() {}
            budget.discard(Box::new(layer));
        }
    }

    /// Adds the next layer, and returns its size.
    pub(super) fn advance(&mut self) -> Result<usize, Halt> {
        let mut old = 0;
        for layer in self.reachable_again() {
            old += layer.len;
        }
        let branching = self.generated / self.expanded.max(1) + 1;
        let expected = old as u64 + self.newest().len as u64 * branching;
        let (parts, run_length) = self.resources.plan(expected, size_of::<P::Identity>())?;
        let mut next = NextLayer {
            parts: Vec::with_capacity(parts),
            run_length,
            successors: self.resources.spool(),
            new_states: self.resources.spool(),
        };
        for _ in 0..parts {
            next.parts.push(Mutex::default());
        }
        if let Err(halt) = self.fill(&next, old) {
            self.resources.budget.discard(Box::new(next));
            return Err(halt);
        }
        let mut parts = Vec::with_capacity(parts);
        for part in &next.parts {
            parts.push(std::mem::take(&mut *locked(part)));
        }
        self.layers.push(Layer::new(parts, next.new_states));
        Ok(self.newest().len)
    }

    /// Runs both passes. `old` is how many earlier states a successor could repeat.
    fn fill(&mut self, next: &NextLayer<P::Identity>, old: usize) -> Result<(), Halt> {
        let generated = AtomicU64::new(0);
        let sources = self.newest().parts.len();
        self.resources.share(sources, &|take| self.partition(take, next, &generated))?;
        let generated = generated.into_inner();
        self.expanded += self.newest().len as u64;
        self.generated += generated;
        let states_a_part = (old + generated as usize) / next.parts.len();
        self.resources.share(next.parts.len(), &|take| self.deduplicate(take, next, states_a_part))
    }

    /// One thread's share of the first pass: the parts of the newest layer that it can `take`.
    fn partition(
        &self,
        take: &dyn Fn() -> Option<usize>,
        next: &NextLayer<P::Identity>,
        generated: &AtomicU64,
    ) -> Result<(), Halt> {
        let parts = next.parts.len();
        let mut puzzle = self.puzzle.clone();
        let mut meter = self.meter();
        let mut successors = Vec::new();
        let mut buffers = Vec::with_capacity(parts);
        for _ in 0..parts {
            buffers.push(Vec::with_capacity(next.run_length));
        }
        let flush = |part: usize, buffer: &mut Vec<P::Identity>| -> Result<(), Halt> {
            let run = next.successors.keep(buffer)?;
            locked(&next.parts[part]).push(run);
            buffer.clear();
            Ok(())
        };
        while let Some(source) = take() {
            self.newest().read_part(source, self.newest().parts.len(), &mut |states| {
                expand(&mut puzzle, states, &mut successors, &mut meter)?;
                let granted = self.resources.budget.grant(successors.len() as u64);
                generated.fetch_add(granted, Relaxed);
                if granted < successors.len() as u64 {
                    return Err(Halt::Limit);
                }
                let buffers = &mut buffers[..];
                let run_length = next.run_length;
                for &successor in &successors {
                    let part = part_of(&successor, buffers.len());
                    let buffer = &mut buffers[part];
                    buffer.push(successor);
                    if buffer.len() == run_length {
                        flush(part, buffer)?;
                    }
                }
                Ok(())
            })?;
        }
        for (part, buffer) in buffers.iter_mut().enumerate() {
            flush(part, buffer)?;
            *buffer = Vec::new();
        }
        Ok(())
    }

    /// One thread's share of the second pass.
    fn deduplicate(
        &self,
        take: &dyn Fn() -> Option<usize>,
        next: &NextLayer<P::Identity>,
        states_a_part: usize,
    ) -> Result<(), Halt> {
        let mut seen = VisitedSet::new(self.resources.working_bytes);
        seen.reserve(2 * states_a_part);
        let mut buffer = Vec::new();
        let mut fresh = Vec::new();
        let mut meter = self.meter();
        while let Some(part) = take() {
            seen.clear();
            for layer in self.reachable_again() {
                layer.add_part_to(&mut seen, part, next.parts.len(), &mut meter)?;
            }
            let candidates = std::mem::take(&mut *locked(&next.parts[part]));
            let mut runs = Vec::new();
            for run in candidates {
                meter.poll()?;
                let states = next.successors.read(&run, &mut buffer)?;
                if seen.insert_all(states, |new| fresh.push(states[new])).is_err() {
                    return Err(Halt::Memory);
                }
                if fresh.len() >= next.run_length {
                    runs.push(next.new_states.keep(&fresh[..next.run_length])?);
                    fresh.copy_within(next.run_length.., 0);
                    fresh.truncate(fresh.len() - next.run_length);
                }
            }
            runs.push(next.new_states.keep(&fresh)?);
            fresh.clear();
            *locked(&next.parts[part]) = runs;
        }
        Ok(())
    }

    /// A goal in the newest layer.
    pub(super) fn find_goal(&self) -> Result<Option<P::Identity>, Halt> {
        let mut puzzle = self.puzzle.clone();
        let goal = puzzle.goal();
        self.newest().find(&mut self.meter(), |state| match goal {
            Some(goal) => state == goal,
            None => {
                puzzle.restore(state);
                puzzle.is_goal()
            }
        })
    }

    /// A state that the newest layer shares with `other`'s.
    pub(super) fn meeting(&self, other: &Self) -> Result<Option<P::Identity>, Halt> {
        let parts = self.newest().parts.len().max(other.newest().parts.len());
        let mut seen = VisitedSet::new(self.resources.working_bytes);
        let mut meter = self.meter();
        let mut met = None;
        for part in 0..parts {
            meter.poll()?;
            seen.clear();
            self.newest().add_part_to(&mut seen, part, parts, &mut meter)?;
            other.newest().read_part(part, parts, &mut |states| {
                for state in states {
                    if met.is_none() && seen.contains(state) {
                        met = Some(*state);
                    }
                }
                Ok(())
            })?;
        }
        Ok(met)
    }

    /// The states from `end`, which is in the newest layer, back to the origin.
    pub(super) fn trail_from(&mut self, end: P::Identity) -> Result<Vec<P::Identity>, Halt> {
        let mut trail = vec![end];
        let mut neighbours = Vec::new();
        let mut meter = self.meter();
        for depth in (0..self.layers.len() - 1).rev() {
            let layer = &self.layers[depth];
            let later = trail[trail.len() - 1];
            let earlier = if const { P::IS_REVERSIBLE } {
                expand(&mut self.puzzle, &[later], &mut neighbours, &mut meter)?;
                layer.find(&mut meter, |state| neighbours.contains(&state))?
            } else {
                layer.find(&mut meter, |state| {
                    let mut leads_on = false;
                    self.puzzle.successors(state, |successor| leads_on |= successor == later);
                    leads_on
                })?
            };
            trail.push(earlier.ok_or(IRREVERSIBLE)?);
        }
        Ok(trail)
    }
}

/// Replaces `successors` with those of `states`.
fn expand<P: Puzzle>(
    puzzle: &mut P,
    states: &[P::Identity],
    successors: &mut Vec<P::Identity>,
    meter: &mut Meter,
) -> Result<(), Interrupted> {
    successors.clear();
    with_best_cpu!(|cpu| cpu.run(
        #[inline(always)]
        || {
            for &state in states {
                meter.poll()?;
                puzzle.successors(state, |successor| successors.push(successor));
            }
            Ok(())
        }
    ))
}
