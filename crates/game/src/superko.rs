//! What a game of stones under superko can tell the prover.

use crate::{Player, Score};

/// A set of points, as bits. Which bit stands for which point is up to the game.
pub type Points = u128;

/// A position as superko compares it.
///
/// ```
/// use plyward_game::{Placement, Player};
///
/// let placement = Placement::new([0b011, 0b100], None);
/// assert_eq!(placement.stones(Player::First).count_ones(), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    stones: [Points; 2],
    mover: Option<Player>,
}

impl Placement {
    /// The first player's stones and the second's, and the mover if the rule looks at that too.
    #[inline(always)]
    pub const fn new(stones: [Points; 2], mover: Option<Player>) -> Self {
        Self { stones, mover }
    }

    /// The points that hold `player`'s stones.
    #[inline(always)]
    pub const fn stones(&self, player: Player) -> Points {
        self.stones[player as usize]
    }

    /// Who is to move, if the rule looks at that.
    #[inline(always)]
    pub const fn mover(&self) -> Option<Player> {
        self.mover
    }
}

/// The history of a game whose only ban is superko, as sets of stones.
///
/// A game that gives this from [`TwoPlayer::superko`](crate::TwoPlayer::superko) promises that
/// history bans a move only if it leads to one of the [`earlier`](Self::earlier) placements, that
/// it bans every such move that changes the stones, and that it never bans all moves, as where a
/// pass is always legal. The prover can then tell which earlier positions matter to a proof, and
/// reuse the proof after most other histories and in mirror images.
///
/// ```
/// use plyward_game::{Placement, Superko};
///
/// /// Stones on a ring, with no use of symmetry.
/// struct Ring { stones: [u128; 2], earlier: Vec<Placement> }
///
/// impl Superko<u8> for Ring {
///     fn placement(&self) -> Placement { Placement::new(self.stones, None) }
///     fn earlier(&self) -> &[Placement] { &self.earlier }
/// }
/// ```
pub trait Superko<M> {
    /// The present position.
    fn placement(&self) -> Placement;

    /// The positions of [`history`](crate::Game::history), in the same order. A move adds the
    /// position that it leaves and forgets none, but a pass may add nothing. Under rules by which
    /// history bans nothing, such as a simple ko that is part of the state, both stay empty.
    fn earlier(&self) -> &[Placement];

    /// A score that `player` can secure in this unfinished game, and the stones that it rests on.
    ///
    /// With no stones, the score must hold after any history. Otherwise it must hold after this
    /// one, by moves that each leave the player all those stones and at least one more; it then
    /// holds wherever history bans none of those moves. The prover takes this in place of
    /// [`score_bounds`](crate::TwoPlayer::score_bounds), unless it is `None`.
    #[inline(always)]
    fn guarantee(&self, _player: Player) -> Option<(Score, Points)> {
        None
    }

    /// The [`symmetric_key`](crate::TwoPlayer::symmetric_key), and the number of a symmetry that
    /// turns this position into the one image that stands for all with that key. A symmetry keeps
    /// the colours. With `None`, mirror images share nothing.
    #[inline(always)]
    fn orientation(&self) -> Option<(u64, u8)> {
        None
    }

    /// The symmetry that undoes `symmetry`. By default each undoes itself, as a reflection does.
    #[inline(always)]
    fn inverse(&self, symmetry: u8) -> u8 {
        symmetry
    }

    /// Where `symmetry` takes `points`. A game with an [`orientation`](Self::orientation) needs it.
    #[inline(always)]
    fn image(&self, points: Points, _symmetry: u8) -> Points {
        points
    }

    /// What `symmetry` makes of a move, which may be any value that decodes. It only guides the
    /// order of moves.
    #[inline(always)]
    fn image_of_move(&self, mv: M, _symmetry: u8) -> M {
        mv
    }
}

/// The type of the hook's default, which has no value.
pub(crate) enum NoSuperko {}

impl<M> Superko<M> for NoSuperko {
    fn placement(&self) -> Placement {
        match *self {}
    }

    fn earlier(&self) -> &[Placement] {
        match *self {}
    }
}
