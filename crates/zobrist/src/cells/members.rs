//! Going through a set's members, and picking one.

use core::iter::FusedIterator;

use super::CellSet;

impl<const COLUMNS: usize, const ROWS: usize, const WORDS: usize> CellSet<COLUMNS, ROWS, WORDS> {
    /// The members, lowest first. A `for` loop takes the set itself.
    #[inline(always)]
    pub fn iter(self) -> Members<WORDS> {
        Members { word: self.0[0], at: 0, words: self.0 }
    }

    /// The lowest member, unless the set is empty.
    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        self.iter().next()
    }

    /// The highest member, unless the set is empty.
    #[inline(always)]
    pub fn last(self) -> Option<usize> {
        let at = self.0.iter().rposition(|&word| word != 0)?;
        Some(64 * at + self.0[at].ilog2() as usize)
    }

    /// The member that has `rank` lower ones, if there is one. It does not go through the others,
    /// so it is the quick way to pick a member at random.
    ///
    /// ```
    /// let cells = zobrist::CellSet::<8, 8>::of(&[3, 20, 41]);
    /// assert_eq!((cells.nth(1), cells.nth(3)), (Some(20), None));
    /// ```
    #[inline(always)]
    pub fn nth(self, rank: usize) -> Option<usize> {
        self.nth_by(rank, nth_bit)
    }

    /// [`nth`](Self::nth), with the caller's way to find the set bit of a rank in a word.
    // Public because `Random::choose_cell` has an instruction for that, which a crate without `std`
    // cannot detect; hidden because everyone else wants one of those two.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn nth_by(self, rank: usize, nth_bit: impl FnOnce(u64, u64) -> usize) -> Option<usize> {
        // A random rank would mispredict a branch, so every word is looked at.
        let (mut word, mut start, mut skipped) = (self.0[0], 0, 0);
        let mut before = word.count_ones() as usize;
        for at in 1..WORDS {
            let is_reached = before <= rank;
            word = core::hint::select_unpredictable(is_reached, self.0[at], word);
            start = core::hint::select_unpredictable(is_reached, 64 * at, start);
            skipped = core::hint::select_unpredictable(is_reached, before, skipped);
            before += self.0[at].count_ones() as usize;
        }
        if rank < before { Some(start + nth_bit(word, (rank - skipped) as u64)) } else { None }
    }
}

/// The place of the set bit that has `rank` lower ones. There must be such a bit.
#[inline(always)]
fn nth_bit(word: u64, rank: u64) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let pairs = word - (word >> 1 & (0x55 * ONES));
    let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
    let bytes = (nibbles + (nibbles >> 4)) & (0x0f * ONES);
    // Each byte of `totals` counts the bits up to its own. The first above `rank` holds the bit.
    let totals = bytes.wrapping_mul(ONES);
    let is_above = (totals + (127 - rank) * ONES) & (0x80 * ONES);
    let start = is_above.trailing_zeros() & 56;
    let rank_in_byte = rank - (totals << 8 >> start & 0xff);
    start as usize
        + usize::from(BITS_OF[(word >> start & 0xff) as usize][rank_in_byte as usize % 8])
}

/// The places of each byte's set bits.
static BITS_OF: [[u8; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let mut rest = byte;
        let mut rank = 0;
        while rest != 0 {
            places[byte][rank] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            rank += 1;
        }
        byte += 1;
    }
    places
};

/// The members of a [`CellSet`], lowest first.
///
/// ```
/// let column = zobrist::CellSet::<3, 3>::column(1);
/// assert_eq!(Vec::from_iter(column), [1, 4, 7]);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Members<const WORDS: usize> {
    /// What is left of word `at`.
    word: u64,
    at: usize,
    words: [u64; WORDS],
}

impl<const WORDS: usize> Iterator for Members<WORDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            if WORDS == 1 {
                return None;
            }
            self.word = *self.words.get(self.at + 1)?;
            self.at += 1;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(if WORDS == 1 { bit } else { 64 * self.at + bit })
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let later: u32 = self.words.iter().skip(self.at + 1).map(|word| word.count_ones()).sum();
        let left = (self.word.count_ones() + later) as usize;
        (left, Some(left))
    }
}

impl<const WORDS: usize> ExactSizeIterator for Members<WORDS> {}

impl<const WORDS: usize> FusedIterator for Members<WORDS> {}

impl<const COLUMNS: usize, const ROWS: usize, const WORDS: usize> IntoIterator
    for CellSet<COLUMNS, ROWS, WORDS>
{
    type Item = usize;
    type IntoIter = Members<WORDS>;

    #[inline(always)]
    fn into_iter(self) -> Members<WORDS> {
        self.iter()
    }
}

/// It panics if a cell is off the grid.
impl<const COLUMNS: usize, const ROWS: usize, const WORDS: usize> FromIterator<usize>
    for CellSet<COLUMNS, ROWS, WORDS>
{
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | Self::cell(cell))
    }
}
