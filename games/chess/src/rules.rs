//! Chess as the searches see it.

use plyward_game::{
    Draw, FeatureList, Features, Game, Hashed, Index, Margins, Player, Score, TwoPlayer, cpu,
};

use crate::draws::FIFTY_MOVES;
use crate::generation::Moves;
use crate::moves::EN_PASSANT;
use crate::piece::{BLACK, WHITE};
use crate::{Chess, ChessMove, Role, Undo};

impl Hashed for Chess {
    #[inline(always)]
    fn key(&self) -> u64 {
        self.state.keys.position.bits()
    }

    fn recomputed_key(&self) -> u64 {
        self.recomputed_keys().position.bits()
    }

    fn base_keys(&self) -> Vec<u64> {
        crate::keys::of_positions()
    }

    #[inline(always)]
    fn features(&self) -> Option<&impl Features> {
        Some(self)
    }
}

impl Features for Chess {
    #[inline(always)]
    fn list_features(&self, list: &mut FeatureList) {
        for owner in [WHITE, BLACK] {
            for role in Role::ALL {
                list.bits(self.board.pieces(owner, role));
            }
        }
        list.bits(self.state.castling | self.state.en_passant);
        list.value(self.turn);
    }
}

impl Game for Chess {
    type Move = ChessMove;
    type Moves = Moves;
    type Undo = Undo;
    type Identity = [u64; 5];

    const HISTORY_DRAWS: bool = true;

    fn generate(&self, moves: &mut Moves) {
        self.list_moves::<true, true>(moves);
    }

    #[inline(always)]
    fn make(&mut self, mv: ChessMove) -> Undo {
        self.make_move(mv)
    }

    #[inline(always)]
    fn unmake(&mut self, mv: ChessMove, undo: Undo) {
        self.unmake_move(mv, undo);
    }

    fn identity(&self) -> [u64; 5] {
        let [pawns, knights, bishops, rooks, queens, kings] =
            Role::ALL.map(|role| self.board.all(role));
        // Rights lie on the end ranks and en passant on the third or sixth, so bit 8 is free.
        let rest = self.state.castling | self.state.en_passant | (self.turn as u64) << 8;
        [
            self.board.owned(WHITE),
            pawns | bishops | queens,
            knights | bishops | kings,
            rooks | queens | kings,
            rest,
        ]
    }

    #[inline]
    fn is_legal(&self, mv: ChessMove) -> bool {
        self.permits(mv)
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let mut count: u32 = 0;
        self.emit_moves::<true, true>(&mut count);
        count as usize
    }

    #[inline]
    fn count_replies(&self, moves: &[ChessMove]) -> Option<u64> {
        self.count_replies_in_vectors(moves)
    }

    fn has_moves(&self) -> bool {
        self.has_obvious_move() || self.count_moves() > 0
    }

    #[inline]
    fn history(&self) -> Option<&[u64]> {
        let keys = self.history.as_slice();
        Some(&keys[keys.len().saturating_sub(self.state.reversible.into())..])
    }
}

impl TwoPlayer for Chess {
    const MARGINS: Option<Margins> = Some(Margins::per_ply(90).fading_over(100));
    const WANTS_CORRECTIONS: bool = false;
    const INDEX: Option<Index<Self>> = Some(Index::with_unmoves());

    #[inline(always)]
    fn mover(&self) -> Player {
        self.turn
    }

    #[inline]
    fn result(&self) -> Score {
        -Score::from(self.is_check())
    }

    #[inline]
    fn draw(&self, plies_searched: usize) -> Option<Draw> {
        self.draw_by_rule(plies_searched)
    }

    fn is_over(&self) -> bool {
        !self.has_moves() || self.is_drawn_unclaimed()
    }

    #[inline]
    fn plies_until_draw(&self) -> Option<u32> {
        Some(FIFTY_MOVES.saturating_sub(self.state.clock))
    }

    #[inline]
    fn score_bounds(&self) -> (Score, Score) {
        (-1, 1)
    }

    fn evaluate(&self) -> Score {
        cpu::dispatch(
            #[inline(always)]
            || self.static_value(),
        )
    }

    #[inline(always)]
    fn structure_key(&self) -> Option<u64> {
        Some(self.pawn_key())
    }

    /// The most valuable victim first, taken by the least valuable attacker.
    #[inline]
    fn priority(&self, mv: ChessMove) -> i16 {
        let capture = |victim: Role| 8 * (victim as i16 + 1) - self.board.role_at(mv.from()) as i16;
        let promotion = |role: Role| if role == Role::Queen { 32 } else { -48 };
        self.victim(mv).map_or(0, capture) + mv.promotion().map_or(0, promotion)
    }

    #[inline]
    fn is_noisy(&self, mv: ChessMove) -> bool {
        self.victim(mv).is_some() | (mv.kind() >= EN_PASSANT)
    }

    fn generate_noisy(&self, moves: &mut Moves) {
        self.list_moves::<true, false>(moves);
    }

    fn generate_quiet(&self, moves: &mut Moves) {
        self.list_moves::<false, true>(moves);
    }

    #[inline]
    fn exchange_gains(&self, mv: ChessMove, gain: Score) -> bool {
        self.exchange_reaches(mv, gain)
    }

    #[inline(always)]
    fn is_threatened(&self) -> bool {
        self.is_check()
    }

    #[inline]
    fn risks_zugzwang(&self) -> bool {
        self.board.owned(self.turn) & !self.board.all(Role::Pawn) & !self.board.all(Role::King) == 0
    }

    #[inline]
    fn make_null(&mut self) -> Option<Undo> {
        if self.is_check() {
            return None;
        }
        let undo = self.state;
        self.state.keys = self.pass_turn();
        self.state.reversible = 0;
        Some(undo)
    }

    #[inline]
    fn unmake_null(&mut self, undo: Undo) {
        self.return_turn(undo);
    }
}
