use std::sync::Mutex;

use super::correction::STRUCTURES;
use super::ordering::HISTORY_SLOTS;
use crate::limits::locked;

/// What searches have learnt besides the table's entries: which moves tend to work, and where the
/// evaluation errs. Keep one for the length of a game, and pass it to each
/// [search](super::AlphaBeta::experience).
///
/// ```
/// use plyward_game::Game;
/// use search::{AlphaBeta, alphabeta::Experience};
///
/// let experience = Experience::new();
/// let search = AlphaBeta::new(&tt::NoCache).experience(&experience);
/// let mut game = plyward_tictactoe::TicTacToe::default();
/// while let Some(mv) = search.search(&game).best() {
///     game.make(mv);
/// }
/// experience.clear();
/// ```
#[derive(Debug, Default)]
pub struct Experience(Mutex<Vec<HistoryTables>>);

/// One thread's share: its history of moves, and its correction history.
#[derive(Debug)]
pub(super) struct HistoryTables {
    pub(super) moves: Box<[i16; HISTORY_SLOTS]>,
    pub(super) corrections: Box<[i32; STRUCTURES]>,
}

impl Default for HistoryTables {
    fn default() -> Self {
        Self {
            moves: vec![0; HISTORY_SLOTS].try_into().expect("the lengths agree"),
            corrections: vec![0; STRUCTURES].try_into().expect("the lengths agree"),
        }
    }
}

impl Experience {
    /// No experience yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets everything, for a new game.
    pub fn clear(&self) {
        locked(&self.0).clear();
    }

    pub(super) fn lend(&self) -> HistoryTables {
        locked(&self.0).pop().unwrap_or_default()
    }

    pub(super) fn take_back(&self, tables: HistoryTables) {
        locked(&self.0).push(tables);
    }
}
