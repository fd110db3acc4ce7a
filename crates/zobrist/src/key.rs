use core::fmt;
use core::ops::{BitXor, BitXorAssign};

use crate::{Feature, KeyTable};

/// An incremental key: the XOR of the keys of the features that are present.
///
/// It prints as 16 hex digits.
///
/// ```
/// use zobrist::{Key, keys};
///
/// keys!(static LAMPS: u8);
/// let mut key = Key::EMPTY;
/// key.toggle(&LAMPS, 3);
/// assert_eq!(key, LAMPS.get(3));
/// key.toggle(&LAMPS, 3);
/// assert_eq!(key.to_string(), "0000000000000000");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    /// The key of a state with no features.
    pub const EMPTY: Self = Self(0);

    /// Wraps raw bits.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The raw bits, as a table takes them.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Adds `feature` if it is absent and removes it if it is present.
    #[inline]
    pub fn toggle<F: Feature, const N: usize>(&mut self, table: &KeyTable<F, N>, feature: F) {
        *self ^= table.get(feature);
    }
}

impl BitXor for Key {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitXorAssign for Key {
    #[inline]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}
