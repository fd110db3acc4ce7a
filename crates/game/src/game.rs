use std::fmt::Debug;
use std::hash::Hash;

use crate::{DrawRule, Hashed, Move, MoveList};

/// A state packed into plain bits: `u64`, `u128`, `[u64; N]`, `[u8; N]` and the like.
pub trait Packed: bytemuck::Pod + Ord + Hash + Debug + Send + Sync {}

impl<T: bytemuck::Pod + Ord + Hash + Debug + Send + Sync> Packed for T {}

/// The rules that every search needs. A value of this type is a position, with its history if
/// the rules need one.
pub trait Game: Hashed + Clone + Send + Sync + 'static {
    /// A move. A pass is a move like any other.
    type Move: Move;

    /// The list that moves are generated into, such as `ArrayVec<Self::Move, 64>`.
    type Moves: MoveList<Self::Move>;

    /// What [`unmake`](Self::unmake) needs. For copy-make it is the whole state.
    type Undo;

    /// See [`identity`](Self::identity).
    type Identity: Packed;

    /// Whether the legal moves depend on earlier positions, as under Go's superko.
    const HISTORY_BANS_MOVES: bool = false;

    /// Whether earlier positions or a clock can draw the game, as in chess.
    const HISTORY_DRAWS: bool = false;

    /// Whether the key is itself a packed state, which no other state can share. Proofs then
    /// carry no risk of a collision.
    const KEY_IS_EXACT: bool = false;

    /// Appends every legal move, once each and in the same order each time. A finished game has
    /// none, and a game with none is finished.
    fn generate(&self, moves: &mut Self::Moves);

    /// Plays a legal move.
    fn make(&mut self, mv: Self::Move) -> Self::Undo;

    /// Takes back the last move made, restoring everything, the key included.
    fn unmake(&mut self, mv: Self::Move, undo: Self::Undo);

    /// The state without its history, packed: equal exactly when two states are the same. A
    /// [`Puzzle`](crate::Puzzle) may count mirror images as the same.
    fn identity(&self) -> Self::Identity;

    /// A number for the variant of the rules, such as the size of the board, if the key does not
    /// already tell variants apart. Searches add it to their keys, so that one table can serve
    /// several variants. No move may change it.
    #[inline]
    fn rules_key(&self) -> u64 {
        0
    }

    /// The legal moves, as a new list.
    #[inline(always)]
    fn moves(&self) -> Self::Moves {
        let mut moves = Self::Moves::default();
        self.generate(&mut moves);
        moves
    }

    /// Whether [`generate`](Self::generate) gives `mv`, which may be any value that decodes.
    #[inline]
    fn is_legal(&self, mv: Self::Move) -> bool {
        self.moves().contains(&mv)
    }

    /// How many moves [`generate`](Self::generate) gives.
    #[inline(always)]
    fn count_moves(&self) -> usize {
        self.moves().len()
    }

    /// The sum of [`count_moves`](Self::count_moves) over the positions after each of `moves`,
    /// which are all those that [`generate`](Self::generate) gives here. A game that can count
    /// them without making the moves spares perft most of its work; with `None`, perft makes each.
    /// Limits are not looked at during the call, so it should take well under a millisecond.
    #[inline(always)]
    fn count_replies(&self, moves: &[Self::Move]) -> Option<u64> {
        let _ = moves;
        None
    }

    /// Whether [`generate`](Self::generate) gives any move. Searches ask at every leaf.
    #[inline(always)]
    fn has_moves(&self) -> bool {
        self.count_moves() > 0
    }

    /// The game's rule for draws, from which the defaults of [`history`](Self::history),
    /// [`draw`](crate::TwoPlayer::draw) and [`plies_until_draw`](crate::TwoPlayer::plies_until_draw)
    /// answer. [`draw_rule!`](crate::draw_rule) writes this method.
    #[inline(always)]
    fn draw_rule(&self) -> Option<&DrawRule> {
        None
    }

    /// The [repetition keys](Self::repetition_key) of the earlier positions that the rules may
    /// still look at, oldest first, and without the present one. A game whose rules depend on
    /// history may answer `None`; proofs then stay sound by reusing nothing.
    #[inline]
    fn history(&self) -> Option<&[u64]> {
        match self.draw_rule() {
            // A rule for draws may forget positions that still ban moves.
            _ if Self::HISTORY_BANS_MOVES => None,
            Some(rule) => Some(rule.history()),
            None => (!Self::HISTORY_DRAWS).then_some(&[]),
        }
    }

    /// The key under which the repetition rule knows this position.
    #[inline]
    fn repetition_key(&self) -> u64 {
        self.key()
    }

    /// Calls `visit` with the repetition key of each earlier position that bans a move here.
    /// Naming more is safe, and by default it names them all.
    #[inline]
    fn for_each_ban(&self, visit: impl FnMut(u64)) {
        if Self::HISTORY_BANS_MOVES {
            self.history().into_iter().flatten().copied().for_each(visit);
        }
    }
}
