//! A position as a few sets of squares, and playing a move on them without a branch.

use plyward_game::{Move, Player};

use crate::attacks::between;
use crate::bitboard::{Squares, first, rank_of};
use crate::moves::{CASTLING, EN_PASSANT, PROMOTION};
use crate::piece::{BLACK, WHITE};
use crate::{Chess, ChessMove, Role, castling};

/// One player's pieces. A queen is among both kinds of slider.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub(super) all: u64,
    pub(super) pawns: u64,
    pub(super) knights: u64,
    pub(super) diagonal: u64,
    pub(super) straight: u64,
    pub(super) king: u64,
}

/// A position, mirrored if need be so that the mover plays up the board and the replier down it.
pub(super) struct Sets {
    pub(super) mover: Side,
    pub(super) replier: Side,
    /// The replier's rooks that may castle.
    rights: u64,
    /// What mirrors both squares of a move's code.
    mirror: u64,
}

/// What one of the replier's castlings needs.
#[derive(Clone, Copy, Default)]
pub(super) struct Castling {
    /// No square, if the right is lost.
    pub(super) rook: u64,
    pub(super) must_be_empty: u64,
    pub(super) must_be_safe: u64,
    /// The corner, if the rook stands next to it. An enemy rook or queen there would give check
    /// once the rook had left, which can happen in Chess960.
    pub(super) behind_rook: u64,
}

/// `set` if the condition holds, and no squares otherwise.
#[inline(always)]
pub(super) const fn only_if(condition: bool, set: u64) -> u64 {
    if condition { set } else { 0 }
}

impl Sets {
    #[inline(always)]
    pub(super) fn of(game: &Chess) -> Self {
        let board = &game.board;
        let is_mirrored = game.turn == BLACK;
        let orient = |set: u64| if is_mirrored { set.swap_bytes() } else { set };
        let side = |owner: Player| {
            let all = orient(board.owned(owner));
            Side {
                all,
                pawns: all & orient(board.all(Role::Pawn)),
                knights: all & orient(board.all(Role::Knight)),
                diagonal: all & orient(board.diagonal_sliders()),
                straight: all & orient(board.straight_sliders()),
                king: all & orient(board.all(Role::King)),
            }
        };
        Self {
            mover: side(game.turn),
            replier: side(!game.turn),
            rights: orient(game.state.castling) & rank_of(BLACK, 0),
            mirror: only_if(is_mirrored, 56 << 6 | 56),
        }
    }

    /// The queenside's castling and the kingside's.
    #[inline(always)]
    pub(super) fn castlings(&self) -> [Castling; 2] {
        const B8: u64 = 1 << 57;
        let king = first(self.replier.king);
        let mut castlings = [Castling::default(); 2];
        for rook in Squares(self.rights) {
            let (king_to, rook_to) = castling::destinations(king, rook);
            let king_path = between(king, king_to) | king_to.bit();
            let rook_path = between(rook, rook_to) | rook_to.bit();
            castlings[usize::from(rook > king)] = Castling {
                rook: rook.bit(),
                must_be_empty: (king_path | rook_path) & !king.bit() & !rook.bit(),
                must_be_safe: king_path | king.bit(),
                behind_rook: (rook.bit() & B8) >> 1,
            };
        }
        castlings
    }

    /// The position after a legal move, still seen from the side of the player who made it.
    #[inline(always)]
    pub(super) fn after(&self, mv: ChessMove) -> Self {
        const C1: u64 = 1 << 2;
        const D1: u64 = 1 << 3;
        const F1: u64 = 1 << 5;
        const G1: u64 = 1 << 6;
        // The code is taken apart at the width of a set, so that it needs one kind of vector.
        let code = u64::from(mv.encode()) ^ self.mirror;
        let from: u64 = 1 << (code & 63);
        let target: u64 = 1 << (code >> 6 & 63);
        let kind = code >> 12;

        let is_castling = kind == CASTLING.into();
        let (king_to, rook_to) = if target > from { (G1, F1) } else { (C1, D1) };
        let to = if is_castling { king_to } else { target };
        let rook_to = only_if(is_castling, rook_to);
        let moved = |set: u64| if set & from != 0 { set & !from | to } else { set };
        let promoted = |role: Role| {
            only_if(kind == u64::from(PROMOTION) + role as u64 - Role::Knight as u64, to)
        };
        let ours = self.mover;
        let mover = Side {
            all: ours.all & !from & !target | to | rook_to,
            pawns: moved(ours.pawns) & !rank_of(WHITE, 7),
            knights: moved(ours.knights) | promoted(Role::Knight),
            diagonal: moved(ours.diagonal) | promoted(Role::Bishop) | promoted(Role::Queen),
            straight: moved(ours.straight & !target)
                | promoted(Role::Rook)
                | promoted(Role::Queen)
                | rook_to,
            king: if ours.king == from { to } else { ours.king },
        };

        let taken = if kind == EN_PASSANT.into() { target >> 8 } else { target };
        let theirs = self.replier;
        let replier = Side {
            all: theirs.all & !taken,
            pawns: theirs.pawns & !taken,
            knights: theirs.knights & !taken,
            diagonal: theirs.diagonal & !taken,
            straight: theirs.straight & !taken,
            king: theirs.king,
        };
        Self { mover, replier, ..*self }
    }

    /// Where a pawn has arrived by a double step, if the move that led to `after` was one.
    #[inline(always)]
    pub(super) fn double_step_to(&self, after: &Self) -> u64 {
        let changed = self.mover.pawns ^ after.mover.pawns;
        changed & changed << 16
    }
}
