//! When a result found under one history holds under another.
//!
//! A search of a subtree asks the history about certain positions only: those that it reaches,
//! and those that it is banned from reaching. If two histories agree on all of them, the subtree
//! is the same under both.

use plyward_game::{Random, TwoPlayer};
use tt::key_of_bits;

use crate::draws::has_history;

/// A set of repetition keys that may claim members that it lacks, which only costs cutoffs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Footprint(pub(crate) [u64; Self::WORDS]);

impl Footprint {
    pub(crate) const WORDS: usize = 4;
    pub(crate) const EVERYTHING: Self = Self([u64::MAX; Self::WORDS]);

    /// Nothing, if the game's history is seen to hold its repetition keys, and otherwise
    /// everything. A game that leaves out `repetition_key` may be recording other keys, such as
    /// those of the board without the turn, which no footprint would match.
    pub(crate) fn least_for<G: TwoPlayer>(game: &G) -> Self {
        const LINES: u64 = 2;
        const PLIES: usize = 12;
        if const { !has_history::<G>() } {
            return Self::default();
        }
        let mut is_seen_for_player = [false; 2];
        for seed in 0..LINES {
            let mut random = Random::new(seed);
            let mut game = game.clone();
            for _ in 0..PLIES {
                let Some(mv) = random.choose(&game.moves()) else { break };
                let key = game.repetition_key();
                let mover = game.mover();
                let newest = |game: &G| game.history().and_then(<[u64]>::last).copied();
                let before = newest(&game);
                game.make(mv);
                // A move may also empty the history, or like a pass in Go leave it alone.
                match newest(&game) {
                    Some(recorded) if recorded == key => is_seen_for_player[mover as usize] = true,
                    after if after.is_none() || after == before => {}
                    _ => return Self::EVERYTHING,
                }
            }
        }
        if is_seen_for_player == [true; 2] { Self::default() } else { Self::EVERYTHING }
    }

    #[inline(always)]
    fn place(mixed: u64) -> (usize, u64) {
        ((mixed >> 6) as usize % Self::WORDS, 1 << (mixed % 64))
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, key: u64) {
        let (word, bit) = Self::place(key_of_bits(&key));
        self.0[word] |= bit;
    }

    #[inline(always)]
    pub(crate) fn absorb(&mut self, other: &Self) {
        for word in 0..Self::WORDS {
            self.0[word] |= other.0[word];
        }
    }

    /// A key of the part of the history that lies in this set, and of the draw clock. The last
    /// `plies_searched` positions count differently towards a draw, so they are marked.
    /// `None` if the game does not tell its history.
    #[inline]
    pub(crate) fn signature<G: TwoPlayer>(&self, game: &G, plies_searched: usize) -> Option<u64> {
        let clock = game.plies_until_draw().map_or(0, |plies| key_of_bits(&[1, u64::from(plies)]));
        let history = game.history()?;
        Some(history.iter().rev().enumerate().fold(clock, |sum, (back, key)| {
            let mixed = key_of_bits(key);
            let (word, bit) = Self::place(mixed);
            let is_marked = G::HISTORY_DRAWS && back + 1 < plies_searched;
            let term = (!mixed).rotate_left(u32::from(is_marked));
            sum.wrapping_add(if self.0[word] & bit != 0 { term } else { 0 })
        }))
    }
}
