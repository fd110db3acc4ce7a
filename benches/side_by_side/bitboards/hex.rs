//! Hex with the swap rule on bitboards. Each player keeps the cells that are joined to one edge,
//! so that only a stone on one of them starts a flood fill.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use plyward_game::{ArrayVec, Game, Hashed, Player, Random, Score, TwoPlayer};
use zobrist::{Below, keys};

use super::nth_bit;

const SWAP: u8 = 255;
keys!(static KEYS: (bool, Below<256>));

/// A board's bits, in rows of `STRIDE`.
pub trait Bits:
    Copy
    + Default
    + Eq
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
{
    const STRIDE: usize;

    fn bit(cell: usize) -> Self;
    fn has(&self, cell: usize) -> bool;
    fn words(self) -> impl AsRef<[u64]>;
    /// The cells and their neighbours, some of which may be off the board.
    fn grown(self) -> Self;
}

impl Bits for u128 {
    const STRIDE: usize = 11;

    #[inline(always)]
    fn bit(cell: usize) -> Self {
        // With a plain shift the compiler stores half a word, which stalls the next load.
        let [low, high, ..] = Wide::bit(cell).0;
        u128::from(high) << 64 | u128::from(low)
    }

    #[inline(always)]
    fn has(&self, cell: usize) -> bool {
        self >> cell & 1 != 0
    }

    #[inline(always)]
    fn words(self) -> impl AsRef<[u64]> {
        [self as u64, (self >> 64) as u64]
    }

    #[inline(always)]
    fn grown(self) -> Self {
        const LEFT_COLUMN: u128 = ((1 << 121) - 1) / ((1 << 11) - 1);
        let leftwards = self | (self & !LEFT_COLUMN) >> 1;
        let rightwards = self | self << 1 & !LEFT_COLUMN;
        leftwards | rightwards | leftwards << 11 | rightwards >> 11
    }
}

/// Four rows to a word. The sixteenth column is spare, so sideways shifts need no mask or carry.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Wide([u64; 4]);

impl BitAnd for Wide {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for Wide {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|at| !self.0[at]))
    }
}

impl Bits for Wide {
    const STRIDE: usize = 16;

    #[inline(always)]
    fn bit(cell: usize) -> Self {
        Self(from_fn(|at| u64::from(at == cell / 64) << (cell % 64)))
    }

    #[inline(always)]
    fn has(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 != 0
    }

    #[inline(always)]
    fn words(self) -> impl AsRef<[u64]> {
        self.0
    }

    #[inline(always)]
    fn grown(self) -> Self {
        let left: [u64; 4] = from_fn(|at| self.0[at] | self.0[at] >> 1);
        let right: [u64; 4] = from_fn(|at| self.0[at] | self.0[at] << 1);
        let above = [0, left[0], left[1], left[2]];
        let below = [right[1], right[2], right[3], 0];
        let level = Self(left) | Self(right);
        let down = Self(from_fn(|at| left[at] << 16 | above[at] >> 48));
        level | down | Self(from_fn(|at| right[at] >> 16 | below[at] << 48))
    }
}

#[derive(Clone)]
pub struct Hex<B> {
    stones: [B; 2],
    joined: [B; 2],
    near_edges: [B; 2],
    far_edges: [B; 2],
    free: B,
    key: u64,
    cells: usize,
    plies: usize,
    has_swapped: bool,
    is_won: bool,
}

impl<B: Bits> Hex<B> {
    pub fn new(size: usize) -> Self {
        let row = |row| (0..size).fold(B::default(), |set, at| set | B::bit(row * B::STRIDE + at));
        let column =
            |at| (0..size).fold(B::default(), |set, row| set | B::bit(row * B::STRIDE + at));
        Self {
            stones: Default::default(),
            joined: [row(0), column(0)],
            near_edges: [row(0), column(0)],
            far_edges: [row(size - 1), column(size - 1)],
            free: (0..size).map(row).fold(B::default(), B::bitor),
            key: 0,
            cells: size * size,
            plies: 0,
            has_swapped: false,
            is_won: false,
        }
    }

    #[inline(always)]
    fn put(&mut self, side: usize, cell: usize) {
        self.stones[side] = self.stones[side] | B::bit(cell);
        self.free = self.free & !B::bit(cell);
        self.key ^= key_of(side, cell);
    }

    #[inline(always)]
    fn lift(&mut self, side: usize, cell: usize) {
        self.stones[side] = self.stones[side] & !B::bit(cell);
        self.free = self.free | B::bit(cell);
        self.key ^= key_of(side, cell);
    }

