//! What is known of a position, and what that knowledge rests on.

use plyward_game::Score;

use super::hand::Hand;
use super::numbers::{Numbers, Side};
use crate::footprint::Footprint;

#[derive(Clone, Copy)]
pub(super) enum Status {
    Open(Numbers),
    Settled(Verdict),
}

/// A proof or a disproof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Verdict {
    pub(super) winner: Side,
    /// The attacker gets at least this if they are the winner, and otherwise at most this.
    pub(super) bound: Score,
    /// Whether it rests on a line that was cut short, and so proves nothing.
    pub(super) is_guess: bool,
    /// A proof needs at least this many plies until a draw by the clock. A disproof holds with at
    /// most this many, or with any if it is 0. A guess holds with at most this many plies left.
    pub(super) clock: u32,
    pub(super) ancestors: Ancestors,
    /// The pieces in hand that the winner could give to the loser, and still win in the same way.
    pub(super) spare: Hand,
    pub(super) footprint: Footprint,
}

impl Verdict {
    /// One that rests on nothing, and has no piece to spare.
    #[inline(always)]
    pub(super) fn new(winner: Side, bound: Score) -> Self {
        Self {
            winner,
            bound,
            is_guess: false,
            clock: 0,
            ancestors: Ancestors::NONE,
            spare: Hand::EMPTY,
            footprint: Footprint::default(),
        }
    }

    /// What `winner` has won against no moves at all, from which to [`absorb`](Self::absorb) each.
    #[inline(always)]
    pub(super) fn vacuous(winner: Side) -> Self {
        let bound = if winner == Side::Attacker { i16::MAX } else { -i16::MAX };
        Self { spare: Hand::FULL, ..Self::new(winner, bound.into()) }
    }

    /// Whether it is a disproof that rests on neither the clock nor the horizon.
    #[inline(always)]
    pub(super) fn is_timeless_disproof(&self) -> bool {
        self.winner == Side::Defender && self.clock == 0 && !self.is_guess
    }

    /// Adds the verdict on another of the loser's moves.
    #[inline(always)]
    pub(super) fn absorb(&mut self, other: &Self) {
        self.bound = weaker(self.winner, self.bound, other.bound);
        self.is_guess |= other.is_guess;
        self.clock = self.clock.max(other.clock);
        self.ancestors = self.ancestors.with(other.ancestors);
        self.spare = self.spare.least(other.spare);
        self.footprint.absorb(&other.footprint);
    }
}

/// The bound that claims less for `winner`.
#[inline(always)]
pub(super) fn weaker(winner: Side, one: Score, other: Score) -> Score {
    if winner == Side::Attacker { one.min(other) } else { one.max(other) }
}

/// The plies of the current line that a verdict rests on, because play came back to them. It holds
/// below any line that is the same as far as `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ancestors {
    pub(super) first: u16,
    pub(super) last: u16,
}

impl Ancestors {
    pub(super) const NONE: Self = Self { first: u16::MAX, last: 0 };
    pub(super) const ALL: Self = Self { first: 0, last: u16::MAX };

    #[inline(always)]
    pub(super) fn at(ply: usize) -> Self {
        Self { first: ply as u16, last: ply as u16 }
    }

    #[inline(always)]
    pub(super) fn with(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    /// Those that matter to the position at `ply`. A cycle back to it or below is its own affair.
    #[inline(always)]
    pub(super) fn above(self, ply: usize) -> Self {
        let ply = ply as u16;
        if self.first >= ply { Self::NONE } else { Self { last: self.last.min(ply - 1), ..self } }
    }
}
