//! Straight lines: so many in a row, sliding pieces, and runs that are leapt or flanked.

use super::CellSet;
use super::direction::{Direction, for_each_way};

impl<const COLUMNS: usize, const ROWS: usize, const WORDS: usize> CellSet<COLUMNS, ROWS, WORDS> {
    /// How often a distance of 1 must double to cross the grid.
    const DOUBLINGS: u32 =
        (if COLUMNS > ROWS { COLUMNS } else { ROWS } - 1).next_power_of_two().ilog2();

    /// The cells that begin a line of `length` members or more, which runs in the direction `way`.
    ///
    /// ```
    /// use zobrist::{CellSet, Direction};
    ///
    /// type Cells = CellSet<7, 1>;
    /// assert_eq!(Cells::of(&[0, 1, 2, 3, 5]).line_starts(Direction::RIGHT, 3), Cells::of(&[0, 1]));
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn line_starts(self, way: Direction, length: usize) -> Self {
        if length == 0 {
            return Self::FULL;
        }
        // No line is longer than the grid, and the limit keeps the arithmetic from overflowing.
        let length = length.min(Self::CELLS + 1);
        let mut starts = self;
        for doubling in 0..length.ilog2() {
            starts &= starts.shift(-way * (1 << doubling));
        }
        starts & starts.shift(-way * (length - (1 << length.ilog2())) as isize)
    }

    /// Whether `length` members or more stand in a line, in any of `ways`.
    ///
    /// ```
    /// use zobrist::{CellSet, Direction};
    ///
    /// type Cells = CellSet<7, 6>;
    /// assert!(Cells::of(&[3, 9, 15, 21]).has_line(Direction::AXES, 4));
    /// assert!(!Cells::of(&[5, 6, 7, 8]).has_line(Direction::AXES, 4)); // two rows
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn has_line<const N: usize>(self, ways: [Direction; N], length: usize) -> bool {
        let mut starts = Self::EMPTY;
        for_each_way!(way in ways, { starts |= self.line_starts(way, length) });
        !starts.is_empty()
    }

    /// The cells on which a member can stop if it slides in one of `ways`, for one step or more,
    /// over `open` cells.
    ///
    /// ```
    /// use zobrist::{CellSet, Direction};
    ///
    /// type Cells = CellSet<3, 3>;
    /// let (rook, blocker) = (Cells::cell(0), Cells::cell(2));
    /// assert_eq!(rook.slides(Direction::ORTHOGONAL, !blocker), Cells::of(&[1, 3, 6]));
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn slides<const N: usize>(self, ways: [Direction; N], open: Self) -> Self {
        let mut reached = Self::EMPTY;
        for_each_way!(way in ways, { reached |= self.slide(way, open) });
        reached
    }

    /// The [`slides`](Self::slides), and with them the first cell in each direction that is not
    /// `open`, which a chess piece could capture.
    ///
    /// ```
    /// use zobrist::{CellSet, Direction};
    ///
    /// type Cells = CellSet<5, 1>;
    /// let (rook, blocker) = (Cells::cell(0), Cells::cell(2));
    /// assert_eq!(rook.rays(Direction::ORTHOGONAL, !blocker), Cells::of(&[1, 2]));
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rays<const N: usize>(self, ways: [Direction; N], open: Self) -> Self {
        let mut reached = Self::EMPTY;
        for_each_way!(way in ways, { reached |= (self | self.slide(way, open)).shift(way) });
        reached
    }

    /// The cells on which a member lands if it leaps, in one of `ways`, a whole unbroken run of
    /// one or more cells of `over`. The empty ones are a player's moves in Othello.
    ///
    /// ```
    /// use zobrist::{CellSet, Direction};
    ///
    /// type Cells = CellSet<6, 1>;
    /// assert_eq!(Cells::cell(1).leaps(Direction::ALL, Cells::of(&[2, 3])), Cells::cell(4));
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn leaps<const N: usize>(self, ways: [Direction; N], over: Self) -> Self {
        let mut reached = Self::EMPTY;
        for_each_way!(way in ways, {
            // A leap cannot wrap if its run keeps off the edge ahead.
            let run = self.slide(way, over & Self::entered(-way));
            reached |= run.shift_bits(Self::offset(way));
        });
        reached & !over
    }

