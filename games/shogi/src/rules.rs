//! Shogi as the searches see it.

use plyward_game::{
    Draw, FeatureList, Features, Game, Hands, Hashed, Margins, Player, Score, TwoPlayer, cpu,
};
use zobrist::Feature;

use crate::bitboard::Squares;
use crate::evaluation::value;
use crate::generation::{Moves, Stage};
use crate::moves::ShogiMove;
use crate::piece::{BLACK, Role, WHITE};
use crate::position::{Shogi, Undo};
use crate::square::Square;

impl Hashed for Shogi {
    #[inline(always)]
    fn key(&self) -> u64 {
        self.state.key.bits()
    }

    fn recomputed_key(&self) -> u64 {
        self.key_from_scratch().bits()
    }

    fn base_keys(&self) -> Vec<u64> {
        crate::keys::all(self.attacker.is_some())
    }

    #[inline(always)]
    fn features(&self) -> Option<&impl Features> {
        Some(self)
    }
}

impl Features for Shogi {
    #[inline(always)]
    fn list_features(&self, list: &mut FeatureList) {
        let mut squares = [None; Square::COUNT];
        for owner in [BLACK, WHITE] {
            for square in Squares(self.board.owned(owner)) {
                squares[square.index()] = Some((owner, self.board.occupant(square)));
            }
        }
        list.values(&squares);
        list.values(self.hands.as_flattened());
        list.value(self.turn);
    }
}

impl Game for Shogi {
    type Move = ShogiMove;
    type Moves = Moves;
    type Undo = Undo;
    /// The squares, the two hands, and the turn with the attacker of a mating problem.
    type Identity = [u8; 96];

    /// A game that is lost by perpetual check has no moves.
    const HISTORY_BANS_MOVES: bool = true;
    const HISTORY_DRAWS: bool = true;

    fn generate(&self, moves: &mut Moves) {
        self.list_moves(Stage::All, moves);
    }

    #[inline(always)]
    fn make(&mut self, mv: ShogiMove) -> Undo {
        self.make_move(mv)
    }

    #[inline(always)]
    fn unmake(&mut self, mv: ShogiMove, undo: Undo) {
        self.unmake_move(mv, undo);
    }

    fn identity(&self) -> [u8; 96] {
        let mut bytes = [0; 96];
        for owner in [BLACK, WHITE] {
            for square in Squares(self.board.owned(owner)) {
                bytes[square.index()] = 1 + (owner, self.board.occupant(square)).index() as u8;
            }
        }
        bytes[Square::COUNT..95].copy_from_slice(self.hands.as_flattened());
        bytes[95] = self.turn as u8 | self.attacker.map_or(0, |attacker| 2 << attacker as u8);
        bytes
    }

    #[inline]
    fn rules_key(&self) -> u64 {
        self.attacker.is_some().into()
    }

    #[inline]
    fn is_legal(&self, mv: ShogiMove) -> bool {
        self.permits(mv)
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.attacker.is_some() {
            return self.count_tsume_moves();
        }
        let mut count: u32 = 0;
        self.emit_moves(&mut count);
        count as usize
    }

    fn has_moves(&self) -> bool {
        self.has_obvious_move()
            || cpu::dispatch(
                #[inline(always)]
                || self.count_moves() > 0,
            )
    }

    /// Proofs compare histories without regard to order. During a run of checks the order decides
    /// between a draw and a loss, so there the history is withheld and no result is reused.
    /// In a mating problem it decides nothing.
    #[inline]
    fn history(&self) -> Option<&[u64]> {
        (self.is_calm() || self.attacker.is_some()).then(|| self.earlier_keys())
    }

    /// Only a position's own earlier occurrences can leave it without moves.
    #[inline]
    fn for_each_ban(&self, mut visit: impl FnMut(u64)) {
        if self.perpetual_checker().is_some() {
            visit(self.key());
        }
    }
}

impl TwoPlayer for Shogi {
    const MARGINS: Option<Margins> = Some(Margins::per_ply(150));

    #[inline(always)]
    fn mover(&self) -> Player {
        self.turn
    }

    #[inline]
    fn result(&self) -> Score {
        if self.perpetual_checker() == Some(!self.turn) { 1 } else { -1 }
    }

    #[inline]
    fn draw(&self, plies_searched: usize) -> Option<Draw> {
        self.is_drawn_by_repetition(plies_searched).then_some(Draw::Repetition)
    }

    #[inline]
    fn plies_until_draw(&self) -> Option<u32> {
        Some(u32::MAX)
    }

    #[inline]
    fn score_bounds(&self) -> (Score, Score) {
        (-1, 1)
    }

    #[inline]
    fn repetition_result(&self) -> Option<Score> {
        self.attacker.map(|attacker| if attacker == self.turn { -1 } else { 1 })
    }

    #[inline(always)]
    fn hands(&self) -> Option<Hands> {
        if self.attacker.is_some() { Some(self.split_hands()) } else { None }
    }

    fn proof_numbers(&self) -> (u32, u32) {
        if self.attacker.is_some() { self.tsume_numbers() } else { (1, self.count_moves() as u32) }
    }

    fn evaluate(&self) -> Score {
        cpu::dispatch(
            #[inline(always)]
            || self.static_value(),
        )
    }

    /// The greatest gain first, made by the least valuable piece. Quiet moves are all alike.
    #[inline]
    fn priority(&self, mv: ShogiMove) -> i16 {
        if !self.is_noisy(mv) {
            return 0;
        }
        let (gain, placed) = self.immediate_gain(mv);
        (gain - value(placed.unpromoted()) / 16) as i16
    }

    /// Captures and promotions. A run of them ends, because only a drop brings a piece back.
    #[inline]
    fn is_noisy(&self, mv: ShogiMove) -> bool {
        self.board.role_at(mv.to()).is_some() | mv.promotes()
    }

    fn generate_noisy(&self, moves: &mut Moves) {
        self.list_moves(Stage::Noisy, moves);
    }

    fn generate_quiet(&self, moves: &mut Moves) {
        self.list_moves(Stage::Quiet, moves);
    }

    fn exchange_gains(&self, mv: ShogiMove, gain: Score) -> bool {
        cpu::dispatch(
            #[inline(always)]
            || self.exchange_reaches(mv, gain),
        )
    }

    #[inline(always)]
    fn is_threatened(&self) -> bool {
        self.is_check()
    }

    /// Only a bare king is short of harmless moves, or a player who must check.
    #[inline]
    fn risks_zugzwang(&self) -> bool {
        self.must_check() || self.board.owned(self.turn) & !self.board.all(Role::King) == 0
    }

    #[inline]
    fn make_null(&mut self) -> Option<Undo> {
        (!self.is_check() && self.attacker.is_none()).then(|| self.pass_turn())
    }

    #[inline]
    fn unmake_null(&mut self, undo: Undo) {
        self.return_turn(undo);
    }
}
