//! Sets of squares as `u64`, bit 0 being a1.

use plyward_game::Player;

use crate::Square;
use crate::piece::WHITE;

pub(crate) const FILE_A: u64 = 0x0101_0101_0101_0101;
pub(crate) const FILE_H: u64 = FILE_A << 7;
pub(crate) const END_RANKS: u64 = 0xff00_0000_0000_00ff;
pub(crate) const LIGHT_SQUARES: u64 = 0x55aa_55aa_55aa_55aa;

/// The rank that is `number` (from 0) away from `player`'s side.
#[inline(always)]
pub(crate) const fn rank_of(player: Player, number: u32) -> u64 {
    0xff << (8 * if matches!(player, WHITE) { number } else { 7 - number })
}

/// The change of square number when a pawn of `player` advances.
#[inline(always)]
pub(crate) const fn pawn_step(player: Player) -> i32 {
    if matches!(player, WHITE) { 8 } else { -8 }
}

#[inline(always)]
pub(crate) const fn forward(player: Player, set: u64) -> u64 {
    if matches!(player, WHITE) { set << 8 } else { set >> 8 }
}

#[inline(always)]
pub(crate) const fn west(set: u64) -> u64 {
    (set & !FILE_A) >> 1
}

#[inline(always)]
pub(crate) const fn east(set: u64) -> u64 {
    (set & !FILE_H) << 1
}

#[inline(always)]
pub(crate) const fn more_than_one(set: u64) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The lowest square of a set that is not empty.
#[inline(always)]
pub(crate) const fn first(set: u64) -> Square {
    Square::at(set.trailing_zeros())
}

/// The squares of a set, lowest first.
pub(crate) struct Squares(pub(crate) u64);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let set = self.0;
        self.0 &= set.wrapping_sub(1);
        (set != 0).then(|| first(set))
    }
}
