//! Scores that count plies to a win, above every evaluation.

use plyward_game::{MAX_SCORE, Score, Scoring, TwoPlayer};

/// A win at the root; each ply to it costs 1.
pub(super) const WIN: Score = 32_000;
pub(super) const INFINITY: Score = WIN + 1;

#[inline(always)]
pub(super) fn is_decided(score: Score) -> bool {
    score.abs() > MAX_SCORE
}

#[inline(always)]
pub(super) fn is_loss(score: Score) -> bool {
    score < -MAX_SCORE
}

#[inline(always)]
pub(super) fn plies_to_end(score: Score) -> Option<i32> {
    is_decided(score).then(|| WIN - score.abs())
}

/// The score of a game that finished `ply` plies from the root.
#[inline]
pub(super) fn of_finished(game: &impl TwoPlayer, ply: usize, scoring: Scoring) -> Score {
    match scoring {
        Scoring::Margin => game.result().clamp(-MAX_SCORE, MAX_SCORE),
        _ => game.result().signum() * (WIN - ply as Score),
    }
}

/// The score of a `value` that is reached `plies` from the root. A win that is too far for a score to
/// count is still better than any evaluation.
#[inline]
pub(super) fn of_proven(value: Score, plies: u32, scoring: Scoring) -> Score {
    match scoring {
        Scoring::Margin => value,
        _ => value.signum() * WIN.saturating_sub_unsigned(plies).max(MAX_SCORE),
    }
}

/// An evaluation for a win that history or the clock might spoil. Nearer is better, so that the
/// winner makes progress while the search steers clear of the draws.
#[inline]
pub(super) fn of_doubtful(value: Score, plies: u32, scoring: Scoring) -> Score {
    match scoring {
        Scoring::Margin => value,
        _ => value.signum() * (MAX_SCORE / 2).saturating_sub_unsigned(plies).max(MAX_SCORE / 4),
    }
}

/// Counts a win from the node instead of the root, since the table outlives the root.
#[inline(always)]
pub(super) fn to_stored(score: Score, ply: usize) -> Score {
    if is_decided(score) { (score + score.signum() * ply as Score).clamp(-WIN, WIN) } else { score }
}

#[inline(always)]
pub(super) fn from_stored(score: Score, ply: usize) -> Score {
    if !is_decided(score) {
        return score;
    }
    score.signum() * (score.abs().min(WIN) - ply as Score).max(MAX_SCORE + 1)
}

pub(super) fn win_in(score: Score) -> Option<i32> {
    plies_to_end(score).map(|plies| plies * score.signum())
}
