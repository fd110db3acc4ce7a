use bytemuck::Pod;

use crate::ByteSize;
use crate::memory::{Memory, mix, prefetch, scale};

/// How many states are prefetched together.
const BATCH: usize = 64;

/// The set cannot take another state within its cap, or within the machine's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("out of memory after {states} states, under a cap of {cap}")]
#[non_exhaustive]
pub struct Full {
    /// How many states it holds.
    pub states: usize,
    /// The cap that it was given.
    pub cap: ByteSize,
}

/// An exact set of packed states, such as `u64`, `u128` or `[u64; N]`: it never loses one and
/// never mistakes one for another.
///
/// It holds the states themselves and nothing else, at 50 to 90% load. A key only says where to
/// look, so even a bad key costs time and not correctness.
///
/// ```
/// let mut seen = tt::VisitedSet::<u128>::new(1 << 20);
/// assert_eq!(seen.insert(7), Ok(true));
/// assert_eq!(seen.insert(7), Ok(false));
/// ```
pub struct VisitedSet<S, K = fn(&S) -> u64> {
    /// A slot of zeros is empty, so the state of zeros is recorded apart.
    memory: Option<Memory>,
    slots: usize,
    occupied: usize,
    has_zero: bool,
    cap: usize,
    key: Option<K>,
    state: std::marker::PhantomData<S>,
}

/// A well-mixed key of a packed state's bits.
#[inline(always)]
pub fn key_of_bits<S: Pod>(state: &S) -> u64 {
    let (words, rest) = bytemuck::bytes_of(state).as_chunks();
    let mut key = 0;
    for &word in words {
        key = mix(key ^ u64::from_le_bytes(word));
    }
    if const { !size_of::<S>().is_multiple_of(8) } {
        let mut word = [0; 8];
        word[..rest.len()].copy_from_slice(rest);
        key = mix(key ^ u64::from_le_bytes(word));
    }
    key
}

impl<S: Pod + Eq> VisitedSet<S> {
    /// An empty set, addressed by the states' own bits, that grows as far as `cap` bytes. The cap
    /// holds during growth too, when old and new memory coexist; to use all of it, call
    /// [`reserve`](Self::reserve) first.
    pub fn new(cap: usize) -> Self {
        Self::empty(cap, None)
    }
}

impl<S: Pod + Eq, K: Fn(&S) -> u64> VisitedSet<S, K> {
    /// Like [`new`](VisitedSet::new), but addressed by `key`, such as the state's Zobrist key.
    pub fn with_key(cap: usize, key: K) -> Self {
        Self::empty(cap, Some(key))
    }

    fn empty(cap: usize, key: Option<K>) -> Self {
        const { assert!(size_of::<S>() > 0, "a state needs at least one byte") };
        Self {
            memory: None,
            slots: 0,
            occupied: 0,
            has_zero: false,
            cap,
            key,
            state: Default::default(),
        }
    }

    /// How many states it holds.
    pub fn len(&self) -> usize {
        self.occupied + usize::from(self.has_zero)
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        // Not what the allocator gave, which would make growth differ between platforms.
        (self.slots * size_of::<S>()).next_multiple_of(8)
    }

    /// Whether it holds `state`.
    #[inline]
    pub fn contains(&self, state: &S) -> bool {
        if *state == S::zeroed() {
            return self.has_zero;
        }
        self.slots > 0 && self.table()[find(self.table(), self.home(state), state)] == *state
    }

    /// Every state, in no useful order.
    pub fn iter(&self) -> impl Iterator<Item = S> {
        let stored = self.table().iter().copied().filter(|state| *state != S::zeroed());
        stored.chain(self.has_zero.then(S::zeroed))
    }

    /// Adds `state`, and says whether it is new. On an error the set is unchanged.
    #[inline]
    pub fn insert(&mut self, state: S) -> Result<bool, Full> {
        self.grow_for(1);
        self.place(self.home(&state), &state)
    }

