//! Replacement policies: what a table gives up when a bucket is full.
//!
//! A policy of your own is one method. This one evicts bounds before exact values:
//!
//! ```
//! use tt::{Bound, Bucket, Policy, Ranked};
//!
//! #[derive(Clone)]
//! struct KeepExact;
//!
//! impl<P: Ranked> Policy<P> for KeepExact {
//!     fn choose_slot(&self, _new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
//!         Some(bucket.least(|old| old.depth() as i32 + 4 * (old.bound() == Bound::Exact) as i32))
//!     }
//! }
//! ```

mod breuker;
mod builtin;
mod either;
mod placement;
mod rules;

pub use breuker::{Big1, BigAll, Old, TwoBig1, TwoDeep};
pub use builtin::{Builtin, UnknownPolicy};
pub use either::Either;
pub use placement::Placement;
pub use rules::{Aging, Always, Depth, Lru, Shallowest, Thrift, TwoTier, Work};

use crate::Generation;

/// Decides which entries a table keeps. Updating a key and evicting another are separate choices.
pub trait Policy<P> {
    /// The slot for `new`, whose key is not in `bucket`, or `None` to drop it. The slot must be
    /// below [`Bucket::ways`].
    fn choose_slot(&self, new: &P, bucket: &impl Bucket<P>) -> Option<usize>;

    /// Whether `new` replaces `old`, which has the same key. By default it does.
    #[inline]
    fn should_update(&self, _old: &P, _new: &P, _now: Generation) -> bool {
        true
    }

    /// The slot that `entry` moves to after it has been stored in `slot`; by default it stays. The
    /// entries between shift one step to make room, so a policy can keep a bucket in order.
    /// `bucket` is as it was before the store.
    #[inline(always)]
    fn on_store(&self, _entry: &P, slot: usize, _bucket: &impl Bucket<P>) -> usize {
        slot
    }

    /// The same after a probe has found `entry` in `slot`. [`Lru`] moves it to slot 0 in both.
    #[inline(always)]
    fn on_hit(&self, _entry: &P, slot: usize, _bucket: &impl Bucket<P>) -> usize {
        slot
    }

    /// Whether a search should count a node that the table settled as that entry's whole subtree,
    /// rather than as one node, when it measures [work](crate::Ranked::work).
    fn counts_transposed_work(&self) -> bool {
        false
    }
}

/// The slots among which a [`Policy`] chooses. A table of your own that implements this can use
/// any policy; [`Placement`] has an example.
pub trait Bucket<P> {
    /// The number of slots.
    fn ways(&self) -> usize;

    /// A copy of the entry in `slot`, or `None` if it is empty.
    fn get(&self, slot: usize) -> Option<P>;

    /// Whether there is an entry in `slot`.
    #[inline(always)]
    fn is_occupied(&self, slot: usize) -> bool {
        self.get(slot).is_some()
    }

    /// A number below `count` that the new entry's key picks, evenly and always the same.
    fn pick(&self, count: usize) -> usize;

    /// The table's generation, to tell an entry's [age](Generation::age).
    fn generation(&self) -> Generation;

    /// The one slot that the key picks, as in a table without buckets.
    #[inline(always)]
    fn home(&self) -> usize {
        self.pick(self.ways())
    }

    /// The first empty slot, or else the last slot.
    #[inline(always)]
    fn vacant_or_last(&self) -> usize {
        let last = self.ways() - 1;
        (0..last).find(|&slot| !self.is_occupied(slot)).unwrap_or(last)
    }

    /// The first empty slot, or else the first entry of the least `worth`.
    #[inline(always)]
    fn least(&self, worth: impl Fn(&P) -> i32) -> usize {
        let mut least = (i64::MAX, 0);
        for slot in 0..self.ways() {
            let Some(entry) = self.get(slot) else { return slot };
            let value = i64::from(worth(&entry));
            least = std::hint::select_unpredictable(value < least.0, (value, slot), least);
        }
        least.1
    }
}
