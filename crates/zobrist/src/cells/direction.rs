use core::ops::{Mul, Neg};

/// A step on a grid. `-way` is its opposite, and `way * 3` is three of them at once.
///
/// ```
/// use zobrist::{CellSet, Direction};
///
/// type Cells = CellSet<8, 8>;
/// assert_eq!(-Direction::UP * 2, Direction::new(0, 2));
/// assert_eq!(Cells::cell(0).shift(Direction::new(1, 2)), Cells::cell(17)); // a knight's move
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction {
    pub(super) columns: isize,
    pub(super) rows: isize,
}

impl Direction {
    /// Towards row 0.
    pub const UP: Self = Self::new(0, -1);
    /// Away from row 0.
    pub const DOWN: Self = Self::new(0, 1);
    /// Towards column 0.
    pub const LEFT: Self = Self::new(-1, 0);
    /// Away from column 0.
    pub const RIGHT: Self = Self::new(1, 0);
    /// Up and to the left.
    pub const UP_LEFT: Self = Self::new(-1, -1);
    /// Up and to the right.
    pub const UP_RIGHT: Self = Self::new(1, -1);
    /// Down and to the left.
    pub const DOWN_LEFT: Self = Self::new(-1, 1);
    /// Down and to the right.
    pub const DOWN_RIGHT: Self = Self::new(1, 1);

    /// The eight directions of a king or a queen.
    pub const ALL: [Self; 8] = [
        Self::UP_LEFT,
        Self::LEFT,
        Self::DOWN_LEFT,
        Self::UP,
        Self::DOWN,
        Self::UP_RIGHT,
        Self::RIGHT,
        Self::DOWN_RIGHT,
    ];

    /// The four directions of a rook.
    pub const ORTHOGONAL: [Self; 4] = [Self::RIGHT, Self::LEFT, Self::DOWN, Self::UP];

    /// The four directions of a bishop.
    pub const DIAGONAL: [Self; 4] =
        [Self::DOWN_RIGHT, Self::UP_LEFT, Self::DOWN_LEFT, Self::UP_RIGHT];

    /// The six directions on a grid of hexagons, in which each row lies half a cell to the right
    /// of the row above, as in Hex.
    pub const HEXAGONAL: [Self; 6] =
        [Self::RIGHT, Self::LEFT, Self::DOWN, Self::UP, Self::DOWN_LEFT, Self::UP_RIGHT];

    /// One direction along each of the four lines through a square: row, column and diagonals.
    pub const AXES: [Self; 4] = [Self::RIGHT, Self::DOWN, Self::DOWN_RIGHT, Self::DOWN_LEFT];

    /// A step of so many columns to the right and so many rows down.
    #[inline(always)]
    pub const fn new(columns: isize, rows: isize) -> Self {
        Self { columns, rows }
    }
}

impl Neg for Direction {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(self.columns.saturating_neg(), self.rows.saturating_neg())
    }
}

impl Mul<isize> for Direction {
    type Output = Self;

    #[inline(always)]
    fn mul(self, times: isize) -> Self {
        Self::new(self.columns.saturating_mul(times), self.rows.saturating_mul(times))
    }
}

/// The columns and the rows of the step.
impl From<Direction> for (isize, isize) {
    #[inline(always)]
    fn from(way: Direction) -> Self {
        (way.columns, way.rows)
    }
}

/// A `for` loop over an array of directions, with its first eight rounds written out. Constant
/// directions then become constant shifts and masks, however long the body is.
macro_rules! for_each_way {
    ($way:ident in $ways:ident, $body:block) => {
        for_each_way!($way in $ways, $body, 0 1 2 3 4 5 6 7);
        for &$way in $ways.get(8..).unwrap_or_default() $body
    };
    ($way:ident in $ways:ident, $body:block, $($round:literal)*) => {
        $(if let Some(&$way) = $ways.get($round) $body)*
    };
}
pub(super) use for_each_way;
