use crate::{Bucket, Generation, Policy};

/// A choice at run time between two types of policy, which keeps dispatch static.
///
/// ```
/// use tt::policy::{Always, Either, Lru};
///
/// let wants_lru = true;
/// let policy = if wants_lru { Either::First(Lru) } else { Either::Second(Always) };
/// let table: tt::Table<u64, _> = tt::Table::new(4096, policy)?;
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Either<A, B> {
    /// A policy of the first type.
    First(A),
    /// One of the second.
    Second(B),
}

impl<P, A: Policy<P>, B: Policy<P>> Policy<P> for Either<A, B> {
    #[inline(always)]
    fn choose_slot(&self, new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        match self {
            Self::First(policy) => policy.choose_slot(new, bucket),
            Self::Second(policy) => policy.choose_slot(new, bucket),
        }
    }

    #[inline(always)]
    fn should_update(&self, old: &P, new: &P, now: Generation) -> bool {
        match self {
            Self::First(policy) => policy.should_update(old, new, now),
            Self::Second(policy) => policy.should_update(old, new, now),
        }
    }

    #[inline(always)]
    fn on_store(&self, entry: &P, slot: usize, bucket: &impl Bucket<P>) -> usize {
        match self {
            Self::First(policy) => policy.on_store(entry, slot, bucket),
            Self::Second(policy) => policy.on_store(entry, slot, bucket),
        }
    }

    #[inline(always)]
    fn on_hit(&self, entry: &P, slot: usize, bucket: &impl Bucket<P>) -> usize {
        match self {
            Self::First(policy) => policy.on_hit(entry, slot, bucket),
            Self::Second(policy) => policy.on_hit(entry, slot, bucket),
        }
    }

    fn counts_transposed_work(&self) -> bool {
        match self {
            Self::First(policy) => policy.counts_transposed_work(),
            Self::Second(policy) => policy.counts_transposed_work(),
        }
    }
}
