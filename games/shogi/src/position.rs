//! The state of a game, and making and unmaking moves.

use plyward_game::Player;
use zobrist::{Key, KeyHistory};

use crate::bitboard::Squares;
use crate::board::{Board, Threats};
use crate::moves::{Origin, ShogiMove};
use crate::piece::{BLACK, Role, WHITE};
use crate::square::Square;
use crate::{attacks, keys};

/// How many of each role in [`Role::IN_HAND`] a player holds.
pub(crate) type Hand = [u8; Role::IN_HAND.len()];

/// A shogi position with the history that repetition needs. Black (sente) is [`Player::First`].
///
/// ```
/// use plyward_game::{Game, Notation};
/// use plyward_shogi::Shogi;
///
/// let mut game = Shogi::default();
/// assert_eq!(game.count_moves(), 30);
/// game.play_text("7g7f 3c3d 8h3c+")?;
/// assert!(game.is_check());
/// # Ok::<(), plyward_game::TextError>(())
/// ```
#[derive(Debug)]
pub struct Shogi {
    pub(crate) board: Board,
    pub(crate) hands: [Hand; 2],
    pub(crate) turn: Player,
    /// In a mating problem, the player who may only give check.
    pub(crate) attacker: Option<Player>,
    pub(crate) state: Undo,
    pub(crate) history: KeyHistory,
    /// SFEN's number for the move with which the history starts.
    pub(crate) first_move_number: u32,
}

impl Clone for Shogi {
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
/// use plyward_game::{Game, Notation};
/// use plyward_shogi::Shogi;
///
/// let mut game = Shogi::default();
/// let mv = game.parse_move("7g7f")?;
/// let undo = game.make(mv);
/// game.unmake(mv, undo);
/// assert_eq!(game.sfen(), Shogi::default().sfen());
/// # Ok::<(), plyward_game::TextError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Undo {
    pub(crate) key: Key,
    /// To the mover's king.
    pub(crate) threats: Threats,
    /// How many of the mover's latest moves in a row gave check.
    pub(crate) checks_given: u32,
    /// The same for the other player.
    pub(crate) checks_received: u32,
    /// The length of the history just after the last null move. No repetition reaches across one.
    pub(crate) history_start: u32,
    /// What the last move took.
    pub(crate) captured: Option<Role>,
}

impl Shogi {
    /// A position with no history. No hand may hold more than 18 of anything.
    pub(crate) fn new(board: Board, hands: [Hand; 2], turn: Player, move_number: u32) -> Self {
        let state = Undo { threats: board.threats(turn), ..Undo::default() };
        let history = KeyHistory::new();
        let mut game = Self {
            board,
            hands,
            turn,
            attacker: None,
            state,
            history,
            first_move_number: move_number,
        };
        game.state.key = game.key_from_scratch();
        game
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.state.threats.checkers != 0
    }

    #[inline(always)]
    pub(crate) fn held(&self, owner: Player, role: Role) -> u8 {
        self.hands[owner as usize][role as usize]
    }

    /// SFEN's number for the next move.
    pub(crate) fn move_number(&self) -> u32 {
        self.first_move_number.saturating_add(self.history.as_slice().len() as u32)
    }

    pub(crate) fn key_from_scratch(&self) -> Key {
        let mut key = if self.turn == WHITE { keys::turn() } else { Key::EMPTY };
        for owner in [BLACK, WHITE] {
            for square in Squares(self.board.owned(owner)) {
                key ^= keys::placement(owner, self.board.occupant(square), square);
            }
            key ^= keys::whole_hand(owner, &self.hands[owner as usize]);
        }
        key ^ self.attacker.map_or(Key::EMPTY, keys::attacker)
    }

    // The next four return what they change in the key, which stays in a register meanwhile.

    #[inline(always)]
    fn put(&mut self, owner: Player, role: Role, square: Square) -> Key {
        self.board.put(owner, role, square);
        keys::placement(owner, role, square)
    }

    #[inline(always)]
    fn take(&mut self, owner: Player, role: Role, square: Square) -> Key {
        self.board.take(owner, role, square);
        keys::placement(owner, role, square)
    }

    #[inline(always)]
    fn put_in_hand(&mut self, owner: Player, role: Role) -> Key {
        let count = &mut self.hands[owner as usize][role as usize];
        *count += 1;
        keys::in_hand(owner, role, *count - 1)
    }

    #[inline(always)]
    fn take_from_hand(&mut self, owner: Player, role: Role) -> Key {
        let count = &mut self.hands[owner as usize][role as usize];
        *count -= 1;
        keys::in_hand(owner, role, *count)
    }

    #[inline(always)]
    pub(crate) fn make_move(&mut self, mv: ShogiMove) -> Undo {
        let us = self.turn;
        let to = mv.to();
        let undo = self.state;
        self.history.push(undo.key.bits());
        let mut key = undo.key ^ keys::turn();
        let mut captured = None;
        let placed = match mv.origin() {
            Origin::Hand(role) => {
                key ^= self.take_from_hand(us, role);
                role
            }
            Origin::Board(from) => {
                let role = self.board.occupant(from);
                key ^= self.take(us, role, from);
                captured = self.board.role_at(to);
                if let Some(victim) = captured {
                    key ^= self.take(!us, victim, to);
                    key ^= self.put_in_hand(us, victim.unpromoted());
                }
                if mv.promotes() { role.promoted() } else { role }
            }
        };
        key ^= self.put(us, placed, to);

        let threats = self.threats_after(placed, to);
        self.turn = !us;
        self.state = Undo {
            key,
            threats,
            checks_given: undo.checks_received,
            checks_received: if threats.checkers == 0 { 0 } else { undo.checks_given + 1 },
            history_start: undo.history_start,
            captured,
        };
        undo
    }

    /// What bears on the enemy king once the mover has placed `role` on `square`. No other piece
    /// can have begun to check by a step.
    #[inline(always)]
    fn threats_after(&self, role: Role, square: Square) -> Threats {
        let Some(king) = self.board.king(!self.turn) else { return Threats::default() };
        let mut threats = self.board.sliding_threats(!self.turn, king);
        threats.checkers |= attacks::steps(!self.turn, role, king) & square.bit();
        threats
    }

    #[inline(always)]
    pub(crate) fn unmake_move(&mut self, mv: ShogiMove, undo: Undo) {
        let us = !self.turn;
        let to = mv.to();
        let placed = self.board.occupant(to);
        self.board.take(us, placed, to);
        match mv.origin() {
            Origin::Hand(role) => self.hands[us as usize][role as usize] += 1,
            Origin::Board(from) => {
                self.board.put(us, if mv.promotes() { placed.unpromoted() } else { placed }, from);
                if let Some(victim) = self.state.captured {
                    self.board.put(!us, victim, to);
                    self.hands[us as usize][victim.unpromoted() as usize] -= 1;
                }
            }
        }
        self.return_turn(undo);
    }

    /// A null move. The mover must not be in check.
    pub(crate) fn pass_turn(&mut self) -> Undo {
        let undo = self.state;
        self.history.push(undo.key.bits());
        self.turn = !self.turn;
        self.state = Undo {
            key: undo.key ^ keys::turn(),
            threats: self.board.threats(self.turn),
            history_start: self.history.as_slice().len() as u32,
            ..Undo::default()
        };
        undo
    }

    #[inline(always)]
    pub(crate) fn return_turn(&mut self, undo: Undo) {
        self.history.pop();
        self.state = undo;
        self.turn = !self.turn;
    }
}
