//! What the rules say of a position without a search.

use plyward_game::{Draw, MAX_SCORE, Score, TwoPlayer};

use crate::limits::Halt;

/// What the rules say of a position below the root, without a search.
#[inline(always)]
pub(super) fn known_bounds<G: TwoPlayer>(game: &G, ply: usize) -> (Score, Score) {
    if game.draw(ply).is_some() { (0, 0) } else { bounds_if_played_on(game) }
}

#[inline(always)]
pub(super) fn bounds_if_played_on<G: TwoPlayer>(game: &G) -> (Score, Score) {
    if game.has_moves() {
        let (lower, upper) = game.score_bounds();
        (lower.max(-MAX_SCORE), upper.min(MAX_SCORE))
    } else {
        let result = game.result().clamp(-MAX_SCORE, MAX_SCORE);
        (result, result)
    }
}

pub(super) const UNDECLARED_DRAW: Halt = Halt::Unsuitable(
    "the game draws by repetition or a clock, so it must set HISTORY_DRAWS to be solved",
);

/// Whether the game is drawn by a history that it says that it does not look at.
#[inline]
pub(super) fn is_undeclared_draw<G: TwoPlayer>(game: &G, ply: usize) -> bool {
    !G::HISTORY_DRAWS && !matches!(game.draw(ply), None | Some(Draw::Dead))
}

/// Bounds for one player as they are for the same player, or for the other.
#[inline(always)]
pub(super) fn for_parent((lower, upper): (Score, Score), is_same_player: bool) -> (Score, Score) {
    if is_same_player { (lower, upper) } else { (-upper, -lower) }
}
