//! Mirror images and rotations.

use super::{CellSet, Direction};

/// A reflection or a rotation of a grid.
///
/// ```
/// use zobrist::{CellSet, Symmetry};
///
/// type Cells = CellSet<3, 3>;
/// assert_eq!(Cells::row(0).image(Symmetry::CLOCKWISE), Cells::column(2));
/// assert_eq!(Cells::cell(0).image(Symmetry::LEFT_RIGHT), Cells::cell(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    // The three are applied in this order.
    transposes: bool,
    reverses_columns: bool,
    reverses_rows: bool,
    /// The columns and rows of the board, if it is not the whole grid.
    board: Option<(usize, usize)>,
}

impl Symmetry {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::new(false, false, false);
    /// Exchanges left and right.
    pub const LEFT_RIGHT: Self = Self::new(false, true, false);
    /// Exchanges top and bottom.
    pub const TOP_BOTTOM: Self = Self::new(false, false, true);
    /// Turns by 180 degrees.
    pub const HALF_TURN: Self = Self::new(false, true, true);
    /// Reflects a square in the diagonal through its top left corner.
    pub const TRANSPOSE: Self = Self::new(true, false, false);
    /// Reflects a square in the diagonal through its top right corner.
    pub const ANTITRANSPOSE: Self = Self::new(true, true, true);
    /// Turns a square so that its top row becomes its right column.
    pub const CLOCKWISE: Self = Self::new(true, true, false);
    /// Turns a square so that its top row becomes its left column.
    pub const ANTICLOCKWISE: Self = Self::new(true, false, true);

    /// The four symmetries of a rectangle, beginning with the identity.
    pub const RECTANGLE: [Self; 4] =
        [Self::IDENTITY, Self::LEFT_RIGHT, Self::TOP_BOTTOM, Self::HALF_TURN];

    /// The eight symmetries of a square, beginning with the identity.
    pub const SQUARE: [Self; 8] = [
        Self::IDENTITY,
        Self::LEFT_RIGHT,
        Self::TOP_BOTTOM,
        Self::HALF_TURN,
        Self::TRANSPOSE,
        Self::CLOCKWISE,
        Self::ANTICLOCKWISE,
        Self::ANTITRANSPOSE,
    ];

    const fn new(transposes: bool, reverses_columns: bool, reverses_rows: bool) -> Self {
        Self { transposes, reverses_columns, reverses_rows, board: None }
    }

    /// The same symmetry for a board that is only a [rectangle](CellSet::rectangle) in the top left
    /// corner of the grid.
    ///
    /// ```
    /// use zobrist::{CellSet, Symmetry};
    ///
    /// type Cells = CellSet<8, 8>;
    /// assert_eq!(Cells::cell(0).image(Symmetry::LEFT_RIGHT.within(5, 5)), Cells::cell(4));
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn within(self, columns: usize, rows: usize) -> Self {
        Self { board: Some((columns, rows)), ..self }
    }

    /// Every combination of `generators` but the identity.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn generated_by<const N: usize>(
        generators: [Self; N],
    ) -> impl Iterator<Item = Self> {
        let board = generators.first().and_then(|first| first.board);
        let mut set = 0;
        for generator in generators {
            assert!(generator.board == board, "the symmetries are within different rectangles");
            set |= 1 << generator.number();
        }
        let members = (1..8).filter(move |number| GROUPS[set] >> number & 1 != 0);
        members.map(move |number| Self { board, ..Self::numbered(number) })
    }

    /// Below 8, and 0 for the identity.
    #[inline(always)]
    const fn number(self) -> u8 {
        self.reverses_columns as u8 | (self.reverses_rows as u8) << 1 | (self.transposes as u8) << 2
    }

    #[inline(always)]
    const fn numbered(number: u8) -> Self {
        Self::new(number & 4 != 0, number & 1 != 0, number & 2 != 0)
    }

    /// This symmetry followed by `next`.
    const fn then(self, next: Self) -> Self {
        // A transposition turns reversed columns into reversed rows.
        let columns = if next.transposes { self.reverses_rows } else { self.reverses_columns };
        let rows = if next.transposes { self.reverses_columns } else { self.reverses_rows };
        Self::new(
            self.transposes ^ next.transposes,
            columns ^ next.reverses_columns,
            rows ^ next.reverses_rows,
        )
    }
}

/// For each set of symmetries, the group that it generates. A set has a bit for each one's number.
const GROUPS: [u8; 256] = {
    let mut groups = [0; 256];
    let mut set = 256;
    // Adding a product gives a set of a higher number, whose group is known by then.
    while set > 0 {
        set -= 1;
        let mut larger = set;
        let mut pair = 0;
        while pair < 64 {
            let (first, second) = (pair / 8, pair % 8);
            if set >> first & set >> second & 1 != 0 {
                larger |= 1 << Symmetry::numbered(first).then(Symmetry::numbered(second)).number();
            }
            pair += 1;
        }
        groups[set] = if larger == set { set as u8 } else { groups[larger] };
    }
    groups
};

