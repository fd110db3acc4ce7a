//! A puzzle's states and moves, forwards or backwards, for the searches that work on whole batches
//! of packed states. One dynamic call serves a batch.

use plyward_game::{Packed, Puzzle};

use super::hooks::canonical;
use super::ranked::Ranking;
use crate::cpu::{Cpu, with_best_cpu};
use crate::limits::{Interrupted, Meter};

/// A move between two states.
#[derive(Clone, Copy)]
pub(super) struct Edge<S> {
    /// The place in its batch of the state that it leaves.
    pub(super) from: u32,
    pub(super) to: S,
    pub(super) cost: u32,
}

pub(super) trait Graph<S: Packed>: Sync {
    /// Appends the edges that leave `states`, in their order.
    fn edges(
        &self,
        states: &[S],
        edges: &mut Vec<Edge<S>>,
        meter: &mut Meter,
    ) -> Result<(), Interrupted>;

    /// Replaces `successors` with the states that those edges lead to.
    fn successors(
        &self,
        states: &[S],
        successors: &mut Vec<S>,
        meter: &mut Meter,
    ) -> Result<(), Interrupted> {
        let mut edges = Vec::new();
        self.edges(states, &mut edges, meter)?;
        successors.clear();
        successors.extend(edges.iter().map(|edge| edge.to));
        Ok(())
    }

    /// Whether every edge has one that leads back.
    fn is_reversible(&self) -> bool {
        false
    }

    /// The ranks of the states, if they have any.
    fn ranking(&self) -> Option<&dyn Ranking<S>> {
        None
    }
}

/// The moves of a puzzle.
pub(super) struct Forward<'p, P> {
    pub(super) puzzle: &'p P,
    pub(super) is_symmetric: bool,
    /// Whether a dead state has no edges.
    pub(super) skips_dead: bool,
}

impl<P: Puzzle> Forward<'_, P> {
    /// Unpacking a state only to ask is slow, so it is done in a batch whose first few have a dead one.
    fn has_dead_states(&self, puzzle: &mut P, states: &[P::Identity]) -> bool {
        const SAMPLE: usize = 16;
        // A reversible puzzle's states are as dead as its start, and its search relies on every edge.
        !P::IS_REVERSIBLE
            && self.skips_dead
            && states.iter().take(SAMPLE).any(|&state| is_dead(puzzle, state))
    }
}

#[cold]
#[inline(never)]
fn push_rarely<S>(states: &mut Vec<S>, state: S) {
    states.push(state);
}

#[inline]
fn is_dead<P: Puzzle>(puzzle: &mut P, state: P::Identity) -> bool {
    puzzle.restore(state);
    puzzle.is_dead()
}

impl<P: Puzzle> Graph<P::Identity> for Forward<'_, P> {
    fn edges(
        &self,
        states: &[P::Identity],
        edges: &mut Vec<Edge<P::Identity>>,
        meter: &mut Meter,
    ) -> Result<(), Interrupted> {
        let mut puzzle = self.puzzle.clone();
        for (from, &state) in (0..).zip(states) {
            meter.poll()?;
            puzzle.restore(state);
            if self.skips_dead && puzzle.is_dead() {
                continue;
            }
            for &mv in puzzle.moves().iter() {
                let cost = puzzle.cost(mv);
                let undo = puzzle.make(mv);
                let to = canonical(&puzzle, puzzle.identity(), self.is_symmetric);
                edges.push(Edge { from, to, cost });
                puzzle.unmake(mv, undo);
            }
        }
        Ok(())
    }

    fn successors(
        &self,
        states: &[P::Identity],
        successors: &mut Vec<P::Identity>,
        meter: &mut Meter,
    ) -> Result<(), Interrupted> {
        let mut puzzle = self.puzzle.clone();
        let asks = self.has_dead_states(&mut puzzle, states);
        // The count stays in a register if the states are written into room that is there already.
        successors.resize(successors.capacity().max(64), bytemuck::Zeroable::zeroed());
        with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || {
                let mut count = 0;
                let mut overflow = Vec::new();
                let room = &mut successors[..];
                for &state in states {
                    meter.poll()?;
                    if !(asks && is_dead(&mut puzzle, state)) {
                        puzzle.successors(state, |successor| {
                            match room.get_mut(count) {
                                Some(slot) => *slot = successor,
                                None => push_rarely(&mut overflow, successor),
                            }
                            count += 1;
                        });
                    }
                }
                successors.truncate(count);
                successors.append(&mut overflow);
                if self.is_symmetric {
                    for successor in successors {
                        meter.poll()?;
                        *successor = canonical(&puzzle, *successor, true);
                    }
                }
                Ok(())
            }
        ))
    }

    fn is_reversible(&self) -> bool {
        P::IS_REVERSIBLE
    }

    fn ranking(&self) -> Option<&dyn Ranking<P::Identity>> {
        self.puzzle.rank_count().map(|_| self as _)
    }
}

