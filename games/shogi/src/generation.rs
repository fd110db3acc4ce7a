//! The legal moves, found as sets of destinations that are then either listed or counted.

use plyward_game::{ArrayVec, Player, cpu};

use crate::attacks;
use crate::bitboard::{Bitboard, EVERYWHERE, Squares, advanced, promotion_zone};
use crate::moves::ShogiMove;
use crate::piece::Role::{self, *};
use crate::position::Shogi;
use crate::square::Square;

/// The most that is known in a game is 593. This allows for every drop on an empty board together
/// with every piece's greatest mobility, so no position that can be set up has more.
pub(crate) type Moves = ArrayVec<ShogiMove, 1024>;

/// Takes moves a set at a time.
pub(crate) trait Sink {
    /// Whether it wants any drops.
    #[inline(always)]
    fn wants_drops(&self) -> bool {
        true
    }

    fn moves(&mut self, from: Square, targets: Bitboard, promotes: bool);
    fn pawn_moves(&mut self, owner: Player, targets: Bitboard, promotes: bool);
    fn drops(&mut self, role: Role, targets: Bitboard);
}

/// Counts them.
impl Sink for u32 {
    #[inline(always)]
    fn moves(&mut self, _: Square, targets: Bitboard, _: bool) {
        *self += targets.count_ones();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, _: Player, targets: Bitboard, _: bool) {
        *self += targets.count_ones();
    }

    #[inline(always)]
    fn drops(&mut self, _: Role, targets: Bitboard) {
        *self += targets.count_ones();
    }
}

/// Which of the legal moves to list. Captures and promotions are noisy.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    All,
    Noisy,
    Quiet,
}

struct List<'m> {
    moves: &'m mut Moves,
    /// The destinations that are wanted, without promotion and with it.
    wanted: [Bitboard; 2],
    wants_drops: bool,
}

impl Sink for List<'_> {
    #[inline(always)]
    fn wants_drops(&self) -> bool {
        self.wants_drops
    }

    #[inline(always)]
    fn moves(&mut self, from: Square, targets: Bitboard, promotes: bool) {
        for to in Squares(targets & self.wanted[usize::from(promotes)]) {
            self.moves.push(ShogiMove::on_board(from, to, promotes));
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, owner: Player, targets: Bitboard, promotes: bool) {
        for to in Squares(targets & self.wanted[usize::from(promotes)]) {
            self.moves.push(ShogiMove::on_board(to.behind(owner), to, promotes));
        }
    }

    #[inline(always)]
    fn drops(&mut self, role: Role, targets: Bitboard) {
        for to in Squares(targets) {
            self.moves.push(ShogiMove::drop(role, to));
        }
    }
}

impl Shogi {
    pub(crate) fn list_moves(&self, stage: Stage, moves: &mut Moves) {
        let occupied = self.board.occupied();
        let (wanted, wants_drops) = match stage {
            Stage::All => ([EVERYWHERE; 2], true),
            Stage::Noisy => ([occupied, EVERYWHERE], false),
            Stage::Quiet => ([!occupied, 0], true),
        };
        let mut list = List { moves, wanted, wants_drops };
        if self.must_check() {
            return cpu::dispatch(
                #[inline(always)]
                || self.emit_checks(&mut list),
            );
        }
        cpu::dispatch(
            #[inline(always)]
            || self.emit_moves(&mut list),
        );
    }

    /// How many moves there are in a mating problem.
    pub(crate) fn count_tsume_moves(&self) -> usize {
        cpu::dispatch(
            #[inline(always)]
            || {
                let mut count: u32 = 0;
                if self.must_check() {
                    self.emit_checks(&mut count);
                } else {
                    self.emit_moves(&mut count);
                }
                count as usize
            },
        )
    }

    /// The legal moves of a player who need not check.
    #[inline(always)]
    pub(crate) fn emit_moves(&self, sink: &mut impl Sink) {
        if self.perpetual_checker().is_some() {
            return;
        }
        let us = self.turn;
        let mut allowed = EVERYWHERE ^ self.board.owned(us);
        if let Some(king) = self.board.king(us) {
            let steps = attacks::king(king) & allowed;
            sink.moves(king, self.board.safe_steps(us, king, steps, self.board.occupied()), false);
            allowed &= self.answers_to_check(king);
            self.emit_pinned(sink, king, allowed);
        }
        self.emit_pawns(sink, allowed);
        self.emit_unpinned(sink, Lance, allowed);
        self.emit_unpinned(sink, Knight, allowed);
        self.emit_unpinned(sink, Silver, allowed);
        self.emit_unpinned(sink, Gold, allowed);
        self.emit_unpinned(sink, Bishop, allowed);
        self.emit_unpinned(sink, Rook, allowed);
        self.emit_unpinned(sink, Horse, allowed);
        self.emit_unpinned(sink, Dragon, allowed);
        if sink.wants_drops() && self.hands[us as usize] != [0; 7] {
            self.emit_drops(sink, allowed & !self.board.occupied());
        }
    }

    #[inline(always)]
    fn unpinned(&self, role: Role) -> Bitboard {
        self.board.pieces(self.turn, role) & !self.state.threats.blockers
    }

    #[inline(always)]
    fn emit_pawns(&self, sink: &mut impl Sink, allowed: Bitboard) {
        let us = self.turn;
        let targets = advanced(self.unpinned(Pawn), us) & allowed;
        sink.pawn_moves(us, targets & promotion_zone(us), true);
        sink.pawn_moves(us, targets & Pawn.living_squares(us), false);
    }

    #[inline(always)]
    fn emit_unpinned(&self, sink: &mut impl Sink, role: Role, allowed: Bitboard) {
        for from in Squares(self.unpinned(role)) {
            self.emit_piece(sink, role, from, allowed);
        }
    }

    #[inline(always)]
    fn emit_pinned(&self, sink: &mut impl Sink, king: Square, allowed: Bitboard) {
        for from in Squares(self.state.threats.blockers & self.board.owned(self.turn)) {
            let role = self.board.occupant(from);
            self.emit_piece(sink, role, from, allowed & attacks::line(king, from));
        }
    }

    #[inline(always)]
    fn emit_piece(&self, sink: &mut impl Sink, role: Role, from: Square, allowed: Bitboard) {
        let us = self.turn;
        let targets = attacks::of(us, role, from, self.board.occupied()) & allowed;
        if role.can_promote() {
            sink.moves(from, targets & self.promoting_squares(role, from), true);
        }
        sink.moves(from, targets & role.living_squares(us), false);
    }

    #[inline(always)]
    fn emit_drops(&self, sink: &mut impl Sink, empty: Bitboard) {
        let us = self.turn;
        if self.held(us, Pawn) > 0 {
            sink.drops(Pawn, self.pawn_drops(empty));
        }
        for role in [Lance, Knight, Silver, Gold, Bishop, Rook] {
            if self.held(us, role) > 0 {
                sink.drops(role, empty & role.living_squares(us));
            }
        }
    }
}
