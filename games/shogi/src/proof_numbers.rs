//! How hard a position of a mating problem looks, for proof-number search.

use plyward_game::{Player, cpu};

use crate::bitboard::Bitboard;
use crate::generation::Sink;
use crate::piece::Role;
use crate::position::Shogi;
use crate::square::Square;

/// The answers to a check.
#[derive(Default)]
struct Answers {
    king: Bitboard,
    escapes: Bitboard,
    /// Where other pieces can go, and in how many ways.
    destinations: Bitboard,
    moves: u32,
    drops: Bitboard,
}

impl Answers {
    /// The drops on one square count once, since they are mostly refuted alike.
    #[inline(always)]
    fn weight(&self, checkers: Bitboard) -> u32 {
        let can_take = u32::from((self.destinations | self.escapes) & checkers != 0);
        2 * self.escapes.count_ones() + 3 * can_take + self.moves + self.drops.count_ones()
    }
}

impl Sink for Answers {
    #[inline(always)]
    fn moves(&mut self, from: Square, targets: Bitboard, _: bool) {
        if from.bit() == self.king {
            self.escapes = targets;
        } else {
            self.destinations |= targets;
            self.moves += targets.count_ones();
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, _: Player, targets: Bitboard, _: bool) {
        self.destinations |= targets;
        self.moves += targets.count_ones();
    }

    #[inline(always)]
    fn drops(&mut self, _: Role, targets: Bitboard) {
        self.drops |= targets;
    }
}

impl Shogi {
    /// The mover's number and the opponent's. The weights were fitted to problems from random games.
    pub(crate) fn tsume_numbers(&self) -> (u32, u32) {
        let has_lost_a_piece = u32::from(self.state.captured.is_some());
        if self.must_check() {
            let [_pawns, others @ ..] = self.hands[self.turn as usize];
            let in_hand = u32::from(others.iter().sum::<u8>());
            return (2 + has_lost_a_piece, self.count_tsume_moves() as u32 + 2 * in_hand);
        }
        let king = self.board.pieces(self.turn, Role::King);
        let answers = cpu::dispatch(
            #[inline(always)]
            || {
                let mut answers = Answers { king, ..Answers::default() };
                self.emit_moves(&mut answers);
                answers.weight(self.state.threats.checkers)
            },
        );
        (1 + 2 * has_lost_a_piece, answers + 1 - has_lost_a_piece)
    }
}
