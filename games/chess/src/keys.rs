//! The key tables, and the three keys that change together.

use zobrist::{Below, Key, KeyTable, keys};

use crate::bitboard::Squares;
use crate::board::Board;
use crate::{Piece, Role, Square};

keys!(static PIECES: (Piece, Square) = "plyward/chess/placement");
keys!(static MATERIAL: (Piece, Below<64>) = "plyward/chess/material");
keys!(static EN_PASSANT_FILES: Below<8> = "plyward/chess/en-passant");
keys!(static BLACK_TO_MOVE: () = "plyward/chess/turn");
// A castling right is known by its rook's file, as Chess960 needs.
keys!(const WHITE_RIGHTS: Below<8> = "plyward/chess/white-castling");
keys!(const BLACK_RIGHTS: Below<8> = "plyward/chess/black-castling");
static CASTLING: [KeyTable<Below<256>, 256>; 2] = [WHITE_RIGHTS.subsets(), BLACK_RIGHTS.subsets()];

/// Every key that a position's key may include.
pub(crate) fn of_positions() -> Vec<u64> {
    [
        PIECES.as_slice(),
        EN_PASSANT_FILES.as_slice(),
        BLACK_TO_MOVE.as_slice(),
        WHITE_RIGHTS.as_slice(),
        BLACK_RIGHTS.as_slice(),
    ]
    .concat()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys {
    pub(crate) position: Key,
    pub(crate) pawns: Key,
    pub(crate) material: Key,
}

impl Keys {
    /// The keys of the pieces alone.
    pub(crate) fn of_pieces(board: &Board) -> Self {
        let mut keys = Self::default();
        for square in Squares(board.occupied()) {
            if let Some(piece) = board.piece_at(square) {
                let earlier = board.pieces(piece.owner, piece.role) & (square.bit() - 1);
                keys.toggle_piece(piece, square, earlier);
            }
        }
        keys
    }

    #[inline(always)]
    fn toggle_placement(&mut self, role: Role, change: Key) {
        self.position ^= change;
        self.pawns ^= std::hint::select_unpredictable(role == Role::Pawn, change, Key::EMPTY);
    }

    #[inline(always)]
    pub(crate) fn shift_piece(&mut self, piece: Piece, from: Square, to: Square) {
        self.toggle_placement(piece.role, PIECES.get((piece, from)) ^ PIECES.get((piece, to)));
    }

    /// Adds or removes a piece, of which there are also `others`.
    #[inline(always)]
    pub(crate) fn toggle_piece(&mut self, piece: Piece, square: Square, others: u64) {
        self.toggle_placement(piece.role, PIECES.get((piece, square)));
        self.material.toggle(&MATERIAL, (piece, Below::new(others.count_ones() as usize & 63)));
    }

    #[inline(always)]
    pub(crate) fn toggle_castling(&mut self, rooks: u64) {
        self.position.toggle(&CASTLING[0], Below::new(rooks as usize & 0xff));
        self.position.toggle(&CASTLING[1], Below::new((rooks >> 56) as usize));
    }

    #[inline(always)]
    pub(crate) fn toggle_en_passant(&mut self, target: Square) {
        self.position.toggle(&EN_PASSANT_FILES, Below::new(target.file().into()));
    }

    #[inline(always)]
    pub(crate) fn toggle_turn(&mut self) {
        self.position.toggle(&BLACK_TO_MOVE, ());
    }
}
