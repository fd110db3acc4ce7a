//! Each fault, put into a small game on purpose, is caught with a short counterexample.

use std::fmt;

use plyward_game::check::{Checker, Law};
use plyward_game::{ArrayVec, Game, Hashed, Move, Notation, Player, Score, TwoPlayer};
use zobrist::Seed;

#[derive(Clone, Copy, Default, PartialEq)]
enum Fault {
    #[default]
    None,
    Drift,
    RareDrift,
    Unmake,
    KeyOmitsTurn,
    KeyOmitsPile,
    KeyKeepsLastMove,
    Encoding,
    Notation,
    Legality,
    Replies,
    Bounds,
    Symmetry,
    Promising,
    Panic,
}

/// Players add a stone or two to one of six piles of up to five; whoever cannot move loses.
#[derive(Clone, Copy, Default)]
struct Piles {
    piles: [u8; 6],
    turn: Player,
    last: u8,
    key: u64,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Add {
    pile: u8,
    stones: u8,
    is_miscoded: bool,
}

impl Move for Add {
    fn encode(self) -> u16 {
        u16::from(self.pile * 2 + self.stones - 1)
    }
    fn decode(code: u16) -> Option<Self> {
        (code < 12).then_some(Self {
            pile: code as u8 / 2,
            stones: code as u8 % 2 + 1,
            is_miscoded: false,
        })
    }
}

impl Piles {
    fn pile_key(&self, pile: usize) -> u64 {
        let is_omitted = self.piles[pile] == 0 || self.fault == Fault::KeyOmitsPile && pile == 5;
        if is_omitted {
            0
        } else {
            Seed::named("piles").key(pile * 8 + usize::from(self.piles[pile]))
        }
    }

    fn extras(&self) -> u64 {
        let turn = if self.fault == Fault::KeyOmitsTurn { 0 } else { self.turn as u64 };
        turn + if self.fault == Fault::KeyKeepsLastMove { 2 * u64::from(self.last) } else { 0 }
    }
}

impl Hashed for Piles {
    fn key(&self) -> u64 {
        self.key ^ self.extras()
    }
    fn recomputed_key(&self) -> u64 {
        (0..6).fold(self.extras(), |key, pile| key ^ self.pile_key(pile))
    }
}

impl Game for Piles {
    type Move = Add;
    type Moves = ArrayVec<Add, 12>;
    type Undo = Self;
    type Identity = [u8; 7];

    fn generate(&self, moves: &mut Self::Moves) {
        for add in (0..12).filter_map(Add::decode) {
            let height = self.piles[usize::from(add.pile)] + add.stones;
            if height <= 5 {
                moves
                    .push(Add { is_miscoded: self.fault == Fault::Encoding && height == 5, ..add });
            }
        }
    }

    fn make(&mut self, add: Add) -> Self {
        let before = *self;
        let pile = usize::from(add.pile);
        self.piles[pile] += add.stones;
        assert!(self.fault != Fault::Panic || self.piles[pile] < 5, "a pile fell over");
        let forgets = self.fault == Fault::Drift && self.piles[pile] == 4
            || self.fault == Fault::RareDrift && self.piles[..3] == [5, 5, 4];
        self.key ^= self.pile_key(pile) ^ if forgets { 0 } else { before.pile_key(pile) };
        self.turn = !self.turn;
        self.last = add.pile;
        before
    }

    fn unmake(&mut self, add: Add, before: Self) {
        let forgets = self.fault == Fault::Unmake && self.piles[usize::from(add.pile)] == 5;
        *self = Self { turn: if forgets { self.turn } else { before.turn }, ..before };
    }

    fn identity(&self) -> [u8; 7] {
        std::array::from_fn(|at| self.piles.get(at).copied().unwrap_or(self.turn as u8))
    }

