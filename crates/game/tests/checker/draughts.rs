//! English draughts, drawn by threefold repetition and by a clock. Each jump is a move.

use std::fmt;

use plyward_game::{ArrayVec, Draw, Game, Hashed, Notation, Player, Score, TwoPlayer};

use crate::hash;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Fault {
    #[default]
    None,
    ClockIsUntold,
    ClockIsSlow,
    ClockIsFast,
    ClockGivesNoWarning,
    HistoryIsEmpty,
    HistoryIsLate,
    HistoryHoldsBoards,
    HistoryIsNotUnmade,
    KingsAreNoisy,
}

#[derive(Clone, Copy)]
pub struct Board {
    pieces: [u64; 2],
    kings: u64,
    /// The piece that is in the middle of its jumps, if any.
    jumper: u64,
    turn: Player,
    idle_plies: u32,
}

#[derive(Clone)]
pub struct Draughts {
    board: Board,
    keys: Vec<u64>,
    fault: Fault,
    clock: u32,
    /// Whether `history` and `is_noisy` are implemented, which shows what counts as progress.
    gives_hints: bool,
}

impl Default for Draughts {
    fn default() -> Self {
        let pieces = [0x55_aa55, 0xaa55_aa00_0000_0000];
        let board = Board { pieces, kings: 0, jumper: 0, turn: Player::First, idle_plies: 0 };
        Self { board, keys: Vec::new(), fault: Fault::None, clock: 80, gives_hints: true }
    }
}

impl Draughts {
    pub fn with(fault: Fault) -> Self {
        Self { fault, ..Self::default() }
    }

    pub fn with_clock(self, clock: u32) -> Self {
        Self { clock, ..self }
    }

    pub fn without_hints(self) -> Self {
        Self { gives_hints: false, ..self }
    }

    /// The moves of `pieces` that go `reach` squares: 1 for steps and 2 for jumps.
    fn add_moves(&self, mut pieces: u64, reach: i8, moves: &mut ArrayVec<(u8, u8), 48>) {
        let Board { pieces: [first, second], kings, turn, .. } = self.board;
        let (enemy, ahead) = if turn == Player::First { (second, 1) } else { (first, -1) };
        while pieces != 0 {
            let from = pieces.trailing_zeros() as i8;
            pieces &= pieces - 1;
            let directions = [(ahead, 1), (ahead, -1), (-ahead, 1), (-ahead, -1)];
            for &(rows, columns) in &directions[..if kings >> from & 1 == 1 { 4 } else { 2 }] {
                let row = from / 8 + rows * reach;
                let column = from % 8 + columns * reach;
                let to = row * 8 + column;
                if (0..8).contains(&row)
                    && (0..8).contains(&column)
                    && (first | second) >> to & 1 == 0
                    && (reach == 1 || enemy >> ((from + to) / 2) & 1 == 1)
                {
                    moves.push((from as u8, to as u8));
                }
            }
        }
    }

    fn recent_keys(&self) -> &[u64] {
        &self.keys[self.keys.len().saturating_sub(self.board.idle_plies as usize)..]
    }

    fn recorded_key(&self) -> u64 {
        if self.fault == Fault::HistoryHoldsBoards { hash(self.board.pieces) } else { self.key() }
    }
}

fn is_jump((from, to): (u8, u8)) -> bool {
    from.abs_diff(to) > 9
}

impl Hashed for Draughts {
    fn key(&self) -> u64 {
        hash(self.identity())
    }
    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl Game for Draughts {
    type Move = (u8, u8);
    type Moves = ArrayVec<(u8, u8), 48>;
    type Undo = Board;
    type Identity = [u64; 5];

    const HISTORY_DRAWS: bool = true;

    fn generate(&self, moves: &mut Self::Moves) {
        let Board { pieces, jumper, turn, .. } = self.board;
        let before = moves.len();
        self.add_moves(if jumper == 0 { pieces[turn as usize] } else { jumper }, 2, moves);
        if moves.len() == before && jumper == 0 {
            self.add_moves(pieces[turn as usize], 1, moves);
        }
    }

    fn make(&mut self, (from, to): (u8, u8)) -> Board {
        let before = self.board;
        let key_before = self.recorded_key();
        let board = &mut self.board;
        let taken = u64::from(is_jump((from, to))) << ((from + to) / 2);
        let was_king = board.kings >> from & 1 == 1;
        let is_crowned = !was_king && !(8..56).contains(&to);
        board.pieces[board.turn as usize] ^= 1 << from | 1 << to;
        board.pieces[!board.turn as usize] ^= taken;
        board.kings = board.kings & !(1 << from | taken) | u64::from(was_king || is_crowned) << to;
        board.idle_plies = if was_king && taken == 0 { board.idle_plies + 1 } else { 0 };
        board.jumper = 1 << to;
        if taken == 0 || is_crowned || !self.has_moves() {
            self.board.jumper = 0;
            self.board.turn = !before.turn;
        }
        self.keys.push(if self.fault == Fault::HistoryIsLate { self.key() } else { key_before });
        before
    }

    fn unmake(&mut self, _: (u8, u8), before: Board) {
        self.board = before;
        if self.fault != Fault::HistoryIsNotUnmade {
            self.keys.pop();
        }
    }

    fn identity(&self) -> [u64; 5] {
        let Board { pieces: [first, second], kings, jumper, turn, .. } = self.board;
        [first, second, kings, jumper, turn as u64]
    }

    fn is_legal(&self, mv: (u8, u8)) -> bool {
        let own = self.board.pieces[self.board.turn as usize];
        let is_diagonal = matches!(mv.0.abs_diff(mv.1), 7 | 9 | 14 | 18);
        is_diagonal && mv.0 < 64 && own >> mv.0 & 1 == 1 && self.moves().contains(&mv)
    }

    fn history(&self) -> Option<&[u64]> {
        let keys = if self.fault == Fault::HistoryIsEmpty { &[] } else { self.recent_keys() };
        self.gives_hints.then_some(keys)
    }
}

impl TwoPlayer for Draughts {
    fn mover(&self) -> Player {
        self.board.turn
    }

    fn result(&self) -> Score {
        -1
    }

    fn draw(&self, _: usize) -> Option<Draw> {
        if self.board.idle_plies >= self.clock {
            return Some(Draw::Clock);
        }
        let key = self.recorded_key();
        let occurrences = self.recent_keys().iter().filter(|&&earlier| earlier == key).count();
        (occurrences >= 2).then_some(Draw::Repetition)
    }

    fn plies_until_draw(&self) -> Option<u32> {
        let until = |limit: u32| limit.saturating_sub(self.board.idle_plies);
        match self.fault {
            Fault::ClockIsUntold => None,
            Fault::ClockIsSlow => Some(until(self.clock + 1)),
            Fault::ClockIsFast => Some(until(self.clock - 1)),
            Fault::ClockGivesNoWarning if until(self.clock) > 0 => Some(self.clock),
            _ => Some(until(self.clock)),
        }
    }

    fn is_noisy(&self, mv: (u8, u8)) -> bool {
        let is_king = self.board.kings >> mv.0 & 1 == 1;
        self.gives_hints && is_jump(mv) || self.fault == Fault::KingsAreNoisy && is_king
    }
}

impl Notation for Draughts {
    const NAME: &'static str = "draughts";
    fn move_text(&self, (from, to): (u8, u8)) -> String {
        format!("{from}-{to}")
    }
}

impl fmt::Display for Draughts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x?}", self.identity())
    }
}
