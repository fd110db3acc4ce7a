//! How often keys coincide: what chance predicts, and what a set of keys does.
//!
//! ```
//! use zobrist::collisions::{bits_needed, risk};
//!
//! assert_eq!(bits_needed(1e6, 0.01), Some(46));
//! assert!(risk(1e6, 46) < 0.01 && risk(1e6, 45) > 0.01);
//! ```

use alloc::collections::BTreeSet;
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
///
/// ```
/// use zobrist::{Seed, collisions::Slice};
///
/// let random = Vec::from_iter((0..100).map(|index| Seed::named("audit").key(index)));
/// assert!(!Slice::all_of(&random).iter().any(Slice::is_suspect));
///
/// // Small numbers all agree in their high bits.
/// let small = Vec::from_iter(0..100);
/// assert!(Slice::all_of(&small).iter().any(Slice::is_suspect));
/// ```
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
    is_suspect: bool,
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
        let part = |key: &u64| key >> shift << (64 - bits);
        let mut keys = keys.to_vec();
        keys.sort_unstable_by_key(part);
        let groups = || keys.chunk_by(|one, next| part(one) == part(next));
        let pairs =
            groups().map(|group| group.len() as u64).map(|size| size * (size - 1) / 2).sum();
        let expected = expected_pairs(keys.len() as f64, bits);
        let most = (4.0 * expected) as u64 + if bits == 64 { 0 } else { 20 };
        let is_suspect =
            pairs > most && (pairs / 100 > most || bits == 64 || has_more_families(groups(), most));
        Self { shift, bits, pairs, expected, is_suspect }
    }

    /// Whether there are far too many pairs: any at all on the whole key, or else over four times
    /// the expectation and 20 more.
    ///
    /// XOR makes collisions come in families: once a few keys cancel in a slice by chance, so does
    /// every pair of states that differ by them. A family counts once, unless the pairs are a
    /// hundred times too many.
    pub fn is_suspect(&self) -> bool {
        self.is_suspect
    }
}

/// Whether the pairs within `groups` have more than `most` different XORs.
fn has_more_families<'k>(groups: impl Iterator<Item = &'k [u64]>, most: u64) -> bool {
    const MOST_WORTH_COUNTING: u64 = 1 << 20;
    let mut seen = BTreeSet::new();
    let mut differences = groups.flat_map(|group| {
        (0..group.len()).flat_map(move |at| group[..at].iter().map(move |key| key ^ group[at]))
    });
    differences.any(|difference| {
        seen.insert(difference) && seen.len() as u64 > most.min(MOST_WORTH_COUNTING)
    })
}
