//! Spares the solver the wait for memory on keys that it has never stored, which most are.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Half a mebibyte, which a core's own cache holds.
const BITS: u32 = 22;

pub(super) type FilterWords = [AtomicU64; 1 << (BITS - 6)];

/// A Bloom filter of the stored keys, with one bit for each. It is of use only to a search that
/// found the table empty; any other has none, and asks the table about everything. A thread may
/// overwrite another's bit, which hides one entry.
#[derive(Clone, Copy)]
pub(super) struct Filter<'s>(pub(super) Option<&'s FilterWords>);

impl Filter<'_> {
    #[inline(always)]
    fn word_and_bit(words: &FilterWords, key: u64) -> (&AtomicU64, u64) {
        let place = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BITS);
        (&words[place as usize / 64], place % 64)
    }

    /// The table's traffic and other threads' writes push words out of the nearer caches.
    #[inline(always)]
    pub(super) fn prefetch(self, key: u64) {
        if let Some(words) = self.0 {
            tt::prefetch(Self::word_and_bit(words, key).0);
        }
    }

    #[inline(always)]
    pub(super) fn insert(self, key: u64) {
        if let Some(words) = self.0 {
            let (word, bit) = Self::word_and_bit(words, key);
            word.store(word.load(Relaxed) | 1 << bit, Relaxed);
        }
    }

    #[inline(always)]
    pub(super) fn may_hold(self, key: u64) -> bool {
        let Some(words) = self.0 else { return true };
        let (word, bit) = Self::word_and_bit(words, key);
        word.load(Relaxed) >> bit & 1 != 0
    }
}
