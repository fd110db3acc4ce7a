//! Mating problems (tsume), in which one player, the attacker, may only give check.

use plyward_game::{Hands, Player, TextError};

use crate::attacks;
use crate::bitboard::{EVERYWHERE, Squares};
use crate::keys;
use crate::piece::Role::*;
use crate::piece::{BLACK, WHITE, colour_name};
use crate::position::Shogi;

impl Shogi {
    /// This position as a mating problem, without its history. The `attacker` must check with
    /// every move, and loses by running out of checks or by a fourfold repetition.
    ///
    /// ```
    /// use plyward_game::{Game, Player};
    /// use plyward_shogi::Shogi;
    ///
    /// let game = Shogi::from_sfen("4k4/9/9/9/9/9/9/9/9 b G")?;
    /// assert_eq!(game.count_moves(), 80);
    /// assert_eq!(game.tsume(Player::First)?.count_moves(), 5);
    /// # Ok::<(), plyward_game::TextError>(())
    /// ```
    ///
    /// # Errors
    /// If the defender has no king, or is to move and is not in check.
    pub fn tsume(&self, attacker: Player) -> Result<Self, TextError> {
        let defender = colour_name(!attacker);
        if self.board.king(!attacker).is_none() {
            return Err(TextError::new(format!("{defender} has no king to be mated")));
        }
        if self.turn != attacker && !self.is_check() {
            return Err(TextError::new(format!("{defender} is defending, but is not in check")));
        }
        let mut game = Self::new(self.board.clone(), self.hands, self.turn, self.move_number());
        game.attacker = Some(attacker);
        game.state.key = game.key_from_scratch();
        Ok(game)
    }

    /// The player who must check with every move, if this is a [mating problem](Self::tsume).
    #[inline(always)]
    pub fn attacker(&self) -> Option<Player> {
        self.attacker
    }

    #[inline(always)]
    pub(crate) fn must_check(&self) -> bool {
        self.attacker == Some(self.turn)
    }

    /// The hands, and a key of all else.
    #[inline(always)]
    pub(crate) fn split_hands(&self) -> Hands {
        let held = self.hands.map(|[a, b, c, d, e, f, g]| [a, b, c, d, e, f, g, 0]);
        let totals = u64::from_le_bytes(held[0]) + u64::from_le_bytes(held[1]);
        let board = self.state.key
            ^ keys::whole_hand(BLACK, &self.hands[0])
            ^ keys::whole_hand(WHITE, &self.hands[1]);
        let hands = Hands::new(board.bits() ^ totals.wrapping_mul(0x9e37_79b9_7f4a_7c15), held);
        let can_drop = self
            .board
            .king(self.turn)
            .is_none_or(|king| self.answers_to_check(king) & !self.state.threats.checkers != 0);
        if can_drop { hands } else { hands.without_drops() }
    }

    /// Whether the attacker can drop a piece with check or the defender's king can step aside,
    /// which settles most positions without counting.
    pub(crate) fn has_obvious_tsume_move(&self) -> bool {
        let has_move =
            if self.must_check() { self.can_drop_check() } else { self.can_step_aside() };
        has_move && self.perpetual_checker().is_none()
    }

    #[inline(always)]
    fn can_drop_check(&self) -> bool {
        let us = self.turn;
        let Some(king) = self.board.king(!us) else { return false };
        let empty = !self.board.occupied();
        let mut squares = 0;
        for role in [Lance, Knight, Silver, Bishop, Rook, Gold] {
            if self.held(us, role) > 0 {
                squares |= attacks::of(!us, role, king, EVERYWHERE);
            }
        }
        squares & empty != 0 && !self.is_check()
    }

    #[inline(always)]
    fn can_step_aside(&self) -> bool {
        let us = self.turn;
        let Some(king) = self.board.king(us) else { return false };
        let steps = attacks::king(king) & !self.board.owned(us);
        let occupied = self.board.occupied() ^ king.bit();
        Squares(steps).any(|step| self.board.attackers(!us, step, occupied) == 0)
    }
}
