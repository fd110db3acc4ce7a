//! One iteration of IDA*: a depth-first search of every line within a bound on cost.

mod batches;

use batches::Batch;
use plyward_game::Puzzle;
use tt::Cache;

use super::hooks::{DEAD_END, estimate};
use super::redundancy::{Path, Substitutes, useful_moves};
use super::repeats::Repeats;
use super::visit::Visit;
use super::weight::Weight;
use crate::cpu::{Cpu, with_best_cpu};
use crate::limits::{Budget, Halt, Interrupted, Meter};
use crate::stats::Stats;

/// A longer line could exhaust the stack.
const LONGEST_LINE: usize = 2000;

/// Why an iteration has ended before it has been through every line.
pub(super) enum End {
    Solved,
    Halted(Halt),
    /// It has expanded the same states too often.
    Wasteful,
}

/// What the threads of one iteration have in common.
pub(super) struct Iteration<'s, M, T> {
    pub(super) table: &'s T,
    /// Tells this search's entries from those of others.
    pub(super) search: u64,
    pub(super) substitutes: &'s Substitutes<M>,
    pub(super) weight: Weight,
    pub(super) bound: u64,
    pub(super) budget: &'s Budget,
}

/// The least totals among the lines that an iteration has cut off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cuts {
    /// Weighted, and beyond the bound.
    pub(super) next_bound: u64,
    /// Unweighted, and beyond the depth limit. Only a weighted search cuts such lines apart.
    pub(super) beyond_limit: u64,
}

impl Cuts {
    pub(super) const NONE: Self = Self { next_bound: u64::MAX, beyond_limit: u64::MAX };

    pub(super) fn and(self, other: Self) -> Self {
        Self {
            next_bound: self.next_bound.min(other.next_bound),
            beyond_limit: self.beyond_limit.min(other.beyond_limit),
        }
    }
}

/// One thread's share of an iteration.
///
/// The methods that take `REFINED` are compiled twice. Without it they know no table, substitutes,
/// weight or repeats, which would cost a puzzle with cheap nodes a good part of its speed.
pub(super) struct Contour<'s, P: Puzzle, T> {
    pub(super) puzzle: P,
    table: &'s T,
    uses_table: bool,
    search: u64,
    substitutes: &'s Substitutes<P::Move>,
    weight: Weight,
    bound: u64,
    pub(super) cuts: Cuts,
    pub(super) repeats: Repeats,
    /// The least estimate of a state that a refined search has found within the bound.
    pub(super) nearest: u32,
    /// It is kept only in a refined search.
    path: Path<P>,
    can_batch: bool,
    /// By depth. They are kept between searches only for their memory.
    batches: Vec<Batch<P>>,
    /// The nodes of batches that have yet to be charged to the budget.
    uncounted: usize,
    meter: Meter<'s>,
    stats: Stats,
    pub(super) end: Option<End>,
    /// It is gathered from the last move back, as the recursion unwinds.
    solution: Vec<P::Move>,
}

impl<'s, P: Puzzle, T: Cache<Visit>> Contour<'s, P, T> {
    pub(super) fn new(start: &P, iteration: &Iteration<'s, P::Move, T>, repeats: Repeats) -> Self {
        Self {
            puzzle: start.clone(),
            table: iteration.table,
            uses_table: iteration.table.capacity() > 0 && iteration.bound <= Visit::LARGEST_COST,
            search: iteration.search,
            substitutes: iteration.substitutes,
            weight: iteration.weight,
            bound: iteration.bound,
            cuts: Cuts::NONE,
            repeats,
            nearest: DEAD_END,
            path: Vec::with_capacity(64),
            can_batch: batches::are_possible(start, iteration.bound),
            batches: Vec::new(),
            uncounted: 0,
            meter: iteration.budget.meter(),
            stats: Stats::default(),
            end: None,
            solution: Vec::new(),
        }
    }

    /// Ends this thread's share, and the others' too if it has come to an end.
    pub(super) fn finish(&mut self) -> Result<Cuts, End> {
        if self.settle().is_err() {
            self.end.get_or_insert(End::Halted(Halt::Limit));
        }
        self.meter.budget.record(&self.stats);
        let Some(end) = self.end.take() else { return Ok(self.cuts) };
        self.meter.budget.finish();
        Err(end)
    }

