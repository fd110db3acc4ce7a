//! Breadth-first layers from one state, with delayed duplicate detection.
//!
//! A layer is made in two passes. The first expands the last layer and deals the successors into
//! parts. The second sifts each part through a small exact set that already holds the same part of
//! the earlier layers. Both read and write in sequence, so they suit a cache, a disk and threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex};

use plyward_game::Puzzle;
use tt::VisitedSet;

use super::layer::{Layer, part_of};
use super::spool::{Allowance, Run, Spool};
use crate::cpu::{Cpu, with_best_cpu};
use crate::limits::{Budget, Halt, MemoryCap, Meter, locked, on_each_thread};

/// What the waves of one search share. Of the memory, three quarters is for states at rest, an
/// eighth for the first pass's buffers and an eighth for the second's sets.
pub(super) struct Means<'b> {
    pub(super) budget: &'b Budget,
    pub(super) allowance: Allowance,
    threads: usize,
    working_bytes: usize,
}

impl<'b> Means<'b> {
    pub(super) fn new(budget: &'b Budget, cap: MemoryCap, threads: usize) -> Self {
        Self {
            budget,
            allowance: Allowance(Arc::new(cap.share(3, 4).bytes().into())),
            threads,
            working_bytes: cap.share(1, 8).share(1, threads).bytes(),
        }
    }
}

pub(super) struct Wave<'m, P: Puzzle> {
    pub(super) puzzle: P,
    means: &'m Means<'m>,
    /// The layers still held, the newest last.
    pub(super) layers: Vec<Layer<P::Identity>>,
    /// Successors generated so far, and states expanded.
    pub(super) generated: u64,
    expanded: u64,
}

type Parts<S> = Vec<Mutex<Vec<Run<S>>>>;

/// Each thread takes the next number below `count` until there are none.
fn share(
    means: &Means,
    count: usize,
    work: impl Fn(&mut dyn Iterator<Item = usize>) -> Result<(), Halt> + Sync,
) -> Result<(), Halt> {
    let next = AtomicUsize::new(0);
    let work = || {
        work(
            &mut std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&number| number < count),
        )
    };
    on_each_thread(means.budget, means.threads.min(count), &|_| work()).into_iter().collect()
}

impl<P: Puzzle> Drop for Wave<'_, P> {
    fn drop(&mut self) {
        self.means.budget.discard(Box::new(std::mem::take(&mut self.layers)));
    }
}

impl<'m, P: Puzzle> Wave<'m, P> {
    pub(super) fn new(puzzle: &P, origin: P::Identity, means: &'m Means<'m>) -> Result<Self, Halt> {
        Ok(Self {
            puzzle: puzzle.clone(),
            means,
            layers: vec![Layer::of_one(origin, &means.allowance)?],
            generated: 0,
            expanded: 0,
        })
    }

    pub(super) fn newest(&self) -> &Layer<P::Identity> {
        &self.layers[self.layers.len() - 1]
    }

