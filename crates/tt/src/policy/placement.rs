use super::{Bucket, Policy};
use crate::{Payload, Stored};

/// What a store writes, and where. Every table decides it here, so a policy means the same in each.
///
/// ```
/// use tt::policy::{Always, Placement};
/// use tt::{Bucket, Generation, Stored};
///
/// /// The bucket of a table of your own.
/// struct OneSlot(Option<u64>);
///
/// impl Bucket<u64> for OneSlot {
///     fn ways(&self) -> usize { 1 }
///     fn get(&self, _slot: usize) -> Option<u64> { self.0 }
///     fn pick(&self, _count: usize) -> usize { 0 }
///     fn generation(&self) -> Generation { Generation::default() }
/// }
///
/// let placement = Placement::decide(&Always, 7, None, &OneSlot(Some(3))).unwrap();
/// assert_eq!((placement.slot, placement.outcome), (0, Stored::Evicted));
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Placement<P> {
    /// The slot to write.
    pub slot: usize,
    /// The new payload, [merged](Payload::merged_with) with any of the same key.
    pub payload: P,
    /// What the store then amounts to.
    pub outcome: Stored,
}

impl<P: Payload> Placement<P> {
    /// Asks `policy` where `new` goes in `bucket`. If its key is there already, `same_key` is that
    /// slot and its entry. The error says why nothing is to be written.
    ///
    /// # Panics
    /// If the policy chooses a slot that the bucket does not have.
    #[inline(always)]
    pub fn decide(
        policy: &impl Policy<P>,
        new: P,
        same_key: Option<(usize, P)>,
        bucket: &impl Bucket<P>,
    ) -> Result<Self, Stored> {
        if let Some((slot, old)) = same_key {
            if !policy.should_update(&old, &new, bucket.generation()) {
                return Err(Stored::Kept);
            }
            return Ok(Self { slot, payload: new.merged_with(old), outcome: Stored::Updated });
        }
        let slot = policy.choose_slot(&new, bucket).ok_or(Stored::Refused)?;
        let ways = bucket.ways();
        assert!(slot < ways, "a policy chose slot {slot} of a bucket of {ways}");
        let outcome = if bucket.is_occupied(slot) { Stored::Evicted } else { Stored::Inserted };
        Ok(Self { slot, payload: new, outcome })
    }
}