    /// The members that lie in an unbroken run between `cell` and the nearest of `ends`, in any of
    /// `ways`. They are the discs that a move turns over in Othello.
    ///
    /// ```
    /// use zobrist::{CellSet, Direction};
    ///
    /// type Cells = CellSet<7, 1>;
    /// let (ours, theirs) = (Cells::cell(0), Cells::of(&[1, 2, 4, 5]));
    /// assert_eq!(theirs.flanked(3, Direction::ALL, ours), Cells::of(&[1, 2]));
    /// ```
    ///
    /// # Panics
    /// If `cell` is off the grid.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn flanked<const N: usize>(self, cell: usize, ways: [Direction; N], ends: Self) -> Self {
        Self::check(cell);
        let mut runs = Self::EMPTY;
        for_each_way!(way in ways, { runs |= (self - ends).closed_run(cell, way, ends) });
        runs
    }

    /// A Kogge-Stone fill, in which each round doubles the distance covered.
    #[inline(always)]
    fn slide(self, way: Direction, open: Self) -> Self {
        let offset = Self::offset(way);
        let mut open = open & Self::entered(way);
        let mut reached = self.shift_bits(offset) & open;
        // Sets of several words make the body too long for the compiler to unroll unasked.
        macro_rules! double {
            ($($doubling:expr),*) => {$(
                if $doubling < Self::DOUBLINGS {
                    reached |= reached.shift_bits(offset << $doubling) & open;
                    open &= open.shift_bits(offset << $doubling);
                }
            )*};
        }
        double!(0, 1, 2, 3, 4);
        for doubling in 5..Self::DOUBLINGS {
            double!(doubling);
        }
        reached
    }

    /// The run of members that begins next to `cell`, if one of `ends` follows it.
    #[inline(always)]
    fn closed_run(self, cell: usize, way: Direction, ends: Self) -> Self {
        let axis = match (way.columns, way.rows) {
            _ if Self::CELLS > 64 => None,
            (1, 0) | (-1, 0) => Some(0),
            (0, 1) | (0, -1) => Some(1),
            (1, 1) | (-1, -1) => Some(2),
            (-1, 1) | (1, -1) => Some(3),
            _ => None,
        };
        let Some(axis) = axis else {
            return self.closed_run_by_steps(cell, way, ends);
        };
        // The run stops at the nearest cell of its ray that is not a member.
        let [forwards, backwards] = &Self::RAYS[cell];
        let mut run = Self::EMPTY;
        if way == Direction::AXES[axis] {
            let stops = forwards[axis] & !self.0[0];
            let end = stops & stops.wrapping_neg() & ends.0[0];
            run.0[0] = forwards[axis] & end.saturating_sub(1);
        } else {
            // With no stop this picks the highest bit, above which there is no run.
            let stop = (1u64 << 63).wrapping_shr((backwards[axis] & !self.0[0]).leading_zeros());
            run.0[0] = backwards[axis] & ((stop & ends.0[0]) << 1).wrapping_neg();
        }
        run
    }

    #[inline]
    fn closed_run_by_steps(self, cell: usize, way: Direction, ends: Self) -> Self {
        let mut run = Self::EMPTY;
        let mut next = Self::step(cell, way).filter(|&next| next != cell);
        while let Some(member) = next.filter(|&next| self.contains(next)) {
            run.insert(member);
            next = Self::step(member, way);
        }
        if next.is_some_and(|end| ends.contains(end)) { run } else { Self::EMPTY }
    }

    /// For each cell of a grid that fits one word, its rays along the axes, forwards and backwards.
    const RAYS: &[[[u64; 4]; 2]; 64] = &{
        let mut rays = [[[0; 4]; 2]; 64];
        let mut ray = 0;
        while Self::CELLS <= 64 && ray < 4 * Self::CELLS {
            let (cell, axis) = (ray / 4, ray % 4);
            let mut last = cell;
            while let Some(next) = Self::step(last, Direction::AXES[axis]) {
                rays[cell][0][axis] |= 1 << next;
                rays[next][1][axis] |= 1 << cell;
                last = next;
            }
            ray += 1;
        }
        rays
    };
}
