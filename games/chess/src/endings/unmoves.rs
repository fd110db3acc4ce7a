//! Taking back a move that was neither a capture nor a promotion.

use plyward_game::Unmoves;
use zobrist::KeyHistory;

use crate::bitboard::{END_RANKS, Squares, east, forward, rank_of, west};
use crate::{Chess, Piece, Role, Square, Undo, attacks};

impl Unmoves for Chess {
    /// Checks are ignored, and the keys are left empty: neither matters to a rank.
    #[inline(always)]
    fn for_each_predecessor(&self, mut visit: impl FnMut(&Self)) {
        let owner = !self.turn;
        let mut before = Self {
            board: self.board.clone(),
            state: Undo::default(),
            turn: owner,
            history: KeyHistory::new(),
            ..*self
        };
        let has_opposed_pawns = self.board.pieces(owner, Role::Pawn) != 0
            && self.board.pieces(!owner, Role::Pawn) & rank_of(!owner, 3) != 0;
        for to in Squares(self.board.owned(owner)) {
            let piece = Piece { owner, role: self.board.role_at(to) };
            for from in Squares(self.origins(piece, to)) {
                before.board.shift(piece, to, from);
                // The move may also have passed up a capture en passant.
                let target = if has_opposed_pawns { before.en_passant_target() } else { 0 };
                before.state.en_passant = target;
                loop {
                    visit(&before);
                    if std::mem::take(&mut before.state.en_passant) == 0 {
                        break;
                    }
                }
                before.board.shift(piece, from, to);
            }
        }
    }
}

impl Chess {
    /// The squares from which the piece on `to` may have come.
    #[inline(always)]
    fn origins(&self, Piece { owner, role }: Piece, to: Square) -> u64 {
        let empty = !self.board.occupied();
        match role {
            Role::Pawn => {
                let one_step = forward(!owner, to.bit()) & empty & !END_RANKS;
                one_step | forward(!owner, one_step) & empty & rank_of(owner, 1)
            }
            Role::King => attacks::king(to) & empty & !attacks::king(self.board.king(!owner)),
            _ => attacks::piece(role, to, !empty) & empty,
        }
    }

    /// Where the mover could take en passant, if the other's only pawn had just stepped twice.
    #[cold]
    fn en_passant_target(&self) -> u64 {
        let ours = self.board.pieces(self.turn, Role::Pawn);
        let theirs = self.board.pieces(!self.turn, Role::Pawn) & rank_of(!self.turn, 3);
        forward(self.turn, theirs & (west(ours) | east(ours)))
    }
}