    /// Lifts a player's only stone, and returns the cell of its mirror image.
    #[cold]
    fn lift_for_swap(&mut self, side: usize) -> usize {
        let cell = nth_cell(self.stones[side], 0);
        self.lift(side, cell);
        self.joined = self.near_edges;
        self.has_swapped = !self.has_swapped;
        cell % B::STRIDE * B::STRIDE + cell / B::STRIDE
    }

    #[inline(always)]
    fn place(&mut self, side: usize, cell: usize) {
        self.put(side, cell);
        if self.joined[side].has(cell) {
            let loose = self.stones[side] & !self.joined[side];
            let mut chain = B::bit(cell);
            let mut grown = chain.grown();
            while grown & loose & !chain != B::default() {
                chain = chain | grown & loose;
                grown = chain.grown();
            }
            self.joined[side] = self.joined[side] | grown;
            self.is_won = chain & self.far_edges[side] != B::default();
        }
    }
}

#[inline(always)]
fn key_of(side: usize, cell: usize) -> u64 {
    KEYS.as_slice()[256 * side + cell]
}

#[inline(always)]
fn nth_cell(cells: impl Bits, rank: usize) -> usize {
    let words = cells.words();
    let words = words.as_ref();
    let (mut at, mut skipped, mut total) = (0, 0, 0);
    for word in &words[..words.len() - 1] {
        total += word.count_ones() as usize;
        at += usize::from(total <= rank);
        skipped = std::hint::select_unpredictable(total <= rank, total, skipped);
    }
    64 * at + nth_bit(words[at], rank - skipped)
}

impl<B: Bits> Hashed for Hex<B> {
    /// The stones say whose turn it is.
    #[inline(always)]
    fn key(&self) -> u64 {
        self.key
    }

    fn recomputed_key(&self) -> u64 {
        let stones = (0..2).flat_map(|side| (0..B::STRIDE.pow(2)).map(move |cell| (side, cell)));
        let present = stones.filter(|&(side, cell)| self.stones[side].has(cell));
        present.fold(0, |key, (side, cell)| key ^ key_of(side, cell))
    }
}

impl<B: Bits> Game for Hex<B> {
    type Move = u8;
    type Moves = ArrayVec<u8, 225>;
    /// The mover's joined cells.
    type Undo = B;
    type Identity = [[u64; 4]; 2];

    #[inline(always)]
    fn generate(&self, moves: &mut Self::Moves) {
        if self.is_won {
            return;
        }
        for (at, mut word) in self.free.words().as_ref().iter().copied().enumerate() {
            while word != 0 {
                moves.push((64 * at) as u8 + word.trailing_zeros() as u8);
                word &= word - 1;
            }
        }
        if self.plies == 1 {
            moves.push(SWAP);
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let extra = usize::from(self.has_swapped || self.plies == 1);
        if self.is_won { 0 } else { self.cells + extra - self.plies }
    }

    #[inline(always)]
    fn make(&mut self, mv: u8) -> B {
        let side = self.plies % 2;
        let joined = self.joined[side];
        let cell = if mv == SWAP { self.lift_for_swap(0) } else { mv.into() };
        self.place(side, cell);
        self.plies += 1;
        joined
    }

    #[inline(always)]
    fn unmake(&mut self, mv: u8, joined: B) {
        self.plies -= 1;
        self.is_won = false;
        if mv == SWAP {
            let cell = self.lift_for_swap(1);
            self.place(0, cell);
        } else {
            self.lift(self.plies % 2, mv.into());
            self.joined[self.plies % 2] = joined;
        }
    }

    fn identity(&self) -> Self::Identity {
        self.stones.map(|set| from_fn(|at| set.words().as_ref().get(at).copied().unwrap_or(0)))
    }
}

impl<B: Bits> TwoPlayer for Hex<B> {
    #[inline(always)]
    fn mover(&self) -> Player {
        [Player::First, Player::Second][self.plies % 2]
    }

    fn result(&self) -> Score {
        -1
    }

    #[inline(always)]
    fn playout_move(&self, random: &mut Random) -> Option<u8> {
        let rank = random.below(self.count_moves());
        if self.is_won {
            None
        } else if self.plies == 1 && rank == self.cells - 1 {
            Some(SWAP)
        } else {
            Some(nth_cell(self.free, rank) as u8)
        }
    }
}
