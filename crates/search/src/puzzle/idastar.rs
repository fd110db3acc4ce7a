//! Iterative-deepening A*.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use plyward_game::Puzzle;
use tt::{Cache, Generation, NoCache, Payload, Ranked};

use super::{DEAD_END, Progress, Report};
use crate::cpu::{Cpu, with_best_cpu};
use crate::keys::{InexactTable, require_whole_keys};
use crate::limits::{Budget, Halt, Limits, Meter, on_each_thread, usable_threads};
use crate::stats::Stats;

/// A longer line could exhaust the stack.
const LONGEST_LINE: usize = 2000;

/// Depth-first searches under a rising bound on cost. It ends on an unsolvable puzzle only if
/// the puzzle says so itself or has no cycles.
#[derive(Debug)]
#[must_use]
pub struct IdaStar<'t, T = NoCache> {
    table: &'t T,
    limits: Limits,
    threads: usize,
}

/// The payload of an [`IdaStar`] table: how cheaply a state has been reached.
///
/// A state is skipped if the same search has reached it more cheaply, or as cheaply under the
/// same bound. Losing an entry only repeats work, so no size or policy costs optimality.
#[derive(Clone, Copy, Debug)]
pub struct Visit(u64);

impl Visit {
    const COST_BITS: u32 = 14;
    const LARGEST_COST: u64 = (1 << Self::COST_BITS) - 1;

    #[inline(always)]
    fn new(search: u64, bound: u64, cost: u64) -> Self {
        Self((search << Self::COST_BITS | bound) << Self::COST_BITS | cost)
    }

    #[inline(always)]
    fn cost(self) -> u64 {
        self.0 & Self::LARGEST_COST
    }

    #[inline(always)]
    fn supersedes(self, other: Self) -> bool {
        (self.0 ^ other.0) >> (2 * Self::COST_BITS) == 0
            && (self.cost() < other.cost() || self.0 == other.0)
    }
}

impl Payload for Visit {
    type Words = u64;

    #[inline(always)]
    fn pack(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        Self(word)
    }
}

impl Ranked for Visit {
    /// The cost that was left to spend.
    #[inline(always)]
    fn depth(&self) -> u32 {
        (self.0 >> Self::COST_BITS & Self::LARGEST_COST).saturating_sub(self.cost()) as u32
    }

    #[inline(always)]
    fn generation(&self) -> Generation {
        Generation::from_bits(self.0 >> (2 * Self::COST_BITS))
    }
}

impl Default for IdaStar<'static> {
    fn default() -> Self {
        Self { table: &NoCache, limits: Limits::new(), threads: 1 }
    }
}

impl IdaStar<'static> {
    /// A search on one thread with no table and no limits.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<'t, T: Cache<Visit> + Sync> IdaStar<'t, T> {
    /// A search that skips states which `table` says that it has already been through.
    pub fn with_table(table: &'t T) -> Result<Self, InexactTable> {
        require_whole_keys(table).map(|()| Self { table, limits: Limits::new(), threads: 1 })
    }

    /// Sets when to give up. Depth is the greatest cost to try.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Shares each iteration among `threads`.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: usable_threads(threads), ..self }
    }

    /// Finds a cheapest solution, calling `progress` before each iteration.
    pub fn solve<P: Puzzle>(
        &self,
        start: &P,
        mut progress: impl FnMut(Progress),
    ) -> Report<P::Move> {
        // Costs are from the start, so entries that other searches left must not be believed.
        static SEARCHES: AtomicU64 = AtomicU64::new(1);
        let budget = Budget::start(&self.limits);
        let search =
            SEARCHES.fetch_add(1, Relaxed) << Generation::BITS | self.table.generation().bits();
        let (mut bound, mut stats) = (u64::from(start.lower_bound()), Stats::default());
        let mut iterate = || {
            let is_dead_end = bound == u64::from(DEAD_END) && !start.is_goal();
            while !is_dead_end && start.why_unsolvable().is_none() {
                let _span = tracing::debug_span!("iteration", bound).entered();
                progress(Progress { lower_bound: bound, nodes: stats.nodes });
                if self.limits.depth.is_some_and(|depth| bound > depth.into()) {
                    return Err(Halt::Depth);
                }
                match self.iteration(start, search, bound, &budget, &mut stats) {
                    Ok(u64::MAX) => break,
                    Ok(next) => bound = next,
                    Err(End::Solved(moves)) => return Ok(Some(moves)),
                    Err(End::Halted(halt)) => return Err(halt),
                }
                tracing::debug!(nodes = stats.nodes, "completed");
            }
            Ok(None)
        };
        let found = iterate();
        Report::new(start, found, bound, stats).with_bound_checked(start, &budget)
    }

    /// The least cost beyond `bound` that any line may have.
    fn iteration<P: Puzzle>(
        &self,
        start: &P,
        search: u64,
        bound: u64,
        budget: &Budget,
        stats: &mut Stats,
    ) -> Result<u64, End<P::Move>> {
        let (openings, taken) = (
            openings(start, if self.threads > 1 { 200 * self.threads } else { 1 }, budget),
            AtomicUsize::new(0),
        );
        let work = || {
            let (table, meter, stats) = (self.table, budget.meter(), Stats::default());
            let uses_table = table.capacity() > 0 && bound <= Visit::LARGEST_COST;
            let mut walk = Walk {
                puzzle: start.clone(),
                table,
                uses_table,
                search,
                bound,
                next: u64::MAX,
                meter,
                stats,
                end: None,
            };
            while let Some(opening) =
                openings.get(taken.fetch_add(1, Relaxed)).filter(|_| walk.end.is_none())
            {
                walk.puzzle.clone_from(start);
                walk.follow(opening);
            }
            if walk.end.is_some() {
                budget.finish();
            }
            (walk.end.map_or(Ok(walk.next), Err), Stats { nodes: walk.meter.nodes, ..walk.stats })
        };
        let results =
            on_each_thread(budget, self.threads, &|_| work()).into_iter().map(|(result, share)| {
                *stats += share;
                result
            });
        // A solution outranks the halts that it caused in the other threads.
        let rank = |result: &Result<u64, End<P::Move>>| match result {
            Err(End::Solved(_)) => (0, 0),
            Err(End::Halted(halt)) => (1, u64::from(*halt == Halt::Limit)),
            Ok(next) => (2, *next),
        };
        results.min_by_key(rank).unwrap_or(Ok(u64::MAX))
    }
}

