//! The cells of a board, linked into chains that know their liberties.

mod cells;

use std::hint::select_unpredictable;

use plyward_game::Player;

use self::cells::{Cell, Cells, Link};
use crate::liberties::PseudoLiberties;
use crate::point::{Colour, Point};
use crate::ring::Ring;

#[derive(Debug)]
pub(crate) struct Chains(Cells);

impl Clone for Chains {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Chains {
    /// `count` cells that are all border, in rows of `stride`.
    pub(crate) fn of_border(count: usize, stride: usize) -> Self {
        Self(Cells::of_border(count, stride))
    }

    #[inline(always)]
    pub(crate) fn cell_count(&self) -> usize {
        self.0.all().len()
    }

    #[inline(always)]
    pub(crate) fn ring(&self, point: Point) -> Ring {
        self.0.ring(point)
    }

    #[inline(always)]
    fn head_cell(&self, member: Link) -> &Cell {
        let cells = self.0.all();
        &cells[cells[member].head.get()]
    }

    /// `None` beyond the last cell.
    #[inline(always)]
    pub(crate) fn try_colour(&self, point: Point) -> Option<Colour> {
        self.0.all().get(point).map(|cell| cell.colour)
    }

    #[inline(always)]
    pub(crate) fn colour(&self, point: Point) -> Colour {
        self.0.all()[point].colour
    }

    #[inline(always)]
    pub(crate) fn head(&self, point: Point) -> Point {
        self.0.all()[point].head.get().point()
    }

    #[inline(always)]
    pub(crate) fn next(&self, stone: Point) -> Point {
        self.0.all()[stone].next.get().point()
    }

    #[inline(always)]
    pub(crate) fn size(&self, stone: Point) -> usize {
        self.head_cell(self.0.link(stone)).size_or_place.into()
    }

    #[inline(always)]
    pub(crate) fn liberties(&self, point: Point) -> PseudoLiberties {
        self.head_cell(self.0.link(point)).liberties
    }

    #[inline(always)]
    pub(crate) fn empty_neighbours(&self, empty_point: Point) -> u64 {
        let (centre, _) = self.0.around(empty_point);
        self.0.all()[centre].liberties.count()
    }

    /// An empty point's place in the list of those.
    #[inline(always)]
    pub(crate) fn place_mut(&mut self, empty_point: Point) -> &mut u16 {
        let (centre, _) = self.0.around(empty_point);
        &mut self.0.all_mut()[centre].size_or_place
    }

    #[inline(always)]
    pub(crate) fn encloses_eye(&self, point: Point, player: Player) -> bool {
        self.0.inner_ring(point).encloses_eye_of(player)
    }

    /// The sides of an empty point that would give a stone of `player`'s a liberty through a chain.
    #[inline(always)]
    pub(crate) fn helpful_sides(&self, point: Point, player: Player) -> u32 {
        let (_, neighbours) = self.0.around(point);
        let in_atari = sides_where(neighbours, |at| self.head_cell(at).liberties.is_only(point));
        // A friendly chain helps unless it is in atari; an enemy one helps if it is, by being taken.
        self.0.inner_ring(point).with_owners_swapped(in_atari).sides_of(player)
    }

    /// Puts a stone on an empty point, and joins it to its friends. It returns the sides on which
    /// an enemy chain has lost its last liberty; a chain on two sides is given by the later.
    #[inline(always)]
    pub(crate) fn add_stone(&mut self, point: Point, owner: Player) -> u32 {
        let (stone, neighbours) = self.0.around(point);
        let ring = self.0.inner_ring(point);
        self.0.toggle_rings(point, owner.into());
        let cells = self.0.all_mut();
        cells[stone].colour = owner.into();
        let emptied = sides_where(neighbours, |at| {
            let head = cells[at].head.get();
            cells[head].liberties.remove(PseudoLiberties::of(point));
            cells[head].liberties == PseudoLiberties::NONE
        });

        // The stone goes to its first friend's chain, or to itself if it has none.
        let mut friends = ring.sides_of(owner);
        let mut head = stone;
        for side in (0..4).rev() {
            let is_friend = friends >> side & 1 != 0;
            head = select_unpredictable(is_friend, cells[neighbours[side]].head.get(), head);
        }
        friends &= sides_where(neighbours, |at| cells[at].head.get() != head);
        attach(cells, stone, head);
        let dead = emptied & ring.sides_of(!owner);
        if friends != 0 {
            self.join_sides(point, friends);
        }
        dead
    }

