//! Moving all the pieces of a set at once. `CellSet` has the same steps and rays, but perft is a few
//! per cent slower with them.

use crate::bitboard::{FILE_A, FILE_H};

/// A step across the board.
#[derive(Clone, Copy)]
pub(super) struct Step {
    across: i32,
    up: i32,
}

impl Step {
    pub(super) const fn new(across: i32, up: i32) -> Self {
        Self { across, up }
    }

    #[inline(always)]
    pub(super) const fn reversed(self) -> Self {
        Self::new(-self.across, -self.up)
    }

    /// The squares on which the step can end without having gone round the board's side.
    #[inline(always)]
    const fn landings(self) -> u64 {
        match self.across {
            2 => !(FILE_A | FILE_A << 1),
            1 => !FILE_A,
            -1 => !FILE_H,
            -2 => !(FILE_H | FILE_H >> 1),
            _ => !0,
        }
    }

    /// `set` after several steps, which may go round the side.
    #[inline(always)]
    const fn shift(self, set: u64, times: i32) -> u64 {
        let by = times * (8 * self.up + self.across);
        if by > 0 { set << by } else { set >> -by }
    }

    /// Where one step takes `pieces`.
    #[inline(always)]
    pub(super) const fn leap(self, pieces: u64) -> u64 {
        self.shift(pieces, 1) & self.landings()
    }

    /// What `sliders` attack in this direction, by a Kogge-Stone fill.
    #[inline(always)]
    pub(super) const fn slide(self, mut sliders: u64, empty: u64) -> u64 {
        let mut open = empty & self.landings();
        sliders |= open & self.shift(sliders, 1);
        open &= self.shift(open, 1);
        sliders |= open & self.shift(sliders, 2);
        open &= self.shift(open, 2);
        sliders |= open & self.shift(sliders, 4);
        self.leap(sliders)
    }
}

/// Where `knights` arrive by each of the eight leaps.
#[inline(always)]
pub(super) const fn knight_leaps(knights: u64) -> [u64; 8] {
    [
        Step::new(1, 2).leap(knights),
        Step::new(1, -2).leap(knights),
        Step::new(-1, 2).leap(knights),
        Step::new(-1, -2).leap(knights),
        Step::new(2, 1).leap(knights),
        Step::new(2, -1).leap(knights),
        Step::new(-2, 1).leap(knights),
        Step::new(-2, -1).leap(knights),
    ]
}

#[inline(always)]
pub(super) const fn knight_attacks(knights: u64) -> u64 {
    let near = Step::new(1, 0).leap(knights) | Step::new(-1, 0).leap(knights);
    let far = Step::new(2, 0).leap(knights) | Step::new(-2, 0).leap(knights);
    near << 16 | near >> 16 | far << 8 | far >> 8
}

/// The king's own square and those around it.
#[inline(always)]
pub(super) const fn king_zone(king: u64) -> u64 {
    let row = king | Step::new(1, 0).leap(king) | Step::new(-1, 0).leap(king);
    row | row << 8 | row >> 8
}
