//! Where the threads are, so that they can keep out of each other's way.

use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

/// How many threads have each position on their line. Positions may share a count, which only
/// misleads the choice of a child. A lone thread has no counts.
pub(super) struct Visitors(Vec<AtomicU16>);

impl Visitors {
    const COUNTS: usize = 1 << 14;

    pub(super) fn new(threads: usize) -> Self {
        let counts = if threads > 1 { Self::COUNTS } else { 0 };
        Self(Vec::from_iter((0..counts).map(|_| AtomicU16::new(0))))
    }

    #[inline(always)]
    pub(super) fn is_shared(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline(always)]
    fn count(&self, key: u64) -> Option<&AtomicU16> {
        self.0.get(slot(key, Self::COUNTS))
    }

    #[inline(always)]
    pub(super) fn at(&self, key: u64) -> u32 {
        self.count(key).map_or(0, |count| count.load(Relaxed).into())
    }

    #[inline(always)]
    pub(super) fn enter(&self, key: u64) {
        if let Some(count) = self.count(key) {
            count.fetch_add(1, Relaxed);
        }
    }

    #[inline(always)]
    pub(super) fn leave(&self, key: u64) {
        if let Some(count) = self.count(key) {
            count.fetch_sub(1, Relaxed);
        }
    }
}

/// One of `slots`, even for keys that are packed states and not random.
#[inline(always)]
pub(super) fn slot(key: u64, slots: usize) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize % slots
}
