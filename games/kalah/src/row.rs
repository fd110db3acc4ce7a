//! One side's pits, all worked on at once.

/// The seeds in each pit, in sowing order, and zeros after the last pit. The bytes are added as one
/// number, so sowing has no loop over the seeds. A game has too few seeds for a byte to overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Row(pub(crate) [u8; Self::WIDTH]);

/// A 1 in each byte.
const LOW_BITS: u128 = u128::MAX / 255;

/// Rows that begin with each number of ones.
static ONES: [Row; Row::WIDTH] = {
    let mut rows = [Row::EMPTY; Row::WIDTH];
    let mut count = 1;
    while count < Row::WIDTH {
        rows[count] = Row::of(LOW_BITS >> (8 * (Row::WIDTH - count)));
        count += 1;
    }
    rows
};

/// For each number of pits, how far each is from the store. No count equals what follows them.
static DISTANCES: [Row; Row::WIDTH] = {
    let mut rows = [Row([u8::MAX; Row::WIDTH]); Row::WIDTH];
    let mut pits = 1;
    while pits < Row::WIDTH {
        rows[pits] = Row::of(rows[pits - 1].bits() << 8 | pits as u128);
        pits += 1;
    }
    rows
};

/// Masks of all but each pit.
static OTHERS: [Row; Row::WIDTH] = {
    let mut rows = [Row([u8::MAX; Row::WIDTH]); Row::WIDTH];
    let mut pit = 0;
    while pit < Row::WIDTH {
        rows[pit].0[pit] = 0;
        pit += 1;
    }
    rows
};

impl Row {
    pub(crate) const WIDTH: usize = 16;
    pub(crate) const EMPTY: Self = Self::of(0);

    #[inline(always)]
    const fn of(bits: u128) -> Self {
        Self(bits.to_le_bytes())
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u128 {
        u128::from_le_bytes(self.0)
    }

    /// A seed in each of the first `count` pits.
    #[inline(always)]
    pub(crate) fn ones(count: usize) -> Self {
        ONES[count % Self::WIDTH]
    }

    /// Any number will do for `pit`, so that a caller can ask before it knows that there is one.
    #[inline(always)]
    pub(crate) fn seeds_in(&self, pit: usize) -> u8 {
        self.0[pit % Self::WIDTH]
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.bits() == 0
    }

    /// The multiplication gathers the sum of the bytes in the highest.
    #[inline(always)]
    pub(crate) fn seeds(self) -> u8 {
        let halves = self.bits() as u64 + (self.bits() >> 64) as u64;
        (halves.wrapping_mul(LOW_BITS as u64) >> 56) as u8
    }

    /// How many pits have seeds.
    #[inline(always)]
    pub(crate) fn occupied_pits(self) -> u8 {
        let sevens = LOW_BITS * 0x7f;
        let flags = |bits: u64| (((bits & sevens as u64) + sevens as u64) | bits) >> 7;
        let halves = [self.bits() as u64, (self.bits() >> 64) as u64];
        let [low, high] = halves.map(|half| flags(half) & LOW_BITS as u64);
        Self::of((low + high).into()).seeds()
    }

    /// How many moves end in the store without a lap, on a side of that many `pits`.
    #[inline(always)]
    pub(crate) fn extra_turns(self, pits: usize) -> u8 {
        let differences = Self::of(self.bits() ^ DISTANCES[pits % Self::WIDTH].bits());
        Self::WIDTH as u8 - differences.occupied_pits()
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self::of(self.bits().wrapping_add(other.bits()))
    }

    /// A count may go below zero, if a later sum brings it back.
    #[inline(always)]
    pub(crate) fn minus(self, other: Self) -> Self {
        Self::of(self.bits().wrapping_sub(other.bits()))
    }

    /// This row with `pit` emptied.
    #[inline(always)]
    pub(crate) fn without(self, pit: usize) -> Self {
        Self::of(self.bits() & OTHERS[pit % Self::WIDTH].bits())
    }
}