    fn count_replies(&self, moves: &[Add]) -> Option<u64> {
        let choices = |height: u8| u64::from(5 - height).min(2);
        let now: u64 = self.piles.into_iter().map(choices).sum();
        let lost = |add: &Add| {
            let height = self.piles[usize::from(add.pile)];
            let stones = if self.fault == Fault::Replies { 1 } else { add.stones };
            choices(height) - choices(height + stones)
        };
        Some(moves.iter().map(|add| now - lost(add)).sum())
    }

    fn is_legal(&self, add: Add) -> bool {
        self.moves().contains(&add)
            || self.fault == Fault::Legality && self.piles[usize::from(add.pile)] == 4
    }
}

impl TwoPlayer for Piles {
    fn mover(&self) -> Player {
        self.turn
    }
    fn result(&self) -> Score {
        -1
    }
    fn score_bounds(&self) -> (Score, Score) {
        if self.fault == Fault::Bounds && self.piles.contains(&5) { (1, 1) } else { (-1, 1) }
    }
    fn symmetric_key(&self) -> u64 {
        let mut piles = self.piles;
        piles.sort_unstable();
        let tallest = if self.fault == Fault::Symmetry { 3 } else { 5 };
        piles.iter().fold(0, |key, &pile| key * 8 + u64::from(pile.min(tallest)))
    }
    fn generate_promising(&self, moves: &mut Self::Moves) {
        self.generate(moves);
        moves.retain(|add| self.fault != Fault::Promising || add.stones == 1);
    }
}

impl Notation for Piles {
    const NAME: &'static str = "piles";
    fn move_text(&self, add: Add) -> String {
        let is_vague = self.fault == Fault::Notation && self.piles[usize::from(add.pile)] == 3;
        format!("{}+{}", add.pile, if is_vague { 1 } else { add.stones })
    }
}

impl fmt::Display for Piles {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.piles)
    }
}

fn assert_caught(start: Piles, law: Law, words: &str) {
    let report = Checker::new().two_player(&start);
    let failure = report
        .failures
        .iter()
        .find(|failure| failure.law == law)
        .unwrap_or_else(|| panic!("{law:?}: {report}"));
    assert!(
        failure.moves.len().max(failure.other_moves.as_ref().map_or(0, Vec::len)) <= 10,
        "{failure}"
    );
    assert!(failure.message.contains(words), "{failure}");
}

#[test]
fn the_sound_game_passes() {
    plyward_game::check::assert_two_player(&Piles::default());
}

#[test]
fn each_fault_is_caught_within_ten_moves() {
    let cases = [
        (Fault::Drift, Law::KeyDoesNotDrift, "drifted"),
        (Fault::RareDrift, Law::KeyDoesNotDrift, "drifted"),
        (Fault::Unmake, Law::UnmakeRestores, "does not restore"),
        (Fault::KeyOmitsTurn, Law::OneStateAKey, "whose turn"),
        (Fault::KeyOmitsPile, Law::OneStateAKey, "leaves out"),
        (Fault::KeyKeepsLastMove, Law::OneKeyAState, "depend on the path"),
        (Fault::Encoding, Law::EncodingRoundTrips, "decodes as"),
        (Fault::Notation, Law::NotationRoundTrips, "is read as"),
        (Fault::Legality, Law::LegalityAgrees, "is_legal accepts"),
        (Fault::Replies, Law::LegalityAgrees, "count_replies says"),
        (Fault::Bounds, Law::BoundsHold, "score_bounds says"),
        (Fault::Symmetry, Law::SymmetryHolds, "not mirror images"),
        (Fault::Panic, Law::NoPanic, "a pile fell over"),
    ];
    for (fault, law, words) in cases {
        assert_caught(Piles { fault, ..Piles::default() }, law, words);
    }
}

#[test]
fn leaving_out_the_winning_move_is_caught() {
    let mut late = Piles { fault: Fault::Promising, ..Piles::default() };
    late.play_text("0+2 0+2 0+1 1+2 1+2 1+1 2+2 2+2 2+1 3+2 3+2 3+1").unwrap();
    assert_caught(late, Law::PromisingMovesSuffice, "another is worth 1");
}
