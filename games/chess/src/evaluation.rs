//! Material and placement, blended between middlegame and endgame, in centipawns.

use plyward_game::{Player, Score};

use crate::bitboard::Squares;
use crate::piece::WHITE;
use crate::{Chess, Role, Square};

const FULL_PHASE: Score = 24;

/// The middlegame and endgame worth of a piece.
#[inline]
fn worth(owner: Player, role: Role, square: Square) -> (Score, Score) {
    let (file, rank) = (Score::from(square.file()), Score::from(square.rank()));
    let advance = if owner == WHITE { rank } else { 7 - rank };
    let inward = file.min(7 - file);
    let centrality = inward + rank.min(7 - rank);
    match role {
        Role::Pawn => (85 + 2 * inward * advance.min(4), 100 + 2 * advance * advance),
        Role::Knight => (290 + 10 * centrality, 280 + 8 * centrality),
        Role::Bishop => (315 + 5 * centrality, 305 + 4 * centrality),
        Role::Rook => (470 + 4 * inward, 520 + 2 * advance),
        Role::Queen => (950 + centrality, 940 + 5 * centrality),
        Role::King => (-12 * inward.max(1) - 25 * advance.min(3), 10 * centrality),
    }
}

impl Chess {
    #[inline]
    pub(crate) fn static_value(&self) -> Score {
        let (mut middlegame, mut endgame, mut phase) = (0, 0, 0);
        for (owner, sign) in [(self.turn, 1), (!self.turn, -1)] {
            for role in Role::ALL {
                for square in Squares(self.board.pieces(owner, role)) {
                    let (early, late) = worth(owner, role, square);
                    middlegame += sign * early;
                    endgame += sign * late;
                    phase += [0, 1, 1, 2, 4, 0][role as usize];
                }
            }
        }
        let phase = FULL_PHASE.min(phase);
        (middlegame * phase + endgame * (FULL_PHASE - phase)) / FULL_PHASE
    }
}
