//! Single steps: shifts, neighbours, and the flood fill that repeats them.

use super::CellSet;
use super::direction::{Direction, for_each_way};

impl<const COLUMNS: usize, const ROWS: usize, const WORDS: usize> CellSet<COLUMNS, ROWS, WORDS> {
    /// The cell that is one step from `cell`, unless the step leaves the grid.
    ///
    /// ```
    /// use zobrist::{CellSet, Direction};
    ///
    /// assert_eq!(CellSet::<3, 3>::step(2, Direction::DOWN), Some(5));
    /// assert_eq!(CellSet::<3, 3>::step(2, Direction::RIGHT), None);
    /// ```
    ///
    /// # Panics
    /// If `cell` is off the grid.
    #[inline(always)]
    #[track_caller]
    pub const fn step(cell: usize, way: Direction) -> Option<usize> {
        Self::check(cell);
        let column = (cell % COLUMNS).wrapping_add_signed(way.columns);
        let row = (cell / COLUMNS).wrapping_add_signed(way.rows);
        if column < COLUMNS && row < ROWS { Some(row * COLUMNS + column) } else { None }
    }

    /// Every member moved by one step. Those that leave the grid are dropped.
    ///
    /// ```
    /// use zobrist::{CellSet, Direction};
    ///
    /// type Cells = CellSet<3, 3>;
    /// assert_eq!(Cells::row(0).shift(Direction::DOWN_LEFT), Cells::of(&[3, 4]));
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn shift(self, way: Direction) -> Self {
        self.shift_bits(Self::offset(way)).intersection(Self::entered(way))
    }

    /// The cells that are one step from a member, in any of `ways`. A member is among them only if
    /// it is next to another.
    ///
    /// ```
    /// use zobrist::{CellSet, Direction};
    ///
    /// type Cells = CellSet<3, 3>;
    /// assert_eq!(Cells::cell(0).neighbours(Direction::ALL), Cells::of(&[1, 3, 4]));
    /// assert_eq!(Cells::cell(4).neighbours(Direction::HEXAGONAL), !Cells::of(&[0, 4, 8]));
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn neighbours<const N: usize>(self, ways: [Direction; N]) -> Self {
        // Steps to one row share its vertical shift, so eight directions cost four shifts.
        let (mut above, mut level, mut below) = (Self::EMPTY, Self::EMPTY, Self::EMPTY);
        for_each_way!(way in ways, {
            let sideways = Direction::new(way.columns, 0);
            match way.rows {
                -1 => above |= self.shift(sideways),
                1 => below |= self.shift(sideways),
                _ => level |= self.shift(way),
            }
        });
        above.shift(Direction::UP) | level | below.shift(Direction::DOWN)
    }

    /// A flood fill: the members, and every cell that one can reach by steps in any of `ways` that
    /// all land on `open` cells.
    ///
    /// ```
    /// use zobrist::{CellSet, Direction};
    ///
    /// type Cells = CellSet<3, 3>;
    /// let stones = Cells::of(&[0, 1, 4, 8]);
    /// let chain = Cells::cell(0).flood(Direction::ORTHOGONAL, stones);
    /// assert_eq!(chain, Cells::of(&[0, 1, 4]));
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn flood<const N: usize>(mut self, ways: [Direction; N], open: Self) -> Self {
        loop {
            let new = self.neighbours(ways) & (open - self);
            if new.is_empty() {
                return self;
            }
            self |= new;
        }
    }

    #[inline(always)]
    const fn fits(way: Direction) -> bool {
        way.columns.unsigned_abs() < COLUMNS && way.rows.unsigned_abs() < ROWS
    }

    /// What a step adds to a cell's number. It is 0 for one that always leaves the grid.
    #[inline(always)]
    pub(super) const fn offset(way: Direction) -> isize {
        if Self::fits(way) { way.rows * COLUMNS as isize + way.columns } else { 0 }
    }

    /// The cells in the columns that a step can land on. In any other, it has wrapped.
    #[inline(always)]
    pub(super) const fn entered(way: Direction) -> Self {
        if !Self::fits(way) {
            Self::EMPTY
        } else if way.columns > 0 {
            Self::FULL.difference(Self::left_of(way.columns.unsigned_abs()))
        } else {
            Self::left_of(COLUMNS - way.columns.unsigned_abs())
        }
    }

    /// Adds `offset` to each member's number. The caller must mask off what wraps or passes the
    /// last cell.
    #[inline(always)]
    pub(super) const fn shift_bits(self, offset: isize) -> Self {
        let distance = offset.unsigned_abs();
        if offset >= 0 { self.raised(distance) } else { self.lowered(distance) }
    }

    #[inline(always)]
    pub(super) const fn raised(self, distance: usize) -> Self {
        let bits = distance % 64;
        let mut words = [0; WORDS];
        let mut at = 0;
        while at < WORDS {
            let from = at.wrapping_sub(distance / 64);
            // The carry is shifted in two steps, because one of 64 would overflow.
            words[at] =
                self.word(from) << bits | self.word(from.wrapping_sub(1)) >> 1 >> (63 - bits);
            at += 1;
        }
        Self(words)
    }

    #[inline(always)]
    pub(super) const fn lowered(self, distance: usize) -> Self {
        let bits = distance % 64;
        let mut words = [0; WORDS];
        let mut at = 0;
        while at < WORDS {
            let from = at + distance / 64;
            words[at] = self.word(from) >> bits | self.word(from + 1) << 1 << (63 - bits);
            at += 1;
        }
        Self(words)
    }

    #[inline(always)]
    pub(super) const fn word(&self, at: usize) -> u64 {
        if at < WORDS { self.0[at] } else { 0 }
    }
}
