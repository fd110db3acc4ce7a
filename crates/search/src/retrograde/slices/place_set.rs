//! A set of the places of a group, which threads fill together and empty a block each.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::group::{BLOCK, zeroed};
use crate::limits::Halt;

const WORDS: usize = BLOCK as usize / 64;

pub(super) struct PlaceSet {
    words: Vec<AtomicU64>,
    /// For each block, whether it has a member. A game may have very many levels of a few places.
    is_used: Vec<AtomicBool>,
}

impl PlaceSet {
    pub(super) fn new(places: u32) -> Result<Self, Halt> {
        let blocks = places.div_ceil(BLOCK) as usize;
        Ok(Self { words: zeroed(blocks * WORDS)?, is_used: zeroed(blocks)? })
    }

    #[inline(always)]
    pub(super) fn insert(&self, place: u32) {
        self.words[place as usize / 64].fetch_or(1 << (place % 64), Relaxed);
        let is_used = &self.is_used[(place / BLOCK) as usize];
        // Reading first keeps the threads from fighting over the cache line.
        if !is_used.load(Relaxed) {
            is_used.store(true, Relaxed);
        }
    }

    pub(super) fn used_blocks(&self) -> Vec<u32> {
        let blocks = (0..).zip(&self.is_used);
        blocks.filter(|(_, is_used)| is_used.load(Relaxed)).map(|(block, _)| block).collect()
    }

    /// Moves a block's members to `places`. No other thread may be adding to that block.
    pub(super) fn take(&self, block: u32, places: &mut Vec<u32>) {
        self.is_used[block as usize].store(false, Relaxed);
        for at in block as usize * WORDS..(block as usize + 1) * WORDS {
            let mut word = self.words[at].load(Relaxed);
            if word != 0 {
                self.words[at].store(0, Relaxed);
            }
            while word != 0 {
                places.push(at as u32 * 64 + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }
}
