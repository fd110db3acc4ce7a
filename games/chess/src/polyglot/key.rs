use super::constants::CONSTANTS;
use crate::bitboard::Squares;
use crate::piece::{BLACK, WHITE};
use crate::{Chess, Role, attacks};

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

impl Chess {
    /// The position's key in Polyglot books. Unlike the search's key, it has the en passant file
    /// whenever a pawn stands beside the one that has just passed, even if it is pinned.
    ///
    /// ```
    /// assert_eq!(plyward_chess::Chess::default().polyglot_key(), 0x463b_9618_1691_fc9c);
    /// ```
    pub fn polyglot_key(&self) -> u64 {
        let board = &self.board;
        let mut key = 0;
        for square in Squares(board.occupied()) {
            if let Some(piece) = board.piece_at(square) {
                let kind = 2 * piece.role as usize + usize::from(piece.owner == WHITE);
                key ^= CONSTANTS[64 * kind + square.index()];
            }
        }
        for rook in Squares(self.state.castling) {
            let owner = if rook.rank() == 0 { WHITE } else { BLACK };
            let is_queenside = rook < board.king(owner);
            key ^= CONSTANTS[CASTLING + 2 * owner as usize + usize::from(is_queenside)];
        }
        for target in Squares(self.state.passed) {
            if attacks::pawns(!self.turn, target.bit()) & board.pieces(self.turn, Role::Pawn) != 0 {
                key ^= CONSTANTS[EN_PASSANT + usize::from(target.file())];
            }
        }
        if self.turn == WHITE {
            key ^= CONSTANTS[WHITE_TO_MOVE];
        }
        key
    }
}
