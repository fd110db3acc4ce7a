use crate::{Bound, Bucket, Generation, Policy, Ranked};

/// `always`: the key picks one slot, and the newest entry takes it. It suits any payload.
#[derive(Clone, Copy, Debug, Default)]
pub struct Always;

impl<P> Policy<P> for Always {
    #[inline(always)]
    fn choose_slot(&self, _new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        Some(bucket.home())
    }
}

#[inline(always)]
fn yields_to<P: Ranked>(new: &P, bucket: &impl Bucket<P>, slot: usize) -> bool {
    bucket.get(slot).is_none_or(|old| new.depth() >= old.depth())
}

/// `depth`: the key picks one slot, which yields only to the same key or an entry at least as deep.
#[derive(Clone, Copy, Debug, Default)]
pub struct Depth;

impl<P: Ranked> Policy<P> for Depth {
    #[inline(always)]
    fn choose_slot(&self, new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        Some(bucket.home()).filter(|&slot| yields_to(new, bucket, slot))
    }
}

/// `two-tier`: a key has one [`Depth`] slot, and one [`Always`] slot for when that does not yield.
///
/// A bucket's last slot is the `always` one and the key picks among the rest, so none is idle.
#[derive(Clone, Copy, Debug, Default)]
pub struct TwoTier;

impl<P: Ranked> Policy<P> for TwoTier {
    #[inline(always)]
    fn choose_slot(&self, new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        let last = bucket.ways() - 1;
        let deep = bucket.pick(last);
        Some(if yields_to(new, bucket, deep) { deep } else { last })
    }
}

/// `bucket`: evicts the shallowest entry of the bucket.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shallowest;

impl<P: Ranked> Policy<P> for Shallowest {
    #[inline(always)]
    fn choose_slot(&self, _new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        Some(bucket.least(|old| old.depth() as i32))
    }
}

/// `work`: evicts the entry with the smallest subtree.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work;

impl<P: Ranked> Policy<P> for Work {
    #[inline(always)]
    fn choose_slot(&self, _new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        Some(bucket.least(|old| old.work().min(i32::MAX as u32) as i32))
    }
}

/// `aging`: evicts the entry with the least `depth - 8 * age`.
///
/// It overwrites the same key when the new bound is exact, the old entry is from an earlier
/// search, or `new depth + 2 * pv > old depth - 4`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Aging;

impl<P: Ranked> Policy<P> for Aging {
    #[inline(always)]
    fn choose_slot(&self, _new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        let now = bucket.generation();
        Some(bucket.least(|old| old.depth() as i32 - 8 * old.generation().age(now) as i32))
    }

    #[inline(always)]
    fn should_update(&self, old: &P, new: &P, now: Generation) -> bool {
        new.bound() == Bound::Exact
            || old.generation() != now
            || new.depth() + 2 * u32::from(new.is_pv()) + 4 > old.depth()
    }
}

/// `thrift`: evicts the entry with the least `8 * work + depth - 20 * age`, except that one new key
/// in 256 takes a slot of its own picking.
///
/// Big subtrees are worth the most, but a search moves on from them; without the exception they
/// would fill a small table for good. The same key is overwritten as under [`Aging`].
///
/// An entry that [gives only its depth](Ranked::is_depth_only) never evicts a deeper one of the
/// current search, so that there `thrift` is [`Depth`] with a choice of slots.
#[derive(Clone, Copy, Debug, Default)]
pub struct Thrift;

impl<P: Ranked> Policy<P> for Thrift {
    #[inline(always)]
    fn choose_slot(&self, new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        // The sum must fit its type, whatever scale a payload counts on.
        const MOST: u32 = 1 << 27;
        let now = bucket.generation();
        let least = bucket.least(|old| {
            let size = 8 * old.work().min(MOST) + old.depth().min(MOST);
            size as i32 - 20 * old.generation().age(now) as i32
        });
        if new.is_depth_only()
            && let Some(old) = bucket.get(least)
            && old.is_depth_only()
            && old.generation() == now
        {
            return (new.depth() >= old.depth()).then_some(least);
        }
        let lot = bucket.pick(256 * bucket.ways());
        Some(if lot < bucket.ways() && bucket.is_occupied(least) { lot } else { least })
    }

    #[inline(always)]
    fn should_update(&self, old: &P, new: &P, now: Generation) -> bool {
        Aging.should_update(old, new, now)
    }
}

/// `lru`: evicts the entry of the bucket that was found or stored the longest time ago. It suits
/// any payload.
///
/// ```
/// use tt::{Cache, Table, Wide, policy::Lru};
///
/// let one_bucket: Table<u64, Lru, Wide<2>> = Table::new(64, Lru)?;
/// one_bucket.store(1, 10);
/// one_bucket.store(2, 20);
/// one_bucket.probe(1);
/// one_bucket.store(3, 30);
/// assert_eq!((one_bucket.probe(1), one_bucket.probe(2)), (Some(10), None));
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Lru;

impl<P> Policy<P> for Lru {
    #[inline(always)]
    fn choose_slot(&self, _new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        Some(bucket.vacant_or_last())
    }

    #[inline(always)]
    fn on_store(&self, _entry: &P, _slot: usize, _bucket: &impl Bucket<P>) -> usize {
        0
    }

    #[inline(always)]
    fn on_hit(&self, _entry: &P, _slot: usize, _bucket: &impl Bucket<P>) -> usize {
        0
    }
}
