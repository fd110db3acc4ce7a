//! One iteration of IDA*: a depth-first search of every line within a bound on cost.

use plyward_game::Puzzle;
use tt::Cache;

use super::{DEAD_END, Visit};
use crate::cpu::{Cpu, with_best_cpu};
use crate::limits::{Budget, Halt, Meter};
use crate::stats::Stats;

/// A longer line could exhaust the stack.
const LONGEST_LINE: usize = 2000;

/// Why an iteration has ended before it has been through every line.
pub(super) enum End {
    Solved,
    Halted(Halt),
}

/// One thread's share of an iteration.
pub(super) struct Contour<'s, P: Puzzle, T> {
    puzzle: P,
    table: &'s T,
    uses_table: bool,
    /// Tells this search's entries from those of others.
    search: u64,
    bound: u64,
    /// The least cost beyond the bound that any line may have.
    next_bound: u64,
    meter: Meter<'s>,
    stats: Stats,
    end: Option<End>,
    /// It is gathered from the last move back, as the recursion unwinds.
    pub(super) solution: Vec<P::Move>,
}

impl<'s, P: Puzzle, T: Cache<Visit>> Contour<'s, P, T> {
    pub(super) fn new(
        start: &P,
        table: &'s T,
        search: u64,
        bound: u64,
        budget: &'s Budget,
    ) -> Self {
        Self {
            puzzle: start.clone(),
            table,
            uses_table: table.capacity() > 0 && bound <= Visit::LARGEST_COST,
            search,
            bound,
            next_bound: u64::MAX,
            meter: budget.meter(),
            stats: Stats::default(),
            end: None,
            solution: Vec::new(),
        }
    }

    /// Searches on from each opening that it can `take`, and returns the next bound.
    pub(super) fn run<'o>(
        &mut self,
        start: &P,
        take: &dyn Fn() -> Option<&'o Vec<P::Move>>,
    ) -> Result<u64, End> {
        while self.end.is_none()
            && let Some(opening) = take()
        {
            self.puzzle.clone_from(start);
            self.follow(opening);
        }
        self.meter.budget.record(&self.stats);
        let Some(end) = self.end.take() else { return Ok(self.next_bound) };
        self.meter.budget.finish();
        Err(end)
    }

    fn follow(&mut self, opening: &[P::Move]) {
        let mut cost = 0;
        let mut played = 0;
        while !self.puzzle.is_goal()
            && let Some(&mv) = opening.get(played)
        {
            if self.meter.poll().is_err() {
                self.finish(End::Halted(Halt::Limit));
                return;
            }
            cost += u64::from(self.puzzle.cost(mv));
            self.puzzle.make(mv);
            played += 1;
            if !self.is_within_bound(cost) {
                return;
            }
        }
        with_best_cpu!(|cpu| self.descend(cpu, cost, played, opening[..played].last().copied()));
        if let Some(End::Solved) = self.end {
            for ply in (0..played).rev() {
                self.solution.push(opening[ply]);
            }
            self.solution.reverse();
        }
    }

    #[inline(always)]
    fn is_within_bound(&mut self, cost: u64) -> bool {
        let estimate = self.puzzle.lower_bound();
        let total = cost + u64::from(estimate);
        if total <= self.bound {
            return true;
        }
        if total < self.next_bound {
            std::hint::cold_path();
            self.next_bound = if estimate == DEAD_END { self.next_bound } else { total };
        }
        false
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
    fn finish(&mut self, end: End) -> bool {
        self.end = Some(end);
        true
    }

    #[cold]
    fn unwind(&mut self, mv: P::Move) -> bool {
        self.solution.push(mv);
        true
    }

    /// Whether the search has ended.
    #[inline(always)]
    fn descend(&mut self, cpu: impl Cpu, cost: u64, ply: usize, previous: Option<P::Move>) -> bool {
        cpu.run(
            #[inline(always)]
            move || {
                if self.puzzle.is_goal() {
                    return self.finish(End::Solved);
                } else if ply >= LONGEST_LINE {
                    return self.finish(End::Halted(Halt::Depth));
                } else if self.uses_table && !self.is_new(cost) {
                    return false;
                }
                for &mv in useful_moves(&self.puzzle, previous).iter() {
                    if self.meter.tick().is_err() {
                        return self.finish(End::Halted(Halt::Limit));
                    }
                    let cost = cost + u64::from(self.puzzle.cost(mv));
                    let undo = self.puzzle.make(mv);
                    if self.is_within_bound(cost) && self.descend(cpu, cost, ply + 1, Some(mv)) {
                        return self.unwind(mv);
                    }
                    self.puzzle.unmake(mv, undo);
                }
                false
            },
        )
    }
}

#[inline(always)]
fn useful_moves<P: Puzzle>(puzzle: &P, previous: Option<P::Move>) -> P::Moves {
    let mut moves = P::Moves::default();
    match previous {
        Some(previous) => puzzle.generate_after(previous, &mut moves),
        None => puzzle.generate(&mut moves),
    }
    moves
}

/// About `wanted` lines such that every line from `start` is one, or goes on from one, or is
/// the beginning of one. Threads share an iteration by taking these in turn.
pub(super) fn openings<P: Puzzle>(start: &P, wanted: usize, budget: &Budget) -> Vec<Vec<P::Move>> {
    const LONGEST_OPENING: usize = 32;
    let mut lines: Vec<Vec<P::Move>> = vec![Vec::new()];
    for _ in 0..LONGEST_OPENING {
        if lines.len() >= wanted {
            break;
        }
        let mut longer = Vec::new();
        for line in &lines {
            if budget.is_interrupted() {
                return lines;
            }
            let mut puzzle = start.clone();
            for &mv in line {
                puzzle.make(mv);
            }
            let moves = useful_moves(&puzzle, line.last().copied());
            if moves.is_empty() {
                longer.push(line.clone());
            }
            for &mv in moves.iter() {
                let mut extended = line.clone();
                extended.push(mv);
                longer.push(extended);
            }
        }
        lines = longer;
    }
    lines
}