    /// Adds `states` in order, calling `on_new` with the index of each that is new. It prefetches
    /// ahead, which makes it several times as fast as single inserts into a large set. On an
    /// error, the states reported so far are in the set and no later one is.
    #[inline]
    pub fn insert_all(&mut self, states: &[S], mut on_new: impl FnMut(usize)) -> Result<(), Full> {
        for (number, batch) in states.chunks(BATCH).enumerate() {
            let (mut new, inserted) = self.insert_batch(batch);
            while new != 0 {
                on_new(number * BATCH + new.trailing_zeros() as usize);
                new &= new - 1;
            }
            inserted?;
        }
        Ok(())
    }

    /// Also returns a bit for each state that was new. It takes no callback, so that every caller
    /// shares one copy of it.
    #[inline(never)]
    fn insert_batch(&mut self, batch: &[S]) -> (u64, Result<(), Full>) {
        self.grow_for(batch.len());
        let mut homes = [0; BATCH];
        let table = self.table();
        let mut has_zero = false;
        for (home, state) in homes.iter_mut().zip(batch) {
            *home = self.home(state);
            has_zero |= *state == S::zeroed();
            if let Some(slot) = table.get(*home) {
                prefetch(slot);
            }
        }
        let mut new = 0;
        if self.has_room_for(batch.len()) && !has_zero {
            new = place_all(self.table_mut(), batch, &homes);
            self.occupied += new.count_ones() as usize;
            return (new, Ok(()));
        }
        for (at, (&home, state)) in homes.iter().zip(batch).enumerate() {
            match self.place(home, state) {
                Ok(is_new) => new |= u64::from(is_new) << at,
                Err(full) => return (new, Err(full)),
            }
        }
        (new, Ok(()))
    }

    /// Makes room for `states` in all, or for as many as the cap allows.
    pub fn reserve(&mut self, states: usize) {
        self.reserve_unless(states, &mut || false);
    }

