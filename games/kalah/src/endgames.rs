//! The index of the endgames: a slice for each number of seeds in play.
//!
//! The stores are banked and the board is seen from the mover's side, so a position is a way to
//! share the seeds among the pits. The ways are ranked in the combinatorial number system.
//!
//! The pits are taken from the two sides in turn. Turning the board round then keeps neighbouring
//! ranks near each other, so that solving a slice seldom waits for memory.

use plyward_game::{Indexed, Player};

use crate::row::Row;
use crate::{Kalah, MAX_PITS};

/// The ways to put fewer than `seeds` in `pits + 1` pits, at `[pits][seeds]`, or else `u64::MAX`.
static WAYS: [[u64; 256]; 2 * MAX_PITS] = {
    let mut ways = [[0_u64; 256]; 2 * MAX_PITS];
    let mut at = 0;
    while at < 256 * 2 * MAX_PITS {
        let (pits, seeds) = (at / 256, at % 256);
        if seeds > 0 {
            let with_one_fewer = if pits == 0 { 1 } else { ways[pits - 1][seeds] };
            ways[pits][seeds] = ways[pits][seeds - 1].saturating_add(with_one_fewer);
        }
        at += 1;
    }
    ways
};

impl Indexed for Kalah {
    #[inline(always)]
    fn slice(&self) -> Option<u64> {
        Some(u64::from(self.pits) << 8 | u64::from(self.seeds_in_play()))
    }

    fn slice_size(&self, slice: u64) -> u64 {
        if slice >> 8 != self.pits.into() {
            return 0;
        }
        // The last pit takes whatever the others leave.
        let seeds = slice as usize % 256;
        WAYS[2 * self.pits_per_side() - 2].get(seeds + 1).copied().unwrap_or(u64::MAX)
    }

    #[inline(always)]
    fn rank(&self) -> u64 {
        let mut seeds: u8 = 0;
        let mut rank: u64 = 0;
        let mut add = |more: u8, ways: &[u64; 256]| {
            seeds = seeds.wrapping_add(more);
            rank = rank.wrapping_add(ways[usize::from(seeds)]);
        };
        let (ours, theirs) = (self.row(self.turn), self.row(!self.turn));
        add(ours.seeds_in(0), &WAYS[0]);
        for (pit, [first, second]) in (1..self.pits_per_side()).zip(WAYS[1..].as_chunks().0) {
            add(theirs.seeds_in(pit - 1), first);
            add(ours.seeds_in(pit), second);
        }
        rank
    }

    #[inline]
    fn unrank(&mut self, slice: u64, mut rank: u64) -> bool {
        let pits = self.pits_per_side();
        let mut rows = [Row::EMPTY; 2];
        let mut seeds = slice as u8;
        for pit in (1..2 * pits).rev() {
            let mut earlier = seeds;
            while WAYS[pit - 1][usize::from(earlier)] > rank {
                earlier -= 1;
            }
            rank -= WAYS[pit - 1][usize::from(earlier)];
            rows[pit % 2].0[pit / 2] = seeds - earlier;
            seeds = earlier;
        }
        rows[0].0[0] = seeds;
        *self = Self { rows, stores: [0; 2], turn: Player::First, pits: self.pits };
        // A side with no seeds would have ended the game, and the other's would have been swept.
        rows[0].is_empty() == rows[1].is_empty()
    }
}
