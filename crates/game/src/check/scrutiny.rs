//! Bounds the work that is done in one position.

use crate::{Game, Random};

/// How hard to look at one position. Costly tests run on a sample of positions only.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scrutiny {
    Quick,
    Thorough,
}

impl Scrutiny {
    /// The legal moves on which to try a law that a faulty game breaks with many of them.
    pub(super) fn some_moves<G: Game>(self, game: &G) -> Vec<G::Move> {
        sample(&game.moves(), if self == Self::Quick { 6 } else { usize::MAX }, game.key())
    }

    /// How often a law may call a method that may generate all `width` moves, as the default
    /// `is_legal` does. A call for every move would take quadratic time.
    pub(super) fn calls(self, width: usize) -> usize {
        let moves = match self {
            Self::Quick => 1 << 14,
            Self::Thorough => 1 << 21,
        };
        (moves / width.max(1)).max(1)
    }

    /// The same for a method that also writes text, as the default `parse_move` does.
    pub(super) fn slow_calls(self, width: usize) -> usize {
        match self {
            Self::Quick => 1,
            Self::Thorough => self.calls(width).div_ceil(32),
        }
    }
}

/// All of `items` if there are at most `count`, or else that many. The choice follows the
/// position's `key`, so that a fault shows again when its moves are replayed.
pub(super) fn sample<T: Copy>(items: &[T], count: usize, key: u64) -> Vec<T> {
    let mut items = items.to_vec();
    if items.len() > count {
        let mut random = Random::new(key);
        for at in 0..count {
            let chosen = at + random.below(items.len() - at);
            items.swap(at, chosen);
        }
        items.truncate(count);
    }
    items
}