    /// The moves from where [`follow`](Self::follow) or [`probe`](Self::probe) began to a goal.
    pub(super) fn solution(&self) -> Vec<P::Move> {
        Vec::from_iter(self.solution.iter().rev().copied())
    }

    /// Plays `opening`, and searches on from there.
    pub(super) fn follow(&mut self, opening: &[P::Move]) {
        let mut cost = 0;
        self.path.clear();
        while !self.puzzle.is_goal()
            && let Some(&mv) = opening.get(self.path.len())
        {
            if self.meter.poll().is_err() {
                self.end(End::Halted(Halt::Limit));
                return;
            }
            cost += u64::from(self.puzzle.cost(mv));
            self.path.push((mv, self.puzzle.make(mv)));
            if !self.is_within_bound::<true>(cost)
                || self.substitutes.is_redundant(&mut self.puzzle, &mut self.path)
            {
                return;
            }
        }
        let played = &opening[..self.path.len()];
        self.search_on(cost, played.len(), played.last().copied());
        if let Some(End::Solved) = self.end {
            self.solution.extend(played.iter().rev());
        }
    }

    /// Searches on from the current state, which cost `cost` to reach, but not by way of any
    /// successor for which `is_known`, given its cost.
    pub(super) fn probe(&mut self, cost: u64, is_known: impl Fn(&P, u64) -> bool) {
        if self.puzzle.is_goal() {
            self.end(End::Solved);
            return;
        }
        for &mv in self.puzzle.moves().iter() {
            if self.meter.tick().is_err() {
                self.end(End::Halted(Halt::Limit));
                return;
            }
            let cost = cost + u64::from(self.puzzle.cost(mv));
            let undo = self.puzzle.make(mv);
            self.path.push((mv, undo));
            if !is_known(&self.puzzle, cost) && self.is_within_bound::<true>(cost) {
                self.search_on(cost, 1, Some(mv));
            }
            if self.end.is_some() {
                self.unwind(mv);
                return;
            }
            self.take_back();
        }
    }

    fn search_on(&mut self, cost: u64, ply: usize, previous: Option<P::Move>) {
        let is_plain =
            !self.uses_table && self.weight == Weight::ONE && self.substitutes.is_empty();
        // A type of table that takes memory is never used bare, and needs no other copy.
        if const { size_of::<T>() > 0 } || !is_plain {
            with_best_cpu!(|cpu| self.descend::<true>(cpu, cost, ply, previous));
        } else if let Some(width) = self.batch_width() {
            self.descend_in_batches(width, cost, ply, previous);
        } else if self.repeats.is_watched() {
            with_best_cpu!(|cpu| self.descend::<true>(cpu, cost, ply, previous));
        } else {
            with_best_cpu!(|cpu| self.descend::<false>(cpu, cost, ply, previous));
        }
    }

    #[inline(always)]
    fn is_within_bound<const REFINED: bool>(&mut self, cost: u64) -> bool {
        let estimate = estimate(&self.puzzle);
        let mut total = cost + u64::from(estimate);
        if REFINED && self.weight > Weight::ONE && estimate != DEAD_END {
            if self.meter.budget.is_too_deep(total) {
                self.cuts.beyond_limit = self.cuts.beyond_limit.min(total);
                return false;
            }
            total = cost + self.weight.times(estimate);
        }
        if total <= self.bound {
            if REFINED {
                self.nearest = self.nearest.min(estimate);
            }
            return true;
        }
        if total < self.cuts.next_bound {
            std::hint::cold_path();
            if estimate != DEAD_END {
                self.cuts.next_bound = total;
            }
        }
        false
    }

