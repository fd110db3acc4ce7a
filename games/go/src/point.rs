//! The points of a board, and what may be on one.

use plyward_game::Player;

/// An index into the cells, which are the board's rows from the top with a border all round.
pub(crate) type Point = usize;

/// A border cell, which stands for "nowhere".
pub(crate) const NOWHERE: Point = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Black,
    White,
    Empty,
    Border,
}

impl From<Player> for Colour {
    #[inline(always)]
    fn from(player: Player) -> Self {
        if player == Player::First { Self::Black } else { Self::White }
    }
}
