//! The rules that limit where a piece may go, and testing one move against them.

use plyward_game::Game;

use crate::attacks;
use crate::bitboard::{
    Bitboard, EVERYWHERE, Squares, advanced, files_of, more_than_one, promotion_zone,
};
use crate::moves::{Origin, ShogiMove};
use crate::piece::Role::{self, *};
use crate::position::Shogi;
use crate::square::Square;

impl Shogi {
    /// Where a piece other than the mover's `king` must land to leave it out of check.
    #[inline(always)]
    pub(crate) fn answers_to_check(&self, king: Square) -> Bitboard {
        let checkers = self.state.threats.checkers;
        match Squares(checkers).next() {
            None => EVERYWHERE,
            Some(_) if more_than_one(checkers) => 0,
            Some(checker) => checkers | attacks::between(king, checker),
        }
    }

    /// The destinations at which a piece that can promote may do so.
    #[inline(always)]
    pub(crate) fn promoting_squares(&self, role: Role, from: Square) -> Bitboard {
        let zone = promotion_zone(self.turn);
        let can_retreat = !matches!(role, Pawn | Lance | Knight);
        if can_retreat && from.bit() & zone != 0 { EVERYWHERE } else { zone }
    }

    /// The files on which the mover has an unpromoted pawn, and so may not drop another.
    #[inline(always)]
    pub(crate) fn pawn_files(&self) -> Bitboard {
        files_of(self.board.pieces(self.turn, Pawn))
    }

    /// Those of the `empty` squares on which the mover may drop a pawn.
    #[inline(always)]
    pub(crate) fn pawn_drops(&self, empty: Bitboard) -> Bitboard {
        let us = self.turn;
        let targets = empty & Pawn.living_squares(us) & !self.pawn_files();
        let Some(king) = self.board.king(!us) else { return targets };
        match Squares(targets & attacks::steps(!us, Pawn, king)).next() {
            Some(check) if self.would_pawn_mate(check, king) => targets ^ check.bit(),
            _ => targets,
        }
    }

    /// Whether a pawn dropped on `square`, in front of the enemy `king`, would mate it.
    #[inline(always)]
    fn would_pawn_mate(&self, square: Square, king: Square) -> bool {
        let us = self.turn;
        let board = &self.board;
        let occupied = board.occupied() | square.bit();
        let steps = attacks::king(king) & !board.owned(!us);
        board.safe_steps(!us, king, steps, occupied) == 0 && !self.can_capture(square, king)
    }

    /// Whether a piece other than the enemy `king` could take a pawn dropped on `square`.
    #[inline(never)]
    fn can_capture(&self, square: Square, king: Square) -> bool {
        let us = self.turn;
        let occupied = self.board.occupied() | square.bit();
        let capturers = self.board.attackers(!us, square, occupied) ^ king.bit();
        Squares(capturers)
            .any(|from| self.board.sliding_attackers(us, king, occupied ^ from.bit()) == 0)
    }

    /// Whether any move that decodes is legal here.
    pub(crate) fn permits(&self, mv: ShogiMove) -> bool {
        if self.must_check() {
            return self.moves().contains(&mv);
        }
        self.permits_without_check(mv)
    }

    /// The same, but for the rule that the attacker of a mating problem must check.
    pub(crate) fn permits_without_check(&self, mv: ShogiMove) -> bool {
        let targets = match mv.origin() {
            Origin::Hand(role) => self.drop_targets(role),
            Origin::Board(from) => self.move_targets(from, mv.promotes()),
        };
        targets & mv.to().bit() != 0 && self.perpetual_checker().is_none()
    }

    fn drop_targets(&self, role: Role) -> Bitboard {
        let us = self.turn;
        let answers = self.board.king(us).map_or(EVERYWHERE, |king| self.answers_to_check(king));
        let empty = answers & !self.board.occupied();
        match role {
            _ if self.held(us, role) == 0 => 0,
            Pawn => self.pawn_drops(empty),
            _ => empty & role.living_squares(us),
        }
    }

    fn move_targets(&self, from: Square, promotes: bool) -> Bitboard {
        let us = self.turn;
        if self.board.owned(us) & from.bit() == 0 {
            return 0;
        }
        let role = self.board.occupant(from);
        let occupied = self.board.occupied();
        let mut targets = attacks::of(us, role, from, occupied) & !self.board.owned(us);
        targets &= match promotes {
            false => role.living_squares(us),
            true if role.can_promote() => self.promoting_squares(role, from),
            true => 0,
        };
        let Some(king) = self.board.king(us) else { return targets };
        if role == King {
            return self.board.safe_steps(us, king, targets, occupied);
        }
        if self.state.threats.blockers & from.bit() != 0 {
            targets &= attacks::line(king, from);
        }
        targets & self.answers_to_check(king)
    }

    /// Whether a pawn can plainly move, which settles most positions without counting.
    #[inline(always)]
    pub(crate) fn has_obvious_move(&self) -> bool {
        if self.attacker.is_some() {
            return self.has_obvious_tsume_move();
        }
        let us = self.turn;
        let pawns = self.board.pieces(us, Pawn) & !self.state.threats.blockers;
        self.is_calm() && advanced(pawns, us) & !self.board.owned(us) != 0
    }
}
