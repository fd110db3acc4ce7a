use super::{RollingError, nonempty, slide};
use crate::Seed;

/// A Mersenne prime. Modulo a power of two, Thue-Morse strings collide under every base.
const PRIME: u64 = (1 << 61) - 1;

/// `one * other + more`, modulo the prime. None of them may exceed it.
#[inline]
fn multiply_add(one: u64, other: u64, more: u64) -> u64 {
    let wide = u128::from(one) * u128::from(other) + u128::from(more);
    let folded = (wide as u64 & PRIME) + (wide >> 61) as u64;
    if folded >= PRIME { folded - PRIME } else { folded }
}

/// A window as a polynomial, evaluated modulo 2^61 - 1 at a point that the seed picks.
///
/// Two different windows of `n` bytes collide under about `n` in 2^61 seeds at most.
///
/// ```
/// use zobrist::{Seed, rolling::RabinKarp};
///
/// let hasher = RabinKarp::new(Seed::named("find"), 2).unwrap();
/// assert!(hasher.windows(b"abc").eq([hasher.hash(b"ab"), hasher.hash(b"bc")]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RabinKarp {
    base: u64,
    /// Minus the weight of a window's first byte.
    removal: u64,
    window: usize,
}

impl RabinKarp {
    /// A hasher of `window` bytes at a time.
    pub fn new(seed: Seed, window: usize) -> Result<Self, RollingError> {
        let base = 257 + seed.key(0) % (PRIME - 258);
        let exponent = nonempty(window)? - 1;
        // The first byte's weight is `base` to the power `exponent`, by square-and-multiply.
        let weight = (0..usize::BITS).rev().fold(1, |power, bit| {
            let square = multiply_add(power, power, 0);
            let factor = if exponent >> bit & 1 != 0 { base } else { 1 };
            multiply_add(square, factor, 0)
        });
        Ok(Self { base, removal: PRIME - weight, window })
    }

    /// The hash of all of `bytes`.
    pub fn hash(&self, bytes: &[u8]) -> u64 {
        bytes.iter().fold(0, |hash, &byte| self.enter(hash, byte))
    }

    /// The next window's hash, when `leaving` drops off the start and `entering` joins the end.
    #[inline]
    pub fn roll(&self, hash: u64, leaving: u8, entering: u8) -> u64 {
        self.enter(self.leave(hash % PRIME, leaving), entering)
    }

    /// The hash of each window in turn; none if `text` is shorter than one.
    #[inline]
    pub fn windows(&self, text: &[u8]) -> impl ExactSizeIterator<Item = u64> {
        slide(
            text,
            self.window,
            |hash, byte| self.enter(hash, byte),
            |hash, byte| self.leave(hash, byte),
        )
    }

    /// Bytes count from 1, so that leading zeros matter.
    #[inline]
    fn enter(&self, hash: u64, byte: u8) -> u64 {
        multiply_add(hash, self.base, u64::from(byte) + 1)
    }

    #[inline]
    fn leave(&self, hash: u64, byte: u8) -> u64 {
        multiply_add(u64::from(byte) + 1, self.removal, hash)
    }
}
