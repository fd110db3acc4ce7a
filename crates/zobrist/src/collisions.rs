//! How often keys coincide: what chance predicts, and what a set of keys does.
//!
//! ```
//! use zobrist::collisions::{bits_needed, risk};
//!
//! assert_eq!(bits_needed(1e6, 0.01), Some(46));
//! assert!(risk(1e6, 46) < 0.01 && risk(1e6, 45) > 0.01);
//! ```

use alloc::vec::Vec;

/// How many pairs of `states` are expected to share a random key of `bits`.
pub fn expected_pairs(states: f64, bits: u32) -> f64 {
    states * (states - 1.0).max(0.0) / libm::exp2(f64::from(bits) + 1.0)
}

/// The chance that any two of `states` share a random key of `bits`.
pub fn risk(states: f64, bits: u32) -> f64 {
    -libm::expm1(-expected_pairs(states, bits))
}

/// The fewest bits for which the [`risk`] among `states` is at most `accepted`; `None` if a
/// thousand would not do.
pub fn bits_needed(states: f64, accepted: f64) -> Option<u32> {
    (0..=1000).find(|&bits| risk(states, bits) <= accepted)
}

/// The pairs that agree in some bits of their keys, beside the number that chance would give.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// The lowest bit of the slice.
    pub shift: u32,
    /// Its width.
    pub bits: u32,
    /// The pairs found.
    pub pairs: u64,
    /// The [pairs expected](expected_pairs).
    pub expected: f64,
}

impl Slice {
    /// The four 16-bit slices, the two 32-bit slices and the whole of `keys`, which are those of
    /// distinct states.
    pub fn all_of(keys: &[u64]) -> Vec<Self> {
        let slices = [16, 32, 64]
            .into_iter()
            .flat_map(|bits| (0..64 / bits).map(move |at| (at * bits, bits)));
        slices.map(|(shift, bits)| Self::of(keys, shift, bits)).collect()
    }

    fn of(keys: &[u64], shift: u32, bits: u32) -> Self {
        let mut parts = Vec::from_iter(keys.iter().map(|key| key >> shift << (64 - bits)));
        parts.sort_unstable();
        let groups = parts.chunk_by(|one, next| one == next).map(|group| group.len() as u64);
        let pairs = groups.map(|size| size * (size - 1) / 2).sum();
        Self { shift, bits, pairs, expected: expected_pairs(keys.len() as f64, bits) }
    }

    /// Whether there are far too many pairs: over four times the expectation and 20 more, or any
    /// at all on the whole key. The allowance is wide because XOR makes collisions come in
    /// families.
    pub fn is_suspect(&self) -> bool {
        let allowance = if self.bits == 64 { 0.0 } else { 20.0 };
        self.pairs as f64 > 4.0 * self.expected + allowance
    }
}
