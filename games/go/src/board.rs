//! Stones, with their chains and liberties kept up to date.

use plyward_game::Player;
use zobrist::{Key, keys};

/// An index into the cells, which are the board's rows from the top with a border all round.
pub(crate) type Point = usize;

/// A border cell, which stands for "nowhere".
pub(crate) const NOWHERE: Point = 0;

keys!(static STONES: (zobrist::Below<4096>, Player) = "plyward/go/stones");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Black,
    White,
    Empty,
    Border,
}

impl From<Player> for Colour {
    #[inline(always)]
    fn from(player: Player) -> Self {
        if player == Player::First { Self::Black } else { Self::White }
    }
}

pub(crate) fn colour_name(player: Player) -> &'static str {
    ["Black", "White"][player as usize]
}

/// A chain's pseudo-liberties, which count an empty point once for each stone beside it. Their
/// number, their sum and the sum of their squares share one word, and are enough to tell whether
/// they are all one point.
///
/// The upper fields may overflow into each other, but they are read only when there are at most
/// four, and then they are exact.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PseudoLiberties(u64);

impl PseudoLiberties {
    #[inline(always)]
    fn of(point: Point) -> u64 {
        let point = point as u64;
        1 | point << 16 | (point * point) << 32
    }

    #[inline(always)]
    pub(crate) fn count(self) -> u64 {
        self.0 & 0xffff
    }

    #[inline(always)]
    pub(crate) fn is_atari(self) -> bool {
        let sum = self.0 >> 16 & 0xffff;
        (self.count() <= 4) & (self.count() * (self.0 >> 32) == sum * sum)
    }

    /// The one liberty of a chain in atari.
    #[inline(always)]
    pub(crate) fn only(self) -> Point {
        ((self.0 as u32 >> 16) / (self.count() as u32).max(1)) as Point
    }
}

/// An empty cell is a chain of its own, so that it knows its empty neighbours and an update need
/// not ask what a neighbour is.
#[derive(Clone, Copy, Debug)]
struct Cell {
    /// Meaningful at a chain's head.
    liberties: PseudoLiberties,
    head: u16,
    /// The next stone round the chain.
    next: u16,
    /// At a chain's head, its size; in an empty cell, its place in the list of those.
    size_or_place: u16,
    colour: Colour,
}

impl Cell {
    #[inline(always)]
    fn empty(point: Point, place: usize) -> Self {
        let own = point as u16;
        Self {
            liberties: PseudoLiberties(0),
            head: own,
            next: own,
            size_or_place: place as u16,
            colour: Colour::Empty,
        }
    }
}

/// Merges two chains, and returns the head of the whole.
#[inline(always)]
fn join(cells: &mut [Cell], one: Point, other: Point) -> Point {
    let is_smaller = cells[one].size_or_place <= cells[other].size_or_place;
    let (small, large) = std::hint::select_unpredictable(is_smaller, (one, other), (other, one));
    let absorbed = cells[small];
    let mut stone = small;
    loop {
        cells[stone].head = large as u16;
        stone = cells[stone].next.into();
        if stone == small {
            break;
        }
    }
    let head = &mut cells[large];
    head.liberties.0 = head.liberties.0.wrapping_add(absorbed.liberties.0);
    head.size_or_place += absorbed.size_or_place;
    cells[small].next = std::mem::replace(&mut head.next, absorbed.next);
    large
}

#[derive(Debug)]
pub(crate) struct Board {
    cells: Vec<Cell>,
    /// The cells' colours again, with a spare row at each end, packed so that a ring is three loads.
    colours: Vec<u8>,
    /// Every empty point, in no order.
    empty: Vec<u16>,
    stride: usize,
    balance: i32,
    key: Key,
}

impl Clone for Board {
    fn clone(&self) -> Self {
        Self {
            cells: self.cells.clone(),
            colours: self.colours.clone(),
            empty: self.empty.clone(),
            ..*self
        }
    }

    /// Playouts start from a copy, which must not allocate.
    fn clone_from(&mut self, source: &Self) {
        self.cells.clone_from(&source.cells);
        self.colours.clone_from(&source.colours);
        self.empty.clone_from(&source.empty);
        self.stride = source.stride;
        self.balance = source.balance;
        self.key = source.key;
    }
}

