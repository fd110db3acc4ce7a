//! Fully legal move generation, as sets of targets handed to a sink that lists or counts them.

use plyward_game::{ArrayVec, Player, cpu};

use crate::bitboard::{
    END_RANKS, Squares, east, first, forward, more_than_one, pawn_step, rank_of, west,
};
use crate::moves::{CASTLING, EN_PASSANT, PLAIN, PROMOTIONS};
use crate::piece::{BLACK, WHITE};
use crate::{Chess, ChessMove, Role, Square, attacks, castling};

/// Room for positions that no game could reach: p pieces have at most 27p moves and the other
/// squares at most 16 arrivals each, so there are at most 643, and 66 more for promotions.
pub(crate) type Moves = ArrayVec<ChessMove, 712>;

/// Receives moves in sets, so that perft can count them without listing them.
pub(crate) trait Sink {
    fn single(&mut self, mv: ChessMove);
    fn piece(&mut self, from: Square, targets: u64);
    /// Pawns that arrive on `targets` by a `step` in square number.
    fn pawns(&mut self, targets: u64, step: i32);
    fn promotions(&mut self, targets: u64, step: i32);
}

impl Sink for Moves {
    #[inline(always)]
    fn single(&mut self, mv: ChessMove) {
        self.push(mv);
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, targets: u64) {
        for to in Squares(targets) {
            self.push(ChessMove::new(from, to, PLAIN));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, targets: u64, step: i32) {
        for to in Squares(targets) {
            self.push(ChessMove::new(to.offset(-step), to, PLAIN));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, targets: u64, step: i32) {
        for to in Squares(targets) {
            self.extend(PROMOTIONS.map(|role| ChessMove::promoting(to.offset(-step), to, role)));
        }
    }
}

impl Sink for u32 {
    #[inline(always)]
    fn single(&mut self, _mv: ChessMove) {
        *self += 1;
    }

    #[inline(always)]
    fn piece(&mut self, _from: Square, targets: u64) {
        *self += targets.count_ones();
    }

    #[inline(always)]
    fn pawns(&mut self, targets: u64, _step: i32) {
        *self += targets.count_ones();
    }

    #[inline(always)]
    fn promotions(&mut self, targets: u64, _step: i32) {
        *self += 4 * targets.count_ones();
    }
}

/// The pieces that give check, and the lines of pins, each from the king to its pinner.
struct ChecksAndPins {
    checkers: u64,
    straight_pins: u64,
    diagonal_pins: u64,
}

impl Chess {
    /// The generator is too large to compile again in every search that calls it.
    #[inline(always)]
    pub(crate) fn list_moves<const NOISY: bool, const QUIET: bool>(&self, moves: &mut Moves) {
        cpu::dispatch(
            #[inline(always)]
            || self.emit_moves::<NOISY, QUIET>(moves),
        );
    }

    /// Hands over the legal moves: captures and promotions if `NOISY`, the others if `QUIET`.
    #[inline(always)]
    pub(crate) fn emit_moves<const NOISY: bool, const QUIET: bool>(&self, sink: &mut impl Sink) {
        // Two copies, in each of which the colour is a constant.
        match self.turn {
            WHITE => self.emit_for::<NOISY, QUIET>(WHITE, sink),
            BLACK => self.emit_for::<NOISY, QUIET>(BLACK, sink),
        }
    }

    #[inline(always)]
    fn emit_for<const NOISY: bool, const QUIET: bool>(&self, us: Player, sink: &mut impl Sink) {
        let board = &self.board;
        let king = board.king(us);
        let occupied = board.occupied();
        let wanted = if NOISY { board.owned(!us) } else { 0 } | if QUIET { !occupied } else { 0 };
        let checks_and_pins = self.checks_and_pins(us, king);
        if !more_than_one(checks_and_pins.checkers) {
            // In check, a move other than the king's must capture the checker or block it.
            let check_mask = match checks_and_pins.checkers {
                0 => !0,
                checker => attacks::between(king, first(checker)) | checker,
            };
            self.emit_pawn_moves::<NOISY, QUIET>(us, &checks_and_pins, check_mask, sink);
            self.emit_piece_moves(us, &checks_and_pins, wanted & check_mask, sink);
        }
        let mut steps = attacks::king(king) & wanted;
        for to in Squares(steps) {
            steps ^= u64::from(board.attackers(!us, to, occupied ^ king.bit()) != 0) << to.index();
        }
        sink.piece(king, steps);
        if QUIET && checks_and_pins.checkers == 0 {
            for rook in Squares(self.state.castling & rank_of(us, 0)) {
                if castling::is_open(board, us, king, rook) {
                    sink.single(ChessMove::new(king, rook, CASTLING));
                }
            }
        }
    }

    #[inline(always)]
    fn checks_and_pins(&self, us: Player, king: Square) -> ChecksAndPins {
        let board = &self.board;
        let theirs = board.owned(!us);
        let leapers = attacks::pawns(us, king.bit()) & board.all(Role::Pawn)
            | attacks::knight(king) & board.all(Role::Knight);
        let mut checkers = leapers & theirs;
        let straight = attacks::straight(king) & board.straight_sliders() & theirs;
        let diagonal = attacks::diagonal(king) & board.diagonal_sliders() & theirs;
        let mut pins = 0;
        for slider in Squares(straight | diagonal) {
            let path = attacks::between(king, slider);
            let blockers = path & board.occupied();
            checkers |= u64::from(blockers == 0) << slider.index();
            let is_pin = !more_than_one(blockers) & (blockers & !theirs != 0);
            pins |= (path | slider.bit()) * u64::from(is_pin);
        }
        let straight_pins = pins & attacks::straight(king);
        ChecksAndPins { checkers, straight_pins, diagonal_pins: pins ^ straight_pins }
    }

    #[inline(always)]
    fn emit_piece_moves(
        &self,
        us: Player,
        checks_and_pins: &ChecksAndPins,
        targets: u64,
        sink: &mut impl Sink,
    ) {
        let board = &self.board;
        let ours = board.owned(us);
        let occupied = board.occupied();
        let ChecksAndPins { straight_pins, diagonal_pins, .. } = *checks_and_pins;
        let free = ours & !(straight_pins | diagonal_pins);
        for from in Squares(board.all(Role::Knight) & free) {
            sink.piece(from, attacks::knight(from) & targets);
        }
        for from in Squares(board.diagonal_sliders() & free) {
            sink.piece(from, attacks::bishop(from, occupied) & targets);
        }
        for from in Squares(board.straight_sliders() & free) {
            sink.piece(from, attacks::rook(from, occupied) & targets);
        }
        if free != ours {
            for from in Squares(board.diagonal_sliders() & ours & diagonal_pins) {
                sink.piece(from, attacks::bishop(from, occupied) & targets & diagonal_pins);
            }
            for from in Squares(board.straight_sliders() & ours & straight_pins) {
                sink.piece(from, attacks::rook(from, occupied) & targets & straight_pins);
            }
        }
    }

    #[inline(always)]
    fn emit_pawn_moves<const NOISY: bool, const QUIET: bool>(
        &self,
        us: Player,
        checks_and_pins: &ChecksAndPins,
        check_mask: u64,
        sink: &mut impl Sink,
    ) {
        let board = &self.board;
        let ChecksAndPins { straight_pins, diagonal_pins, .. } = *checks_and_pins;
        let pawns = board.pieces(us, Role::Pawn);
        let empty = !board.occupied();
        let step = pawn_step(us);
        let free = forward(us, pawns & !(straight_pins | diagonal_pins));
        let pushes = (free | forward(us, pawns & straight_pins) & straight_pins) & empty;
        if QUIET {
            sink.pawns(pushes & check_mask & !END_RANKS, step);
            sink.pawns(forward(us, pushes) & empty & check_mask & rank_of(us, 3), 2 * step);
        }
        if !NOISY {
            return;
        }
        let pinned = forward(us, pawns & diagonal_pins);
        let capturable = board.owned(!us) & check_mask;
        let westward = (west(free) | west(pinned) & diagonal_pins) & capturable;
        let eastward = (east(free) | east(pinned) & diagonal_pins) & capturable;
        sink.pawns(westward & !END_RANKS, step - 1);
        sink.pawns(eastward & !END_RANKS, step + 1);
        if pawns & rank_of(us, 6) != 0 {
            sink.promotions(pushes & check_mask & END_RANKS, step);
            sink.promotions(westward & END_RANKS, step - 1);
            sink.promotions(eastward & END_RANKS, step + 1);
        }
        for target in Squares(self.state.en_passant) {
            for from in Squares(board.en_passant_capturers(us, target)) {
                sink.single(ChessMove::new(from, target, EN_PASSANT));
            }
        }
    }

    /// Whether some move is plainly legal, which spares most leaves a full generation.
    #[inline(always)]
    pub(crate) fn has_obvious_move(&self) -> bool {
        let board = &self.board;
        let us = self.turn;
        let king = board.king(us);
        let unpinnable =
            board.pieces(us, Role::Pawn) & !attacks::straight(king) & !attacks::diagonal(king);
        forward(us, unpinnable) & !board.occupied() != 0 && !self.is_check()
    }
}
