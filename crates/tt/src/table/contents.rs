//! What a table holds: its entries, their keys, and how full it is.

use std::sync::atomic::Ordering::Relaxed;

use super::Table;
use crate::memory::unmix;
use crate::sequence;
use crate::{Generation, Layout, Payload, Ranked, Wide};

const BUCKETS_SAMPLED: usize = 1024;

/// An entry and its place.
#[derive(Clone, Copy)]
pub(super) struct Held<P> {
    pub(super) bucket: usize,
    pub(super) way: usize,
    /// As much of the hash as the layout keeps.
    pub(super) check: u64,
    pub(super) payload: P,
}

impl<P: Payload, R, L: Layout> Table<P, R, L> {
    /// The share of slots in use, from 0 to 1, judged by the first 1,024 buckets.
    pub fn fullness(&self) -> f64 {
        self.sample().count() as f64 / self.slots_sampled()
    }

    /// Like [`fullness`](Self::fullness), for the entries of the current generation alone.
    pub fn current_fullness(&self) -> f64
    where
        P: Ranked,
    {
        self.fullness_by_age()[0]
    }

    /// [`fullness`](Self::fullness) by generation: first the share of slots that the current search
    /// has filled, then that of the search before, and so on. Ages wrap after 32 searches.
    ///
    /// It needs a payload that records its [generation](Ranked::generation).
    pub fn fullness_by_age(&self) -> [f64; 1 << Generation::BITS]
    where
        P: Ranked,
    {
        let mut counts = [0u32; 1 << Generation::BITS];
        for entry in self.sample() {
            counts[entry.generation().age(self.generation) as usize] += 1;
        }
        counts.map(|count| f64::from(count) / self.slots_sampled())
    }

    pub(super) fn sample(&self) -> impl Iterator<Item = P> {
        self.held_in_first(self.buckets.min(BUCKETS_SAMPLED)).map(|held| held.payload)
    }

    fn slots_sampled(&self) -> f64 {
        (self.buckets.min(BUCKETS_SAMPLED) * L::WAYS) as f64
    }

    /// A copy of every entry. Entries being written at that moment are left out.
    pub fn entries(&self) -> impl Iterator<Item = P> {
        self.held().map(|held| held.payload)
    }

    /// By bucket, and then by way.
    pub(super) fn held(&self) -> impl Iterator<Item = Held<P>> {
        self.held_in_first(self.buckets)
    }

    fn held_in_first(&self, buckets: usize) -> impl Iterator<Item = Held<P>> {
        let used = self.memory.written_records(L::stride(Self::WIDTH), buckets);
        used.flat_map(move |bucket| (0..L::WAYS).filter_map(move |way| self.held_at(bucket, way)))
    }

    pub(super) fn held_at(&self, bucket: usize, way: usize) -> Option<Held<P>> {
        let words = self.bucket(bucket);
        let header = sequence::begin(&words[0])?;
        if !L::is_occupied(header, self.epoch, way) {
            return None;
        }
        let check = match L::key_at(way) {
            Some(key) => words[key].load(Relaxed),
            None => L::check_in_header(header, way),
        };
        let held = Held { bucket, way, check, payload: Self::read(words, way) };
        sequence::unchanged(&words[0], header).then_some(held)
    }
}

impl<P: Payload, R, const WAYS: usize> Table<P, R, Wide<WAYS>> {
    /// Like [`entries`](Self::entries), each with its key. Only the wide layout keeps the keys.
    ///
    /// ```
    /// use tt::{Cache, Table, Wide, policy::Always};
    ///
    /// let table: Table<u64, Always, Wide> = Table::salted(4096, Always, 9)?;
    /// table.store(0xfeed, 42);
    /// assert_eq!(Vec::from_iter(table.entries_with_keys()), [(0xfeed, 42)]);
    /// # Ok::<(), tt::SizeError>(())
    /// ```
    pub fn entries_with_keys(&self) -> impl Iterator<Item = (u64, P)> {
        self.held().map(|held| (unmix(held.check) ^ self.salt, held.payload))
    }
}
