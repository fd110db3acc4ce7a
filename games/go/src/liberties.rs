//! Telling a chain in atari without listing its liberties.

use crate::point::Point;

/// A chain's pseudo-liberties, which count an empty point once for each stone beside it. Their
/// number, their sum and the sum of their squares share one word, and are enough to tell whether
/// they are all one point.
///
/// The upper fields may overflow into each other, but they are trusted only when there are at most
/// four, and then they are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PseudoLiberties(u64);

impl PseudoLiberties {
    pub(crate) const NONE: Self = Self(0);

    #[inline(always)]
    pub(crate) fn of(point: Point) -> Self {
        let point = point as u64;
        Self(1 | point << 16 | (point * point) << 32)
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, others: Self) {
        self.0 = self.0.wrapping_add(others.0);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, others: Self) {
        self.0 = self.0.wrapping_sub(others.0);
    }

    #[inline(always)]
    pub(crate) fn count(self) -> u64 {
        self.0 & 0xffff
    }

    #[inline(always)]
    pub(crate) fn is_atari(self) -> bool {
        let sum = self.0 >> 16 & 0xffff;
        (self.count() <= 4) & (self.count() * (self.0 >> 32) == sum * sum)
    }

    /// Whether a chain that has `point` as a liberty has no other. It is quicker than `is_atari`.
    #[inline(always)]
    pub(crate) fn is_only(self, point: Point) -> bool {
        // One liberty's word is odd, so it has an inverse, and that takes a multiple of it to the
        // factor. With `y` for the sum's field, the word is 1 + y + y², and y⁴ overflows to 0.
        let y = (point as u64) << 16;
        let inverse = y.wrapping_pow(3).wrapping_sub(y).wrapping_add(1);
        self.0.wrapping_mul(inverse) <= 4
    }

    /// The one liberty of a chain in atari.
    #[inline(always)]
    pub(crate) fn only(self) -> Point {
        ((self.0 as u32 >> 16) / (self.count() as u32).max(1)) as Point
    }
}