    /// Lets the puzzle remove moves that go beyond the bound. They still count as nodes.
    #[inline(always)]
    fn cut_off<const REFINED: bool>(
        &mut self,
        cost: u64,
        moves: &mut P::Moves,
    ) -> Result<(), Interrupted> {
        if REFINED && self.weight > Weight::ONE {
            return Ok(());
        }
        let generated = moves.len();
        let budget = u32::try_from(self.bound.saturating_sub(cost)).unwrap_or(u32::MAX);
        let least = self.puzzle.cut_off(budget, moves);
        if moves.len() < generated && least != DEAD_END {
            self.cuts.next_bound = self.cuts.next_bound.min(cost + u64::from(least));
        }
        self.count(generated.saturating_sub(moves.len()))
    }

    #[inline(always)]
    fn count(&mut self, nodes: usize) -> Result<(), Interrupted> {
        (0..nodes).try_for_each(|_| self.meter.tick())
    }

    #[inline(always)]
    fn is_new(&mut self, cost: u64) -> bool {
        let key = self.puzzle.key();
        let visit = Visit::new(self.search, self.bound, cost);
        let earlier = self.stats.table.probe_at_depth(self.table, key, tt::Ranked::depth(&visit));
        if earlier.is_some_and(|earlier| earlier.supersedes(visit)) {
            self.stats.table_cutoffs += 1;
            return false;
        }
        self.stats.table.store(self.table, key, visit);
        true
    }

    #[cold]
    fn end(&mut self, end: End) -> bool {
        self.end = Some(end);
        true
    }

    #[cold]
    fn unwind(&mut self, mv: P::Move) -> bool {
        self.solution.push(mv);
        true
    }

    #[inline(always)]
    fn take_back(&mut self) {
        if let Some((mv, undo)) = self.path.pop() {
            self.puzzle.unmake(mv, undo);
        }
    }

    /// Whether the search has ended.
    #[inline(always)]
    fn descend<const REFINED: bool>(
        &mut self,
        cpu: impl Cpu,
        cost: u64,
        ply: usize,
        previous: Option<P::Move>,
    ) -> bool {
        cpu.run(
            #[inline(always)]
            move || {
                if self.puzzle.is_goal() {
                    return self.end(End::Solved);
                } else if ply >= LONGEST_LINE {
                    return self.end(End::Halted(Halt::Depth));
                } else if REFINED && self.uses_table && !self.is_new(cost) {
                    return false;
                } else if REFINED && self.repeats.are_too_many_with(self.puzzle.key()) {
                    return self.end(End::Wasteful);
                }
                let mut moves = useful_moves(&self.puzzle, previous);
                if self.cut_off::<REFINED>(cost, &mut moves).is_err() {
                    return self.end(End::Halted(Halt::Limit));
                }
                for &mv in moves.iter() {
                    if self.meter.tick().is_err() {
                        return self.end(End::Halted(Halt::Limit));
                    }
                    let cost = cost + u64::from(self.puzzle.cost(mv));
                    let undo = self.puzzle.make(mv);
                    if !self.is_within_bound::<REFINED>(cost) {
                        self.puzzle.unmake(mv, undo);
                    } else if REFINED {
                        self.path.push((mv, undo));
                        if !self.substitutes.is_redundant(&mut self.puzzle, &mut self.path)
                            && self.descend::<REFINED>(cpu, cost, ply + 1, Some(mv))
                        {
                            return self.unwind(mv);
                        }
                        self.take_back();
                    } else if self.descend::<REFINED>(cpu, cost, ply + 1, Some(mv)) {
                        return self.unwind(mv);
                    } else {
                        self.puzzle.unmake(mv, undo);
                    }
                }
                false
            },
        )
    }
}

/// What the threads' shares of an iteration come to. A solution outranks the halts that it caused
/// in the other threads, and so does any other cause of theirs.
pub(super) fn combined(shares: Vec<Result<Cuts, End>>) -> Result<Cuts, End> {
    let rank = |end: &End| match end {
        End::Solved => 0,
        End::Halted(Halt::Limit) => 2,
        End::Halted(_) | End::Wasteful => 1,
    };
    let cuts = shares.iter().flatten().fold(Cuts::NONE, |all, &cuts| all.and(cuts));
    shares.into_iter().filter_map(Result::err).min_by_key(rank).map_or(Ok(cuts), Err)
}
