use core::ops::Deref;

use super::{KeyFold, Packer, Part, bits_for, key};
use crate::{Feature, FeatureList};

/// `CELLS` cells, each empty or holding a piece. Read it as a slice; write with [`set`](Self::set).
///
/// ```
/// let mut board = zobrist::Board::<bool, 9>::default();
/// board.set(4, Some(true));
/// assert_eq!(board[4], Some(true));
/// assert_eq!(board.iter().flatten().count(), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<P, const CELLS: usize> {
    cells: [Option<P>; CELLS],
    key: u64,
}

impl<P: Feature, const CELLS: usize> Board<P, CELLS> {
    /// Puts `piece` on `cell`, or empties it, and returns what was there.
    ///
    /// # Panics
    /// If `cell` is off the board.
    #[inline(always)]
    pub fn set(&mut self, cell: usize, piece: Option<P>) -> Option<P> {
        let old = core::mem::replace(&mut self.cells[cell], piece);
        self.key ^= Self::key_of(cell, old) ^ Self::key_of(cell, piece);
        old
    }

    /// Moves what is on `from` to `to`, and returns what it captured there.
    ///
    /// ```
    /// let mut board = zobrist::Board::from([Some(true), None, Some(false)]);
    /// assert_eq!(board.shift(0, 2), Some(false));
    /// assert_eq!(*board, [None, None, Some(true)]);
    /// ```
    #[inline(always)]
    pub fn shift(&mut self, from: usize, to: usize) -> Option<P> {
        let piece = self.set(from, None);
        self.set(to, piece)
    }

    #[inline(always)]
    fn key_of(cell: usize, piece: Option<P>) -> u64 {
        piece.map_or(0, |piece| key(cell * P::COUNT + piece.index(), CELLS * P::COUNT))
    }

    fn key_from_scratch(&self) -> u64 {
        (0..CELLS).fold(0, |key, cell| key ^ Self::key_of(cell, self.cells[cell]))
    }
}

impl<P: Feature, const CELLS: usize> Default for Board<P, CELLS> {
    fn default() -> Self {
        Self { cells: [None; CELLS], key: 0 }
    }
}

impl<P: Feature, const CELLS: usize> From<[Option<P>; CELLS]> for Board<P, CELLS> {
    fn from(cells: [Option<P>; CELLS]) -> Self {
        Self { cells, key: Self { cells, key: 0 }.key_from_scratch() }
    }
}

impl<P, const CELLS: usize> Deref for Board<P, CELLS> {
    type Target = [Option<P>; CELLS];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.cells
    }
}

impl<P: Feature, const CELLS: usize> Part for Board<P, CELLS> {
    const BITS: usize = CELLS * bits_for(Option::<P>::COUNT);
    const KEYS: usize = CELLS * P::COUNT;

    #[inline(always)]
    fn fold_key<const FROM_SCRATCH: bool>(&self, fold: &mut KeyFold) {
        fold.push(if FROM_SCRATCH { self.key_from_scratch() } else { self.key });
    }

    #[inline]
    fn pack_into(&self, packer: &mut Packer<'_>) {
        self.cells.iter().for_each(|cell| packer.push(cell.index(), Option::<P>::COUNT));
    }

    #[inline(always)]
    fn list_into(&self, list: &mut FeatureList<'_>) {
        list.values(&self.cells);
    }
}
