//! Lower bounds, kept up to date move by move.

use crate::estimate::Estimate;
use crate::geometry::Geometry;
use crate::packing::Packing;
use crate::patterns::Databases;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Heuristic {
    Manhattan,
    LinearConflict,
    Patterns(&'static Databases),
}

/// How many tiles must leave a line so that the rest can pass to their places: those outside a
/// longest increasing subsequence of `homes`. Counting crossed pairs instead would overestimate.
#[inline]
fn must_leave(homes: impl Iterator<Item = usize>) -> u64 {
    // The bits are the least last element of an increasing subsequence of each length.
    let mut ends = 0u32;
    let mut leaving = 0;
    for home in homes {
        let greater = ends >> home << home;
        leaving += u64::from(greater != 0);
        ends = ends ^ (greater & greater.wrapping_neg()) | 1 << home;
    }
    leaving
}

impl Geometry {
    #[inline]
    fn row_conflict(&self, tiles: impl Packing, row: usize) -> u64 {
        let first = row * self.columns;
        let line = (first..first + self.columns).map(|cell| tiles.get(cell));
        2 * must_leave(line.filter(|&tile| tile != 0 && tile.wrapping_sub(first) < self.columns))
    }

    #[inline]
    fn column_conflict(&self, tiles: impl Packing, column: usize) -> u64 {
        let line = (0..self.rows).map(|row| tiles.get(row * self.columns + column));
        2 * must_leave(line.filter(|&tile| tile != 0 && self.column_of(tile) == column))
    }
}

impl Heuristic {
    pub(crate) fn estimate(self, geometry: &Geometry, tiles: impl Packing) -> Estimate {
        let cells = (0..geometry.cells()).filter(|&cell| tiles.get(cell) != 0);
        let manhattan: u64 =
            cells.map(|cell| u64::from(geometry.distances[tiles.get(cell)][cell])).sum();
        match self {
            Self::Manhattan => manhattan,
            Self::LinearConflict => {
                let rows = (0..geometry.rows).map(|row| geometry.row_conflict(tiles, row));
                let columns =
                    (0..geometry.columns).map(|column| geometry.column_conflict(tiles, column));
                manhattan + rows.chain(columns).sum::<u64>()
            }
            Self::Patterns(databases) => databases.estimate(tiles),
        }
    }

    /// The estimate once `tile` has slid between two cells, which took `before` to `after`.
    #[inline(always)]
    pub(crate) fn updated<T: Packing>(
        self,
        geometry: &Geometry,
        estimate: Estimate,
        [before, after]: [T; 2],
        tile: usize,
        [from, to]: [usize; 2],
    ) -> Estimate {
        let distances = &geometry.distances[tile & 31];
        let moved =
            (estimate + u64::from(distances[to & 31])).wrapping_sub(distances[from & 31].into());
        match self {
            Self::Manhattan => moved,
            // Only the tile's own row or column can change, and only as it enters or leaves.
            Self::LinearConflict if geometry.column_of(from) == geometry.column_of(to) => {
                let row = geometry.row_of(tile);
                let is_crossed = row == geometry.row_of(from) || row == geometry.row_of(to);
                if is_crossed {
                    moved + geometry.row_conflict(after, row) - geometry.row_conflict(before, row)
                } else {
                    moved
                }
            }
            Self::LinearConflict => {
                let column = geometry.column_of(tile);
                let is_crossed =
                    column == geometry.column_of(from) || column == geometry.column_of(to);
                if is_crossed {
                    moved + geometry.column_conflict(after, column)
                        - geometry.column_conflict(before, column)
                } else {
                    moved
                }
            }
            Self::Patterns(databases) => databases.updated(estimate, after, tile),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn conflicts_count_tiles_that_must_leave_and_not_pairs() {
        let term = |line: &[usize]| 2 * super::must_leave(line.iter().copied());
        assert_eq!(
            [term(&[3, 1, 2]), term(&[3, 2, 1]), term(&[1, 2, 3]), term(&[2, 1, 4, 3])],
            [2, 4, 0, 4]
        );
    }
}
