use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};
use core::hint::select_unpredictable;
use core::ops::Index;

use super::{Part, key};
use crate::message::Message;
use crate::{CellSet, Feature, Symmetry};

/// A piece or nothing on each cell of a grid, kept as a [`CellSet`] `S` for each kind of piece.
///
/// Read a cell with `board[cell]`, or all the cells of a kind at once with [`cells`](Self::cells).
/// The key, the packed form and the features are those of a [`Board`](crate::Board) with the same
/// pieces on the same cells, so one can replace the other.
///
/// ```
/// use zobrist::{CellSet, Direction, GridBoard};
///
/// type Cells = CellSet<7, 6>;
/// let mut board = GridBoard::<bool, Cells>::default();
/// board.set_all(Cells::row(5), Some(true));
/// board.set(36, Some(false));
/// assert_eq!(board[36], Some(false));
/// assert!(board.cells(true).has_line(Direction::AXES, 4));
/// ```
///
/// `KINDS` is the number of sets, which must be at least the [`COUNT`](Feature::COUNT) of `P`, as
/// in `GridBoard<Below<3>, Cells, 3>`. With too few the program does not build.
///
/// ```compile_fail,E0080
/// use zobrist::{Below, CellSet, GridBoard};
///
/// let board = GridBoard::<Below<3>, CellSet<8, 8>>::default();
/// ```
#[derive(Clone, Copy)]
pub struct GridBoard<P, S, const KINDS: usize = 2> {
    pub(super) sets: [S; KINDS],
    pub(super) key: u64,
    /// The piece of each set that has been used, since a `Feature` cannot be had from its index.
    pieces: [Option<P>; KINDS],
}

impl<P: Feature, const COLUMNS: usize, const ROWS: usize, const WORDS: usize, const KINDS: usize>
    GridBoard<P, CellSet<COLUMNS, ROWS, WORDS>, KINDS>
{
    /// Whether the board can stay in registers, as it does if no array is indexed by a variable.
    const IS_SMALL: bool = P::COUNT == 2 && WORDS == 1;

    /// The cells that hold `piece`.
    #[inline(always)]
    pub fn cells(&self, piece: P) -> CellSet<COLUMNS, ROWS, WORDS> {
        self.set_of(Self::kind(piece))
    }

    /// The cells that hold any piece.
    #[inline(always)]
    pub fn occupied(&self) -> CellSet<COLUMNS, ROWS, WORDS> {
        let mut occupied = CellSet::EMPTY;
        for kind in 0..P::COUNT {
            occupied |= self.sets[kind];
        }
        occupied
    }

    /// The cells that hold no piece.
    #[inline(always)]
    pub fn vacant(&self) -> CellSet<COLUMNS, ROWS, WORDS> {
        !self.occupied()
    }

    /// Puts `piece` on `cell`, or empties it, and returns what was there.
    ///
    /// # Panics
    /// If `cell` is off the grid.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn set(&mut self, cell: usize, piece: Option<P>) -> Option<P> {
        let old = self.kind_on(cell);
        let old_piece = old.and_then(|kind| self.pieces[kind]);
        if let Some(kind) = old {
            self.sets[kind].remove(cell);
            self.key ^= Self::key_of(cell, kind);
        }
        if let Some(piece) = piece {
            let kind = self.admit(piece);
            self.sets[kind].insert(cell);
            self.key ^= Self::key_of(cell, kind);
        }
        old_piece
    }

    /// Puts `piece` on all of `cells`, or empties them, whatever they held.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_all(&mut self, cells: CellSet<COLUMNS, ROWS, WORDS>, piece: Option<P>) {
        let Some(piece) = piece else {
            for kind in 0..P::COUNT {
                self.key ^= Self::key_of_all(self.sets[kind] & cells, kind);
                self.sets[kind] -= cells;
            }
            return;
        };
        let new = self.admit(piece);
        let mut key = self.key ^ Self::key_of_all(cells - self.occupied(), new);
        // Counting from the new kind keeps each loop's length independent of whose turn it is.
        for later in 1..P::COUNT {
            let old = (new + later) % P::COUNT;
            for cell in self.set_of(old) & cells {
                key ^= Self::key_of(cell, old.min(new)) ^ Self::key_of(cell, old.max(new));
            }
        }
        for kind in 0..P::COUNT {
            let gained = select_unpredictable(kind == new, cells, CellSet::EMPTY);
            self.sets[kind] = (self.sets[kind] - cells) | gained;
        }
        self.key = key;
    }

    /// Moves what is on `from` to `to`, and returns what it captured there. If `from` is empty, `to`
    /// becomes empty too.
    ///
    /// # Panics
    /// If either cell is off the grid.
    #[inline(always)]
    #[track_caller]
    pub fn shift(&mut self, from: usize, to: usize) -> Option<P> {
        let piece = self.set(from, None);
        self.set(to, piece)
    }

    /// The board's mirror image or rotation.
    ///
    /// # Panics
    /// As [`CellSet::image`] does.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn image(&self, symmetry: Symmetry) -> Self {
        self.with_sets(self.images_of_sets(symmetry))
    }

    /// One board that stands for this one and its images under `symmetries` and every combination
    /// of them. Boards that are such images of each other give the same one, so it makes a
    /// symmetric key.
    ///
    /// ```
    /// use zobrist::{CellSet, GridBoard, Symmetry};
    ///
    /// let [one_corner, another] = [0, 8].map(|cell| {
    ///     let mut board = GridBoard::<bool, CellSet<3, 3>>::default();
    ///     board.set(cell, Some(true));
    ///     board.least_image(Symmetry::SQUARE)
    /// });
    /// assert_eq!(one_corner, another);
    /// ```
    ///
    /// # Panics
    /// As [`CellSet::image`] does, or if the symmetries are [within](Symmetry::within) different
    /// rectangles.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn least_image<const N: usize>(&self, symmetries: [Symmetry; N]) -> Self {
        let mut least = self.sets;
        for symmetry in Symmetry::generated_by(symmetries) {
            least = least.min(self.images_of_sets(symmetry));
        }
        self.with_sets(least)
    }

    #[inline(always)]
    #[track_caller]
    fn images_of_sets(&self, symmetry: Symmetry) -> [CellSet<COLUMNS, ROWS, WORDS>; KINDS] {
        let mut sets = self.sets;
        for set in &mut sets[..P::COUNT] {
            *set = set.image(symmetry);
        }
        sets
    }

    #[inline(always)]
    fn with_sets(&self, sets: [CellSet<COLUMNS, ROWS, WORDS>; KINDS]) -> Self {
        let mut board = Self { sets, ..*self };
        board.key = board.key_from_scratch();
        board
    }

    #[inline(always)]
    fn kind(piece: P) -> usize {
        assert!(piece.index() < P::COUNT, "a feature's index must be below its COUNT");
        piece.index()
    }

    /// The kind of a piece that is about to go on the board.
    #[inline(always)]
    fn admit(&mut self, piece: P) -> usize {
        let kind = Self::kind(piece);
        if !Self::IS_SMALL {
            self.pieces[kind] = Some(piece);
        } else if self.pieces[0].is_none() || self.pieces[1].is_none() {
            self.pieces[0] = select_unpredictable(kind == 0, Some(piece), self.pieces[0]);
            self.pieces[1] = select_unpredictable(kind == 1, Some(piece), self.pieces[1]);
        }
        kind
    }

    #[inline(always)]
    fn set_of(&self, kind: usize) -> CellSet<COLUMNS, ROWS, WORDS> {
        if Self::IS_SMALL {
            select_unpredictable(kind == 0, self.sets[0], self.sets[1])
        } else {
            self.sets[kind]
        }
    }

    #[inline(always)]
    #[track_caller]
    fn kind_on(&self, cell: usize) -> Option<usize> {
        let mut kind = 0;
        while kind < P::COUNT && !self.sets[kind].contains(cell) {
            kind += 1;
        }
        (kind < P::COUNT).then_some(kind)
    }

    #[inline(always)]
    fn key_of(cell: usize, kind: usize) -> u64 {
        key(cell * P::COUNT + kind, Self::KEYS)
    }

    #[inline(always)]
    fn key_of_all(cells: CellSet<COLUMNS, ROWS, WORDS>, kind: usize) -> u64 {
        let mut key = 0;
        for cell in cells {
            key ^= Self::key_of(cell, kind);
        }
        key
    }

    #[inline]
    pub(super) fn key_from_scratch(&self) -> u64 {
        (0..P::COUNT).fold(0, |key, kind| key ^ Self::key_of_all(self.sets[kind], kind))
    }
}

