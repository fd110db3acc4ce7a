//! Which moves to try first.

use crate::ConnectFour;
use crate::bitboard::{BOTTOM, CELLS, EVEN_ROWS, ODD_ROWS, at_or_above, column, winning_cells};

const TOP_ROW: u64 = BOTTOM << 5;

/// A bit for each of the 48 level and slanting lines, set if its cell at `place`, from the left,
/// is among `cells`. A line's bit is that of its leftmost cell, plus 32 if it slants.
#[inline(always)]
const fn lines_with(cells: u64, place: u32) -> u64 {
    let level = cells >> (8 * place) & 0x3f3f_3f3f;
    let rising = cells >> (9 * place) & 0x0707_0707;
    let falling = cells >> (7 * place) & 0x3838_3838;
    level | (rising | falling) << 32
}

/// The lines that pass through each cell, by the number of its bit.
static LINES_THROUGH: [u64; 64] = {
    let mut lines = [0; 64];
    let mut bit = 0;
    while bit < 64 {
        lines[bit] = Lines::of(1 << bit & CELLS).with_any;
        bit += 1;
    }
    lines
};

/// The level and slanting lines, by how many of one player's stones they hold.
struct Lines {
    with_any: u64,
    with_one: u64,
    with_two: u64,
}

impl Lines {
    #[inline(always)]
    const fn of(stones: u64) -> Self {
        let first = lines_with(stones, 0);
        let second = lines_with(stones, 1);
        let third = lines_with(stones, 2);
        let fourth = lines_with(stones, 3);
        let odd = first ^ second ^ third ^ fourth;
        let several = first & second | third & fourth | (first | second) & (third | fourth);
        Self { with_any: odd | several, with_one: odd & !several, with_two: several & !odd }
    }
}

#[inline(always)]
fn count(set: u64) -> i32 {
    set.count_ones() as i32
}

impl ConnectFour {
    /// The rows that zugzwang gives the mover.
    #[inline(always)]
    fn own_rows(&self) -> u64 {
        if self.stones() % 2 == 0 { ODD_ROWS } else { EVEN_ROWS }
    }

    /// Moves that leave more threats come first, above all on the mover's own rows; and among
    /// those, the central ones.
    #[inline(always)]
    pub(crate) fn threat_priority(&self, index: u8) -> i16 {
        let cell = self.playable() & column(index);
        let threats = winning_cells(self.mine | cell) & (self.empty() ^ cell);
        let lasting = threats & self.own_rows() & !(self.playable() | cell << 1);
        (4 * count(threats) + 3 * count(lasting) - i32::from(index.abs_diff(3))) as i16
    }

    /// A proof is smallest after the threats that can be played soonest.
    ///
    /// Each weight was moved up and down in turn for as long as the solver's nodes fell, on
    /// positions from the last 700 lines of Pascal Pons' sets L1_R2 and L2_R2.
    #[inline(always)]
    pub(crate) fn priority_for_proofs(&self, index: u8) -> i16 {
        let cell = self.playable() & column(index);
        let playable = (self.playable() + cell) & CELLS;
        let threats = winning_cells(self.mine | cell) & (self.empty() ^ cell);
        let their_threats = winning_cells(self.theirs()) & self.empty();
        let unhindered = threats & !(at_or_above(their_threats) << 1);
        let for_threats = 40 * count(threats)
            + 40 * count(threats & playable << 1)
            + 14 * count(threats & column(index))
            + 14 * count(unhindered)
            + 14 * count(unhindered & playable << 2);

        let mine = Lines::of(self.mine);
        let theirs = Lines::of(self.theirs());
        let lines = LINES_THROUGH[cell.trailing_zeros() as usize % 64];
        let for_lines = 6 * count(lines & mine.with_one & !theirs.with_any)
            + 5 * count(lines & theirs.with_two & !mine.with_any);

        let for_cell = 12 * count(cell & TOP_ROW)
            + 6 * count(cell & EVEN_ROWS)
            + 6 * count(cell & self.own_rows())
            - 5 * count(cell & self.theirs() << 1)
            - 10 * i32::from(index.abs_diff(3));
        (for_threats + for_lines + for_cell) as i16
    }
}
