//! Iterative-deepening A*.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use plyward_game::Puzzle;
use tt::{Cache, Generation, NoCache};

use super::contour::{Contour, End, openings};
use super::{DEAD_END, Progress, Report, Visit};
use crate::keys::{InexactTable, require_whole_keys};
use crate::limits::{Budget, Halt, Limits, locked, on_each_thread, usable_threads};

/// Depth-first searches under a rising bound on cost. It ends on an unsolvable puzzle only if
/// the puzzle says so itself or has no cycles.
///
/// ```
/// use plyward_game::Notation;
///
/// let cube = plyward_cube::Cube::parse_position("R U F2 R'", &Default::default())?;
/// let report = search::puzzle::IdaStar::new().threads(2).solve(&cube, |_| {});
/// assert_eq!(report.lower_bound, 4);
/// # Ok::<(), plyward_game::TextError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct IdaStar<'t, T = NoCache> {
    table: &'t T,
    limits: Limits,
    threads: usize,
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
        self.run(start, &mut progress)
    }

    fn run<P: Puzzle>(&self, start: &P, progress: &mut dyn FnMut(Progress)) -> Report<P::Move> {
        let budget = Budget::start(&self.limits);
        let mut bound = u64::from(start.lower_bound());
        let is_dead_end = bound == u64::from(DEAD_END) && !start.is_goal();
        if is_dead_end || start.why_unsolvable().is_some() {
            return Report::new(start, Ok(None), bound, budget.stats());
        }
        let search = new_search_number(self.table.generation());
        let wanted = if self.threads > 1 { 200 * self.threads } else { 1 };
        let openings = openings(start, wanted, &budget);
        let solution = Mutex::new(Vec::new());
        let end = deepen(&mut bound, &budget, self.threads, progress, &|bound, taken| {
            let mut contour = Contour::new(start, self.table, search, bound, &budget);
            let result = contour.run(start, &|| openings.get(taken.fetch_add(1, Relaxed)));
            if let Err(End::Solved) = result {
                *locked(&solution) = contour.solution;
            }
            result
        });
        let found = match end {
            None => Ok(None),
            Some(End::Solved) => Ok(Some(std::mem::take(&mut *locked(&solution)))),
            Some(End::Halted(halt)) => Err(halt),
        };
        Report::new(start, found, bound, budget.stats()).with_bound_checked(start, &budget)
    }
}

/// Costs are from the start, so entries that other searches left must not be believed.
fn new_search_number(generation: Generation) -> u64 {
    static SEARCHES: AtomicU64 = AtomicU64::new(1);
    SEARCHES.fetch_add(1, Relaxed) << Generation::BITS | generation.bits()
}

/// One thread's share of an iteration, given the bound and the count of openings taken.
type Share<'s> = dyn Fn(u64, &AtomicUsize) -> Result<u64, End> + Sync + 's;

/// Raises `bound` until an iteration comes to an end. With none, no line goes beyond the bound.
fn deepen(
    bound: &mut u64,
    budget: &Budget,
    threads: usize,
    progress: &mut dyn FnMut(Progress),
    share: &Share,
) -> Option<End> {
    // A solution outranks the halts that it caused in the other threads.
    let rank = |result: &Result<u64, End>| match result {
        Err(End::Solved) => (0, 0),
        Err(End::Halted(halt)) => (1, u64::from(*halt == Halt::Limit)),
        Ok(next) => (2, *next),
    };
    loop {
        let _span = tracing::debug_span!("iteration", bound).entered();
        progress(Progress { lower_bound: *bound, nodes: budget.granted() });
        if budget.is_too_deep(*bound) {
            return Some(End::Halted(Halt::Depth));
        }
        let taken = AtomicUsize::new(0);
        let results = on_each_thread(budget, threads, &|_| share(*bound, &taken));
        match results.into_iter().min_by_key(rank)? {
            Ok(u64::MAX) => return None,
            Ok(next) => *bound = next,
            Err(end) => return Some(end),
        }
        tracing::debug!(nodes = budget.granted(), "completed");
    }
}
