//! Numbering a game's endgames, so that a database of them needs a byte for each position.

use std::fmt;

use crate::TwoPlayer;

/// A game whose positions are numbered within slices, such as the endings of one material.
///
/// Retrograde analysis then solves a slice at a time and stores no positions and no moves. It finds
/// out by itself which slices lead to which, and solves together those that lead to each other.
/// Set [`TwoPlayer::INDEX`] for the searches to see this trait.
///
/// ```
/// use plyward_game::prelude::*;
///
/// /// Take one to three sticks; whoever takes the last one wins.
/// #[derive(Clone)]
/// struct Nim { sticks: u64, turn: Player }
/// # impl Hashed for Nim {
/// #     fn key(&self) -> u64 { self.identity() }
/// #     fn recomputed_key(&self) -> u64 { self.identity() }
/// # }
/// # impl Game for Nim {
/// #     type Move = u8;
/// #     type Moves = ArrayVec<u8, 3>;
/// #     type Undo = ();
/// #     type Identity = u64;
/// #     fn generate(&self, moves: &mut Self::Moves) { moves.extend(1..=self.sticks.min(3) as u8) }
/// #     fn make(&mut self, take: u8) { *self = Nim { sticks: self.sticks - u64::from(take), turn: !self.turn } }
/// #     fn unmake(&mut self, take: u8, _: ()) { *self = Nim { sticks: self.sticks + u64::from(take), turn: !self.turn } }
/// #     fn identity(&self) -> u64 { self.sticks * 2 + self.turn as u64 }
/// # }
///
/// impl TwoPlayer for Nim {
///     const INDEX: Option<Index<Self>> = Some(Index::new());
///
///     fn mover(&self) -> Player { self.turn }
///     fn result(&self) -> Score { -1 }
/// }
///
/// // The game is the same for both players, so the rank leaves out whose turn it is.
/// impl Indexed for Nim {
///     fn slice(&self) -> Option<u64> { Some(self.sticks / 100) }
///     fn slice_size(&self, _slice: u64) -> u64 { 100 }
///     fn rank(&self) -> u64 { self.sticks % 100 }
///     fn unrank(&mut self, slice: u64, rank: u64) -> bool {
///         self.sticks = slice * 100 + rank;
///         true
///     }
/// }
/// ```
pub trait Indexed: TwoPlayer {
    /// Any number that names this position's slice, or `None` if the position has no index.
    /// Searches ask at every node.
    ///
    /// A move from a slice may lead to a position with no index if the game is over there, or if
    /// every line from there has an index again within a few plies.
    fn slice(&self) -> Option<u64>;

    /// A number above every rank in `slice`, under this position's rules. If there are too many
    /// ranks to count, it is `u64::MAX`, and none is ever asked for.
    fn slice_size(&self, slice: u64) -> u64;

    /// This position's number within its slice. Asked only if it has a slice.
    ///
    /// Positions may share a slice and a rank only if they are the same game for their movers:
    /// mirror images, positions with the colours exchanged, and those that differ only in their
    /// history or in what is [banked](TwoPlayer::banked). If two do, then so must the positions
    /// that their matching moves lead to. Ranks may be left unused.
    fn rank(&self) -> u64;

    /// Becomes a position of that rank, with no history and a fresh clock, or returns `false` if
    /// there is none. After `false`, the position is only ever unranked again.
    ///
    /// A position that turns out to have another slice or rank is passed over. So for symmetry it
    /// is enough that [`rank`](Self::rank) gives the least of the images' ranks.
    fn unrank(&mut self, slice: u64, rank: u64) -> bool;
}