    /// Joins the chains on some `sides` of a stone to its own. Most stones touch one friendly chain
    /// at most, and they are placed sooner with this out of the way.
    #[inline(never)]
    fn join_sides(&mut self, point: Point, mut sides: u32) {
        let (stone, neighbours) = self.0.around(point);
        let cells = self.0.all_mut();
        let mut head = cells[stone].head.get();
        while sides != 0 {
            let other = cells[neighbours[sides.trailing_zeros() as usize & 3]].head.get();
            head = join(cells, head, other);
            sides &= sides_where(neighbours, |at| cells[at].head.get() != head);
        }
    }

    /// Makes a cell empty, with no liberties and with its `place` in the list of empty ones.
    #[inline(always)]
    pub(crate) fn vacate(&mut self, point: Point, place: usize) {
        let (link, _) = self.0.around(point);
        let colour = self.0.all()[link].colour;
        self.0.toggle_rings(point, colour);
        let own = link.stored();
        self.0.all_mut()[link] = Cell {
            liberties: PseudoLiberties::NONE,
            head: own,
            next: own,
            colour: Colour::Empty,
            size_or_place: place as u16,
        };
    }

    /// Gives a vacated point as a liberty to whatever is beside it.
    #[inline(always)]
    pub(crate) fn offer_liberty(&mut self, point: Point) {
        let (_, neighbours) = self.0.around(point);
        let cells = self.0.all_mut();
        for neighbour in neighbours {
            let head = cells[neighbour].head.get();
            cells[head].liberties.add(PseudoLiberties::of(point));
        }
    }

    /// Counts an empty point's empty neighbours afresh.
    pub(crate) fn recount(&mut self, point: Point) {
        let mut liberties = PseudoLiberties::NONE;
        let (_, neighbours) = self.0.around(point);
        for neighbour in neighbours.map(Link::point) {
            if self.colour(neighbour) == Colour::Empty {
                liberties.add(PseudoLiberties::of(neighbour));
            }
        }
        self.0.all_mut()[point].liberties = liberties;
    }
}

/// The sides whose neighbour passes `test`, as a [`Ring`]'s set.
#[inline(always)]
fn sides_where([north, east, south, west]: [Link; 4], mut test: impl FnMut(Link) -> bool) -> u32 {
    u32::from(test(north))
        | u32::from(test(east)) << 1
        | u32::from(test(south)) << 2
        | u32::from(test(west)) << 3
}

/// Adds a new stone to the chain at `head`, which may be the stone itself. Whether a stone has a
/// friend beside it cannot be predicted, so both cases take the same steps.
#[inline(always)]
fn attach(cells: &mut [Cell], stone: Link, head: Link) {
    let liberties = std::mem::replace(&mut cells[stone].liberties, PseudoLiberties::NONE);
    cells[stone].size_or_place = 0;
    cells[stone].head = head.stored();
    let chain = &mut cells[head];
    chain.liberties.add(liberties);
    chain.size_or_place += 1;
    cells[stone].next = std::mem::replace(&mut chain.next, stone.stored());
}

/// Merges two chains, and returns the head of the whole.
#[inline(always)]
fn join(cells: &mut [Cell], one: Link, other: Link) -> Link {
    let is_smaller = cells[one].size_or_place <= cells[other].size_or_place;
    let (small, large) = select_unpredictable(is_smaller, (one, other), (other, one));
    let absorbed = cells[small];
    let mut stone = small;
    let mut left = i32::from(absorbed.size_or_place);
    // Going round a short chain again does no harm, and most joins then take one turn of the loop.
    loop {
        for _ in 0..4 {
            cells[stone].head = large.stored();
            stone = cells[stone].next.get();
        }
        left -= 4;
        if left <= 0 {
            break;
        }
    }
    let head = &mut cells[large];
    head.liberties.add(absorbed.liberties);
    head.size_or_place += absorbed.size_or_place;
    cells[small].next = std::mem::replace(&mut head.next, absorbed.next);
    large
}
