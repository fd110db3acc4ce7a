//! Sets of cells. Cells are numbered by rows, and each row ends with a spare cell that is never
//! floor, so that no step wraps around.

use std::ops::{BitAnd, BitOr, Sub};

use crate::push::Direction;

/// The words of the largest level.
pub(crate) const MOST_WORDS: usize = 64;

/// A set of cells in any level, for keeping. The work is done on a [`resized`](Bitboard::resized)
/// copy that is only as long as the level needs.
pub(crate) type Cells = Bitboard<MOST_WORDS>;

/// Evaluates `$body` with the constant `$n` set to a number of words that holds `$level`.
macro_rules! with_words {
    ($level:expr, $n:ident => $body:expr) => {
        match $level.words {
            ..=2 => with_words!(@ 2, $n => $body),
            3..=4 => with_words!(@ 4, $n => $body),
            5..=12 => with_words!(@ 12, $n => $body),
            _ => with_words!(@ $crate::bitboard::MOST_WORDS, $n => $body),
        }
    };
    (@ $words:expr, $n:ident => $body:expr) => {{
        const $n: usize = $words;
        plyward_game::cpu::dispatch(
            #[inline(always)]
            || $body,
        )
    }};
}
pub(crate) use with_words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bitboard<const N: usize>(pub(crate) [u64; N]);

impl<const N: usize> Bitboard<N> {
    pub(crate) const EMPTY: Self = Self([0; N]);

    #[inline(always)]
    pub(crate) fn single(cell: usize) -> Self {
        Self::from_words(|word| u64::from(word == cell / 64) << (cell % 64))
    }

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let mut set = Self::EMPTY;
        for at in 0..N {
            set.0[at] = word(at);
        }
        set
    }

    #[inline(always)]
    pub(crate) fn resized<const M: usize>(&self) -> Bitboard<M> {
        Bitboard::from_words(|word| if word < N { self.0[word] } else { 0 })
    }

    #[inline(always)]
    pub(crate) fn contains(&self, cell: usize) -> bool {
        self.0.get(cell / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    #[inline(always)]
    pub(crate) fn toggle(&mut self, cell: usize) {
        self.0[cell / 64] ^= 1 << (cell % 64);
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(crate) fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    /// How many of the cells come before `cell`.
    #[inline(always)]
    pub(crate) fn count_below(&self, cell: usize) -> usize {
        let lower = Self::from_words(|word| if word < cell / 64 { self.0[word] } else { 0 });
        lower.len() + (self.0[cell / 64] & !(u64::MAX << (cell % 64))).count_ones() as usize
    }

    /// The cells in rising order.
    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        let mut bits = self.0[0];
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let cell = 64 * word + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(cell)
        })
    }

    /// Every cell moved one step, in rows of `stride` cells, which is from 1 to 63.
    #[inline(always)]
    pub(crate) fn shifted(self, direction: Direction, stride: usize) -> Self {
        let lower = |word: usize| if word > 0 { self.0[word - 1] } else { 0 };
        let higher = |word: usize| if word + 1 < N { self.0[word + 1] } else { 0 };
        let by = if direction.is_horizontal() { 1 } else { stride };
        match direction {
            Direction::Left | Direction::Up => {
                Self::from_words(|word| self.0[word] >> by | higher(word) << (64 - by))
            }
            Direction::Right | Direction::Down => {
                Self::from_words(|word| self.0[word] << by | lower(word) >> (64 - by))
            }
        }
    }

    /// The cells beside any of these.
    #[inline(always)]
    pub(crate) fn neighbours(self, stride: usize) -> Self {
        self.shifted(Direction::Left, stride)
            | self.shifted(Direction::Up, stride)
            | self.shifted(Direction::Right, stride)
            | self.shifted(Direction::Down, stride)
    }

    /// All of `open` that can be walked to from these cells, which are part of it.
    #[inline(always)]
    pub(crate) fn flooded(self, open: Self, stride: usize) -> Self {
        self.flooded_until(open, Self::EMPTY, stride)
    }

    /// Like [`flooded`](Self::flooded), but it stops as soon as it has reached one of `ends`.
    #[inline(always)]
    pub(crate) fn flooded_until(mut self, open: Self, ends: Self, stride: usize) -> Self {
        if N == 2 {
            let joined = |set: Self| u128::from(set.0[N - 1]) << 64 | u128::from(set.0[0]);
            let flooded = flooded_at_once(joined(self), joined(open), joined(ends), stride);
            return Self::from_words(|word| (flooded >> (64 * (word % 2))) as u64);
        }
        loop {
            // The carry of an addition runs to the right end of each stretch of open cells.
            let run =
                Self::from_words(|word| open.0[word].wrapping_add(self.0[word]) ^ open.0[word]);
            let wider = (self | run | self.neighbours(stride)) & open;
            if (wider - self).is_empty() | !(wider & ends).is_empty() {
                return wider;
            }
            self = wider;
        }
    }
}

/// [`Bitboard::flooded`] for a level of two words, as one number. Kept apart, the words would be
/// moved to and from vector registers at each step, which takes longer than the step.
#[inline(always)]
fn flooded_at_once(mut cells: u128, open: u128, ends: u128, stride: usize) -> u128 {
    let stride = stride % 64;
    loop {
        let run = open.wrapping_add(cells) ^ open;
        let wider = (cells | run | cells >> 1 | cells << stride | cells >> stride) & open;
        if (wider == cells) | (wider & ends != 0) {
            return wider;
        }
        cells = wider;
    }
}

impl<const N: usize> FromIterator<usize> for Bitboard<N> {
    /// The cells must differ.
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        for cell in cells {
            set.toggle(cell);
        }
        set
    }
}

impl<const N: usize> BitAnd for Bitboard<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_words(|word| self.0[word] & other.0[word])
    }
}

impl<const N: usize> BitOr for Bitboard<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_words(|word| self.0[word] | other.0[word])
    }
}

impl<const N: usize> Sub for Bitboard<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::from_words(|word| self.0[word] & !other.0[word])
    }
}
