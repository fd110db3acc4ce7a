//! Repetition, the fifty-move rule and dead material.

use plyward_game::{Draw, Game, Hashed};

use crate::bitboard::{LIGHT_SQUARES, several};
use crate::{Chess, Role};

pub(crate) const FIFTY_MOVES: u32 = 100;

impl Chess {
    /// How many times this position has occurred: 1 the first time.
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
    fn is_dead(&self) -> bool {
        let men = self.board.occupied() ^ self.board.all(Role::King);
        let bishops = self.board.all(Role::Bishop);
        men == self.board.all(Role::Knight) && !several(men)
            || men == bishops & LIGHT_SQUARES
            || men == bishops & !LIGHT_SQUARES
    }

    #[inline]
    pub(crate) fn draw_by_rule(&self, plies_searched: usize) -> Option<Draw> {
        if self.is_dead() {
            return Some(Draw::Dead);
        }
        // Mate on the hundredth ply outranks the draw.
        if self.state.clock >= FIFTY_MOVES && self.has_moves() {
            return Some(Draw::Clock);
        }
        let mut earlier = self.earlier_occurrences();
        (earlier.next()? < plies_searched || earlier.next().is_some()).then_some(Draw::Repetition)
    }

    /// Dead material, seventy-five moves and fivefold repetition need no claim.
    pub(crate) fn is_drawn_unclaimed(&self) -> bool {
        self.is_dead() || self.state.clock >= 150 || self.repetitions() >= 5
    }
}
