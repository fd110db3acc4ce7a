//! Numbers for states. A state's name is a few words, such as its identity. Their count is known
//! only at run time, so that this code is compiled once for all games.

use plyward_game::Packed;

use crate::limits::Halt;

/// An edge keeps one of its 32 bits for whether the turn changes.
const MOST_NAMES: usize = (1 << 31) - 1;

/// Appends `state` as the words of a name.
#[inline(always)]
pub(super) fn push_name<S: Packed>(state: &S, words: &mut Vec<u64>) {
    words.extend(words_of(state));
}

#[inline(always)]
pub(super) fn words_of<S: Packed>(state: &S) -> impl Iterator<Item = u64> + Clone {
    bytemuck::bytes_of(state).chunks(8).map(|bytes| {
        let mut word = [0; 8];
        word[..bytes.len()].copy_from_slice(bytes);
        u64::from_le_bytes(word)
    })
}

#[inline(always)]
pub(super) fn hash_of(name: impl Iterator<Item = u64>) -> u32 {
    let fold = |sum: u64, word: u64| {
        let product = u128::from(sum ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    (fold(name.fold(1, fold), 0) >> 32) as u32
}

/// A set of names, numbered in the order in which they came.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    width: usize,
    words: Vec<u64>,
    /// A name's hash above its number plus one, or 0. The hash spares most comparisons of names, and
    /// lets the slots grow without a look at them.
    slots: Vec<u64>,
    len: usize,
}

impl Names {
    pub(super) fn new(width: usize) -> Self {
        Self { width, slots: vec![0; 16], ..Self::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The words in a name.
    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn bytes(&self) -> usize {
        8 * (self.words.len() + self.slots.len())
    }

    /// The bytes that it takes while it makes room for `more` names, and once it has them.
    pub(super) fn bytes_with(&self, more: usize) -> usize {
        let slots = self.slots_for(more);
        let new_slots = if slots > self.slots.len() { slots } else { 0 };
        self.bytes() + 8 * (more * self.width + new_slots)
    }

    #[inline(always)]
    pub(super) fn name(&self, number: usize) -> &[u64] {
        &self.words[number * self.width..][..self.width]
    }

    #[inline(always)]
    fn home(hash: u32, slots: usize) -> usize {
        ((u64::from(hash) * slots as u64) >> 32) as usize
    }

    /// The number of the name, or else the empty slot where it belongs.
    #[inline(always)]
    fn search(&self, hash: u32, name: impl Iterator<Item = u64> + Clone) -> Result<usize, usize> {
        let mut at = Self::home(hash, self.slots.len());
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                return Err(at);
            }
            let number = slot as u32 as usize - 1;
            if (slot >> 32) as u32 == hash && name.clone().eq(self.name(number).iter().copied()) {
                return Ok(number);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[inline(always)]
    pub(super) fn find(&self, hash: u32, name: impl Iterator<Item = u64> + Clone) -> Option<usize> {
        if self.len == 0 { None } else { self.search(hash, name).ok() }
    }

    /// Reads the slots of `hashes`, and the names that those lead to, in loops whose reads do not
    /// wait for each other. The look-ups that follow then find them in the cache.
    pub(super) fn warm(&self, hashes: &[u32]) {
        let slot = |hash| self.slots[Self::home(hash, self.slots.len())];
        let slots = hashes.iter().fold(0, |sum, &hash| sum ^ slot(hash));
        let first_word = |hash| {
            let number = (slot(hash) as u32).saturating_sub(1) as usize;
            self.words.get(number * self.width).copied().unwrap_or(0)
        };
        std::hint::black_box(hashes.iter().fold(slots, |sum, &hash| sum ^ first_word(hash)));
    }

    /// The number of `name`, which is the next one if it is new. There must be
    /// [room](Self::make_room) for it.
    #[inline]
    pub(super) fn insert(&mut self, hash: u32, name: &[u64]) -> usize {
        self.search(hash, name.iter().copied()).unwrap_or_else(|empty| {
            self.words.extend_from_slice(name);
            self.len += 1;
            self.slots[empty] = u64::from(hash) << 32 | self.len as u64;
            self.len - 1
        })
    }

    fn slots_for(&self, more: usize) -> usize {
        ((self.len + more) / 2 * 3 + 4).next_power_of_two().max(self.slots.len())
    }

    /// Growing takes long in a large set, so `poll` is asked now and then whether to go on.
    pub(super) fn make_room(
        &mut self,
        more: usize,
        poll: &mut dyn FnMut() -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        if self.len + more > MOST_NAMES {
            return Err(Halt::Memory);
        }
        self.words.try_reserve(more * self.width).map_err(|_| Halt::Memory)?;
        let size = self.slots_for(more);
        if size == self.slots.len() {
            return Ok(());
        }
        let mut larger = Vec::new();
        larger.try_reserve_exact(size).map_err(|_| Halt::Memory)?;
        while larger.len() < size {
            poll()?;
            larger.resize(size.min(larger.len() + (1 << 16)), 0);
        }
        for slots in self.slots.chunks(1 << 16) {
            poll()?;
            for &slot in slots.iter().filter(|&&slot| slot != 0) {
                let mut at = Self::home((slot >> 32) as u32, size);
                while larger[at] != 0 {
                    at = (at + 1) & (size - 1);
                }
                larger[at] = slot;
            }
        }
        self.slots = larger;
        Ok(())
    }
}
