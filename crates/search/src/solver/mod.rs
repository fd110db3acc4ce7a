//! The exact value of a two-player game. Start at [`Solver`], or at [`Prover`] for a game whose
//! rules look at history.

mod bounds;
mod filter;
mod null_window;
mod proof;
mod prover;
mod question;

pub use bounds::Bounds;
use filter::Filter;
use null_window::NullWindow;
use plyward_game::{Draw, MAX_SCORE, Score, TwoPlayer};
pub use proof::Proof;
pub use prover::Prover;
pub use question::Solution;
use question::{Question, Tester};
use tt::{Cache, NoCache};

use crate::keys::{InexactTable, require_whole_keys};
use crate::limits::{Budget, Halt, Limits};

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
    question: Question,
}

impl<'t, T: Cache<Bounds> + Sync> Solver<'t, T> {
    /// A solver on one thread with no limits.
    pub fn new(table: &'t T) -> Result<Self, InexactTable> {
        require_whole_keys(table)?;
        Ok(Self { table, question: Question::default() })
    }

    /// Sets when to give up. It does so on meeting a line beyond the depth limit, or 500 plies.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.question.limits = limits;
        self
    }

    /// Solves on `threads` threads, which try moves in different orders and share the table.
    pub fn threads(mut self, threads: usize) -> Self {
        self.question.threads = crate::limits::usable_threads(threads);
        self
    }

    /// Stops once the [sign](Solution::sign) of the value is known, which is quicker.
    pub fn winner_only(mut self, winner_only: bool) -> Self {
        self.question.winner_only = winner_only;
        self
    }

    /// Solves `game`. This table has no room to record history, so a game whose rules look at it
    /// is solved soundly but without a table: give it to a [`Prover`] instead.
    pub fn solve<G: TwoPlayer>(&self, game: &G) -> Solution<G::Move> {
        if G::HISTORY_BANS_MOVES || G::HISTORY_DRAWS {
            let solution = Prover::asking(&NoCache, self.question.clone()).solve(game);
            return Solution { collision_risk: 0.0, ..solution };
        }
        let _span = tracing::debug_span!("solve").entered();
        let (budget, depth) = (Budget::start(&self.question.limits), self.question.limits.depth);
        let mut solution = self.question.answer(game, &budget, |thread| {
            let is_alone = self.question.threads <= 1 && self.table.is_fresh();
            NullWindow::new(game, self.table, Filter::new(is_alone), &budget, thread, depth)
        });
        solution.assess_risk(if G::KEY_IS_EXACT { 0 } else { self.table.capacity() });
        solution
    }
}

/// What the rules say of a position below the root, without a search.
#[inline(always)]
fn known_bounds<G: TwoPlayer>(game: &G, ply: usize) -> (Score, Score) {
    if game.draw(ply).is_some() { (0, 0) } else { bounds_if_played_on(game) }
}

#[inline(always)]
fn bounds_if_played_on<G: TwoPlayer>(game: &G) -> (Score, Score) {
    if game.has_moves() {
        let (lower, upper) = game.score_bounds();
        (lower.max(-MAX_SCORE), upper.min(MAX_SCORE))
    } else {
        let result = game.result().clamp(-MAX_SCORE, MAX_SCORE);
        (result, result)
    }
}

const UNDECLARED_DRAW: Halt = Halt::Unsuitable(
    "the game draws by repetition or a clock, so it must set HISTORY_DRAWS to be solved",
);

/// Whether the game is drawn by a history that it says that it does not look at.
#[inline]
fn is_undeclared_draw<G: TwoPlayer>(game: &G, ply: usize) -> bool {
    !G::HISTORY_DRAWS && game.draw(ply).is_some_and(|draw| draw != Draw::Dead)
}

/// Bounds for one player as they are for the same player, or for the other.
#[inline(always)]
fn for_parent((lower, upper): (Score, Score), is_same_player: bool) -> (Score, Score) {
    if is_same_player { (lower, upper) } else { (-upper, -lower) }
}
