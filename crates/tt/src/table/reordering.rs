//! Moving an entry within its bucket, for the policies that keep a bucket in order.

use std::sync::atomic::Ordering::Relaxed;

use super::Table;
use crate::sequence::{self, AtomicU64};
use crate::{Layout, Payload};

impl<P: Payload, R, L: Layout> Table<P, R, L> {
    /// Moves the entry of `hash` to way `to`, and those between one step towards where it was.
    /// Like any write it is tried once, since the order is only advice.
    #[cold]
    #[inline(never)]
    pub(super) fn reorder(&self, words: &[AtomicU64], hash: u64, to: usize) {
        assert!(to < L::WAYS, "a policy chose slot {to} of a bucket of {}", L::WAYS);
        let Some(header) = sequence::begin(&words[0]) else { return };
        let (true, from) = L::find(words, header, self.epoch, hash) else { return };
        // Each step exchanges a way with the next one.
        let steps = (0..from.abs_diff(to)).map(|step| match to < from {
            true => from - step - 1,
            false => from + step,
        });
        let next = steps.clone().fold(header, L::header_exchanging);
        sequence::try_write(&words[0], header, next, L::COUNTER_MASK, || {
            for way in steps {
                if let Some(key) = L::key_at(way) {
                    exchange(&words[key], &words[key + 1]);
                }
                let start = L::payload_at(way, Self::WIDTH);
                for word in start..start + Self::WIDTH {
                    exchange(&words[word], &words[word + Self::WIDTH]);
                }
            }
        });
    }
}

/// Only for the thread that is writing the bucket.
fn exchange(one: &AtomicU64, other: &AtomicU64) {
    let held = one.load(Relaxed);
    one.store(other.load(Relaxed), Relaxed);
    other.store(held, Relaxed);
}
