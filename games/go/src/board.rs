//! Stones, with their chains and liberties kept up to date.

use plyward_game::Player;
use zobrist::{Key, keys};

use crate::chains::Chains;
use crate::liberties::PseudoLiberties;
use crate::point::{Colour, Point};
use crate::ring::Ring;

keys!(static STONES: (zobrist::Below<4096>, Player) = "plyward/go/stones");

pub(crate) fn colour_name(player: Player) -> &'static str {
    ["Black", "White"][player as usize]
}

#[derive(Debug)]
pub(crate) struct Board {
    chains: Chains,
    /// Every empty point, in no order.
    empty: Vec<u16>,
    stride: usize,
    balance: i32,
    key: Key,
}

impl Clone for Board {
    fn clone(&self) -> Self {
        Self { chains: self.chains.clone(), empty: self.empty.clone(), ..*self }
    }

    /// Playouts start from a copy, which must not allocate.
    fn clone_from(&mut self, source: &Self) {
        self.chains.clone_from(&source.chains);
        self.empty.clone_from(&source.empty);
        self.stride = source.stride;
        self.balance = source.balance;
        self.key = source.key;
    }
}

impl Board {
    pub(crate) fn new(columns: u8, rows: u8) -> Self {
        let stride = usize::from(columns) + 1;
        let cells = stride * (usize::from(rows) + 2) + 1;
        let mut board = Self {
            chains: Chains::of_border(cells, stride),
            empty: Vec::new(),
            stride,
            balance: 0,
            key: Key::EMPTY,
        };
        for point in board.points() {
            board.vacate(point);
        }
        for point in board.points() {
            board.chains.recount(point);
        }
        board
    }

    /// Every point, by rows from the top.
    #[inline]
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let stride = self.stride;
        (1..self.chains.cell_count() / stride - 1)
            .flat_map(move |row| row * stride + 1..(row + 1) * stride)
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

    /// The colours of the [`ring_points`](Self::ring_points) of any cell.
    #[inline(always)]
    pub(crate) fn ring(&self, point: Point) -> Ring {
        self.chains.ring(point)
    }

    #[inline(always)]
    pub(crate) fn colour(&self, point: Point) -> Colour {
        self.chains.colour(point)
    }

    /// Any number at all may be asked about.
    #[inline(always)]
    pub(crate) fn is_empty(&self, point: Point) -> bool {
        self.chains.try_colour(point) == Some(Colour::Empty)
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
        self.chains.head(point)
    }

    #[inline(always)]
    pub(crate) fn liberties(&self, point: Point) -> PseudoLiberties {
        self.chains.liberties(point)
    }

    #[inline(always)]
    pub(crate) fn empty_neighbours(&self, empty_point: Point) -> u64 {
        self.chains.empty_neighbours(empty_point)
    }

    /// Whether a point with no empty neighbour is an eye of `player`'s that cannot be made false.
    #[inline(always)]
    pub(crate) fn encloses_eye(&self, point: Point, player: Player) -> bool {
        self.chains.encloses_eye(point, player)
    }

    /// The sides of an empty point that would give a stone of `player`'s a liberty through a chain.
    #[inline(always)]
    pub(crate) fn helpful_sides(&self, point: Point, player: Player) -> u32 {
        self.chains.helpful_sides(point, player)
    }

    #[inline(always)]
    pub(crate) fn chain_size(&self, stone: Point) -> usize {
        self.chains.size(stone)
    }

    #[inline(always)]
    pub(crate) fn chain(&self, stone: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(stone), move |&at| {
            Some(self.chains.next(at)).filter(|&next| next != stone)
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
        let place = *self.chains.place_mut(point);
        let last = *self.empty.last().expect("this point is empty");
        self.empty.swap_remove(place.into());
        *self.chains.place_mut(last.into()) = place;
        self.key ^= Self::stone_key(point, owner);
        self.balance += [1, -1][owner as usize];
        self.chains.add_stone(point, owner)
    }

    /// Removes a chain that has no liberties, and returns its points. Most moves capture nothing,
    /// and are quicker with this out of their way.
    #[inline(never)]
    pub(crate) fn capture(&mut self, mut stone: Point, owner: Player) -> &[u16] {
        let first = self.empty.len();
        let size = self.chain_size(stone);
        self.balance -= [1, -1][owner as usize] * size as i32;
        for _ in 0..size {
            let next = self.chains.next(stone);
            self.key ^= Self::stone_key(stone, owner);
            self.vacate(stone);
            stone = next;
        }
        for &point in &self.empty[first..] {
            self.chains.offer_liberty(point.into());
        }
        &self.empty[first..]
    }

    /// Empties a point, and leaves the liberties to the caller.
    #[inline(always)]
    fn vacate(&mut self, point: Point) {
        self.chains.vacate(point, self.empty.len());
        self.empty.push(point as u16);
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
            self.chains.recount(self.empty[place].into());
        }
        // The removed stone was vacated first.
        for place in (first + 1..self.empty.len()).rev() {
            self.place(self.empty[place].into(), owner);
        }
    }
}
