//! A game of 2,000 moves takes bounded work, and its moves need no codes.

use std::cell::Cell;
use std::fmt;

use plyward_game::check::{Checker, Law, Report};
use plyward_game::{Game, Hashed, Move, Notation, Player, Score, SmallVec, TwoPlayer};

use crate::hash;

const WIDTH: u32 = 2000;
const PLIES: u32 = 40;

/// Numbers from here up have no code.
const FIRST_UNCODED: u32 = 100_000;

thread_local! {
    static GENERATIONS: Cell<u64> = const { Cell::new(0) };
    static TEXTS: Cell<u64> = const { Cell::new(0) };
    static COMPARISONS: Cell<u64> = const { Cell::new(0) };
}

#[derive(Clone, Copy, Debug, Eq)]
struct Number(u32);

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        if self.0 >= FIRST_UNCODED {
            COMPARISONS.set(COMPARISONS.get() + 1);
        }
        self.0 == other.0
    }
}

impl Move for Number {
    fn encode(self) -> u16 {
        self.0.try_into().unwrap_or(u16::MAX)
    }
    fn decode(code: u16) -> Option<Self> {
        (code < u16::MAX).then_some(Self(code.into()))
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Fault {
    #[default]
    None,
    Drift,
    TwoMovesReadAlike,
    StagesSwapMoves,
    KeyOmitsMoves,
}

/// Players add one of `width` numbers to a sum. It has the default `is_legal` and `parse_move`.
#[derive(Clone, Copy, Default)]
struct Sums {
    sum: u32,
    plies: u32,
    last: u32,
    least: u32,
    width: u32,
    fault: Fault,
}

impl Hashed for Sums {
    fn key(&self) -> u64 {
        self.recomputed_key() ^ u64::from(self.fault == Fault::Drift)
    }
    fn recomputed_key(&self) -> u64 {
        hash(self.identity())
    }
}

impl Game for Sums {
    type Move = Number;
    type Moves = SmallVec<[Number; 16]>;
    type Undo = Self;
    type Identity = [u32; 2];

    fn generate(&self, moves: &mut Self::Moves) {
        GENERATIONS.set(GENERATIONS.get() + 1);
        let least = self.least + if self.fault == Fault::KeyOmitsMoves { self.last % 2 } else { 0 };
        if self.plies < PLIES {
            moves.extend((least..least + self.width).map(Number));
        }
    }
    fn make(&mut self, Number(number): Number) -> Self {
        let after = Self { sum: self.sum + number, plies: self.plies + 1, last: number, ..*self };
        std::mem::replace(self, after)
    }
    fn unmake(&mut self, _: Number, before: Self) {
        *self = before;
    }
    fn identity(&self) -> [u32; 2] {
        [self.sum, self.plies]
    }
}

impl TwoPlayer for Sums {
    fn mover(&self) -> Player {
        [Player::First, Player::Second][self.plies as usize % 2]
    }
    fn result(&self) -> Score {
        [1, -1][self.sum as usize % 2]
    }
    fn score_bounds(&self) -> (Score, Score) {
        (-1, 1)
    }
    fn is_noisy(&self, Number(number): Number) -> bool {
        number == self.least && self.plies == 0
    }
    fn generate_noisy(&self, moves: &mut Self::Moves) {
        let error = u32::from(self.fault == Fault::StagesSwapMoves);
        moves.extend((self.plies == 0).then_some(Number(self.least + error)));
    }
}

impl Notation for Sums {
    const NAME: &'static str = "sums";
    fn move_text(&self, Number(number): Number) -> String {
        TEXTS.set(TEXTS.get() + 1);
        let is_miswritten = self.fault == Fault::TwoMovesReadAlike && number == 1234;
        (number + u32::from(is_miswritten)).to_string()
    }
}

impl fmt::Display for Sums {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.identity())
    }
}

/// Checks the game, and holds the check to so many calls of `generate` and of `move_text`.
#[track_caller]
fn check_within(start: Sums, generations: u64, texts: u64) -> Report {
    GENERATIONS.set(0);
    TEXTS.set(0);
    let report = Checker::new().two_player(&start);
    assert!(GENERATIONS.get() <= generations, "{} generations", GENERATIONS.get());
    assert!(TEXTS.get() <= texts, "{} texts", TEXTS.get());
    report
}

fn laws(report: &Report) -> Vec<Law> {
    report.failures.iter().map(|failure| failure.law).collect()
}

#[test]
fn a_sound_wide_game_takes_bounded_work() {
    let report = check_within(Sums { width: WIDTH, ..Sums::default() }, 60_000, 2_000_000);
    assert!(report.is_ok(), "{report}");
}

#[test]
fn a_fault_at_the_start_of_a_wide_game_ends_the_check_at_once() {
    let cases =
        [(Fault::Drift, Law::KeyDoesNotDrift), (Fault::TwoMovesReadAlike, Law::NotationRoundTrips)];
    for (fault, law) in cases {
        let report = check_within(Sums { width: WIDTH, fault, ..Sums::default() }, 4000, 500_000);
        assert_eq!(laws(&report), [law], "{report}");
        assert!(report.failures[0].moves.is_empty(), "{report}");
    }
}

#[test]
fn moves_without_codes_are_lawful_and_not_compared_in_pairs() {
    let start = Sums { width: WIDTH, least: FIRST_UNCODED, ..Sums::default() };
    let report = Checker::new().effort(10_000).two_player(&start);
    assert!(report.is_ok(), "{report}");
    let pairs = u64::from(WIDTH * WIDTH / 2) * report.positions as u64;
    assert!(COMPARISONS.get() < pairs / 2, "{} comparisons", COMPARISONS.get());
}

#[test]
fn moves_without_codes_are_told_apart() {
    let cases =
        [(Fault::StagesSwapMoves, "generate_noisy"), (Fault::KeyOmitsMoves, "their legal moves")];
    for (fault, words) in cases {
        let start = Sums { width: 4, least: FIRST_UNCODED, fault, ..Sums::default() };
        let report = Checker::new().two_player(&start);
        assert_eq!(report.failures.len(), 1, "{report}");
        assert!(report.failures[0].message.contains(words), "{report}");
    }
}
