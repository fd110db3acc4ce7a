//! The storage of a board's cells.
//!
//! Playouts spend most of their time here. A point is checked against the bounds once, and the
//! links that lead on from it are followed without a check.

use std::ops::{Index, IndexMut};

use crate::liberties::PseudoLiberties;
use crate::point::{Colour, Point};
use crate::ring::Ring;

/// An empty cell is a chain of its own, so that it knows its empty neighbours and an update need
/// not ask what a neighbour is.
// In this order no field is loaded together with the next, which would stall after a narrow store.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    /// Meaningful at a chain's head.
    pub(super) liberties: PseudoLiberties,
    pub(super) head: StoredLink,
    /// The next stone round the chain.
    pub(super) next: StoredLink,
    pub(super) colour: Colour,
    /// At a chain's head, its size; in an empty cell, its place in the list of those.
    pub(super) size_or_place: u16,
}

/// Where a cell is among the cells that gave the link, in bytes, which spares a shift at each use.
///
/// A link is made by [`Cells::link`] or [`Cells::around`], which check it, or is that of the first
/// cell. None leaves [`Chains`](super::Chains), which has one board's cells, and those change in
/// number only when all of them are replaced. So this holds whatever is played, legal or not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link(usize);

/// A [`Link`] as a cell keeps it. [`Cells::of_border`] makes sure that each fits.
#[derive(Clone, Copy, Debug)]
pub(super) struct StoredLink(u16);

impl Link {
    #[inline(always)]
    fn to(point: Point) -> Self {
        Self(point * size_of::<Cell>())
    }

    #[inline(always)]
    pub(super) fn point(self) -> Point {
        self.0 / size_of::<Cell>()
    }

    #[inline(always)]
    pub(super) fn stored(self) -> StoredLink {
        StoredLink(self.0 as u16)
    }
}

impl StoredLink {
    #[inline(always)]
    pub(super) fn get(self) -> Link {
        Link(self.0.into())
    }
}

impl Index<Link> for [Cell] {
    type Output = Cell;

    #[inline(always)]
    fn index(&self, link: Link) -> &Cell {
        debug_assert!(link.point() < self.len());
        // SAFETY: a `Link` leads to one of the cells that gave it, and is used on no others.
        unsafe { &*self.as_ptr().byte_add(link.0) }
    }
}

impl IndexMut<Link> for [Cell] {
    #[inline(always)]
    fn index_mut(&mut self, link: Link) -> &mut Cell {
        debug_assert!(link.point() < self.len());
        // SAFETY: as for `index`.
        unsafe { &mut *self.as_mut_ptr().byte_add(link.0) }
    }
}

#[derive(Debug)]
pub(super) struct Cells {
    cells: Vec<Cell>,
    /// A ring for each cell and a spare one, since a row of three is written as four.
    rings: Vec<Ring>,
    stride: usize,
    /// How many cells have eight others around them. They start at `stride + 1`.
    inner: usize,
}

impl Clone for Cells {
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), rings: self.rings.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.cells.clone_from(&source.cells);
        self.rings.clone_from(&source.rings);
        self.stride = source.stride;
        self.inner = source.inner;
    }
}

impl Cells {
    /// `count` cells that are all border, in rows of `stride`.
    pub(super) fn of_border(count: usize, stride: usize) -> Self {
        assert!(stride < count / 2 && count * size_of::<Cell>() <= 1 << 16);
        let border = Cell {
            liberties: PseudoLiberties::NONE,
            head: StoredLink(0),
            next: StoredLink(0),
            colour: Colour::Border,
            size_or_place: 0,
        };
        let inner = count - 2 * (stride + 1);
        Self { cells: vec![border; count], rings: vec![Ring::BORDER; count + 1], stride, inner }
    }

    #[inline(always)]
    pub(super) fn all(&self) -> &[Cell] {
        &self.cells
    }

    #[inline(always)]
    pub(super) fn all_mut(&mut self) -> &mut [Cell] {
        &mut self.cells
    }

    #[inline(always)]
    pub(super) fn link(&self, point: Point) -> Link {
        assert!(point < self.cells.len());
        Link::to(point)
    }

    #[inline(always)]
    fn assert_is_inner(&self, point: Point) {
        assert!(point.wrapping_sub(self.stride + 1) < self.inner);
    }

    /// A point, and its neighbours from the north clockwise.
    #[inline(always)]
    pub(super) fn around(&self, point: Point) -> (Link, [Link; 4]) {
        self.assert_is_inner(point);
        let Link(centre) = Link::to(point);
        let Link(row) = Link::to(self.stride);
        let Link(cell) = Link::to(1);
        (
            Link(centre),
            [Link(centre - row), Link(centre + cell), Link(centre + row), Link(centre - cell)],
        )
    }

    #[inline(always)]
    pub(super) fn ring(&self, point: Point) -> Ring {
        self.rings[point]
    }

    /// The same for a point with cells all round it, under the check that `around` makes too.
    #[inline(always)]
    pub(super) fn inner_ring(&self, point: Point) -> Ring {
        self.assert_is_inner(point);
        // SAFETY: an inner point is within the cells, and each of those has a ring.
        unsafe { *self.rings.get_unchecked(point) }
    }

    /// Tells the rings around `point` that it has become empty instead of `colour`, or the reverse.
    #[inline(always)]
    pub(super) fn toggle_rings(&mut self, point: Point, colour: Colour) {
        self.assert_is_inner(point);
        let rings = self.rings.as_mut_ptr();
        let starts = [point - self.stride - 1, point - 1, point + self.stride - 1];
        for (start, change) in starts.into_iter().zip(Ring::changes(colour)) {
            // SAFETY: an inner point has three cells in each of these rows, and one more ring
            // follows the last cell's. A `Ring` is a `u16`, of which any value is valid.
            unsafe {
                let row = rings.add(start).cast::<u64>();
                row.write_unaligned(row.read_unaligned() ^ change);
            }
        }
    }
}
