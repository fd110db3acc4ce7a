//! Static exchange evaluation: what a move wins once both sides have recaptured on its square.

use plyward_game::Score;

use crate::moves::PLAIN;
use crate::{Chess, ChessMove, Role};

/// A king is worth more than any exchange, so it never captures into an attack.
const VALUES: [Score; 6] = [100, 320, 320, 500, 950, 100_000];

impl Chess {
    /// What stands on the move's target, so `None` for a capture en passant.
    #[inline]
    pub(crate) fn victim(&self, mv: ChessMove) -> Option<Role> {
        (self.board.owned(!self.turn) & mv.to().bit() != 0).then(|| self.board.role_at(mv.to()))
    }

    /// Whether the exchange that `mv` starts wins at least `gain`.
    ///
    /// Pins are ignored. Castling, en passant and promotion count as even.
    #[inline]
    pub(crate) fn exchange_reaches(&self, mv: ChessMove, gain: Score) -> bool {
        if mv.kind() != PLAIN {
            return gain <= 0;
        }
        let board = &self.board;
        let to = mv.to();
        let mut balance = self.victim(mv).map_or(0, |role| VALUES[role as usize]) - gain;
        let mut next_victim = board.role_at(mv.from());
        let mut capturer = self.turn;
        let mut occupied = board.occupied() ^ mv.from().bit();
        // `balance` is the last capturer's, who wins the exchange by keeping it at 0 or more.
        while balance >= 0 {
            if balance >= VALUES[next_victim as usize] {
                return capturer == self.turn;
            }
            let attackers = board.attackers(!capturer, to, occupied) & occupied;
            let Some(role) = Role::ALL.into_iter().find(|&role| attackers & board.all(role) != 0)
            else {
                return capturer == self.turn;
            };
            occupied ^= crate::bitboard::first(attackers & board.all(role)).bit();
            balance = VALUES[next_victim as usize] - balance - 1;
            next_victim = role;
            capturer = !capturer;
        }
        capturer != self.turn
    }
}
