//! What other threads are searching or have finished, so that no two do the same work.

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use crate::busy::{BusyMark, BusyMarks};

/// Nearer to the horizon, a subtree is too small to be worth the traffic between cores.
pub(super) const LEAST_DEPTH: i32 = 3;

pub(super) struct BusyMoves {
    moves: BusyMarks,
    /// The deepest iteration that any thread has completed.
    completed: AtomicI32,
}

impl BusyMoves {
    pub(super) fn new() -> Self {
        Self { moves: BusyMarks::new(), completed: AtomicI32::new(0) }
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
        self.moves.mark([key, code.into()])
    }
}
