//! Whether one move is legal, without generating the rest: for moves that come out of a table.

use crate::bitboard::{END_RANKS, forward, rank_of};
use crate::moves::{CASTLING, EN_PASSANT};
use crate::{Chess, ChessMove, Role, attacks, castling};

impl Chess {
    #[inline]
    pub(crate) fn permits(&self, mv: ChessMove) -> bool {
        let board = &self.board;
        let us = self.turn;
        let from = mv.from();
        let to = mv.to();
        if board.owned(us) & from.bit() == 0 {
            return false;
        }
        let role = board.role_at(from);
        match mv.kind() {
            CASTLING => {
                role == Role::King
                    && self.state.castling & rank_of(us, 0) & to.bit() != 0
                    && !self.is_check()
                    && castling::is_open(board, us, from, to)
            }
            EN_PASSANT => {
                self.state.en_passant == to.bit()
                    && board.en_passant_capturers(us, to) & from.bit() != 0
            }
            _ => {
                let must_promote = role == Role::Pawn && to.bit() & END_RANKS != 0;
                must_promote == mv.promotion().is_some()
                    && self.pseudo_legal_targets(role, mv) & to.bit() != 0
                    && board.is_safe_after(us, from, to, to)
            }
        }
    }

    #[inline]
    fn pseudo_legal_targets(&self, role: Role, mv: ChessMove) -> u64 {
        let board = &self.board;
        let us = self.turn;
        let from = mv.from();
        if role != Role::Pawn {
            return attacks::piece(role, from, board.occupied()) & !board.owned(us);
        }
        let push = forward(us, from.bit()) & !board.occupied();
        let double_step = forward(us, push) & !board.occupied() & rank_of(us, 3);
        push | double_step | attacks::pawns(us, from.bit()) & board.owned(!us)
    }
}
