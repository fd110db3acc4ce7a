//! Indexes, un-moves and banked scores that lie.

use std::fmt;

use plyward_game::check::{Law, assert_two_player};
use plyward_game::prelude::*;

use crate::{assert_caught, hash};

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    SmallSlice,
    UnrankIsOffByOne,
    RankForgetsHeap,
    LostUnmove,
    LeadIsFirstPlayers,
    KeyForgetsHeap,
    BanksLate,
}

/// Take one or two coins from either of two heaps. Taking two earns another turn.
#[derive(Clone, Copy)]
struct Coins {
    heaps: [u8; 2],
    lead: Score,
    turn: Player,
    fault: Fault,
}

impl Coins {
    fn with(fault: Fault) -> Self {
        Self { heaps: [9, 7], lead: 0, turn: Player::First, fault }
    }
}

impl Default for Coins {
    fn default() -> Self {
        Self::with(Fault::None)
    }
}

impl Hashed for Coins {
    fn key(&self) -> u64 {
        hash([self.identity()])
    }

    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl Game for Coins {
    /// The heap, plus 2 for a second coin.
    type Move = u8;
    type Moves = ArrayVec<u8, 4>;
    type Undo = Self;
    type Identity = u32;

    fn generate(&self, moves: &mut Self::Moves) {
        moves.extend((0..4).filter(|&mv| self.heaps[usize::from(mv % 2)] > mv / 2));
    }

    fn make(&mut self, mv: u8) -> Self {
        let before = *self;
        self.heaps[usize::from(mv % 2)] -= mv / 2 + 1;
        self.lead += Score::from(mv / 2 + 1);
        if mv < 2 {
            self.turn = !self.turn;
            self.lead = -self.lead;
        }
        before
    }

    fn unmake(&mut self, _: u8, before: Self) {
        *self = before;
    }

    fn identity(&self) -> u32 {
        u32::from_le_bytes([self.heaps[0], self.heaps[1], self.lead as u8, self.turn as u8])
    }
}

impl TwoPlayer for Coins {
    const INDEX: Option<Index<Self>> = Some(Index::with_unmoves());

    fn mover(&self) -> Player {
        self.turn
    }

    fn result(&self) -> Score {
        self.lead
    }

    fn banked(&self) -> Option<(Score, u64)> {
        match self.fault {
            Fault::LeadIsFirstPlayers if self.turn == Player::Second => {
                Some((-self.lead, hash(self.heaps)))
            }
            Fault::KeyForgetsHeap => Some((self.lead, hash([self.heaps[0]]))),
            Fault::BanksLate if self.heaps[0] > 4 => None,
            _ => Some((self.lead, hash(self.heaps))),
        }
    }
}

impl Indexed for Coins {
    fn slice(&self) -> Option<u64> {
        let is_indexed = !matches!(self.fault, Fault::LeadIsFirstPlayers | Fault::BanksLate);
        is_indexed.then_some(0)
    }

    fn slice_size(&self, _: u64) -> u64 {
        if self.fault == Fault::SmallSlice { 90 } else { 100 }
    }

    /// The heaps may be exchanged.
    fn rank(&self) -> u64 {
        let [one, other] = self.heaps.map(u64::from);
        let smaller = if self.fault == Fault::RankForgetsHeap { 0 } else { one.min(other) };
        one.max(other) * 10 + smaller
    }

    fn unrank(&mut self, _: u64, rank: u64) -> bool {
        let shift = u8::from(self.fault == Fault::UnrankIsOffByOne);
        self.heaps = [rank as u8 / 10, (rank as u8 + shift) % 10];
        true
    }
}

impl Unmoves for Coins {
    fn for_each_predecessor(&self, mut visit: impl FnMut(&Self)) {
        for mv in 0..if self.fault == Fault::LostUnmove { 3 } else { 4 } {
            let mut before = *self;
            before.heaps[usize::from(mv % 2)] += mv / 2 + 1;
            before.turn = if mv < 2 { !self.turn } else { self.turn };
            visit(&before);
        }
    }
}

impl Notation for Coins {
    const NAME: &'static str = "coins";

    fn move_text(&self, mv: u8) -> String {
        mv.to_string()
    }
}

impl fmt::Display for Coins {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}, ahead by {}", self.heaps, self.lead)
    }
}

#[test]
fn a_sound_index_with_symmetry_and_a_banked_score_passes() {
    assert_two_player(&Coins::with(Fault::None));
}

#[test]
fn faults_of_an_index_are_caught() {
    for (fault, words) in [
        (Fault::SmallSlice, "has size 90"),
        (Fault::UnrankIsOffByOne, "unrank gives none"),
        (Fault::RankForgetsHeap, "shares rank"),
        (Fault::LostUnmove, "does not take"),
    ] {
        assert_caught(&Coins::with(fault), Law::IndexHolds, words);
    }
}

#[test]
fn faults_of_a_banked_score_are_caught() {
    for (fault, words) in [
        (Fault::LeadIsFirstPlayers, "still to gain"),
        (Fault::KeyForgetsHeap, "still to gain"),
        (Fault::BanksLate, "everywhere or nowhere"),
    ] {
        assert_caught(&Coins::with(fault), Law::BankedScoreHolds, words);
    }
}