/// An [`Indexed`] game that can take moves back without having made them. Retrograde analysis then
/// has no need to store the moves of a slice while it solves it.
///
/// ```
/// # use plyward_game::prelude::*;
/// # #[derive(Clone)]
/// # struct Nim { sticks: u64, turn: Player }
/// # impl Hashed for Nim {
/// #     fn key(&self) -> u64 { self.identity() }
/// #     fn recomputed_key(&self) -> u64 { self.identity() }
/// # }
/// # impl Game for Nim {
/// #     type Move = u8;
/// #     type Moves = ArrayVec<u8, 3>;
/// #     type Undo = ();
/// #     type Identity = u64;
/// #     fn generate(&self, moves: &mut Self::Moves) { moves.extend(1..=self.sticks.min(3) as u8) }
/// #     fn make(&mut self, take: u8) { *self = Nim { sticks: self.sticks - u64::from(take), turn: !self.turn } }
/// #     fn unmake(&mut self, take: u8, _: ()) { *self = Nim { sticks: self.sticks + u64::from(take), turn: !self.turn } }
/// #     fn identity(&self) -> u64 { self.sticks * 2 + self.turn as u64 }
/// # }
/// # impl Indexed for Nim {
/// #     fn slice(&self) -> Option<u64> { Some(self.sticks / 100) }
/// #     fn slice_size(&self, _slice: u64) -> u64 { 100 }
/// #     fn rank(&self) -> u64 { self.sticks % 100 }
/// #     fn unrank(&mut self, slice: u64, rank: u64) -> bool { self.sticks = slice * 100 + rank; true }
/// # }
/// impl TwoPlayer for Nim {
///     const INDEX: Option<Index<Self>> = Some(Index::with_unmoves());
///
///     fn mover(&self) -> Player { self.turn }
///     fn result(&self) -> Score { -1 }
/// }
///
/// impl Unmoves for Nim {
///     fn for_each_predecessor(&self, mut visit: impl FnMut(&Self)) {
///         for taken in 1..=3 {
///             visit(&Nim { sticks: self.sticks + taken, turn: !self.turn });
///         }
///     }
/// }
/// ```
pub trait Unmoves: Indexed {
    /// Calls `visit` with each position from which a move leads here. It may leave out a position
    /// whose slice can never be reached again, such as one before a capture.
    ///
    /// Visiting more is safe, so the move need not be checked for legality. Each position is asked
    /// only for its mover, its slice and its rank.
    fn for_each_predecessor(&self, visit: impl FnMut(&Self));
}

type Predecessors<G> = fn(&G, &mut dyn FnMut(&G));

/// A game's [`Indexed`] methods, for code that knows it only as a [`TwoPlayer`]. It is the value
/// of [`TwoPlayer::INDEX`], and since that is a constant, calls through it are inlined.
///
/// ```
/// use plyward_game::TwoPlayer;
///
/// fn size_of_slice<G: TwoPlayer>(game: &G) -> Option<u64> {
///     let index = G::INDEX?;
///     Some(index.slice_size(game, index.slice(game)?))
/// }
/// ```
pub struct Index<G> {
    slice: fn(&G) -> Option<u64>,
    slice_size: fn(&G, u64) -> u64,
    rank: fn(&G) -> u64,
    unrank: fn(&mut G, u64, u64) -> bool,
    predecessors: Option<Predecessors<G>>,
}

impl<G: Indexed> Index<G> {
    /// The index of a game without un-moves.
    #[expect(clippy::new_without_default, reason = "it is only of use in a constant")]
    pub const fn new() -> Self {
        Self {
            slice: G::slice,
            slice_size: G::slice_size,
            rank: G::rank,
            unrank: G::unrank,
            predecessors: None,
        }
    }
}

impl<G: Unmoves> Index<G> {
    /// The index of a game with [`Unmoves`].
    pub const fn with_unmoves() -> Self {
        #[inline(always)]
        fn predecessors<G: Unmoves>(game: &G, visit: &mut dyn FnMut(&G)) {
            game.for_each_predecessor(visit);
        }
        Self { predecessors: Some(predecessors), ..Self::new() }
    }
}

impl<G> Index<G> {
    /// Calls [`Indexed::slice`].
    #[inline(always)]
    pub fn slice(self, game: &G) -> Option<u64> {
        (self.slice)(game)
    }

    /// Calls [`Indexed::slice_size`].
    #[inline(always)]
    pub fn slice_size(self, game: &G, slice: u64) -> u64 {
        (self.slice_size)(game, slice)
    }

    /// Calls [`Indexed::rank`].
    #[inline(always)]
    pub fn rank(self, game: &G) -> u64 {
        (self.rank)(game)
    }

    /// Calls [`Indexed::unrank`].
    #[inline(always)]
    pub fn unrank(self, game: &mut G, slice: u64, rank: u64) -> bool {
        (self.unrank)(game, slice, rank)
    }

    /// Whether the game has [`Unmoves`].
    #[inline(always)]
    pub const fn has_unmoves(self) -> bool {
        self.predecessors.is_some()
    }

    /// Calls [`Unmoves::for_each_predecessor`], if the game [has it](Self::has_unmoves).
    #[inline(always)]
    pub fn for_each_predecessor(self, game: &G, mut visit: impl FnMut(&G)) {
        if let Some(predecessors) = self.predecessors {
            predecessors(game, &mut visit);
        }
    }
}

impl<G> Clone for Index<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Index<G> {}

impl<G> fmt::Debug for Index<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Index").field("has_unmoves", &self.has_unmoves()).finish_non_exhaustive()
    }
}