    /// Does now any growing that `more` states would cause, for a caller that must stop on time.
    ///
    /// Growing a large set takes seconds, so it is given up, leaving the set as it was, as soon as
    /// `should_stop` says so. Freeing takes time too, so the memory that is no longer in use is
    /// returned, to be dropped wherever the delay does no harm.
    ///
    /// ```
    /// let mut seen = tt::VisitedSet::<u64>::new(1 << 20);
    /// drop(seen.make_room(1000, &mut || false));
    /// assert!(seen.bytes() >= 8000);
    /// ```
    pub fn make_room(
        &mut self,
        more: usize,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Option<Box<dyn Send>> {
        let needed = self.occupied.saturating_add(more);
        if needed <= self.slots / 4 * 3 {
            return None;
        }
        let left_over = self.reserve_unless(self.next_capacity().max(needed), should_stop)?;
        Some(Box::new(left_over))
    }

    /// Returns whichever of the old and the new memory is no longer in use.
    fn reserve_unless(
        &mut self,
        states: usize,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Option<Memory> {
        let wanted = (states / 3).saturating_mul(4).saturating_add(64);
        let slots = wanted.min(self.cap.saturating_sub(self.bytes()) / 8 * 8 / size_of::<S>());
        if slots <= self.slots {
            return None;
        }
        // Without more memory the set fills up further, and then says that it is full.
        let Ok(larger) = Memory::zeroed((slots * size_of::<S>()).div_ceil(8)) else {
            self.cap = self.bytes();
            return None;
        };
        let old = self.memory.replace(larger);
        let old_slots = std::mem::replace(&mut self.slots, slots);
        let old_table = old.as_ref().map_or(&[][..], |old| view::<S>(old, old_slots));
        let has_moved_all = old_table.chunks(256).all(|states| {
            for state in states.iter().filter(|state| **state != S::zeroed()) {
                let slot = find(self.table(), self.home(state), state);
                self.table_mut()[slot] = *state;
            }
            !should_stop()
        });
        if has_moved_all {
            return old;
        }
        self.slots = old_slots;
        std::mem::replace(&mut self.memory, old)
    }

    /// Forgets every state and keeps the memory.
    pub fn clear(&mut self) {
        self.memory.iter_mut().for_each(Memory::zero);
        self.occupied = 0;
        self.has_zero = false;
    }

    #[inline(always)]
    fn has_room_for(&self, more: usize) -> bool {
        self.occupied + more <= self.slots / 4 * 3
    }

    #[inline(always)]
    fn grow_for(&mut self, more: usize) {
        if !self.has_room_for(more) {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.reserve(self.next_capacity());
    }

    fn next_capacity(&self) -> usize {
        // The last growth comes while the set is still small, so that it gets most of the cap.
        let is_last = self.bytes() > self.cap / 12;
        if is_last { usize::MAX } else { self.slots / 8 * 9 + 32 }
    }

    #[inline(always)]
    fn place(&mut self, home: usize, state: &S) -> Result<bool, Full> {
        if *state == S::zeroed() {
            return Ok(!std::mem::replace(&mut self.has_zero, true));
        }
        let slot = (self.slots > 0).then(|| find(self.table(), home, state));
        match slot {
            Some(slot) if self.table()[slot] == *state => Ok(false),
            Some(slot) if self.occupied + 1 + self.slots / 10 < self.slots => {
                self.table_mut()[slot] = *state;
                self.occupied += 1;
                Ok(true)
            }
            _ => Err(Full { states: self.len(), cap: ByteSize(self.cap) }),
        }
    }

    #[inline(always)]
    fn home(&self, state: &S) -> usize {
        scale(
            self.key.as_ref().map_or_else(|| key_of_bits(state), |key| mix(key(state))),
            self.slots,
        )
    }

    #[inline(always)]
    fn table(&self) -> &[S] {
        self.memory.as_ref().map_or(&[], |memory| view(memory, self.slots))
    }

    #[inline(always)]
    fn table_mut(&mut self) -> &mut [S] {
        let Some(memory) = &mut self.memory else { return &mut [] };
        bytemuck::cast_slice_mut(
            &mut bytemuck::cast_slice_mut::<u64, u8>(memory.words_mut())
                [..self.slots * size_of::<S>()],
        )
    }
}

#[inline(always)]
fn view<S: Pod>(memory: &Memory, slots: usize) -> &[S] {
    bytemuck::cast_slice(&bytemuck::cast_slice::<u64, u8>(memory.words())[..slots * size_of::<S>()])
}

/// Puts `batch` in a table that has room for it, and returns a bit for each state that was new.
///
/// Neither a new state nor a collision can be predicted, so nothing branches on them. The states
/// whose homes hold others are put off to the end, which keeps equal states in their order.
#[inline(always)]
fn place_all<S: Pod + Eq>(table: &mut [S], batch: &[S], homes: &[usize; BATCH]) -> u64 {
    let mut new = 0;
    let mut displaced = 0u64;
    for (at, (&home, state)) in homes.iter().zip(batch).enumerate() {
        let is_empty = table[home] == S::zeroed();
        table[home] = std::hint::select_unpredictable(is_empty, *state, table[home]);
        new |= u64::from(is_empty) << at;
        displaced |= u64::from(table[home] != *state) << at;
    }
    while displaced != 0 {
        let at = displaced.trailing_zeros() as usize;
        displaced &= displaced - 1;
        let old = std::mem::replace(&mut table[find(table, homes[at], &batch[at])], batch[at]);
        new |= u64::from(old != batch[at]) << at;
    }
    new
}

/// The slot that holds `state`, or else the empty one where it belongs. One is always empty.
#[inline(always)]
fn find<S: Pod + Eq>(table: &[S], mut slot: usize, state: &S) -> usize {
    while table[slot] != std::hint::select_unpredictable(table[slot] == *state, *state, S::zeroed())
    {
        slot = if slot + 1 == table.len() { 0 } else { slot + 1 };
    }
    slot
}

impl<S, K> std::fmt::Debug for VisitedSet<S, K> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("VisitedSet").field("slots", &self.slots).finish_non_exhaustive()
    }
}
