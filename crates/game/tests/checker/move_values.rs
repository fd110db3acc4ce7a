//! The game is given back the very moves that it generated, however large they are and however
//! long the line.

use std::fmt;

use plyward_game::check::{Checker, Law, assert_two_player};
use plyward_game::{ArrayVec, Game, Hashed, Move, Notation, Player, Score, TwoPlayer};

/// A step that carries its destination, which its code, its text and `==` all leave out.
#[derive(Clone, Copy, Debug, Eq)]
struct Step {
    destination: [u64; 16],
}

impl PartialEq for Step {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Move for Step {
    fn encode(self) -> u16 {
        0
    }
    fn decode(code: u16) -> Option<Self> {
        (code == 0).then_some(Self { destination: [0; 16] })
    }
}

/// An endless game with one move in each position.
#[derive(Clone, Default)]
struct Corridor {
    plies: u64,
    forgets_null_moves: bool,
}

impl Hashed for Corridor {
    fn key(&self) -> u64 {
        self.plies
    }
    fn recomputed_key(&self) -> u64 {
        self.plies
    }
}

impl Game for Corridor {
    type Move = Step;
    type Moves = ArrayVec<Step, 1>;
    type Undo = u64;
    type Identity = u64;

    fn generate(&self, moves: &mut Self::Moves) {
        moves.push(Step { destination: [self.plies + 1; 16] });
    }
    fn make(&mut self, step: Step) -> u64 {
        assert_eq!(step.destination, [self.plies + 1; 16]);
        std::mem::replace(&mut self.plies, step.destination[0])
    }
    fn unmake(&mut self, step: Step, before: u64) {
        assert_eq!(step.destination, [self.plies; 16]);
        self.plies = before;
    }
    fn identity(&self) -> u64 {
        self.plies
    }
}

impl TwoPlayer for Corridor {
    fn mover(&self) -> Player {
        if self.plies.is_multiple_of(2) { Player::First } else { Player::Second }
    }
    fn result(&self) -> Score {
        0
    }
    fn make_null(&mut self) -> Option<u64> {
        self.plies += 1;
        Some(self.plies - 1)
    }
    fn unmake_null(&mut self, before: u64) {
        if !self.forgets_null_moves {
            self.plies = before;
        }
    }
}

impl Notation for Corridor {
    const NAME: &'static str = "corridor";
    fn move_text(&self, _: Step) -> String {
        "step".to_owned()
    }
}

impl fmt::Display for Corridor {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.plies.fmt(out)
    }
}

#[test]
fn a_move_keeps_what_its_code_and_equality_leave_out() {
    assert_two_player(&Corridor::default());
}

#[test]
fn a_null_move_that_is_not_taken_back_is_caught() {
    let start = Corridor { forgets_null_moves: true, ..Corridor::default() };
    let report = Checker::new().two_player(&start);
    assert_eq!(report.failures[0].law, Law::UnmakeRestores, "{report}");
    assert_eq!(report.failures[0].message, "trying a null move changes the state");
}
