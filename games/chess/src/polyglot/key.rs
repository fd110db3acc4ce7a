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
    pub fn polyglot_key(&self) -> u64 {
        let board = &self.board;
        let pieces = Squares(board.occupied()).filter_map(|square| {
            let piece = board.piece_at(square)?;
            Some(
                64 * (2 * piece.role as usize + usize::from(piece.owner == WHITE)) + square.index(),
            )
        });
        let rights = Squares(self.state.castling).map(|rook| {
            let owner = if rook.rank() == 0 { WHITE } else { BLACK };
            CASTLING + 2 * owner as usize + usize::from(rook < board.king(owner))
        });
        let is_beside_pawn = |target: &crate::Square| {
            attacks::pawns(!self.turn, target.bit()) & board.pieces(self.turn, Role::Pawn) != 0
        };
        let passed = Squares(self.state.passed)
            .filter(is_beside_pawn)
            .map(|target| EN_PASSANT + usize::from(target.file()));
        let turn = (self.turn == WHITE).then_some(WHITE_TO_MOVE);
        pieces.chain(rights).chain(passed).chain(turn).fold(0, |key, index| key ^ CONSTANTS[index])
    }
}
