//! What the rules say of a position without a search.

use plyward_game::{Draw, MAX_SCORE, Score, TwoPlayer};

pub(super) use crate::draws::UNDECLARED_DRAW;
use crate::retrograde::Probe;

/// What the rules and the database say of a position below the root, without a search.
#[inline(always)]
pub(super) fn known_bounds<G: TwoPlayer>(game: &G, ply: usize, database: &Probe) -> (Score, Score) {
    if game.draw(ply).is_some() {
        return (0, 0);
    }
    let (lower, upper) = bounds_if_played_on(game);
    match database.bounds(game) {
        Some((least, most)) if lower < upper => (lower.max(least), upper.min(most)),
        _ => (lower, upper),
    }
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