/// An exchange of each of some cells with the cell whose number is `distance` higher.
#[derive(Clone, Copy)]
struct Swap<S> {
    cells: S,
    distance: usize,
}

/// A permutation of the cells, as the first `count` of some swaps.
struct Swaps<S, const MOST: usize> {
    swaps: [Swap<S>; MOST],
    count: usize,
}

impl<const COLUMNS: usize, const ROWS: usize, const WORDS: usize> CellSet<COLUMNS, ROWS, WORDS> {
    const COLUMN_REVERSAL: &Swaps<Self, COLUMNS> =
        &Self::reversal(Direction::RIGHT, Self::column(0));
    const ROW_REVERSAL: &Swaps<Self, ROWS> = &Self::reversal(Direction::DOWN, Self::row(0));
    const TRANSPOSITION: &Swaps<Self, COLUMNS> = &Self::transposition();

    /// The set's mirror image or rotation. [`Symmetry`] has an example.
    ///
    /// # Panics
    /// If the symmetry needs a square and the board is not one, or if it is
    /// [within](Symmetry::within) a rectangle that does not fit the grid or hold every member.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn image(mut self, symmetry: Symmetry) -> Self {
        let (columns, rows) = symmetry.board.unwrap_or((COLUMNS, ROWS));
        if symmetry.board.is_some() {
            let strays = self - Self::rectangle(columns, rows);
            assert!(strays.is_empty(), "a cell is outside the symmetry's rectangle");
        }
        if symmetry.transposes {
            assert!(columns == rows, "this symmetry needs a square board");
            self = self.permuted(Self::TRANSPOSITION);
        }
        if symmetry.reverses_columns {
            self = self.permuted(Self::COLUMN_REVERSAL).lowered(COLUMNS - columns);
        }
        if symmetry.reverses_rows && COLUMNS == 8 && ROWS <= 8 {
            // Each row is a byte.
            self.0[0] = self.0[0].swap_bytes().unbounded_shr(64 - 8 * rows as u32);
        } else if symmetry.reverses_rows {
            self = self.permuted(Self::ROW_REVERSAL).lowered((ROWS - rows) * COLUMNS);
        }
        self
    }

    #[inline(always)]
    fn permuted<const MOST: usize>(mut self, permutation: &Swaps<Self, MOST>) -> Self {
        for swap in &permutation.swaps[..permutation.count] {
            let differences = (self ^ self.lowered(swap.distance)) & swap.cells;
            self ^= differences | differences.raised(swap.distance);
        }
        self
    }

    /// Reverses the `LINES` columns or rows that follow `first` in the direction `way`. It swaps
    /// the two halves, then the halves of each half, and so on. An odd one in the middle stays.
    const fn reversal<const LINES: usize>(way: Direction, first: Self) -> Swaps<Self, LINES> {
        let mut swaps = [Swap { cells: Self::EMPTY, distance: 0 }; LINES];
        let mut count = 0;
        let stride = Self::offset(way) as usize;
        let mut block_starts = first;
        let mut length = LINES;
        while length > 1 {
            let half = length / 2;
            let mut cells = Self::EMPTY;
            let mut line = 0;
            while line < half {
                cells = cells.union(block_starts.raised(line * stride));
                line += 1;
            }
            let distance = (length - half) * stride;
            swaps[count] = Swap { cells, distance };
            count += 1;
            block_starts = block_starts.union(block_starts.raised(distance));
            length = half;
        }
        Swaps { swaps, count }
    }

    /// Transposes the largest square in the top left corner. If its side is a power of two, each
    /// swap exchanges one bit of the row with that of the column. Otherwise each moves a diagonal.
    const fn transposition() -> Swaps<Self, COLUMNS> {
        let side = if COLUMNS < ROWS { COLUMNS } else { ROWS };
        let mut swaps = [Swap { cells: Self::EMPTY, distance: 0 }; COLUMNS];
        let mut count = 0;
        let mut gap = 1;
        while gap < side {
            let mut words = Self::EMPTY.0;
            let mut row = 0;
            while row + gap < side {
                let mut column = if side.is_power_of_two() { 0 } else { row + gap };
                let end = if side.is_power_of_two() { side } else { column + 1 };
                while column < end {
                    if !side.is_power_of_two() || (row & gap == 0 && column & gap != 0) {
                        let cell = row * COLUMNS + column;
                        words[cell / 64] |= 1 << (cell % 64);
                    }
                    column += 1;
                }
                row += 1;
            }
            swaps[count] = Swap { cells: Self(words), distance: gap * (COLUMNS - 1) };
            count += 1;
            gap += if side.is_power_of_two() { gap } else { 1 };
        }
        Swaps { swaps, count }
    }
}
