use plyward_game::Score;

use crate::limits::Halt;
use crate::move_ids::{MoveId, MoveIds};
use crate::stats::Stats;

/// What has been proved, for the side to move.
///
/// ```
/// use plyward_game::Notation;
///
/// let mut game = plyward_tictactoe::TicTacToe::default();
/// game.play_text("5 2")?;
/// let solution = search::Solver::new(&tt::NoCache)?.solve(&game);
/// assert!(solution.is_proven() && solution.best.is_some());
/// assert_eq!(solution.sign(), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The value is at least this.
    pub lower: Score,
    /// The value is at most this.
    pub upper: Score,
    /// A move that secures `lower`, if one was found. A finished game has none, and nor has one
    /// that is worth 0 because the mover can claim a draw.
    pub best: Option<M>,
    /// The plies to the end under best play, negative when losing. It is `None` for a draw, and
    /// from a search that does not measure distances.
    pub win_in: Option<i32>,
    /// Why the question was left open, if it was.
    pub halt: Option<Halt>,
    /// At most the chance that two positions shared a 64-bit key, which could void the proof.
    pub collision_risk: f64,
    /// What it took.
    pub stats: Stats,
}

impl<M> Solution<M> {
    /// Bounds, with no move and no cost yet.
    pub(crate) fn between(lower: Score, upper: Score) -> Self {
        let stats = Stats::default();
        Self { lower, upper, best: None, win_in: None, halt: None, collision_risk: 0.0, stats }
    }

    /// Whether the question was answered.
    pub fn is_proven(&self) -> bool {
        self.halt.is_none()
    }

    /// The exact value, if it is known.
    pub fn value(&self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// 1 for a win, 0 for a draw and -1 for a loss, if that much is known.
    pub fn sign(&self) -> Option<Score> {
        (self.lower.signum() == self.upper.signum()).then_some(self.lower.signum())
    }
}

impl Solution<MoveId> {
    /// Each probe could have matched any of `keys` others by chance.
    pub(crate) fn assess_risk(&mut self, keys: usize) {
        let pairs = self.stats.table.probes as f64 * keys as f64;
        self.collision_risk = (pairs / 2f64.powi(64)).min(1.0);
    }

    pub(crate) fn with_move<M: Copy + PartialEq>(self, ids: &MoveIds<M>) -> Solution<M> {
        let Self { lower, upper, best, win_in, halt, collision_risk, stats } = self;
        let best = best.map(|id| ids.move_of(id));
        Solution { lower, upper, best, win_in, halt, collision_risk, stats }
    }
}
