use core::ops::Deref;

use super::{KeyFold, Packer, Part, key};
use crate::FeatureList;

/// `N` counts from 0 to 255, such as seeds in pits or pieces in hand. Read it as a slice.
///
/// Each count of each pile has its own key, because a key for each piece would cancel in pairs.
///
/// ```
/// let mut piles = zobrist::Counts::from([3, 4, 5]);
/// piles.remove(2, 5);
/// piles.add(0, 1);
/// assert_eq!(*piles, [4, 4, 0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counts<const N: usize> {
    counts: [u8; N],
    key: u64,
}

impl<const N: usize> Counts<N> {
    /// Sets a pile's count, and returns the old one.
    ///
    /// # Panics
    /// If there is no such pile.
    #[inline(always)]
    pub fn set(&mut self, pile: usize, count: u8) -> u8 {
        let old = core::mem::replace(&mut self.counts[pile], count);
        self.key ^= Self::key_of(pile, old) ^ Self::key_of(pile, count);
        old
    }

    /// Adds to a pile.
    ///
    /// # Panics
    /// If the count would pass 255.
    #[inline(always)]
    pub fn add(&mut self, pile: usize, more: u8) {
        self.set(pile, self.counts[pile].checked_add(more).expect("a count cannot pass 255"));
    }

    /// Takes from a pile.
    ///
    /// # Panics
    /// If the pile has too few.
    #[inline(always)]
    pub fn remove(&mut self, pile: usize, fewer: u8) {
        self.set(pile, self.counts[pile].checked_sub(fewer).expect("a count cannot go below 0"));
    }

    /// Small counts of all piles lie together, so they share cache lines.
    #[inline(always)]
    fn key_of(pile: usize, count: u8) -> u64 {
        key(usize::from(count) * N + pile, 256 * N)
    }

    fn key_from_scratch(counts: &[u8; N]) -> u64 {
        (0..N).fold(0, |key, pile| key ^ Self::key_of(pile, counts[pile]))
    }
}

impl<const N: usize> Default for Counts<N> {
    fn default() -> Self {
        Self::from([0; N])
    }
}

impl<const N: usize> From<[u8; N]> for Counts<N> {
    fn from(counts: [u8; N]) -> Self {
        Self { counts, key: Self::key_from_scratch(&counts) }
    }
}

impl<const N: usize> Deref for Counts<N> {
    type Target = [u8; N];

    #[inline(always)]
    fn deref(&self) -> &[u8; N] {
        &self.counts
    }
}

impl<const N: usize> Part for Counts<N> {
    const BITS: usize = 8 * N;
    const KEYS: usize = 256 * N;

    #[inline(always)]
    fn fold_key<const FROM_SCRATCH: bool>(&self, fold: &mut KeyFold) {
        fold.push(if FROM_SCRATCH { Self::key_from_scratch(&self.counts) } else { self.key });
    }

    #[inline]
    fn pack_into(&self, packer: &mut Packer<'_>) {
        self.counts.iter().for_each(|&count| packer.push(count.into(), 256));
    }

    #[inline(always)]
    fn list_into(&self, list: &mut FeatureList<'_>) {
        list.values(&self.counts);
    }
}
