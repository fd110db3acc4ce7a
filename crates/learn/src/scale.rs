//! The network's unit. Its output is a logit: the logarithm of the odds that the mover wins.

use plyward_game::Score;

/// A network's score for odds of e to 1, which is an expected 73% of the points. It is the same in
/// every game, so one set of margins serves them all.
pub const SCORES_PER_LOGIT: Score = 200;

/// The share of the points that the mover can expect.
///
/// It uses only the operations that IEEE 754 defines exactly, since `exp` differs by platform.
#[inline]
pub(crate) fn logistic(logit: f32) -> f32 {
    const HALVINGS: u32 = 5;
    let small = logit.abs().min(24.0) / (1 << HALVINGS) as f32;
    let mut odds = 1.0 + small * (1.0 + small * (0.5 + small * (1.0 / 6.0)));
    for _ in 0..HALVINGS {
        odds *= odds;
    }
    if logit < 0.0 { 1.0 / (1.0 + odds) } else { odds / (1.0 + odds) }
}

#[inline]
pub(crate) fn expected_points(score: Score) -> f32 {
    logistic(score as f32 / SCORES_PER_LOGIT as f32)
}
