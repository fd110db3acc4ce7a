use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use super::correction::STRUCTURES;
use super::ordering::MoveHistory;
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
pub struct Experience {
    /// Threads that each kept their own would reduce different moves, and so search more.
    moves: OnceLock<Box<MoveHistory>>,
    /// One for each thread that has searched.
    corrections: Mutex<Vec<Corrections>>,
}

/// A correction history.
pub(super) type Corrections = Box<[i32; STRUCTURES]>;

/// What one thread learns into.
pub(super) struct HistoryTables<'e> {
    pub(super) moves: &'e MoveHistory,
    pub(super) corrections: Corrections,
}

impl Experience {
    /// No experience yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets everything, for a new game.
    pub fn clear(&self) {
        for record in self.moves.get().into_iter().flat_map(|moves| moves.iter()) {
            record.store(0, Relaxed);
        }
        locked(&self.corrections).clear();
    }

    pub(super) fn lend(&self) -> HistoryTables<'_> {
        HistoryTables {
            moves: self.moves.get_or_init(bytemuck::zeroed_box),
            corrections: locked(&self.corrections).pop().unwrap_or_else(bytemuck::zeroed_box),
        }
    }

    pub(super) fn take_back(&self, corrections: Corrections) {
        locked(&self.corrections).push(corrections);
    }
}
