//! Alpha-beta with iterative deepening, for any [`TwoPlayer`] game. Start at [`AlphaBeta`].

mod deepening;
mod entry;
mod history;
mod node;
mod ordering;
mod picker;
mod pruning;
mod quiescence;
mod score;
mod settings;
mod worker;

pub use entry::Entry;
use plyward_game::{Score, TwoPlayer};
pub use settings::{History, Settings};
use tt::Cache;
use worker::Worker;

use crate::limits::{Budget, with_helpers};
use crate::{Limits, Stats};

/// The deepest iteration. A greater depth limit is read as this one.
pub const MAX_DEPTH: u32 = 120;

/// An alpha-beta search over a table, ready to run on any position.
#[derive(Debug)]
#[must_use]
pub struct AlphaBeta<'t, T> {
    table: &'t T,
    limits: Limits,
    settings: Settings,
    threads: usize,
}

/// What a search has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<M> {
    /// The value for the side to move. Forced wins and losses lie beyond
    /// [`MAX_SCORE`](plyward_game::MAX_SCORE); read them with [`win_in`](Self::win_in).
    pub score: Score,
    /// The principal variation: legal moves, best first. Empty only if the game is over.
    pub pv: Vec<M>,
    /// The deepest iteration completed. At 0, the move is only a guess.
    pub depth: u32,
    /// What it took.
    pub stats: Stats,
}

impl<M: Copy> Report<M> {
    /// The move to play.
    pub fn best(&self) -> Option<M> {
        self.pv.first().copied()
    }

    /// Plies to a forced win, or minus the plies to a forced loss.
    pub fn win_in(&self) -> Option<i32> {
        score::plies_to_end(self.score).map(|plies| plies * self.score.signum())
    }
}

impl<'t, T: Cache<Entry> + Sync> AlphaBeta<'t, T> {
    /// A search on one thread with the default settings and no limits.
    pub fn new(table: &'t T) -> Self {
        Self { table, limits: Limits::new(), settings: Settings::default(), threads: 1 }
    }

    /// Sets when to stop.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Chooses the refinements.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Searches on `threads` threads, which help each other through the table.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Searches `game`.
    pub fn search<G: TwoPlayer>(&self, game: &G) -> Report<G::Move> {
        self.search_with_progress(game, |_| {})
    }

    /// Searches `game`, calling `progress` after each iteration.
    pub fn search_with_progress<G: TwoPlayer>(
        &self,
        game: &G,
        mut progress: impl FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let _span = tracing::debug_span!("alphabeta", threads = self.threads).entered();
        let budget = Budget::start(&self.limits);
        let depth = self.limits.depth.map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH));
        let worker = |number| Worker::new(game, self.table, self.settings, &budget, number);
        let help = |number| worker(number).deepen(MAX_DEPTH, &mut |_| {}).stats;
        let (mut report, helpers) = with_helpers(self.threads, help, || {
            let report = worker(0).deepen(depth, &mut progress);
            budget.finish();
            report
        });
        helpers.into_iter().for_each(|stats| report.stats += stats);
        report.stats.elapsed = budget.elapsed();
        report
    }
}
