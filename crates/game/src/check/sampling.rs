//! Bounds the work that is done in one position.

use super::erased::{DynMove, DynMoves, Position};
use crate::Random;

/// How hard to look at one position. Costly tests run on a sample of positions only.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Thoroughness {
    Quick,
    Full,
}

impl Thoroughness {
    /// The legal moves on which to try a law that a faulty game breaks with many of them.
    pub(super) fn sample_moves(self, game: &Position) -> Vec<DynMove> {
        let count = match self {
            Self::Quick => 6,
            Self::Full => usize::MAX,
        };
        sample(&game.moves(), count, game.key())
    }

    /// How often a law may call a method that may generate all `width` moves, as the default
    /// `is_legal` does. A call for every move would take quadratic time.
    pub(super) fn calls(self, width: usize) -> usize {
        let moves = match self {
            Self::Quick => 1 << 14,
            Self::Full => 1 << 21,
        };
        (moves / width.max(1)).max(1)
    }

    /// The same for a method that also writes text, as the default `parse_move` does.
    pub(super) fn slow_calls(self, width: usize) -> usize {
        match self {
            Self::Quick => 1,
            Self::Full => self.calls(width).div_ceil(32),
        }
    }
}

/// All of `moves` if there are at most `count`, or else that many. The laws pass the position's
/// key as the `seed`, so that a fault shows again when its moves are replayed.
pub(super) fn sample(moves: &DynMoves, count: usize, seed: u64) -> Vec<DynMove> {
    sample_lazily(moves, count, seed).collect()
}

/// The same moves as [`sample`] gives, one at a time.
pub(super) fn sample_lazily(
    moves: &DynMoves,
    count: usize,
    seed: u64,
) -> impl Iterator<Item = DynMove> {
    let mut random = Random::new(seed);
    let mut unchosen =
        if moves.len() > count { Vec::from_iter(0..moves.len()) } else { Vec::new() };
    (0..count.min(moves.len())).map(move |at| {
        if unchosen.is_empty() {
            return moves.get(at);
        }
        // One step of a Fisher-Yates shuffle.
        let chosen = at + random.below(moves.len() - at);
        unchosen.swap(at, chosen);
        moves.get(unchosen[at])
    })
}
