//! Faults in what a game says of its superko.

use std::fmt;

use plyward_game::check::{Law, assert_two_player};
use plyward_game::{
    ArrayVec, Game, Hashed, Notation, Placement, Player, Points, Score, Superko, TwoPlayer,
};

use crate::{assert_caught, hash};

#[derive(Clone, Copy, Default, PartialEq)]
enum Fault {
    #[default]
    None,
    RecordsLate,
    AllowsRepeats,
    PromisesTooMuch,
    NeverTurns,
    TurnsOneWay,
}

const PASS: u8 = 3;

/// A move puts a stone on the mover's own row of three points, or takes one off. No placement may
/// recur. Two passes end the game, and each stone counts.
#[derive(Clone, Default)]
struct Rows {
    rows: [u8; 2],
    turn: Player,
    passes: u8,
    keys: Vec<u64>,
    earlier: Vec<Placement>,
    fault: Fault,
}

fn reversed(row: u8) -> u8 {
    row.reverse_bits() >> 5
}

impl Rows {
    fn key_of(&self, [first, second]: [u8; 2]) -> u64 {
        hash([first, second, self.turn as u8, self.passes])
    }
}

impl Hashed for Rows {
    fn key(&self) -> u64 {
        self.key_of(self.rows)
    }
    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl Game for Rows {
    type Move = u8;
    type Moves = ArrayVec<u8, 4>;
    type Undo = u8;
    type Identity = [u8; 4];

    const HISTORY_BANS_MOVES: bool = true;

    fn generate(&self, moves: &mut Self::Moves) {
        let is_legal = |&mv: &u8| {
            let mut rows = self.rows;
            rows[self.turn as usize] ^= 1 << mv;
            mv == PASS || self.fault == Fault::AllowsRepeats || !self.keys.contains(&hash(rows))
        };
        if self.passes < 2 {
            moves.extend((0..=PASS).filter(is_legal));
        }
    }
    fn make(&mut self, mv: u8) -> u8 {
        let passes = self.passes;
        let left = self.placement();
        self.keys.push(self.repetition_key());
        self.rows[self.turn as usize] ^= 1 << mv & 7;
        self.passes = if mv == PASS { passes + 1 } else { 0 };
        self.turn = !self.turn;
        self.earlier.push(if self.fault == Fault::RecordsLate { self.placement() } else { left });
        passes
    }
    fn unmake(&mut self, mv: u8, passes: u8) {
        self.keys.pop();
        self.earlier.pop();
        self.turn = !self.turn;
        self.passes = passes;
        self.rows[self.turn as usize] ^= 1 << mv & 7;
    }
    fn identity(&self) -> [u8; 4] {
        [self.rows[0], self.rows[1], self.turn as u8, self.passes]
    }
    fn history(&self) -> Option<&[u64]> {
        Some(&self.keys)
    }
    fn repetition_key(&self) -> u64 {
        hash(self.rows)
    }
}

impl TwoPlayer for Rows {
    fn mover(&self) -> Player {
        self.turn
    }
    fn result(&self) -> Score {
        let count = |player: Player| self.rows[player as usize].count_ones() as Score;
        count(self.turn) - count(!self.turn)
    }
    fn symmetric_key(&self) -> u64 {
        self.key_of(self.rows.min(self.rows.map(reversed)))
    }
    fn superko(&self) -> Option<impl Superko<u8>> {
        Some(self.clone())
    }
}

impl Superko<u8> for Rows {
    fn placement(&self) -> Placement {
        Placement::new(self.rows.map(Points::from), None)
    }
    fn earlier(&self) -> &[Placement] {
        &self.earlier
    }
    fn guarantee(&self, player: Player) -> Option<(Score, Points)> {
        let most_of_the_other = if self.fault == Fault::PromisesTooMuch { 1 } else { 3 };
        Some((self.rows[player as usize].count_ones() as Score - most_of_the_other, 0))
    }
    fn orientation(&self) -> Option<(u64, u8)> {
        Some((self.symmetric_key(), (self.rows.map(reversed) < self.rows).into()))
    }
    fn inverse(&self, symmetry: u8) -> u8 {
        if self.fault == Fault::TurnsOneWay { 0 } else { symmetry }
    }
    fn image(&self, points: Points, symmetry: u8) -> Points {
        let is_turned = symmetry == 1 && self.fault != Fault::NeverTurns;
        if is_turned { reversed(points as u8).into() } else { points }
    }
}

impl Notation for Rows {
    const NAME: &'static str = "rows";
    fn move_text(&self, mv: u8) -> String {
        mv.to_string()
    }
}

impl fmt::Display for Rows {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.rows)
    }
}

#[test]
fn the_sound_game_passes() {
    assert_two_player(&Rows::default());
}

#[test]
fn each_fault_is_caught() {
    let cases = [
        (Fault::RecordsLate, Law::HistoryIsDeclared, "the placement that it leaves"),
        (Fault::AllowsRepeats, Law::HistoryIsDeclared, "leads to an earlier placement"),
        (Fault::PromisesTooMuch, Law::BoundsHold, "Superko::guarantee"),
        (Fault::NeverTurns, Law::SymmetryHolds, "the same stones"),
        (Fault::TurnsOneWay, Law::SymmetryHolds, "does not undo"),
    ];
    for (fault, law, words) in cases {
        assert_caught(&Rows { fault, ..Rows::default() }, law, words);
    }
}
