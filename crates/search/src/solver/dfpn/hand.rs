//! Counts of pieces in hand, compared all at once.

/// A count below 128 for each of eight kinds, one to a byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Hand(pub(super) u64);

const TOPS: u64 = 0x8080_8080_8080_8080;

impl Hand {
    pub(super) const EMPTY: Self = Self(0);
    pub(super) const FULL: Self = Self(!TOPS);

    #[inline(always)]
    pub(super) fn of(counts: [u8; 8]) -> Self {
        Self(u64::from_le_bytes(counts) & !TOPS)
    }

    /// Seven set bits for each kind of which this has at least as many as `other`.
    #[inline(always)]
    fn kinds_covering(self, other: Self) -> u64 {
        let tops = ((self.0 | TOPS) - other.0) & TOPS;
        tops - (tops >> 7)
    }

    /// Whether it has at least as many of every kind.
    #[inline(always)]
    pub(super) fn covers(self, other: Self) -> bool {
        self.kinds_covering(other) == !TOPS
    }

    /// The smaller count of each kind.
    #[inline(always)]
    pub(super) fn least(self, other: Self) -> Self {
        let kinds = self.kinds_covering(other);
        Self(other.0 & kinds | self.0 & !kinds)
    }

    /// It must [cover](Self::covers) `other`.
    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    /// Only the kinds that `other` has too.
    #[inline(always)]
    pub(super) fn of_kinds_in(self, other: Self) -> Self {
        Self(self.0 & other.kinds_covering(Self(TOPS >> 7)))
    }
}
