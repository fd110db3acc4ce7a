//! What the tuner in `examples/tune` needs.

use super::terms::{self, Terms};
pub use super::terms::{COUNT, GROUPS};
use super::{material, pawns, pieces};
use crate::Chess;

/// White's count of each feature less Black's, and what the middlegame and endgame sums are
/// multiplied by if `is_white_ahead` in the endgame.
#[inline] // Only the tuner calls it, so only the tuner compiles it.
pub fn features(game: &Chess, is_white_ahead: bool) -> (Vec<i32>, [f32; 2]) {
    let mut counts = vec![0; COUNT];
    let taper = material::terms(&game.board, &mut counts);
    let passed = pawns::terms(&game.board, &mut counts);
    pieces::terms(game, passed, &mut counts);
    let (early, late) = taper.shares(&game.board, if is_white_ahead { 1 } else { -1 });
    (counts, [early, late].map(|share| share as f32 / material::WHOLE as f32))
}

impl Terms for Vec<i32> {
    fn add(&mut self, owner: plyward_game::Player, feature: usize, count: u32) {
        self[feature] += terms::signed(owner, count);
    }
}
