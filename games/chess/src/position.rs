//! The state of a game, and making and unmaking moves.

use plyward_game::Player;
use zobrist::KeyHistory;

use crate::bitboard::{east, rank_of, west};
use crate::board::Board;
use crate::keys::Keys;
use crate::moves::{CASTLING, EN_PASSANT, PLAIN};
use crate::piece::BLACK;
use crate::{ChessMove, Piece, Role, Square, castling};

/// A chess position with the history that repetition needs. White is [`Player::First`].
///
/// ```
/// use plyward_chess::Chess;
/// use plyward_game::{Game, Notation};
///
/// let mut game = Chess::default();
/// assert_eq!(game.count_moves(), 20);
/// game.play_text("e4 f5 Qh5").unwrap();
/// assert!(game.is_check());
/// ```
#[derive(Debug)]
pub struct Chess {
    pub(crate) board: Board,
    pub(crate) state: Undo,
    pub(crate) turn: Player,
    pub(crate) history: KeyHistory,
    /// Plies played before the history starts.
    pub(crate) first_ply: u64,
    /// Affects notation only.
    pub(crate) chess960: bool,
}

impl Clone for Chess {
    fn clone(&self) -> Self {
        Self { board: self.board.clone(), history: self.history.clone(), ..*self }
    }

    /// Playouts start from a copy, which must not allocate.
    fn clone_from(&mut self, source: &Self) {
        let mut history = std::mem::take(&mut self.history);
        history.clone_from(&source.history);
        *self = Self { board: source.board.clone(), history, ..*source };
    }
}

/// What a move destroys, kept so that it can be taken back.
///
/// ```
/// use plyward_chess::Chess;
/// use plyward_game::{Game, Notation};
///
/// let mut game = Chess::default();
/// let mv = game.parse_move("e4").unwrap();
/// let undo = game.make(mv);
/// game.unmake(mv, undo);
/// assert_eq!(game.fen(), Chess::default().fen());
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Undo {
    pub(crate) keys: Keys,
    /// The rooks that may still castle.
    pub(crate) castling: u64,
    /// The square that a capture en passant would land on, as a set; empty unless one is legal.
    pub(crate) en_passant: u64,
    /// The square that a pawn has just passed over with an enemy pawn beside it, legal or not.
    pub(crate) passed: u64,
    /// Plies since a capture or a pawn move.
    pub(crate) clock: u32,
    /// Plies since one of those or a null move: how far back a repetition may lie.
    pub(crate) reversible: u16,
    /// What the last move took, en passant aside.
    pub(crate) captured: Option<Role>,
}

impl Chess {
    /// The piece on `square`.
    ///
    /// ```
    /// use plyward_chess::{Chess, Role, Square};
    ///
    /// let piece = Chess::default().piece_at(Square::named("d1").unwrap());
    /// assert_eq!(piece.unwrap().role, Role::Queen);
    /// ```
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn is_check(&self) -> bool {
        self.board.is_in_check(self.turn)
    }

    /// A key of the pawns alone.
    #[inline]
    pub fn pawn_key(&self) -> u64 {
        self.state.keys.pawns.bits()
    }

    /// A key of how many pieces of each kind there are, wherever they stand.
    #[inline]
    pub fn material_key(&self) -> u64 {
        self.state.keys.material.bits()
    }

    pub(crate) fn recomputed_keys(&self) -> Keys {
        let mut keys = Keys::of_pieces(&self.board);
        keys.toggle_castling(self.state.castling);
        for target in crate::bitboard::Squares(self.state.en_passant) {
            keys.toggle_en_passant(target);
        }
        if self.turn == BLACK {
            keys.toggle_turn();
        }
        keys
    }

    /// What every move does, a null move included. It returns the keys instead of writing them:
    /// a move that keeps them in registers and writes them once avoids store-forwarding stalls.
    #[inline(always)]
    pub(crate) fn pass_turn(&mut self) -> Keys {
        let mut keys = self.state.keys;
        self.history.push(keys.position.bits());
        keys.toggle_turn();
        if self.state.passed != 0 {
            crate::bitboard::Squares(self.state.en_passant)
                .for_each(|target| keys.toggle_en_passant(target));
            (self.state.passed, self.state.en_passant) = (0, 0);
        }
        self.turn = !self.turn;
        keys
    }

    #[inline(always)]
    pub(crate) fn return_turn(&mut self, undo: Undo) {
        self.history.pop();
        self.state = undo;
        self.turn = !self.turn;
    }

