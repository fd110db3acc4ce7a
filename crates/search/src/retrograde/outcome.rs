//! What a database knows of one position.

use std::cmp::Ordering;

use plyward_game::Score;

/// How a position ends under best play, in the game without its history and its clock.
///
/// Each side first seeks the best value. Then the winner seeks the soonest end, and the loser the
/// latest.
///
/// ```
/// use plyward_game::Notation;
/// use search::{Database, Retrograde};
///
/// let mut game = plyward_tictactoe::TicTacToe::default();
/// let mut database = Database::new();
/// Retrograde::new().solve(&game, &mut database);
/// game.play_text("5 2")?;
/// let outcome = database.probe(&game).unwrap();
/// assert_eq!((outcome.value(), outcome.win_in()), (1, Some(5)));
/// # Ok::<(), plyward_game::TextError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub(crate) value: Score,
    /// 0 for a draw.
    pub(crate) plies: u32,
}

impl Outcome {
    pub(crate) const DRAW: Self = Self { value: 0, plies: 0 };
    /// The plies of a position whose winner depends on a banked score.
    pub(crate) const UNKNOWN_PLIES: u32 = u32::MAX;

    /// The value for the side to move. Endless play is worth 0.
    pub fn value(self) -> Score {
        self.value
    }

    /// The plies to the end, negative when losing. A draw has none, and nor has an indexed position
    /// of a game that banks its score.
    pub fn win_in(self) -> Option<i32> {
        let plies = i32::try_from(self.plies).ok()?;
        (self.value != 0).then_some(plies * self.value.signum())
    }

    /// What the move that leads here is worth to whoever makes it.
    #[inline]
    pub(crate) fn a_ply_earlier(self, keeps_turn: bool) -> Self {
        let value = if keeps_turn { self.value } else { -self.value };
        Self { value, plies: if value == 0 { 0 } else { self.plies.saturating_add(1) } }
    }

    /// Whether the side to move would rather have this outcome than `other`.
    pub(crate) fn preference(self, other: Self) -> Ordering {
        let sooner = other.plies.cmp(&self.plies);
        self.value.cmp(&other.value).then(if self.value > 0 { sooner } else { sooner.reverse() })
    }
}
