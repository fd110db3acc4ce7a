//! The next layer by delayed duplicate detection.
//!
//! It is made in two passes. The first expands the last layer and partitions the successors
//! by hash. The second puts each part through a small exact set that already holds the same part of
//! the earlier layers. Both read and write in sequence, so they suit a cache, a disk and threads.
//! On a cluster, the first pass takes each successor to the process that owns it.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use plyward_game::Packed;
use tt::VisitedSet;

use super::LayeredSearch;
use crate::layers::Visitor;
use crate::layers::router::Router;
use crate::layers::spool::{Run, Spool};
use crate::limits::{Halt, locked};
use crate::puzzle::layer::{Layer, Sorter};

/// Routes successors, and delivers those that this process owns.
type Source<'s, S> = dyn FnMut(&mut Router<S>, &mut Visitor<S>) -> Result<(), Halt> + 's;

/// A layer in the making. Each part holds successors after the first pass, and only the new states
/// among them after the second.
struct NextLayer<S> {
    parts: Vec<Mutex<Vec<Run<S>>>>,
    run_length: usize,
    successors: Spool,
    new_states: Spool,
}

impl<S: Packed> LayeredSearch<'_, S> {
    pub(super) fn layer_by_hash(&mut self) -> Result<Layer<S>, Halt> {
        let mut old = 0;
        for layer in self.reachable_again() {
            old += layer.len;
        }
        let branching = self.branching()?;
        let team = &self.resources.team;
        let successors = team.sum(self.newest().len as u64 * branching)? / team.size() as u64;
        let expected = old as u64 + successors;
        let (parts, run_length) = self.resources.plan(expected, size_of::<S>())?;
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
        Ok(Layer::new(parts, next.new_states))
    }

    /// The successors of a state, rounded up: on average so far, or else in a sample.
    fn branching(&self) -> Result<u64, Halt> {
        if let Some(average) = self.generated.checked_div(self.expanded) {
            return Ok(average + 1);
        }
        let mut successors = Vec::new();
        let mut sampled = 1;
        self.newest().find(&mut |states| {
            sampled = states.len().max(1);
            self.graph.successors(states, &mut successors, &mut self.meter())?;
            Ok(states.first().copied())
        })?;
        Ok((successors.len() / sampled + 1) as u64)
    }

    /// Runs both passes. `old` is how many earlier states a successor could repeat.
    fn fill(&mut self, next: &NextLayer<S>, old: usize) -> Result<(), Halt> {
        let generated = AtomicU64::new(0);
        let sources = self.newest().parts.len();
        self.resources.share(sources, &|take| {
            self.partition(next, &mut |router, keep| {
                self.expand(take, &generated, &mut |successors| router.route(successors, keep))?;
                router.flush(keep)
            })
        })?;
        if !self.resources.team.is_alone() {
            self.partition(next, &mut |router, keep| router.drain(keep))?;
        }
        let generated = generated.into_inner();
        self.expanded += self.newest().len as u64;
        self.generated += generated;
        let states_a_part = (old + generated as usize) / next.parts.len();
        self.resources.share(next.parts.len(), &|take| self.deduplicate(take, next, states_a_part))
    }

    /// One thread's share of the first pass: the successors that `source` delivers.
    fn partition(&self, next: &NextLayer<S>, source: &mut Source<S>) -> Result<(), Halt> {
        let mut sorter = Sorter::new(next.parts.len(), next.run_length);
        let mut keep = |part: usize, states: &[S]| {
            let run = next.successors.keep(states)?;
            locked(&next.parts[part]).push(run);
            Ok(())
        };
        source(&mut Router::new(self.resources), &mut |states| sorter.add(states, &mut keep))?;
        sorter.finish(&mut keep)
    }

    /// One thread's share of the second pass.
    fn deduplicate(
        &self,
        take: &dyn Fn() -> Option<usize>,
        next: &NextLayer<S>,
        states_a_part: usize,
    ) -> Result<(), Halt> {
        let mut seen = VisitedSet::new(self.resources.working_bytes);
        seen.reserve(2 * states_a_part);
        let mut buffer = Vec::new();
        let mut fresh = Vec::new();
        let mut meter = self.meter();
        while let Some(job) = take() {
            // In this order, the parts that draw on one part of an earlier layer follow each other,
            // and find it in the cache.
            let part = job.reverse_bits().rotate_left(next.parts.len().ilog2());
            seen.clear();
            for layer in self.reachable_again() {
                layer.add_part_to(&mut seen, part, next.parts.len(), &mut meter)?;
            }
            let candidates = std::mem::take(&mut *locked(&next.parts[part]));
            let mut runs = Vec::new();
            let mut candidates = candidates.into_iter();
            while let Some(run) = candidates.next() {
                meter.poll()?;
                if let Some(next) = candidates.as_slice().first() {
                    next.prefetch();
                }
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
}
