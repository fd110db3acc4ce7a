//! The exact value of a two-player game. Start at [`Solver`].

mod bounds;
mod null_window;

pub use bounds::Bounds;
use null_window::NullWindow;
use plyward_game::{MAX_SCORE, Score, TwoPlayer};
use tt::Cache;

use crate::cpu::with_best_cpu;
use crate::limits::{Budget, Interrupted, with_helpers};
use crate::{InexactTable, Limits, Stats};

/// Proves what a position is worth with best play, by a series of null-window searches.
///
/// ```
/// use search::{Solver, solver::Bounds};
/// use tt::{Table, Wide, policy::Builtin};
///
/// let table: Table<Bounds, _, Wide> = Table::new(1 << 20, Builtin::default())?;
/// let solution = Solver::new(&table)?.solve(&plyward_tictactoe::TicTacToe::default());
/// assert_eq!(solution.value(), Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Solver<'t, T> {
    table: &'t T,
    limits: Limits,
    threads: usize,
    winner_only: bool,
}

/// What a [`Solver`] has proved, for the side to move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The value is at least this.
    pub lower: Score,
    /// The value is at most this.
    pub upper: Score,
    /// A move that secures `lower`, if one was found. A finished game has none.
    pub best: Option<M>,
    /// Whether the question was answered before a limit was reached.
    pub is_proven: bool,
    /// At most the chance that two positions shared a 64-bit key, which could void the proof.
    pub collision_risk: f64,
    /// What it took.
    pub stats: Stats,
}

impl<M> Solution<M> {
    /// The exact value, if it is known.
    pub fn value(&self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// 1 for a win, 0 for a draw and -1 for a loss, if that much is known.
    pub fn sign(&self) -> Option<Score> {
        (self.lower.signum() == self.upper.signum()).then_some(self.lower.signum())
    }
}

impl<'t, T: Cache<Bounds> + Sync> Solver<'t, T> {
    /// A solver on one thread with no limits.
    pub fn new(table: &'t T) -> Result<Self, InexactTable> {
        crate::require_whole_keys(table)?;
        Ok(Self { table, limits: Limits::new(), threads: 1, winner_only: false })
    }

    /// Sets when to give up. A depth limit is the longest line that a proof may follow.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Solves on `threads` threads, which try moves in different orders and share the table.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Stops once the [sign](Solution::sign) of the value is known, which is quicker.
    pub fn winner_only(self, winner_only: bool) -> Self {
        Self { winner_only, ..self }
    }

    /// Solves `game`.
    pub fn solve<G: TwoPlayer>(&self, game: &G) -> Solution<G::Move> {
        let _span = tracing::debug_span!("solve", threads = self.threads).entered();
        let budget = Budget::start(&self.limits);
        let work = |number| {
            let mut search = NullWindow::new(game, self.table, &budget, number, self.limits.depth);
            let mut solution = unsolved(game);
            solution.is_proven = self.narrow(&mut solution, &mut search).is_ok();
            if solution.is_proven {
                budget.finish();
            }
            Solution { stats: search.stats(), ..solution }
        };
        let (mut solution, others) = with_helpers(self.threads, work, || work(0));
        for other in others {
            solution.stats += other.stats;
            if !solution.is_proven && other.is_proven {
                solution = Solution { stats: solution.stats, ..other };
            }
        }
        solution.stats.elapsed = budget.elapsed();
        if !G::KEY_IS_EXACT {
            let comparisons = solution.stats.table.probes as f64 * self.table.capacity() as f64;
            solution.collision_risk = (comparisons / 2f64.powi(64)).min(1.0);
        }
        solution
    }

    fn narrow<G: TwoPlayer>(
        &self,
        solution: &mut Solution<G::Move>,
        search: &mut NullWindow<G, T>,
    ) -> Result<(), Interrupted> {
        while if self.winner_only { solution.sign() } else { solution.value() }.is_none() {
            let threshold = next_threshold(solution.lower, solution.upper);
            let _span = tracing::debug_span!("test", threshold).entered();
            let (bound, best) = with_best_cpu!(|cpu| search.test_root(cpu, threshold))?;
            if bound > threshold {
                (solution.lower, solution.best) = (bound, best);
            } else {
                solution.upper = bound;
            }
            tracing::debug!(solution.lower, solution.upper, "completed");
        }
        if solution.best.is_none() {
            solution.best = with_best_cpu!(|cpu| search.test_root(cpu, solution.lower - 1))?.1;
        }
        Ok(())
    }
}

fn unsolved<G: TwoPlayer>(game: &G) -> Solution<G::Move> {
    let (lower, upper) = known_bounds(game);
    Solution {
        lower,
        upper,
        best: None,
        is_proven: false,
        collision_risk: 0.0,
        stats: Stats::default(),
    }
}

/// What the rules say without a search.
#[inline(always)]
fn known_bounds<G: TwoPlayer>(game: &G) -> (Score, Score) {
    if game.has_moves() {
        let (lower, upper) = game.score_bounds();
        (lower.max(-MAX_SCORE), upper.min(MAX_SCORE))
    } else {
        let result = game.result().clamp(-MAX_SCORE, MAX_SCORE);
        (result, result)
    }
}

/// The next question is "is the value above this?". Values cluster near 0, and each test leaves
/// the table ready for a neighbouring one, so it starts there and works outwards.
fn next_threshold(lower: Score, upper: Score) -> Score {
    0.clamp(lower, upper - 1)
}
