//! Disproofs that wait for the cycles that they rest on to close.
//!
//! A disproof that comes back to the line holds only below that line, so by the table alone each
//! way through a tangle of cycles would be searched anew. But while the positions above it are
//! disproved in their turn, it rests on what they rest on, and holds wherever it is met. When one of
//! them rests on nothing, so do all below it. These are the components of Tarjan's algorithm.

use hashbrown::HashTable;
use tt::key_of_bits;

/// The keys of the positions, in the order in which they were disproved.
#[derive(Default)]
pub(super) struct Pending {
    keys: Vec<u64>,
    places: HashTable<u32>,
}

impl Pending {
    /// It takes a few megabytes at most. Leaving a position out only costs time.
    const MOST: usize = 1 << 18;

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    #[inline(always)]
    pub(super) fn place_of(&self, key: u64) -> Option<usize> {
        if self.keys.is_empty() {
            return None;
        }
        let place = self.places.find(key_of_bits(&key), |&place| self.keys[place as usize] == key);
        place.map(|&place| place as usize)
    }

    pub(super) fn push(&mut self, key: u64) {
        if self.keys.len() < Self::MOST {
            let place = self.keys.len() as u32;
            self.keys.push(key);
            let hash_at = |&place: &u32| key_of_bits(&self.keys[place as usize]);
            self.places.insert_unique(key_of_bits(&key), place, hash_at);
        }
    }

    /// The keys from `start` on.
    pub(super) fn since(&self, start: usize) -> &[u64] {
        &self.keys[start..]
    }

    #[inline]
    pub(super) fn truncate(&mut self, length: usize) {
        while self.keys.len() > length
            && let Some(key) = self.keys.pop()
        {
            let is_last = |&place: &u32| place as usize == self.keys.len();
            if let Ok(entry) = self.places.find_entry(key_of_bits(&key), is_last) {
                entry.remove();
            }
        }
    }
}
