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
    /// The slot that the entry then [moves to](Policy::on_store), which is most often the same.
    pub moves_to: usize,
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
        let (slot, payload, outcome) = match same_key {
            Some((slot, old)) if policy.should_update(&old, &new, bucket.generation()) => {
                (slot, new.merged_with(old), Stored::Updated)
            }
            Some(_) => return Err(Stored::Kept),
            None => {
                let slot = policy.choose_slot(&new, bucket).ok_or(Stored::Refused)?;
                let ways = bucket.ways();
                assert!(slot < ways, "a policy chose slot {slot} of a bucket of {ways}");
                let is_taken = bucket.is_occupied(slot);
                (slot, new, if is_taken { Stored::Evicted } else { Stored::Inserted })
            }
        };
        Ok(Self { slot, moves_to: policy.on_store(&payload, slot, bucket), payload, outcome })
    }
}
