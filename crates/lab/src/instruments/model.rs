use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use tt::policy::Placement;
use tt::{Bucket, Cache, Generation, Payload, Policy, SizeError, Stored, key_of_bits};

use super::slots::{Slots, add, scale};

/// Behaves as a [`tt::Table`] of any number of ways and check bits would, and keeps
/// whole keys on the side, to know when a hit is false.
pub(crate) struct Model<P, R> {
    slots: Slots<P>,
    buckets: usize,
    ways: usize,
    check_mask: u64,
    salt: u64,
    generation: Generation,
    policy: R,
    absent_probes: AtomicU64,
    false_hits: AtomicU64,
}

/// How many probes were for a key that was not there, and how many of those hit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probes {
    pub(crate) absent: u64,
    pub(crate) false_hits: u64,
}

impl<P: Payload, R> Model<P, R> {
    /// An empty model. Every count must be at least 1, and `check_bits` at most 64.
    pub(crate) fn new(
        buckets: usize,
        ways: usize,
        check_bits: u32,
        policy: R,
        salt: u64,
    ) -> Result<Self, SizeError> {
        Ok(Self {
            slots: Slots::new(buckets.saturating_mul(ways))?,
            buckets,
            ways,
            check_mask: u64::MAX >> (64 - check_bits),
            salt: key_of_bits(&salt),
            generation: Generation::default(),
            policy,
            absent_probes: AtomicU64::new(0),
            false_hits: AtomicU64::new(0),
        })
    }

    pub(super) fn probes(&self) -> Probes {
        Probes {
            absent: self.absent_probes.load(Relaxed),
            false_hits: self.false_hits.load(Relaxed),
        }
    }

    /// Forgets the entries, but not the counts.
    pub(super) fn clear(&mut self) {
        self.slots.clear();
        self.generation = Generation::default();
    }

    /// Makes every entry one search older.
    pub(super) fn next_generation(&mut self) {
        self.generation = self.generation.next();
    }

    /// How many entries there are.
    pub(super) fn used(&self) -> usize {
        self.slots.used()
    }

    /// A copy of every entry.
    pub(super) fn entries(&self) -> impl Iterator<Item = P> {
        self.slots.entries()
    }

    fn check(&self, hash: u64) -> u64 {
        // The dense layout gives up check 0 to mark an empty slot.
        (hash & self.check_mask).max(u64::from(self.check_mask == 0xffff))
    }

    fn view(&self, key: u64) -> View<'_, P, R> {
        let hash = key_of_bits(&(key ^ self.salt));
        View { model: self, first: scale(hash, self.buckets) * self.ways, hash }
    }
}

impl<P: Payload, R: Policy<P>> Cache<P> for Model<P, R> {
    fn probe(&self, key: u64) -> Option<P> {
        let view = self.view(key);
        let found = view.find();
        let is_absent = found.is_none_or(|(_, hash, _)| hash != view.hash);
        add(&self.absent_probes, is_absent);
        add(&self.false_hits, is_absent && found.is_some());
        let (way, _, payload) = found?;
        view.reorder(way, self.policy.on_hit(&payload, way, &view));
        Some(payload)
    }

    fn store(&self, key: u64, payload: P) -> Stored {
        let view = self.view(key);
        let same_key = view.find().map(|(way, _, old)| (way, old));
        match Placement::decide(&self.policy, payload, same_key, &view) {
            Ok(placement) => {
                self.slots.set(view.first + placement.slot, view.hash, placement.payload);
                view.reorder(placement.slot, placement.moves_to);
                placement.outcome
            }
            Err(dropped) => dropped,
        }
    }

    fn generation(&self) -> Generation {
        self.generation
    }

    fn counts_transposed_work(&self) -> bool {
        self.policy.counts_transposed_work()
    }

    fn verifies_whole_key(&self) -> bool {
        self.check_mask == u64::MAX
    }

    fn capacity(&self) -> usize {
        self.slots.count()
    }
}

/// The bucket of one key.
struct View<'m, P, R> {
    model: &'m Model<P, R>,
    first: usize,
    hash: u64,
}

impl<P: Payload, R> View<'_, P, R> {
    /// The way whose check matches, with its whole hash and its payload.
    fn find(&self) -> Option<(usize, u64, P)> {
        (0..self.model.ways).find_map(|way| {
            let (hash, payload) = self.model.slots.get(self.first + way)?;
            (self.model.check(hash) == self.model.check(self.hash)).then_some((way, hash, payload))
        })
    }

    /// Moves an entry, and those between one step towards where it was.
    fn reorder(&self, from: usize, to: usize) {
        assert!(
            to < self.model.ways,
            "a policy chose slot {to} of a bucket of {}",
            self.model.ways
        );
        for way in (to..from).rev().chain(from..to) {
            self.model.slots.exchange_with_next(self.first + way);
        }
    }
}

impl<P: Payload, R> Bucket<P> for View<'_, P, R> {
    fn ways(&self) -> usize {
        self.model.ways
    }

    fn get(&self, slot: usize) -> Option<P> {
        if slot >= self.model.ways {
            return None;
        }
        self.model.slots.get(self.first + slot).map(|(_, payload)| payload)
    }

    fn pick(&self, count: usize) -> usize {
        scale(self.hash.wrapping_mul(self.model.buckets as u64), count)
    }

    fn generation(&self) -> Generation {
        self.model.generation
    }
}
