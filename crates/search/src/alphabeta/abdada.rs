//! What other threads are searching or have finished, so that no two do the same work. It is
//! a simplified ABDADA: a thread defers a move that another has marked as busy.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicU64};

const SLOTS: usize = 1 << 12;
/// Nearer to the horizon, a subtree is too small to be worth the traffic between cores.
pub(super) const LEAST_DEPTH: i32 = 3;

/// Only a hint: a mark that is lost or mistaken changes the order of moves and nothing else.
pub(super) struct BusyMoves {
    moves: Box<[AtomicU64]>,
    /// The deepest iteration that any thread has completed.
    completed: AtomicI32,
}

/// A move that this thread is searching. Dropping it lets the others know.
pub(super) struct BusyMark<'c>(&'c AtomicU64);

impl BusyMoves {
    pub(super) fn new() -> Self {
        Self {
            moves: (0..SLOTS).map(|_| AtomicU64::new(0)).collect(),
            completed: AtomicI32::new(0),
        }
    }

    pub(super) fn complete(&self, iteration: i32) {
        self.completed.fetch_max(iteration, Relaxed);
    }

    #[inline]
    pub(super) fn is_complete(&self, iteration: i32) -> bool {
        self.completed.load(Relaxed) >= iteration
    }

    /// Marks the move with `code` in the position with `key`, unless another thread has.
    #[inline]
    pub(super) fn mark(&self, key: u64, code: u16) -> Option<BusyMark<'_>> {
        let mark = tt::key_of_bits(&[key, code.into()]) | 1;
        let slot = &self.moves[(mark >> 32) as usize % SLOTS];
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
