//! A table of any number of ways that verifies whole keys, for one thread.

use search::alphabeta::Entry;
use tt::policy::Placement;
use tt::{Bucket, ByteSize, Generation, Payload, Policy, Ranked, SizeError};

use crate::record::{self, Record};
use crate::{Event, Size, Tally};

/// Plain words, so that the system zeroes a table's memory only as it is used.
type Slot = [u64; 4];
/// A slot is empty unless it was written since the last clearing.
const EPOCH: usize = 0;
const HASH: usize = 1;
const ENTRY: usize = 2;
const NODES: usize = 3;

pub(crate) struct Table {
    slots: Vec<Slot>,
    size: Size,
    epoch: u64,
    generation: Generation,
    tally: Tally,
    deep_hits: u64,
    nodes_found: u64,
}

impl Table {
    pub(crate) fn new(size: Size) -> Result<Self, SizeError> {
        let asked = ByteSize(size.slots().saturating_mul(size_of::<Slot>()));
        asked.ensure_usable(ByteSize(0))?;
        Ok(Self {
            slots: vec![Slot::default(); size.slots()],
            size,
            epoch: 1,
            generation: Generation::default(),
            tally: Tally::default(),
            deep_hits: 0,
            nodes_found: 0,
        })
    }

    pub(crate) fn into_tally(self) -> Tally {
        Tally { deep_hits: Some(self.deep_hits), nodes_found: Some(self.nodes_found), ..self.tally }
    }

    pub(crate) fn play(&mut self, records: &[Record], policy: &impl Policy<Entry>) {
        for &record in records {
            match record::unpacked(record) {
                Event::Probe { key, depth } => self.probe(key, depth, policy),
                Event::Store { key, depth, nodes } => self.store(key, depth, nodes, policy),
                Event::Search => self.generation = self.generation.next(),
                Event::Clear => self.epoch += 1,
            }
        }
    }

    #[inline(always)]
    fn probe(&mut self, hash: u64, depth: u32, policy: &impl Policy<Entry>) {
        let mut view = self.view(hash);
        let Some((way, entry)) = view.find(hash) else { return };
        let nodes = view.slots[way][NODES];
        view.reorder(way, policy.on_hit(&entry, way, &view));
        self.tally.add_hit(entry.depth() as usize);
        self.deep_hits += u64::from(entry.depth() >= depth);
        self.nodes_found = self.nodes_found.saturating_add(nodes);
    }

    #[inline(always)]
    fn store(&mut self, hash: u64, depth: u32, nodes: u64, policy: &impl Policy<Entry>) {
        let entry = Entry::of_subtree(depth, nodes, self.generation);
        let mut view = self.view(hash);
        if let Ok(placement) = Placement::decide(policy, entry, view.find(hash), &view) {
            view.slots[placement.slot] = [view.epoch, hash, placement.payload.pack(), nodes];
            view.reorder(placement.slot, placement.moves_to);
        }
    }

    #[inline(always)]
    fn view(&mut self, hash: u64) -> View<'_> {
        let (bucket, spare_bits) = self.size.locate(hash);
        let slots = &mut self.slots[bucket * self.size.ways..][..self.size.ways];
        View { slots, spare_bits, epoch: self.epoch, generation: self.generation }
    }
}

/// The bucket of one key.
struct View<'t> {
    slots: &'t mut [Slot],
    spare_bits: u64,
    epoch: u64,
    generation: Generation,
}

impl View<'_> {
    #[inline(always)]
    fn find(&self, hash: u64) -> Option<(usize, Entry)> {
        let is_it = |slot: &Slot| slot[HASH] == hash && slot[EPOCH] == self.epoch;
        let way = self.slots.iter().position(is_it)?;
        Some((way, Entry::unpack(self.slots[way][ENTRY])))
    }

    #[inline(always)]
    fn reorder(&mut self, from: usize, to: usize) {
        if to < from {
            self.slots[to..=from].rotate_right(1);
        } else if to > from {
            self.slots[from..=to].rotate_left(1);
        }
    }
}

impl Bucket<Entry> for View<'_> {
    #[inline(always)]
    fn ways(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    fn get(&self, slot: usize) -> Option<Entry> {
        let slot = self.slots.get(slot)?;
        (slot[EPOCH] == self.epoch).then(|| Entry::unpack(slot[ENTRY]))
    }

    #[inline(always)]
    fn pick(&self, count: usize) -> usize {
        ((u128::from(self.spare_bits) * count as u128) >> 64) as usize
    }

    #[inline(always)]
    fn generation(&self) -> Generation {
        self.generation
    }
}
