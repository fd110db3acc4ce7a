//! Sets of cells as `u64`: a byte for each column, with the bottom row in the low bit. The two
//! spare bits of a byte keep lines from wrapping.

pub(crate) const BOTTOM: u64 = 0x0001_0101_0101_0101;
pub(crate) const CELLS: u64 = BOTTOM * 0b11_1111;
/// The first, third and fifth rows.
pub(crate) const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
pub(crate) const EVEN_ROWS: u64 = BOTTOM * 0b10_1010;

/// Upwards, across, and the two diagonals.
const STEPS: [u32; 4] = [1, 8, 7, 9];

#[inline(always)]
pub(crate) fn column(index: u8) -> u64 {
    0b11_1111 << (8 * (index & 7))
}

/// A bit for each column that has any of `cells`.
#[inline(always)]
pub(crate) fn columns_with(cells: u64) -> usize {
    let carries = (cells + CELLS) >> 6 & BOTTOM;
    // The product gathers the low bit of each byte into the top byte.
    (carries.wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize & 127
}

#[inline(always)]
pub(crate) fn mirrored(set: u64) -> u64 {
    set.swap_bytes() >> 8
}

#[inline(always)]
pub(crate) fn has_four(stones: u64) -> bool {
    let mut starts = 0;
    for step in STEPS {
        let pairs = stones & stones >> step;
        starts |= pairs & pairs >> (2 * step);
    }
    starts != 0
}

/// Where one more stone would make four. It may include cells that are occupied or off the board.
#[inline(always)]
pub(crate) fn winning_cells(stones: u64) -> u64 {
    // The four directions are treated alike, so that they become the lanes of one vector.
    let mut cells = 0;
    for step in STEPS {
        let (before, after) = (stones << step, stones >> step);
        let ending = before & stones << (2 * step) & (stones << (3 * step) | after);
        let starting = after & stones >> (2 * step) & (stones >> (3 * step) | before);
        cells |= ending | starting;
    }
    cells
}

/// The cells at or above any of `cells`, in their columns.
#[inline(always)]
pub(crate) fn at_or_above(cells: u64) -> u64 {
    let guarded = cells | BOTTOM << 6;
    (cells | !(guarded - BOTTOM)) & CELLS
}