    #[inline(always)]
    pub(crate) fn make_move(&mut self, mv: ChessMove) -> Undo {
        let us = self.turn;
        let from = mv.from();
        let to = mv.to();
        let undo = self.state;
        let piece = Piece { owner: us, role: self.board.role_at(from) };
        let mut edit = Edit { keys: self.pass_turn(), board: &mut self.board };
        let mut captured = None;
        if edit.board.owned(!us) & to.bit() != 0 {
            let role = edit.board.role_at(to);
            edit.take(Piece { owner: !us, role }, to);
            captured = Some(role);
        }
        if mv.kind() == PLAIN {
            edit.shift(piece, from, to);
        } else {
            edit.special(mv, piece);
        }
        let home = rank_of(us, 0) * u64::from(piece.role == Role::King);
        let lost_rights = undo.castling & (from.bit() | to.bit() | home);
        if lost_rights != 0 {
            self.state.castling ^= lost_rights;
            edit.keys.toggle_castling(lost_rights);
        }
        // The counters are reset by multiplying, since a branch here would be hard to predict.
        let is_reversible = (piece.role != Role::Pawn) & captured.is_none();
        self.state.keys = edit.keys;
        self.state.captured = captured;
        self.state.clock = (undo.clock + 1) * u32::from(is_reversible);
        self.state.reversible = undo.reversible.saturating_add(1) * u16::from(is_reversible);

        let neighbours = (west(to.bit()) | east(to.bit())) & self.board.pieces(!us, Role::Pawn);
        let is_double_step = (piece.role == Role::Pawn) & (from.index() ^ to.index() == 16);
        if neighbours * u64::from(is_double_step) != 0 {
            self.set_en_passant(to.en_passant_partner());
        }
        debug_assert_eq!(self.state.keys, self.recomputed_keys());
        undo
    }

    /// The key has the en passant file only if the capture is legal, or repetitions are missed.
    #[cold]
    pub(crate) fn set_en_passant(&mut self, target: Square) {
        self.state.passed = target.bit();
        if self.board.en_passant_capturers(self.turn, target) != 0 {
            self.state.en_passant = target.bit();
            self.state.keys.toggle_en_passant(target);
        }
    }

    #[inline(always)]
    pub(crate) fn unmake_move(&mut self, mv: ChessMove, undo: Undo) {
        let us = !self.turn;
        let from = mv.from();
        let to = mv.to();
        if mv.kind() == PLAIN {
            self.board.shift(Piece { owner: us, role: self.board.role_at(to) }, to, from);
        } else {
            self.unmake_special(mv, us);
        }
        if let Some(role) = self.state.captured {
            self.board.put(Piece { owner: !us, role }, to);
        }
        self.return_turn(undo);
    }

    #[cold]
    fn unmake_special(&mut self, mv: ChessMove, owner: Player) {
        let (from, to) = (mv.from(), mv.to());
        let pawn = Piece { owner, role: Role::Pawn };
        if let Some(role) = mv.promotion() {
            self.board.take(Piece { owner, role }, to);
            self.board.put(pawn, from);
        } else if mv.kind() == EN_PASSANT {
            self.board.shift(pawn, to, from);
            self.board.put(Piece { owner: !owner, ..pawn }, to.en_passant_partner());
        } else {
            let (king_to, rook_to) = castling::destinations(from, to);
            self.board.shift(Piece { owner, role: Role::King }, king_to, from);
            self.board.shift(Piece { owner, role: Role::Rook }, rook_to, to);
        }
    }
}

/// The only way that a move changes the board, so that the keys cannot drift from it.
struct Edit<'b> {
    board: &'b mut Board,
    keys: Keys,
}

impl Edit<'_> {
    #[inline(always)]
    fn put(&mut self, piece: Piece, square: Square) {
        self.keys.toggle_piece(piece, square, self.board.pieces(piece.owner, piece.role));
        self.board.put(piece, square);
    }

    #[inline(always)]
    fn take(&mut self, piece: Piece, square: Square) {
        self.board.take(piece, square);
        self.keys.toggle_piece(piece, square, self.board.pieces(piece.owner, piece.role));
    }

    #[inline(always)]
    fn shift(&mut self, piece: Piece, from: Square, to: Square) {
        self.board.shift(piece, from, to);
        self.keys.shift_piece(piece, from, to);
    }

    /// Promotion, castling or en passant.
    #[inline(always)]
    fn special(&mut self, mv: ChessMove, piece: Piece) {
        let (from, to) = (mv.from(), mv.to());
        if let Some(role) = mv.promotion() {
            self.take(piece, from);
            self.put(Piece { role, ..piece }, to);
        } else if mv.kind() == CASTLING {
            let (king_to, rook_to) = castling::destinations(from, to);
            self.shift(piece, from, king_to);
            self.shift(Piece { role: Role::Rook, ..piece }, to, rook_to);
        } else {
            self.take(Piece { owner: !piece.owner, ..piece }, to.en_passant_partner());
            self.shift(piece, from, to);
        }
    }
}