/// The moves of a puzzle turned round, by its own [`predecessors`](Puzzle::predecessors).
struct Backward<'p, P> {
    puzzle: &'p P,
    is_symmetric: bool,
}

impl<P: Puzzle> Graph<P::Identity> for Backward<'_, P> {
    fn edges(
        &self,
        states: &[P::Identity],
        edges: &mut Vec<Edge<P::Identity>>,
        meter: &mut Meter,
    ) -> Result<(), Interrupted> {
        let mut puzzle = self.puzzle.clone();
        for (from, &state) in (0..).zip(states) {
            meter.poll()?;
            puzzle.predecessors(state, |before, cost| {
                let to = canonical(self.puzzle, before, self.is_symmetric);
                edges.push(Edge { from, to, cost });
            });
        }
        Ok(())
    }
}

/// The moves of `puzzle` turned round, if it is reversible or knows its predecessors.
pub(super) fn backward<P: Puzzle>(
    puzzle: &P,
    is_symmetric: bool,
) -> Option<Box<dyn Graph<P::Identity> + '_>> {
    if const { P::IS_REVERSIBLE } {
        return Some(Box::new(Forward { puzzle, is_symmetric, skips_dead: false }));
    }
    let is_known = puzzle.clone().predecessors(puzzle.identity(), |_, _| {});
    if is_known { Some(Box::new(Backward { puzzle, is_symmetric })) } else { None }
}

/// Whether a search can begin at the goals of `puzzle` without looking for them first.
pub(super) fn can_search_backwards<P: Puzzle>(puzzle: &P) -> bool {
    backward(puzzle, false).is_some() && !puzzle.goals().is_empty()
}

/// `states` as they are looked up, each once.
pub(super) fn distinct<P: Puzzle>(
    puzzle: &P,
    mut states: Vec<P::Identity>,
    is_symmetric: bool,
) -> Vec<P::Identity> {
    for state in &mut states {
        *state = canonical(puzzle, *state, is_symmetric);
    }
    states.sort_unstable();
    states.dedup();
    states
}

/// Appends to its second argument the goals among its first.
pub(super) type GoalTest<'t, S> =
    dyn Fn(&[S], &mut Vec<S>, &mut Meter) -> Result<(), Interrupted> + 't;

/// The [`GoalTest`] of `puzzle`.
pub(super) fn goals_among<P: Puzzle>(
    puzzle: &P,
    states: &[P::Identity],
    goals: &mut Vec<P::Identity>,
    meter: &mut Meter,
) -> Result<(), Interrupted> {
    // A goal that is the only one is its own only image.
    if let Some(goal) = puzzle.goal() {
        goals.extend(states.iter().filter(|&&state| state == goal));
        return meter.poll();
    }
    let mut puzzle = puzzle.clone();
    for &state in states {
        meter.poll()?;
        puzzle.restore(state);
        if puzzle.is_goal() {
            goals.push(state);
        }
    }
    Ok(())
}
