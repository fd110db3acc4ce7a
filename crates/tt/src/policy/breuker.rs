//! The schemes of Breuker, Uiterwijk and van den Herik (1994) that no other policy matches. Their
//! Deep is [`Depth`](super::Depth), and their New is [`Always`](super::Always).

use crate::{Bucket, Policy, Ranked};

/// `old`: the key picks one slot, and the first entry to take it stays.
///
/// ```
/// let table: tt::Table<u64, _> = tt::Table::new(4096, tt::policy::Old)?;
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Old;

impl<P> Policy<P> for Old {
    #[inline(always)]
    fn choose_slot(&self, _new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        Some(bucket.home()).filter(|&slot| !bucket.is_occupied(slot))
    }
}

/// `big1`: the key picks one slot, which yields only to a subtree that is at least as big. A node
/// that the table settled counts as one node of a subtree.
///
/// ```
/// assert_eq!("Big1".parse(), Ok(tt::policy::Builtin::Big1));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Big1;

impl<P: Ranked> Policy<P> for Big1 {
    #[inline(always)]
    fn choose_slot(&self, new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        let slot = bucket.home();
        bucket.get(slot).is_none_or(|old| new.work() >= old.work()).then_some(slot)
    }
}

/// `bigall`: as [`Big1`], but a node that the table settled counts as the whole subtree of its
/// entry. Of the bundled searches, only alpha-beta counts that way when asked.
///
/// ```
/// use tt::{Policy, policy::BigAll};
///
/// fn counts_whole_subtrees<P: tt::Ranked>() -> bool {
///     Policy::<P>::counts_transposed_work(&BigAll)
/// }
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct BigAll;

impl<P: Ranked> Policy<P> for BigAll {
    #[inline(always)]
    fn choose_slot(&self, new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        Big1.choose_slot(new, bucket)
    }

    fn counts_transposed_work(&self) -> bool {
        true
    }
}

/// `twodeep`: a new entry takes the second level. If it is at least as deep as the entry of the
/// first level, the two change places.
///
/// A bucket of more than two ways has that many levels.
///
/// ```
/// assert_eq!("TwoDeep".parse(), Ok(tt::policy::Builtin::TwoDeep));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct TwoDeep;

impl<P: Ranked> Policy<P> for TwoDeep {
    #[inline(always)]
    fn choose_slot(&self, _new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        Some(bucket.vacant_or_last())
    }

    #[inline(always)]
    fn on_store(&self, entry: &P, slot: usize, bucket: &impl Bucket<P>) -> usize {
        level_of(entry, slot, bucket, P::depth)
    }
}

/// `twobig1`: as [`TwoDeep`], by the size of the subtree rather than its depth.
///
/// ```
/// assert_eq!("TwoBig1".parse(), Ok(tt::policy::Builtin::TwoBig1));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct TwoBig1;

impl<P: Ranked> Policy<P> for TwoBig1 {
    #[inline(always)]
    fn choose_slot(&self, _new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        Some(bucket.vacant_or_last())
    }

    #[inline(always)]
    fn on_store(&self, entry: &P, slot: usize, bucket: &impl Bucket<P>) -> usize {
        level_of(entry, slot, bucket, P::work)
    }
}

/// The first level above `slot` whose entry is worth no more than `entry`, or else `slot`.
#[inline(never)]
fn level_of<P>(entry: &P, slot: usize, bucket: &impl Bucket<P>, worth: fn(&P) -> u32) -> usize {
    let yields = |&level: &usize| bucket.get(level).is_none_or(|old| worth(entry) >= worth(&old));
    (0..slot).find(yields).unwrap_or(slot)
}
