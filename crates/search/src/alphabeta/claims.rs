//! What other threads are searching or have finished, so that no two do the same work.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicU64};

const SLOTS: usize = 1 << 12;
/// Nearer to the horizon, a subtree is too small to be worth the traffic between cores.
pub(super) const LEAST_DEPTH: i32 = 3;

/// Only a hint: a claim that is lost or mistaken changes the order of moves and nothing else.
pub(super) struct Claims {
    moves: Box<[AtomicU64]>,
    /// The deepest iteration that any thread has completed.
    completed: AtomicI32,
}

/// A move that this thread is searching. Dropping it lets the others know.
pub(super) struct Claim<'c>(&'c AtomicU64);

impl Claims {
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

    /// Claims the move with `code` in the position with `key`, unless another thread has.
    #[inline]
    pub(super) fn take(&self, key: u64, code: u16) -> Option<Claim<'_>> {
        let mark = tt::key_of_bits(&[key, code.into()]) | 1;
        let slot = &self.moves[(mark >> 32) as usize % SLOTS];
        (slot.load(Relaxed) != mark).then(|| {
            slot.store(mark, Relaxed);
            Claim(slot)
        })
    }
}

impl Drop for Claim<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
