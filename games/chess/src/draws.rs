//! Repetition, the fifty-move rule and dead material.

use plyward_game::{Draw, Game, Hashed};

use crate::bitboard::{LIGHT_SQUARES, more_than_one};
use crate::{Chess, Role};

/// In plies, as the halfmove clock counts them.
pub(crate) const FIFTY_MOVES: u32 = 100;
const SEVENTY_FIVE_MOVES: u32 = 150;

impl Chess {
    /// How many times this position has occurred: 1 the first time.
    ///
    /// ```
    /// use plyward_game::Notation;
    ///
    /// let mut game = plyward_chess::Chess::default();
    /// game.play_text("Nf3 Nf6 Ng1 Ng8").unwrap();
    /// assert_eq!(game.repetitions(), 2);
    /// ```
    pub fn repetitions(&self) -> usize {
        1 + self.earlier_occurrences().count()
    }

    /// A position cannot recur in under four plies, nor with the other side to move.
    #[inline]
    fn earlier_occurrences(&self) -> impl Iterator<Item = usize> {
        self.history.distances(self.key(), 4, 2, self.state.reversible.into())
    }

    /// Whether no mate is possible: one minor piece at most, or only bishops of one colour.
    #[inline]
    fn has_insufficient_material(&self) -> bool {
        let material = self.board.occupied() ^ self.board.all(Role::King);
        let bishops = self.board.all(Role::Bishop);
        material == self.board.all(Role::Knight) && !more_than_one(material)
            || material == bishops & LIGHT_SQUARES
            || material == bishops & !LIGHT_SQUARES
    }

    #[inline]
    pub(crate) fn draw_by_rule(&self, plies_searched: usize) -> Option<Draw> {
        if self.has_insufficient_material() {
            return Some(Draw::Dead);
        }
        // Mate on the hundredth ply outranks the draw.
        if self.state.clock >= FIFTY_MOVES && self.has_moves() {
            return Some(Draw::Clock);
        }
        // One repetition is enough inside the search, where either side could repeat it again.
        let mut earlier = self.earlier_occurrences();
        (earlier.next()? < plies_searched || earlier.next().is_some()).then_some(Draw::Repetition)
    }

    /// Dead material, seventy-five moves and fivefold repetition need no claim.
    pub(crate) fn is_drawn_unclaimed(&self) -> bool {
        self.has_insufficient_material()
            || self.state.clock >= SEVENTY_FIVE_MOVES
            || self.repetitions() >= 5
    }
}
