use std::sync::OnceLock;

use tt::policy::Aging;
use tt::{Cache, Generation, Payload, Policy, Ranked, Stored, key_of_bits};

use super::slots::{Slots, scale};

/// A table that never evicts, and refuses a store only when the machine's memory is used up. It
/// overwrites the same key as [`Aging`] does.
pub(crate) struct Unbounded<P> {
    /// Open-addressed arrays, each four times the last, so that growing moves nothing.
    levels: [OnceLock<Option<Slots<P>>>; 12],
    generation: Generation,
}

impl<P> Default for Unbounded<P> {
    fn default() -> Self {
        Self { levels: Default::default(), generation: Generation::default() }
    }
}

impl<P: Payload> Unbounded<P> {
    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Makes every entry one search older.
    pub(super) fn next_generation(&mut self) {
        self.generation = self.generation.next();
    }

    /// How many entries there are.
    pub(super) fn used(&self) -> usize {
        self.levels().map(Slots::used).sum()
    }

    /// A copy of every entry.
    pub(super) fn entries(&self) -> impl Iterator<Item = P> {
        self.levels().flat_map(Slots::entries)
    }

    fn levels(&self) -> impl Iterator<Item = &Slots<P>> {
        self.levels.iter().map_while(|level| level.get()?.as_ref())
    }

    /// The slot of `hash` and its payload, or the empty slot where it would go.
    fn search(level: &Slots<P>, hash: u64) -> (usize, Option<P>) {
        let mut slot = scale(hash, level.count());
        loop {
            match level.get(slot) {
                Some((other, _)) if other != hash => slot = (slot + 1) & (level.count() - 1),
                found => return (slot, found.map(|(_, payload)| payload)),
            }
        }
    }

    fn level_with_room(&self) -> Option<&Slots<P>> {
        let levels = (0..).zip(&self.levels).map_while(|(number, level): (u32, _)| {
            level.get_or_init(|| Slots::new(1usize.checked_shl(16 + 2 * number)?).ok()).as_ref()
        });
        levels.into_iter().find(|level| level.used() < level.count() / 2)
    }
}

impl<P: Payload + Ranked> Cache<P> for Unbounded<P> {
    fn probe(&self, key: u64) -> Option<P> {
        self.levels().find_map(|level| Self::search(level, key_of_bits(&key)).1)
    }

    fn store(&self, key: u64, payload: P) -> Stored {
        let hash = key_of_bits(&key);
        for level in self.levels() {
            let (slot, Some(old)) = Self::search(level, hash) else { continue };
            if !Aging.should_update(&old, &payload, self.generation) {
                return Stored::Kept;
            }
            level.set(slot, hash, payload.merged_with(old));
            return Stored::Updated;
        }
        let Some(level) = self.level_with_room() else { return Stored::Refused };
        level.set(Self::search(level, hash).0, hash, payload);
        Stored::Inserted
    }

    fn generation(&self) -> Generation {
        self.generation
    }

    fn verifies_whole_key(&self) -> bool {
        true
    }

    /// More than any search will use, and little enough to do sums with.
    fn capacity(&self) -> usize {
        i32::MAX as usize
    }
}