impl<P: Feature, const COLUMNS: usize, const ROWS: usize, const WORDS: usize, const KINDS: usize>
    Default for GridBoard<P, CellSet<COLUMNS, ROWS, WORDS>, KINDS>
{
    #[inline]
    fn default() -> Self {
        const {
            assert!(P::COUNT < 256, "a `GridBoard` holds up to 255 kinds of piece: use a `Board`");
            if P::COUNT > KINDS {
                let message =
                    Message::new("each kind of piece needs a set: write `GridBoard<_, _, ");
                message.number(P::COUNT).text(">`").panic();
            }
        }
        Self { sets: [CellSet::EMPTY; KINDS], key: 0, pieces: [None; KINDS] }
    }
}

/// A board from cells and their pieces. It panics if a cell is off the grid.
impl<P: Feature, const COLUMNS: usize, const ROWS: usize, const WORDS: usize, const KINDS: usize>
    FromIterator<(usize, P)> for GridBoard<P, CellSet<COLUMNS, ROWS, WORDS>, KINDS>
{
    #[inline]
    fn from_iter<I: IntoIterator<Item = (usize, P)>>(pieces: I) -> Self {
        let mut board = Self::default();
        for (cell, piece) in pieces {
            board.set(cell, Some(piece));
        }
        board
    }
}

/// It panics if the cell is off the grid.
impl<P: Feature, const COLUMNS: usize, const ROWS: usize, const WORDS: usize, const KINDS: usize>
    Index<usize> for GridBoard<P, CellSet<COLUMNS, ROWS, WORDS>, KINDS>
{
    type Output = Option<P>;

    #[inline(always)]
    fn index(&self, cell: usize) -> &Option<P> {
        self.kind_on(cell).map_or(&None, |kind| &self.pieces[kind])
    }
}

/// It prints as the cells of each piece that is on it, such as `{false: {4}, true: {0, 8}}`.
impl<P: Debug, S: Debug + Default + PartialEq, const KINDS: usize> Debug
    for GridBoard<P, S, KINDS>
{
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = self.pieces.iter().zip(&self.sets).filter(|(_, set)| **set != S::default());
        out.debug_map()
            .entries(kinds.filter_map(|(piece, set)| Some((piece.as_ref()?, set))))
            .finish()
    }
}

impl<P, S: PartialEq, const KINDS: usize> PartialEq for GridBoard<P, S, KINDS> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.sets == other.sets
    }
}

impl<P, S: Eq, const KINDS: usize> Eq for GridBoard<P, S, KINDS> {}

impl<P, S, const KINDS: usize> Hash for GridBoard<P, S, KINDS> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}
