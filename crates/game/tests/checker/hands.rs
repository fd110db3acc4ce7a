//! Pieces in hand and results of repetitions that are not as a game promises.

use std::fmt;

use plyward_game::Hands;
use plyward_game::check::{Law, assert_two_player};
use plyward_game::prelude::*;

use crate::{assert_caught, hash};

#[derive(Clone, Copy, Default, PartialEq)]
enum Fault {
    #[default]
    None,
    KeyOmitsTheCell,
    DeniesItsDrops,
    StuckPlayerWins,
    EndsAtTheSecondOccurrence,
    MisstatesRepetition,
    RepetitionFollowsTheMover,
    BansASecondVisit,
}

const CELLS: u8 = 5;
const COINS: u8 = 2;

/// The players move one token round a ring. A step is free, but not from cell 0, and a jump costs
/// a coin, which goes to the other player. The first player loses if a position occurs three times.
#[derive(Clone, Default)]
struct Tolls {
    cell: u8,
    first_has: u8,
    turn: Player,
    left: Vec<u64>,
    fault: Fault,
}

impl Tolls {
    fn with(fault: Fault) -> Self {
        Self { cell: 1, first_has: 1, fault, ..Self::default() }
    }

    fn coins(&self, player: Player) -> u8 {
        if player == Player::First { self.first_has } else { COINS - self.first_has }
    }

    fn occurrences(&self) -> usize {
        1 + self.left.iter().filter(|&&key| key == self.key()).count()
    }

    fn is_repeated(&self) -> bool {
        self.occurrences() >= if self.fault == Fault::EndsAtTheSecondOccurrence { 2 } else { 3 }
    }

    fn loss_for_first(&self) -> Score {
        if self.turn == Player::First { -1 } else { 1 }
    }
}

impl Hashed for Tolls {
    fn key(&self) -> u64 {
        hash(self.identity())
    }

    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl Game for Tolls {
    type Move = u8;
    type Moves = ArrayVec<u8, 2>;
    type Undo = u8;
    type Identity = [u8; 3];

    const HISTORY_BANS_MOVES: bool = true;

    fn generate(&self, moves: &mut Self::Moves) {
        let bans_steps = self.fault == Fault::BansASecondVisit && self.occurrences() > 1;
        let can_jump = self.coins(self.turn) > 0;
        if !self.is_repeated() {
            moves.extend((self.cell != 0 && !(bans_steps && can_jump)).then_some(1));
            moves.extend(can_jump.then_some(2));
        }
    }

    fn make(&mut self, cells: u8) -> u8 {
        let first_had = self.first_has;
        self.left.push(self.key());
        self.cell = (self.cell + cells) % CELLS;
        if cells == 2 {
            self.first_has = if self.turn == Player::First { first_had - 1 } else { first_had + 1 };
        }
        self.turn = !self.turn;
        first_had
    }

    fn unmake(&mut self, cells: u8, first_had: u8) {
        self.left.pop();
        self.cell = (self.cell + CELLS - cells) % CELLS;
        self.first_has = first_had;
        self.turn = !self.turn;
    }

    fn identity(&self) -> [u8; 3] {
        [self.cell, self.first_has, self.turn as u8]
    }

    fn history(&self) -> Option<&[u64]> {
        Some(&self.left)
    }
}

impl TwoPlayer for Tolls {
    fn mover(&self) -> Player {
        self.turn
    }

    fn result(&self) -> Score {
        match self.fault {
            _ if self.is_repeated() => self.loss_for_first(),
            Fault::StuckPlayerWins => 1,
            _ => -1,
        }
    }

    fn repetition_result(&self) -> Option<Score> {
        Some(match self.fault {
            Fault::MisstatesRepetition => 0,
            Fault::RepetitionFollowsTheMover => -1,
            _ => self.loss_for_first(),
        })
    }

    fn hands(&self) -> Option<Hands> {
        let cell = if self.fault == Fault::KeyOmitsTheCell { self.cell.min(1) } else { self.cell };
        let hand = |player| [self.coins(player), 0, 0, 0, 0, 0, 0, 0];
        let held = [hand(Player::First), hand(Player::Second)];
        let hands = Hands::new(hash([cell, self.turn as u8]), held);
        Some(if self.fault == Fault::DeniesItsDrops { hands.without_drops() } else { hands })
    }
}

impl fmt::Display for Tolls {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.identity())
    }
}

impl Notation for Tolls {
    const NAME: &'static str = "tolls";

    fn move_text(&self, cells: u8) -> String {
        cells.to_string()
    }
}

#[test]
fn the_sound_game_passes() {
    assert_two_player(&Tolls::with(Fault::None));
}

#[test]
fn hands_must_be_as_promised() {
    for (fault, words) in [
        (Fault::KeyOmitsTheCell, "must cover all but who holds"),
        (Fault::DeniesItsDrops, "without drops"),
        (Fault::StuckPlayerWins, "no move must lose"),
        (Fault::EndsAtTheSecondOccurrence, "occur twice"),
    ] {
        assert_caught(&Tolls::with(fault), Law::HandsAgree, words);
    }
}

#[test]
fn a_repetition_must_do_only_what_was_promised() {
    for (fault, words) in [
        (Fault::MisstatesRepetition, "but repetition_result says 0"),
        (Fault::RepetitionFollowsTheMover, "changes what repetition_result gives"),
        (Fault::BansASecondVisit, "history may only end the game"),
    ] {
        assert_caught(&Tolls::with(fault), Law::HistoryIsDeclared, words);
    }
}
