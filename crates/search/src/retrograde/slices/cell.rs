//! What is known of one rank while its slice is being solved.

/// Four bytes, which hold one of the constants below, an open position or a decided one.
///
/// An open position can be lost only once all of its children are decided. So it *watches* one that
/// is not, as a SAT solver watches a literal, and is looked at again only when that one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(pub(super) u32);

impl Cell {
    /// The rank is no position.
    pub(super) const ABSENT: Self = Self(0);
    pub(super) const DRAWN: Self = Self(1);
    /// Undecided, and looked at on every level, since no un-move would wake it.
    pub(super) const POLLED: Self = Self(2);
    /// Undecided, and watching no child: a move out of the group keeps it from being lost for now.
    pub(super) const OPEN: Self = Self(1 << 30);

    const DECIDED: u32 = 1 << 31;

    /// The reasons for which an open position is woken.
    pub(super) const WINS: u32 = 1 << 29;
    pub(super) const MAY_WIN: u32 = 1 << 28;
    pub(super) const MAY_LOSE: u32 = 1 << 27;

    const WATCHES: u32 = 1 << 26;
    const LAST_MOVE: u32 = (1 << 10) - 1;

    /// Open, and waiting for the child at `place`, which move number `mv` leads to.
    #[inline(always)]
    pub(super) fn watching(mv: usize, place: u32) -> Self {
        let mv = mv.min(Self::LAST_MOVE as usize) as u32;
        Self(Self::OPEN.0 | Self::WATCHES | mv << 16 | Self::digest(place))
    }

    /// Places that share a digest only wake a position for nothing.
    #[inline(always)]
    fn digest(place: u32) -> u32 {
        place.wrapping_mul(0x9e37_79b9) >> 16
    }

    #[inline(always)]
    pub(super) fn is_open(self) -> bool {
        self.0 >> 30 == 1
    }

    /// Whether an open position may be watching the child at `place`.
    #[inline(always)]
    pub(super) fn watches(self, place: u32) -> bool {
        self.0 & (Self::WATCHES | 0xffff) == Self::WATCHES | Self::digest(place)
    }

    /// How many of an open position's first moves are known to lose, or to leave the group.
    #[inline(always)]
    pub(super) fn moves_refuted(self) -> usize {
        (self.0 >> 16 & Self::LAST_MOVE) as usize
    }

    #[inline(always)]
    pub(super) fn is_woken_for(self, reason: u32) -> bool {
        self.0 & reason != 0
    }

    #[inline(always)]
    pub(super) fn asleep(self) -> Self {
        Self(self.0 & !(Self::WINS | Self::MAY_WIN | Self::MAY_LOSE))
    }

    /// Won or lost by `amount`: the number of a level, or in a banked game the gain or the loss.
    #[inline(always)]
    pub(super) fn decided(amount: u32, is_win: bool) -> Self {
        Self(Self::DECIDED | amount << 1 | u32::from(is_win))
    }

    /// What was given to [`decided`](Self::decided).
    #[inline(always)]
    pub(super) fn decision(self) -> Option<(u32, bool)> {
        (self.0 >= Self::DECIDED).then_some(((self.0 ^ Self::DECIDED) >> 1, self.0 & 1 == 1))
    }

    /// A small number that two cells share if they have one outcome, once nothing more can be
    /// decided: 0 for no position, and 1 for a draw.
    #[inline(always)]
    pub(super) fn class(self) -> usize {
        match self.0.checked_sub(Self::DECIDED) {
            Some(decision) => decision as usize + 2,
            None => usize::from(self != Self::ABSENT),
        }
    }
}
