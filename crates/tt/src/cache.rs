use crate::Generation;

/// What a search needs of a table. [`Table`](crate::Table) is the usual one.
pub trait Cache<P> {
    /// A copy of the payload stored under `key`.
    fn probe(&self, key: u64) -> Option<P>;

    /// The same, by a search that has `depth` plies left. Only a trace makes use of the depth.
    #[inline(always)]
    fn probe_at_depth(&self, key: u64, _depth: u32) -> Option<P> {
        self.probe(key)
    }

    /// Offers `payload` for `key`, and says what became of it.
    fn store(&self, key: u64, payload: P) -> Stored;

    /// Starts fetching the memory of `key`. Call it as soon as the key is known.
    #[inline]
    fn prefetch(&self, _key: u64) {}

    /// The generation to stamp on new payloads.
    #[inline]
    fn generation(&self) -> Generation {
        Generation::default()
    }

    /// Whether it seems to hold nothing yet. It is only a hint, and `false` is always safe.
    fn is_fresh(&self) -> bool {
        false
    }

    /// What its [policy says](crate::Policy::counts_transposed_work) on measuring subtrees.
    fn counts_transposed_work(&self) -> bool {
        false
    }

    /// Whether a hit means that all 64 bits of the key matched. Proofs and counts need that.
    fn verifies_whole_key(&self) -> bool;

    /// How many entries fit.
    fn capacity(&self) -> usize;
}

/// What became of a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stored {
    /// It took an empty slot.
    Inserted,
    /// It replaced an entry of the same key.
    Updated,
    /// The policy kept the older entry of the same key.
    Kept,
    /// It replaced an entry of another key.
    Evicted,
    /// The policy gave it no slot.
    Refused,
    /// Another thread was writing the bucket; a writer tries only once.
    Busy,
}

/// A cache that remembers nothing, for searching without a table.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoCache;

impl<P> Cache<P> for NoCache {
    #[inline]
    fn probe(&self, _key: u64) -> Option<P> {
        None
    }

    #[inline]
    fn store(&self, _key: u64, _payload: P) -> Stored {
        Stored::Refused
    }

    fn verifies_whole_key(&self) -> bool {
        true
    }

    fn capacity(&self) -> usize {
        0
    }
}
