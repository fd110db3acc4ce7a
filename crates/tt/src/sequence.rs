//! The sequence counter in the low bits of a bucket's header, which detects torn reads.
//!
//! It is odd while a write is under way. Nobody waits: a writer tries once, and a reader that
//! sees a change misses.

#[cfg(loom)]
pub(crate) use loom::sync::atomic::{AtomicU64, fence};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
#[cfg(not(loom))]
pub(crate) use std::sync::atomic::{AtomicU64, fence};

/// The header, unless a write is under way.
#[inline(always)]
pub(crate) fn begin(header: &AtomicU64) -> Option<u64> {
    let seen = header.load(Acquire);
    (seen & 1 == 0).then_some(seen)
}

/// Whether everything read since [`begin`] returned `seen` belongs together.
#[inline(always)]
pub(crate) fn unchanged(header: &AtomicU64, seen: u64) -> bool {
    fence(Acquire);
    header.load(Relaxed) == seen
}

/// Runs `write` and publishes `next` with the counter advanced, unless the header has changed
/// since it was `seen`. `counter_mask` covers the counter's bits.
#[inline(always)]
pub(crate) fn try_write(
    header: &AtomicU64,
    seen: u64,
    next: u64,
    counter_mask: u64,
    write: impl FnOnce(),
) -> bool {
    if header.compare_exchange(seen, seen | 1, Acquire, Relaxed).is_err() {
        return false;
    }
    // A reader that sees any word of this write must then see the odd counter too.
    fence(Release);
    write();
    header.store(next & !counter_mask | seen.wrapping_add(2) & counter_mask, Release);
    true
}
