//! Sets of the cells of a grid, with a bit for each cell.
//!
//! The larger operations are forced inline only in a release build. Unoptimised, their temporaries
//! would each take room in the stack frame of a recursive search.

mod direction;
mod lines;
mod members;
mod operators;
mod size;
mod steps;
mod symmetry;

pub use direction::Direction;
pub use members::Members;
pub use symmetry::Symmetry;

/// A set of the cells of a grid, also known as a bitboard.
///
/// Cells are numbered by rows from the top left, so a cell's number is `row * COLUMNS + column`.
/// A set never holds a cell that is off the grid, and nothing wraps round an edge. The operators
/// are `|` for union, `&` for intersection, `-` for difference, `^` for symmetric difference and
/// `!` for complement. Sets are ordered so that a least one can be picked, and not by inclusion.
///
/// ```
/// use zobrist::{CellSet, Direction};
///
/// type Cells = CellSet<3, 3>;
/// let crosses = Cells::of(&[0, 4, 8]);
/// assert!(crosses.has_line(Direction::AXES, 3));
/// assert_eq!(crosses.shift(Direction::RIGHT), Cells::of(&[1, 5]));
/// assert!((Cells::row(1) - crosses).iter().eq([3, 5]));
/// ```
///
/// A set takes `WORDS` words of 64 bits, so a grid of more than 64 cells must say how many, as in
/// `CellSet<19, 19, 6>`. With too few the program does not build, and the error gives the number.
///
/// ```compile_fail,E0080
/// let stones = zobrist::CellSet::<19, 19>::cell(0);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
pub struct CellSet<const COLUMNS: usize, const ROWS: usize, const WORDS: usize = 1>([u64; WORDS]);

impl<const COLUMNS: usize, const ROWS: usize, const WORDS: usize> CellSet<COLUMNS, ROWS, WORDS> {
    /// How many cells the grid has.
    pub const CELLS: usize = size::checked_cells(COLUMNS, ROWS, WORDS);

    /// No cell.
    pub const EMPTY: Self = Self::prefix(0);

    /// Every cell.
    pub const FULL: Self = Self::prefix(Self::CELLS);

    /// For each column, the cells in it or to its left.
    const UP_TO_COLUMN: &[Self; COLUMNS] = &{
        let mut sets = [Self::EMPTY; COLUMNS];
        let mut cells = Self::EMPTY;
        let mut column = 0;
        while column < COLUMNS {
            let mut cell = column;
            while cell < Self::CELLS {
                cells.0[cell / 64] |= 1 << (cell % 64);
                cell += COLUMNS;
            }
            sets[column] = cells;
            column += 1;
        }
        sets
    };

    /// For each row, the cells in it or above it.
    const UP_TO_ROW: &[Self; ROWS] = &{
        let mut sets = [Self::EMPTY; ROWS];
        let mut row = 0;
        while row < ROWS {
            sets[row] = Self::prefix((row + 1) * COLUMNS);
            row += 1;
        }
        sets
    };

    /// The set of one cell.
    ///
    /// # Panics
    /// If `cell` is off the grid.
    #[inline(always)]
    #[track_caller]
    pub const fn cell(cell: usize) -> Self {
        Self::check(cell);
        // Writing every word, and not just the one, lets the set stay in registers.
        let mut words = [0; WORDS];
        let mut at = 0;
        while at < WORDS {
            words[at] = ((at == cell / 64) as u64) << (cell % 64);
            at += 1;
        }
        Self(words)
    }

    /// The set of these cells.
    ///
    /// # Panics
    /// If one is off the grid.
    #[inline]
    #[track_caller]
    pub const fn of(mut cells: &[usize]) -> Self {
        let mut set = Self::EMPTY;
        while let [cell, rest @ ..] = cells {
            set.insert(*cell);
            cells = rest;
        }
        set
    }

    /// The cells of a row. The top one is 0.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline(always)]
    #[track_caller]
    pub const fn row(row: usize) -> Self {
        if row >= ROWS {
            size::off_the_grid("row", row, COLUMNS, ROWS);
        }
        Self::above(row + 1).difference(Self::above(row))
    }

    /// The cells of a column. The leftmost is 0.
    ///
    /// # Panics
    /// If there is no such column.
    #[inline(always)]
    #[track_caller]
    pub const fn column(column: usize) -> Self {
        if column >= COLUMNS {
            size::off_the_grid("column", column, COLUMNS, ROWS);
        }
        Self::left_of(column + 1).difference(Self::left_of(column))
    }

    /// A rectangle in the top left corner, such as a board whose size is chosen at run time.
    ///
    /// ```
    /// assert!(zobrist::CellSet::<8, 8>::rectangle(3, 2).iter().eq([0, 1, 2, 8, 9, 10]));
    /// ```
    ///
    /// # Panics
    /// If it is larger than the grid.
    #[inline(always)]
    #[track_caller]
    pub const fn rectangle(columns: usize, rows: usize) -> Self {
        assert!(columns <= COLUMNS && rows <= ROWS, "the rectangle is larger than the grid");
        Self::left_of(columns).intersection(Self::above(rows))
    }

