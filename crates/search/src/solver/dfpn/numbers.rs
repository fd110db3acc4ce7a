//! Proof and disproof numbers.

/// For each [`Side`], a guess at how many positions it must still settle to have its way: the proof
/// number, and then the disproof number. They only steer the search, so no value rests on them.
pub(super) type Numbers = [u32; 2];

/// A threshold that no number reaches.
pub(super) const INFINITE: u32 = u32::MAX;

/// Numbers saturate here, so an open position is never taken for a settled one.
pub(super) const GREATEST: u32 = INFINITE - 1;

/// The attacker must reach the target, and the defender wins by anything else, endless play too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Attacker,
    Defender,
}

impl Side {
    #[inline(always)]
    pub(super) fn attacker_if(is_attacker: bool) -> Self {
        if is_attacker { Self::Attacker } else { Self::Defender }
    }

    #[inline(always)]
    pub(super) fn other(self) -> Self {
        Self::attacker_if(self == Self::Defender)
    }

    /// The numbers with `own` for this side and `other` for its opponent.
    #[inline(always)]
    pub(super) fn numbers(self, own: u32, other: u32) -> Numbers {
        if self == Self::Attacker { [own, other] } else { [other, own] }
    }
}

/// The threshold at which a child gives way to the next best, whose number is `rival`. The margin
/// is the 1+ε trick, which keeps the search from going to and fro between the two.
#[inline(always)]
pub(super) fn threshold_over(rival: u32) -> u32 {
    rival.saturating_add(rival / 4).saturating_add(1)
}

/// What a child with `number` adds for a side that must win it and a harder one too.
///
/// A plain sum counts a subtree once for each way into it, and so can grow exponentially with
/// depth. Weak proof-number search adds only 1, but then knows too little of what is left to do.
/// A quarter does well in games with few transpositions and with many, and the cap keeps the
/// growth linear.
#[inline(always)]
pub(super) fn share(number: u32) -> u32 {
    const CAP: u32 = 256;
    number.div_ceil(4).min(CAP)
}
