//! What other threads are searching, so that no two do the same work. It is a simplified ABDADA:
//! a thread defers whatever another has marked as busy.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const SLOTS: usize = 1 << 12;

/// Only a hint: a mark that is lost or mistaken changes the order of moves and nothing else.
pub(crate) struct BusyMarks(Box<[AtomicU64]>);

/// Work that this thread has taken. Dropping it lets the others know.
pub(crate) struct BusyMark<'m>(&'m AtomicU64);

impl BusyMarks {
    pub(crate) fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    /// Marks the work that `name` stands for, unless another thread has.
    #[inline]
    pub(crate) fn mark(&self, name: [u64; 2]) -> Option<BusyMark<'_>> {
        let mark = tt::key_of_bits(&name) | 1;
        let slot = &self.0[(mark >> 32) as usize % SLOTS];
        if slot.load(Relaxed) == mark {
            return None;
        }
        slot.store(mark, Relaxed);
        Some(BusyMark(slot))
    }
}

impl Drop for BusyMark<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