    /// The set whose [`words`](Self::words) are these.
    ///
    /// # Panics
    /// If a bit beyond the last cell is set.
    #[inline(always)]
    #[track_caller]
    pub const fn from_words(words: [u64; WORDS]) -> Self {
        assert!(Self(words).difference(Self::FULL).is_empty(), "a bit is off the grid");
        Self(words)
    }

    /// The bits: cell `n` is bit `n % 64` of word `n / 64`. They can serve as an identity.
    ///
    /// ```
    /// assert_eq!(zobrist::CellSet::<10, 10, 2>::of(&[0, 65]).words(), [1, 2]);
    /// ```
    #[inline(always)]
    pub const fn words(self) -> [u64; WORDS] {
        self.0
    }

    /// Whether `cell` is a member.
    ///
    /// # Panics
    /// If `cell` is off the grid.
    #[inline(always)]
    #[track_caller]
    pub const fn contains(&self, cell: usize) -> bool {
        Self::check(cell);
        self.0[cell / 64] >> (cell % 64) & 1 != 0
    }

    /// Adds `cell`.
    ///
    /// # Panics
    /// If `cell` is off the grid.
    #[inline(always)]
    #[track_caller]
    pub const fn insert(&mut self, cell: usize) {
        Self::check(cell);
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    /// Takes `cell` out.
    ///
    /// # Panics
    /// If `cell` is off the grid.
    #[inline(always)]
    #[track_caller]
    pub const fn remove(&mut self, cell: usize) {
        Self::check(cell);
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    /// How many members there are.
    #[inline(always)]
    pub const fn len(&self) -> usize {
        let mut count = 0;
        let mut at = 0;
        while at < WORDS {
            // Word by word this would become vector code, which is slower on so few words, and
            // stalls if one of them has just been written.
            let pair = (self.word(at + 1) as u128) << 64 | self.0[at] as u128;
            count += pair.count_ones() as usize;
            at += 2;
        }
        count
    }

    /// Whether there is no member.
    #[inline(always)]
    pub const fn is_empty(&self) -> bool {
        let mut any = 0;
        let mut at = 0;
        while at < WORDS {
            any |= self.0[at];
            at += 1;
        }
        any == 0
    }

    /// Whether the two sets share a cell.
    #[inline(always)]
    pub const fn intersects(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    #[inline(always)]
    #[track_caller]
    const fn check(cell: usize) {
        if cell >= Self::CELLS {
            size::off_the_grid("cell", cell, COLUMNS, ROWS);
        }
    }

    /// The cells whose numbers are below `end`.
    const fn prefix(end: usize) -> Self {
        let mut words = [0; WORDS];
        let mut at = 0;
        while at < Self::CELLS.div_ceil(64) {
            let bits = end.saturating_sub(64 * at);
            words[at] = if bits < 64 { (1 << bits) - 1 } else { u64::MAX };
            at += 1;
        }
        Self(words)
    }

    /// The cells of the first `rows` rows.
    #[inline(always)]
    const fn above(rows: usize) -> Self {
        if rows == 0 { Self::EMPTY } else { Self::UP_TO_ROW[rows - 1] }
    }

    /// The cells of the first `columns` columns.
    #[inline(always)]
    const fn left_of(columns: usize) -> Self {
        if columns == 0 { Self::EMPTY } else { Self::UP_TO_COLUMN[columns - 1] }
    }
}

impl<const COLUMNS: usize, const ROWS: usize, const WORDS: usize> Default
    for CellSet<COLUMNS, ROWS, WORDS>
{
    #[inline(always)]
    fn default() -> Self {
        Self::EMPTY
    }
}

/// It prints as its members, such as `{0, 4, 8}`.
impl<const COLUMNS: usize, const ROWS: usize, const WORDS: usize> core::fmt::Debug
    for CellSet<COLUMNS, ROWS, WORDS>
{
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_set().entries(*self).finish()
    }
}

/// A picture, with a line for each row.
///
/// ```
/// assert_eq!(zobrist::CellSet::<3, 2>::of(&[0, 5]).to_string(), "#..\n..#\n");
/// ```
impl<const COLUMNS: usize, const ROWS: usize, const WORDS: usize> core::fmt::Display
    for CellSet<COLUMNS, ROWS, WORDS>
{
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        for cell in 0..Self::CELLS {
            out.write_str(if self.contains(cell) { "#" } else { "." })?;
            if (cell + 1) % COLUMNS == 0 {
                out.write_str("\n")?;
            }
        }
        Ok(())
    }
}
