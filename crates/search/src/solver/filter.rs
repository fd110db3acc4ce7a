//! Spares the solver the wait for memory on keys that it has never stored, which most are.

/// Half a mebibyte, which a core's own cache holds.
const BITS: u32 = 22;

/// A Bloom filter of the stored keys, with one bit for each. It is of use only to a thread that has
/// the table to itself and found it empty; any other has none, and asks the table about everything.
pub(super) struct Filter(Option<Box<[u64; 1 << (BITS - 6)]>>);

impl Filter {
    pub(super) fn new(knows_every_store: bool) -> Self {
        Self(knows_every_store.then(|| vec![0; 1 << (BITS - 6)].try_into().ok()).flatten())
    }

    #[inline(always)]
    fn place(key: u64) -> usize {
        ((key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BITS)) as usize
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, key: u64) {
        if let Some(words) = &mut self.0 {
            words[Self::place(key) / 64] |= 1 << (Self::place(key) % 64);
        }
    }

    #[inline(always)]
    pub(super) fn may_hold(&self, key: u64) -> bool {
        self.0
            .as_ref()
            .is_none_or(|words| words[Self::place(key) / 64] >> (Self::place(key) % 64) & 1 != 0)
    }
}
