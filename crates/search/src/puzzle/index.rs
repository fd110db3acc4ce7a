//! Finds the node of a state by its hash. It holds only the numbers of nodes, so it is compiled
//! once.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use tt::SharedMemory;

use crate::limits::{Halt, Meter};

/// The bits of a hash that a slot keeps. The others hold the node's number plus 1, so that a slot
/// of zero is empty.
const TAG: u64 = u64::MAX << 32;

/// A table with linear probing that is at most half full. A tag spares nearly every look at a wrong
/// node, and also chooses the slot, so the table grows without reading any node.
pub(super) enum Index {
    Small(Box<[AtomicU64]>),
    /// On huge pages, which save a large search most of its misses in the TLB.
    Large(SharedMemory),
}

/// Where a node that is not in the index belongs, until the index next changes.
#[derive(Clone, Copy)]
pub(super) struct Vacancy {
    slot: usize,
    tag: u64,
}

impl Index {
    const SLOTS_A_NODE: usize = 2;
    pub(super) const BYTES_A_NODE: usize = Self::SLOTS_A_NODE * size_of::<u64>();
    const MOST_SMALL_SLOTS: usize = 1 << 16;

    /// An empty index with room for a few `nodes`.
    pub(super) fn small(nodes: usize) -> Self {
        Self::Small((0..Self::SLOTS_A_NODE * nodes).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline(always)]
    fn slots(&self) -> &[AtomicU64] {
        match self {
            Self::Small(slots) => slots,
            Self::Large(memory) => memory.words(),
        }
    }

    #[inline(always)]
    fn home(&self, tag: u64) -> usize {
        ((u128::from(tag) * self.slots().len() as u128) >> 64) as usize
    }

    /// Starts to load the slot that a search for `hash` reads first.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        if let Self::Large(memory) = self {
            memory.prefetch(self.home(hash & TAG));
        }
    }

    /// The node in the first slot that a search for `hash` reads, if its tag matches, and else node
    /// 0.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> u32 {
        let entry = self.slots()[self.home(hash & TAG)].load(Relaxed);
        select_unpredictable((entry ^ hash) & TAG == 0, (entry as u32).wrapping_sub(1), 0)
    }

    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_wanted: impl Fn(u32) -> bool) -> Result<u32, Vacancy> {
        let slots = self.slots();
        let tag = hash & TAG;
        let mut slot = self.home(tag);
        loop {
            let entry = slots[slot].load(Relaxed);
            if entry == 0 {
                return Err(Vacancy { slot, tag });
            }
            let id = entry as u32 - 1;
            if entry & TAG == tag && is_wanted(id) {
                return Ok(id);
            }
            slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
        }
    }

    /// The index must have room for it.
    #[inline(always)]
    pub(super) fn insert(&mut self, vacancy: Vacancy, id: u32) {
        self.slots()[vacancy.slot].store(vacancy.tag | u64::from(id + 1), Relaxed);
    }

    /// Makes room for `nodes` in all. After an error the index is as it was.
    pub(super) fn grow_to(&mut self, nodes: usize, meter: &mut Meter) -> Result<(), Halt> {
        let slots = Self::SLOTS_A_NODE * nodes;
        let mut larger = if slots <= Self::MOST_SMALL_SLOTS {
            Self::small(nodes)
        } else {
            Self::Large(SharedMemory::zeroed(slots).map_err(|_| Halt::Memory)?)
        };
        for slot in self.slots() {
            meter.poll()?;
            let entry = slot.load(Relaxed);
            if entry != 0
                && let Err(vacancy) = larger.find(entry, |_| false)
            {
                larger.insert(vacancy, entry as u32 - 1);
            }
        }
        *self = larger;
        Ok(())
    }
}
