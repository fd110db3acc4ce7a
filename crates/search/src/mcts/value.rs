//! Values from -1 to 1, with proven results beyond them: the sooner, the further.

use plyward_game::Player;

use crate::retrograde::Finding;

pub(super) const WON: f32 = 65_536.0;

/// Turns a value for `player` into one for the first player, or back.
#[inline(always)]
pub(super) fn sign(player: Player) -> f32 {
    if player == Player::First { 1.0 } else { -1.0 }
}

#[inline(always)]
pub(super) fn is_proven(value: f32) -> bool {
    value.abs() > 2.0
}

#[inline(always)]
pub(super) fn expected(value: f32) -> f32 {
    value.clamp(-1.0, 1.0)
}

/// A proven value as it is a ply earlier.
#[inline(always)]
pub(super) fn one_ply_earlier(proven: f32) -> f32 {
    proven - proven.signum()
}

/// The value of a position in a database. It is proven only if its distance can be told, and
/// history cannot spoil it. Otherwise nearer is better, so that the winner makes progress.
pub(super) fn of_finding(Finding { outcome, stands }: Finding, has_proofs: bool) -> f32 {
    let plies = outcome.plies as f32;
    let certainty = match stands {
        true if has_proofs && plies < WON / 2.0 => WON - plies,
        true => 1.0,
        false => 0.75 + 2.0 / (8.0 + plies),
    };
    outcome.value.signum() as f32 * certainty
}

pub(super) fn win_in(value: f32) -> Option<i32> {
    is_proven(value).then(|| ((WON - value.abs()) * value.signum()) as i32)
}