/// About `wanted` lines such that every line from `start` is one, or goes on from one, or is
/// the beginning of one.
fn openings<P: Puzzle>(start: &P, wanted: usize, budget: &Budget) -> Vec<Vec<P::Move>> {
    let mut lines: Vec<Vec<P::Move>> = vec![Vec::new()];
    for _ in 0..32 {
        if lines.len() >= wanted {
            break;
        }
        let extend = |line: Vec<P::Move>| {
            if budget.is_interrupted() {
                return vec![line];
            }
            let mut puzzle = start.clone();
            line.iter().for_each(|&mv| drop(puzzle.make(mv)));
            let moves = useful_moves(&puzzle, line.last().copied());
            let longer = Vec::from_iter(moves.iter().map(|&mv| [&line[..], &[mv]].concat()));
            if longer.is_empty() { vec![line] } else { longer }
        };
        lines = lines.into_iter().flat_map(extend).collect();
    }
    lines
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

enum End<M> {
    Solved(Vec<M>),
    Halted(Halt),
}

/// One thread's share of an iteration.
struct Walk<'s, P: Puzzle, T> {
    puzzle: P,
    table: &'s T,
    uses_table: bool,
    search: u64,
    bound: u64,
    next: u64,
    meter: Meter<'s>,
    stats: Stats,
    /// A solution is gathered from its last move back, as the recursion unwinds.
    end: Option<End<P::Move>>,
}

impl<P: Puzzle, T: Cache<Visit>> Walk<'_, P, T> {
    fn follow(&mut self, opening: &[P::Move]) {
        let (mut cost, mut played) = (0, 0);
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
        if let Some(End::Solved(moves)) = &mut self.end {
            moves.extend(opening[..played].iter().rev());
            moves.reverse();
        }
    }

    #[inline(always)]
    fn is_within_bound(&mut self, cost: u64) -> bool {
        let estimate = self.puzzle.lower_bound();
        let total = cost + u64::from(estimate);
        if total <= self.bound {
            return true;
        }
        if total < self.next {
            std::hint::cold_path();
            self.next = if estimate == DEAD_END { self.next } else { total };
        }
        false
    }

    #[inline(always)]
    fn is_new(&mut self, cost: u64) -> bool {
        let (key, visit) = (self.puzzle.key(), Visit::new(self.search, self.bound, cost));
        if self.stats.table.probe(self.table, key).is_some_and(|earlier| earlier.supersedes(visit))
        {
            self.stats.table_cutoffs += 1;
            return false;
        }
        self.stats.table.store(self.table, key, visit);
        true
    }

    #[cold]
    fn finish(&mut self, end: End<P::Move>) -> bool {
        self.end = Some(end);
        true
    }

    #[cold]
    fn unwind(&mut self, mv: P::Move) -> bool {
        if let Some(End::Solved(moves)) = &mut self.end {
            moves.push(mv);
        }
        true
    }

    /// Whether the search has ended.
    #[inline(always)]
    fn descend(&mut self, cpu: impl Cpu, cost: u64, ply: usize, previous: Option<P::Move>) -> bool {
        cpu.run(
            #[inline(always)]
            move || {
                if self.puzzle.is_goal() {
                    return self.finish(End::Solved(Vec::new()));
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