    /// Nodes are granted a run at a time, so a meter serves only to notice an interruption.
    pub(super) fn meter(&self) -> Meter<'m> {
        self.means.budget.meter()
    }

    /// In a reversible puzzle a successor can lie no further back than the last two layers.
    fn reachable_again(&self) -> &[Layer<P::Identity>] {
        &self.layers[if P::IS_REVERSIBLE { self.layers.len().saturating_sub(2) } else { 0 }..]
    }

    pub(super) fn forget_old_layers(&mut self) {
        let budget = self.means.budget;
        for mut layer in self.layers.drain(..self.layers.len() - self.reachable_again().len()) {
            // Freeing a whole layer takes too long to go unchecked.
            while !budget.is_interrupted() && layer.parts.pop().is_some() {}
            budget.discard(Box::new(layer));
        }
    }

    /// Adds the next layer, and returns its size.
    pub(super) fn advance(&mut self) -> Result<usize, Halt> {
        let (parts, run_length) = self.plan()?;
        let dealt: Parts<_> = (0..parts).map(|_| Mutex::default()).collect();
        let [dealt_spool, spool] = [(); 2].map(|()| Spool::new(&self.means.allowance));
        let made = self
            .deal(&dealt, &dealt_spool, run_length)
            .and_then(|()| self.sift(&dealt, &dealt_spool, &spool, run_length));
        if let Err(halt) = made {
            self.means.budget.discard(Box::new((dealt, dealt_spool, spool)));
            return Err(halt);
        }
        let parts = dealt.iter().map(|runs| std::mem::take(&mut *locked(runs))).collect();
        self.layers.push(Layer { parts, spool });
        Ok(self.newest().len())
    }

    /// How many parts to make, and how many states a run.
    fn plan(&self) -> Result<(usize, usize), Halt> {
        const CACHED_BYTES: u64 = 192 << 10;
        const MOST_FOR_SPEED: u64 = 1024;
        // The bytes of all successors can be more than a 32-bit machine can count.
        let state_bytes = size_of::<P::Identity>() as u64;
        let working_bytes = self.means.working_bytes as u64;
        let branching = self.generated / self.expanded.max(1) + 1;
        let old: usize = self.reachable_again().iter().map(Layer::len).sum();
        let bytes = (old as u64 + self.newest().len() as u64 * branching) * state_bytes;
        let parts = (bytes / CACHED_BYTES)
            .min(MOST_FOR_SPEED)
            .max(4 * bytes / working_bytes.max(1))
            .next_power_of_two();
        // Very short runs would cost more to list than to hold.
        let run_length = (working_bytes / parts / state_bytes).min(1024);
        if run_length < 8 { Err(Halt::Memory) } else { Ok((parts as usize, run_length as usize)) }
    }

    fn deal(
        &mut self,
        dealt: &Parts<P::Identity>,
        spool: &Spool,
        run_length: usize,
    ) -> Result<(), Halt> {
        let (parts, source, generated) = (dealt.len(), self.newest(), AtomicU64::new(0));
        let outcome = share(self.means, source.parts.len(), |own_parts| {
            let (mut puzzle, mut successors) = (self.puzzle.clone(), Vec::new());
            let mut meter = self.meter();
            let mut hands = Vec::from_iter((0..parts).map(|_| Vec::with_capacity(run_length)));
            let lay_down = |part: usize, hand: &mut Vec<P::Identity>| -> Result<(), Halt> {
                let run = spool.keep(hand)?;
                locked(&dealt[part]).push(run);
                hand.clear();
                Ok(())
            };
            for part in own_parts {
                source.read_part(part, source.parts.len(), |states| {
                    with_best_cpu!(|cpu| cpu.run(
                        #[inline(always)]
                        || {
                            successors.clear();
                            for &state in states {
                                meter.poll()?;
                                puzzle.successors(state, |successor| successors.push(successor));
                            }
                            let granted = self.means.budget.grant(successors.len() as u64) as usize;
                            generated.fetch_add(granted as u64, Relaxed);
                            if granted < successors.len() {
                                return Err(Halt::Limit);
                            }
                            for &successor in &successors {
                                let part = part_of(&successor, parts);
                                hands[part].push(successor);
                                if hands[part].len() == run_length {
                                    lay_down(part, &mut hands[part])?;
                                }
                            }
                            Ok(())
                        }
                    ))
                })?;
            }
            hands.into_iter().enumerate().try_for_each(|(part, mut hand)| lay_down(part, &mut hand))
        });
        self.expanded += self.newest().len() as u64;
        self.generated += generated.into_inner();
        outcome
    }

    /// Replaces each dealt part with its new states, which are kept in `spool`.
    fn sift(
        &self,
        dealt: &Parts<P::Identity>,
        dealt_spool: &Spool,
        spool: &Spool,
        run_length: usize,
    ) -> Result<(), Halt> {
        let parts = dealt.len();
        let old: usize = self.reachable_again().iter().map(Layer::len).sum();
        let expected = (old
            + dealt
                .iter()
                .map(|runs| locked(runs).iter().map(Run::len).sum::<usize>())
                .sum::<usize>())
            / parts;
        share(self.means, parts, |own_parts| {
            let (mut seen, mut buffer, mut fresh) =
                (VisitedSet::new(self.means.working_bytes), Vec::new(), Vec::new());
            seen.reserve(2 * expected);
            let mut meter = self.meter();
            for part in own_parts {
                seen.clear();
                for layer in self.reachable_again() {
                    layer.read_part(part, parts, |states| {
                        meter.poll()?;
                        seen.insert_all(states, |_| {}).map_err(|_| Halt::Memory)
                    })?;
                }
                let (candidates, mut runs) =
                    (std::mem::take(&mut *locked(&dealt[part])), Vec::new());
                for run in candidates {
                    meter.poll()?;
                    let states = dealt_spool.read(&run, &mut buffer)?;
                    seen.insert_all(states, |new| fresh.push(states[new]))
                        .map_err(|_| Halt::Memory)?;
                    if fresh.len() >= run_length {
                        runs.push(spool.keep(fresh.drain(..run_length).as_slice())?);
                    }
                }
                runs.push(spool.keep(fresh.drain(..).as_slice())?);
                *locked(&dealt[part]) = runs;
            }
            Ok(())
        })
    }

    /// A state that the newest layer shares with `other`'s.
    pub(super) fn meeting(&self, other: &Self) -> Result<Option<P::Identity>, Halt> {
        let parts = self.newest().parts.len().max(other.newest().parts.len());
        let (mut seen, mut met) = (VisitedSet::new(self.means.working_bytes), None);
        let mut meter = self.meter();
        for part in 0..parts {
            meter.poll()?;
            seen.clear();
            self.newest().read_part(part, parts, |states| {
                seen.insert_all(states, |_| {}).map_err(|_| Halt::Memory)
            })?;
            other.newest().read_part(part, parts, |states| {
                met = met.or(states.iter().copied().find(|state| seen.contains(state)));
                Ok(())
            })?;
        }
        Ok(met)
    }

    /// The states from `end`, which is in the newest layer, back to the origin.
    pub(super) fn trail_from(&mut self, end: P::Identity) -> Result<Vec<P::Identity>, Halt> {
        let (mut trail, mut neighbours) = (vec![end], Vec::new());
        let mut meter = self.meter();
        for layer in self.layers.iter().rev().skip(1) {
            let later = trail[trail.len() - 1];
            let earlier = if P::IS_REVERSIBLE {
                neighbours.clear();
                self.puzzle.successors(later, |state| neighbours.push(state));
                layer.find(&mut meter, |state| neighbours.contains(&state))?
            } else {
                layer.find(&mut meter, |state| {
                    let mut leads_on = false;
                    self.puzzle.successors(state, |successor| leads_on |= successor == later);
                    leads_on
                })?
            };
            trail.push(earlier.ok_or(Halt::Unsuitable(
                "a move cannot be taken back, although the puzzle says that it can",
            ))?);
        }
        Ok(trail)
    }
}
