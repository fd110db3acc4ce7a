use core::ops::{Add, Sub};

use crate::Seed;

/// The fingerprint of a bag of items, in which order does not count and duplicates do.
///
/// XOR would cancel a pair of equal items, so their keys are added instead. An item is any number
/// that stands for it: an index, a packed value or a key. It is not cryptographic.
///
/// ```
/// use zobrist::Multiset;
///
/// let mut hand = Multiset::from_iter([7, 7, 12]);
/// assert_ne!(hand, Multiset::from_iter([12]));
/// hand.remove(7);
/// assert_eq!(hand, Multiset::from_iter([12, 7]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Multiset(u64);

impl Multiset {
    /// The bag with nothing in it.
    pub const EMPTY: Self = Self(0);

    /// The bag of `count` copies of `item`.
    #[inline]
    pub const fn repeated(item: u64, count: u64) -> Self {
        const SEED: Seed = Seed::named("plyward/multiset");
        Self(SEED.variant(item).key(0).wrapping_mul(count))
    }

    /// Adds one copy of `item`.
    #[inline]
    pub fn insert(&mut self, item: u64) {
        *self = *self + Self::repeated(item, 1);
    }

    /// Takes one copy of `item` out. A fingerprint cannot tell whether there was one.
    #[inline]
    pub fn remove(&mut self, item: u64) {
        *self = *self - Self::repeated(item, 1);
    }

    /// The raw bits, as a table takes them.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }
}

/// Pours two bags together.
impl Add for Multiset {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

/// Takes one bag out of another.
impl Sub for Multiset {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl FromIterator<u64> for Multiset {
    fn from_iter<I: IntoIterator<Item = u64>>(items: I) -> Self {
        items.into_iter().fold(Self::EMPTY, |bag, item| bag + Self::repeated(item, 1))
    }
}