impl Board {
    pub(crate) fn new(columns: u8, rows: u8) -> Self {
        let stride = usize::from(columns) + 1;
        let border = Cell {
            liberties: PseudoLiberties(0),
            head: 0,
            next: 0,
            size_or_place: 0,
            colour: Colour::Border,
        };
        let cells = vec![border; stride * (usize::from(rows) + 2) + 1];
        let colours = vec![Colour::Border as u8; cells.len() + 2 * stride + 4];
        let mut board =
            Self { cells, colours, empty: Vec::new(), stride, balance: 0, key: Key::EMPTY };
        let points = Vec::from_iter(board.points());
        for &point in &points {
            board.cells[point] = Cell::empty(point, board.empty.len());
            board.colours[point + stride + 1] = Colour::Empty as u8;
            board.empty.push(point as u16);
        }
        for point in points {
            board.count_empty_neighbours(point);
        }
        board
    }

    /// Every point, by rows from the top.
    #[inline]
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let stride = self.stride;
        (1..self.cells.len() / stride - 1).flat_map(move |row| row * stride + 1..(row + 1) * stride)
    }

    /// The point in a column from the left and a row from the top.
    #[inline]
    pub(crate) fn point(&self, column: u8, row: u8) -> Point {
        (usize::from(row) + 1) * self.stride + usize::from(column) + 1
    }

    #[inline]
    pub(crate) fn coordinates(&self, point: Point) -> (u8, u8) {
        ((point % self.stride).wrapping_sub(1) as u8, (point / self.stride).wrapping_sub(1) as u8)
    }

    #[inline(always)]
    pub(crate) fn neighbours(&self, point: Point) -> [Point; 4] {
        [point - self.stride, point + 1, point + self.stride, point - 1]
    }

    #[inline(always)]
    pub(crate) fn ring_points(&self, point: Point) -> [Point; 8] {
        let (above, below) = (point - self.stride, point + self.stride);
        [above - 1, above, above + 1, point - 1, point + 1, below - 1, below, below + 1]
    }

    /// The colours of the [`ring_points`](Self::ring_points) of any cell, two bits each.
    #[inline(always)]
    pub(crate) fn ring(&self, point: Point) -> u16 {
        let row = |start: Point| {
            let bytes =
                self.colours[start..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
            // Gathers the low two bits of three bytes.
            (bytes & 0x03_0303).wrapping_mul(0x1041) >> 12 & 0x3f
        };
        let (above, level, below) =
            (row(point), row(point + self.stride), row(point + 2 * self.stride));
        (above | (level & 3) << 6 | (level >> 4) << 8 | below << 10) as u16
    }

    #[inline(always)]
    pub(crate) fn colour(&self, point: Point) -> Colour {
        self.cells[point].colour
    }

    /// Any number at all may be asked about.
    #[inline(always)]
    pub(crate) fn is_empty(&self, point: Point) -> bool {
        self.cells.get(point).is_some_and(|cell| cell.colour == Colour::Empty)
    }

    #[inline(always)]
    pub(crate) fn owner(&self, point: Point) -> Option<Player> {
        match self.colour(point) {
            Colour::Black => Some(Player::First),
            Colour::White => Some(Player::Second),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn empty_points(&self) -> &[u16] {
        &self.empty
    }

    #[inline(always)]
    pub(crate) fn head(&self, point: Point) -> Point {
        self.cells[point].head.into()
    }

    #[inline(always)]
    pub(crate) fn liberties(&self, point: Point) -> PseudoLiberties {
        self.cells[self.head(point)].liberties
    }

    #[inline(always)]
    pub(crate) fn empty_neighbours(&self, empty_point: Point) -> u64 {
        self.cells[empty_point].liberties.count()
    }

    #[inline(always)]
    pub(crate) fn chain_size(&self, stone: Point) -> usize {
        self.cells[self.head(stone)].size_or_place.into()
    }

    #[inline(always)]
    pub(crate) fn chain(&self, stone: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(stone), move |&at| {
            Some(self.cells[at].next.into()).filter(|&next| next != stone)
        })
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> Key {
        self.key
    }

    #[inline(always)]
    pub(crate) fn stone_key(point: Point, owner: Player) -> Key {
        // A test makes every board share one key, to show that superko does not rest on keys.
        #[cfg(test)]
        if crate::history::tests::KEYS_COLLIDE.get() {
            return Key::EMPTY;
        }
        STONES.get((zobrist::Below::new(point & 4095), owner))
    }

    /// Puts a stone on an empty point and captures nothing. It returns, as bits by side, the
    /// neighbours that are the opponent's and now have no liberty.
    #[inline(always)]
    pub(crate) fn place(&mut self, point: Point, owner: Player) -> u32 {
        let colour = Colour::from(owner);
        let enemy = Colour::from(!owner);
        let neighbours = self.neighbours(point);
        let cells = &mut self.cells[..];
        let place = cells[point].size_or_place;
        let last = *self.empty.last().expect("this point is empty");
        self.empty.swap_remove(place.into());
        cells[usize::from(last)].size_or_place = place;
        cells[point].colour = colour;
        cells[point].size_or_place = 1;
        self.colours[point + self.stride + 1] = colour as u8;
        self.key ^= Self::stone_key(point, owner);
        self.balance += [1, -1][owner as usize];
        let mut friends = 0u32;
        let mut dead = 0;
        for (side, neighbour) in neighbours.into_iter().enumerate() {
            let Cell { head, colour: other, .. } = cells[neighbour];
            let liberties = &mut cells[usize::from(head)].liberties;
            liberties.0 = liberties.0.wrapping_sub(PseudoLiberties::of(point));
            // A chain on two sides runs out at the later one, which is enough.
            dead |= u32::from((other == enemy) & (liberties.count() == 0)) << side;
            friends |= u32::from(other == colour) << side;
        }
        let mut head = point;
        while friends != 0 {
            let other = cells[neighbours[friends.trailing_zeros() as usize & 3]].head.into();
            head = join(cells, head, other);
            // Every side of the joined chain is now done with.
            friends &= neighbours
                .into_iter()
                .rev()
                .fold(0, |rest, at| rest << 1 | u32::from(usize::from(cells[at].head) != head));
        }
        dead
    }

    /// Removes a chain that has no liberties, and returns its points.
    #[inline(always)]
    pub(crate) fn capture(&mut self, mut stone: Point, owner: Player) -> &[u16] {
        let first = self.empty.len();
        let stride = self.stride;
        let cells = &mut self.cells[..];
        let head = cells[stone].head;
        let size = cells[usize::from(head)].size_or_place;
        self.balance -= [1, -1][owner as usize] * i32::from(size);
        for _ in 0..size {
            self.key ^= Self::stone_key(stone, owner);
            self.colours[stone + stride + 1] = Colour::Empty as u8;
            let emptied = Cell::empty(stone, self.empty.len());
            self.empty.push(stone as u16);
            stone = std::mem::replace(&mut cells[stone], emptied).next.into();
        }
        for &point in &self.empty[first..] {
            let point = Point::from(point);
            for neighbour in [point - stride, point + 1, point + stride, point - 1] {
                let head = usize::from(cells[neighbour].head);
                cells[head].liberties.0 =
                    cells[head].liberties.0.wrapping_add(PseudoLiberties::of(point));
            }
        }
        &self.empty[first..]
    }

    fn count_empty_neighbours(&mut self, point: Point) {
        let free = self.neighbours(point).into_iter().filter(|&other| self.is_empty(other));
        self.cells[point].liberties.0 = free.map(PseudoLiberties::of).sum();
    }

    /// Black's stones less White's.
    #[inline(always)]
    pub(crate) fn balance(&self) -> i32 {
        self.balance
    }

    /// Takes one stone off. Its chain may fall apart, so the rest is laid down afresh.
    pub(crate) fn remove_stone(&mut self, stone: Point) {
        let Some(owner) = self.owner(stone) else { return };
        let first = self.empty.len();
        self.capture(stone, owner);
        for place in first..self.empty.len() {
            self.count_empty_neighbours(self.empty[place].into());
        }
        // The removed stone was vacated first.
        for place in (first + 1..self.empty.len()).rev() {
            self.place(self.empty[place].into(), owner);
        }
    }
}
