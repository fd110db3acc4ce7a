//! The legal moves that give check, which are all that the attacker of a mating problem has.

use plyward_game::Player;

use crate::attacks;
use crate::bitboard::{Bitboard, EVERYWHERE, Squares, advanced, promotion_zone};
use crate::generation::Sink;
use crate::piece::Role::{self, *};
use crate::position::Shogi;
use crate::square::Square;

impl Shogi {
    #[inline(always)]
    pub(crate) fn emit_checks(&self, sink: &mut impl Sink) {
        let us = self.turn;
        let Some(target) = self.board.king(!us) else { return };
        if self.perpetual_checker().is_some() {
            return;
        }
        let ours = self.board.owned(us);
        let occupied = self.board.occupied();
        let checks = CheckingSquares::new(us, target, occupied);
        let uncovering = self.board.sliding_threats(!us, target).blockers & ours;
        let off_line = |from: Square| match uncovering & from.bit() {
            0 => 0,
            _ => !attacks::line(target, from),
        };
        let mut allowed = EVERYWHERE ^ ours;
        let mut unusual = uncovering;
        let king = self.board.king(us);
        if let Some(king) = king {
            if uncovering & king.bit() != 0 {
                let steps = attacks::king(king) & allowed & off_line(king);
                sink.moves(king, self.board.safe_steps(us, king, steps, occupied), false);
            }
            allowed &= self.answers_to_check(king);
            unusual = (unusual | self.state.threats.blockers & ours) & !king.bit();
        }
        for from in Squares(unusual) {
            let pin = king.filter(|_| self.state.threats.blockers & from.bit() != 0);
            let allowed = allowed & pin.map_or(EVERYWHERE, |king| attacks::line(king, from));
            let role = self.board.occupant(from);
            self.emit_checks_of(sink, role, from, &checks, allowed, off_line(from));
        }

        let usual = ours & !unusual;
        let steps = advanced(usual & self.board.all(Pawn), us) & allowed;
        sink.pawn_moves(us, steps & promotion_zone(us) & checks.of(Gold), true);
        sink.pawn_moves(us, steps & checks.of(Pawn), false);
        let near = usual & attacks::vicinity(target);
        self.emit_checks_of_all(sink, Lance, usual, &checks, allowed);
        self.emit_checks_of_all(sink, Knight, usual, &checks, allowed);
        self.emit_checks_of_all(sink, Silver, near, &checks, allowed);
        self.emit_checks_of_all(sink, Gold, near, &checks, allowed);
        self.emit_checks_of_all(sink, Bishop, usual, &checks, allowed);
        self.emit_checks_of_all(sink, Rook, usual, &checks, allowed);
        self.emit_checks_of_all(sink, Horse, usual, &checks, allowed);
        self.emit_checks_of_all(sink, Dragon, usual, &checks, allowed);
        if sink.wants_drops() {
            self.emit_checking_drops(sink, &checks, allowed & !occupied);
        }
    }

    #[inline(always)]
    fn emit_checks_of_all(
        &self,
        sink: &mut impl Sink,
        role: Role,
        among: Bitboard,
        checks: &CheckingSquares,
        allowed: Bitboard,
    ) {
        for from in Squares(among & self.board.all(role)) {
            self.emit_checks_of(sink, role, from, checks, allowed, 0);
        }
    }

    /// By going to any of `uncovering`, the piece lets another give check.
    #[inline(always)]
    fn emit_checks_of(
        &self,
        sink: &mut impl Sink,
        role: Role,
        from: Square,
        checks: &CheckingSquares,
        allowed: Bitboard,
        uncovering: Bitboard,
    ) {
        let us = self.turn;
        let targets = attacks::of(us, role, from, self.board.occupied()) & allowed;
        if role.can_promote() {
            let promoting = targets & self.promoting_squares(role, from);
            sink.moves(from, promoting & (checks.of(role.promoted()) | uncovering), true);
        }
        sink.moves(from, targets & role.living_squares(us) & (checks.of(role) | uncovering), false);
    }

    /// A piece that checks can always move on, so none of these is dropped on a dead square.
    #[inline(always)]
    fn emit_checking_drops(&self, sink: &mut impl Sink, checks: &CheckingSquares, empty: Bitboard) {
        let us = self.turn;
        if self.held(us, Pawn) > 0 {
            sink.drops(Pawn, self.pawn_drops(empty & checks.of(Pawn)));
        }
        for role in [Lance, Knight, Silver, Gold, Bishop, Rook] {
            if self.held(us, role) > 0 {
                sink.drops(role, empty & checks.of(role));
            }
        }
    }
}

/// The squares from which each piece of one player would check the other's king.
struct CheckingSquares {
    defender: Player,
    king: Square,
    diagonal: Bitboard,
    straight: Bitboard,
}

impl CheckingSquares {
    #[inline(always)]
    fn new(attacker: Player, king: Square, occupied: Bitboard) -> Self {
        let diagonal = attacks::bishop(king, occupied);
        let straight = attacks::rook(king, occupied);
        Self { defender: !attacker, king, diagonal, straight }
    }

    #[inline(always)]
    fn of(&self, role: Role) -> Bitboard {
        match role {
            Lance => self.straight & attacks::lance_ray(self.defender, self.king),
            Bishop => self.diagonal,
            Rook => self.straight,
            Horse => self.diagonal | attacks::king(self.king),
            Dragon => self.straight | attacks::king(self.king),
            _ => attacks::steps(self.defender, role, self.king),
        }
    }
}
