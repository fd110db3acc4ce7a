//! The order in which outcomes become certain, and the order in which a player prefers them.

use plyward_game::Score;

use crate::retrograde::Outcome;

pub(super) const DRAWN: Outcome = Outcome { value: 0, plies: 0 };

/// A margin and a distance. Greater margins come first, and within a margin, shorter distances: a
/// position's level is then always later than that of the child that decides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Level(u64);

impl Level {
    /// Before that of any outcome.
    pub(super) const FIRST: Self = Self(0);

    /// The level of a win or a loss.
    #[inline(always)]
    pub(super) fn of(outcome: Outcome) -> Self {
        Self(u64::from(!outcome.value.unsigned_abs()) << 32 | u64::from(outcome.plies))
    }

    /// The same margin, a ply further from the end.
    pub(super) fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    #[inline(always)]
    pub(super) fn outcome(self, is_win: bool) -> Outcome {
        let margin = !(self.0 >> 32) as Score;
        Outcome { value: if is_win { margin } else { -margin }, plies: self.0 as u32 }
    }
}

/// What a move is worth to its player, if it leads to `child`.
#[inline(always)]
pub(super) fn before_move(child: Outcome, keeps_turn: bool) -> Outcome {
    let value = if keeps_turn { child.value } else { child.value.saturating_neg() };
    Outcome { value, plies: child.plies.saturating_add(u32::from(value != 0)) }
}

/// Keeps the better value; of two equal wins the sooner, and of two equal losses the later.
#[inline(always)]
pub(super) fn keep_best(best: &mut Option<Outcome>, other: Outcome) {
    let merit = |Outcome { value, plies }| (value, if value > 0 { !plies } else { plies });
    if best.is_none_or(|best| merit(other) > merit(best)) {
        *best = Some(other);
    }
}
