//! Alpha-beta with iterative deepening, for any [`TwoPlayer`] game. Start at [`AlphaBeta`].

mod claims;
mod correction;
mod deepening;
mod entry;
mod experience;
mod first_iteration;
mod history;
mod node;
mod ordering;
mod picker;
mod pruning;
mod quiescence;
mod score;
mod settings;
mod sweep;
mod worker;

pub use entry::Entry;
pub use experience::Experience;
use plyward_game::{Draw, Move, Score, TwoPlayer};
pub use settings::{History, Settings};
use tt::Cache;
use worker::Worker;

use crate::draws::RootDraw;
use crate::limits::{Budget, Limits, usable_threads, with_helpers};
use crate::stats::Stats;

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
    variations: usize,
    only: Vec<MoveName>,
    experience: Option<&'t Experience>,
}

/// A move of any type: its code, and for a move that has none, how it prints.
#[derive(Debug, PartialEq, Eq)]
struct MoveName(u16, Option<String>);

impl MoveName {
    fn of(mv: &impl Move) -> Self {
        Self(mv.encode(), (mv.encode() == u16::MAX).then(|| format!("{mv:?}")))
    }
}

/// What a search has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<M> {
    /// The value for the side to move. Forced wins and losses lie beyond
    /// [`MAX_SCORE`](plyward_game::MAX_SCORE); read them with [`win_in`](Self::win_in). It is 0
    /// in a game that is drawn already, and at least 0 where the mover can claim a draw.
    pub score: Score,
    /// The principal variation: legal moves, best first. Empty only if the game is over.
    pub pv: Vec<M>,
    /// The deepest iteration completed. It is 0 only if there is no move, or the depth limit is 0.
    pub depth: u32,
    /// What it took.
    pub stats: Stats,
    others: Vec<Variation<M>>,
}

/// One of the best lines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variation<M> {
    /// As [`Report::score`].
    pub score: Score,
    /// As [`Report::pv`].
    pub pv: Vec<M>,
}

impl<M> Variation<M> {
    /// As [`Report::win_in`].
    pub fn win_in(&self) -> Option<i32> {
        score::win_in(self.score)
    }
}

impl<M: Copy> Report<M> {
    /// The move to play.
    pub fn best(&self) -> Option<M> {
        self.pv.first().copied()
    }

    /// Plies to a forced win, or minus the plies to a forced loss.
    pub fn win_in(&self) -> Option<i32> {
        score::win_in(self.score)
    }

    /// The principal variation and then the next best, as many as were
    /// [asked for](AlphaBeta::variations).
    pub fn variations(&self) -> Vec<Variation<M>> {
        [Variation { score: self.score, pv: self.pv.clone() }]
            .into_iter()
            .chain(self.others.iter().cloned())
            .collect()
    }

    /// What the search's findings come to where a draw holds at the root.
    fn under(mut self, draw: RootDraw) -> Self {
        self.score = self.score.max(0);
        if draw == RootDraw::Final {
            self.score = 0;
            self.others.iter_mut().for_each(|line| line.score = 0);
        }
        self
    }
}

impl<'t, T: Cache<Entry> + Sync> AlphaBeta<'t, T> {
    /// A search on one thread with the default settings and no limits.
    pub fn new(table: &'t T) -> Self {
        Self {
            table,
            limits: Limits::new(),
            settings: Settings::default(),
            threads: 1,
            variations: 1,
            only: Vec::new(),
            experience: None,
        }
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
        Self { threads: usable_threads(threads), ..self }
    }

    /// Draws on `experience` and adds to it. Otherwise each search starts with none.
    pub fn experience(self, experience: &'t Experience) -> Self {
        Self { experience: Some(experience), ..self }
    }

    /// Finds the best lines for this many different first moves.
    pub fn variations(self, variations: usize) -> Self {
        Self { variations, ..self }
    }

    /// Chooses among these moves only. If none of them is legal, it chooses among all.
    pub fn only_moves(self, moves: &[impl Move]) -> Self {
        Self { only: moves.iter().map(MoveName::of).collect(), ..self }
    }

    /// Searches `game`.
    pub fn search<G: TwoPlayer>(&self, game: &G) -> Report<G::Move> {
        self.search_with_progress(game, |_| {})
    }

    /// Searches `game`, calling `progress` each time that it has got deeper.
    pub fn search_with_progress<G: TwoPlayer>(
        &self,
        game: &G,
        mut progress: impl FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let _span = tracing::debug_span!("alphabeta", threads = self.threads).entered();
        let budget = Budget::start(&self.limits);
        let mut candidates = game.moves().to_vec();
        let is_wanted = |mv: &G::Move| self.only.iter().any(|name| *name == MoveName::of(mv));
        if candidates.iter().any(is_wanted) {
            candidates.retain(is_wanted);
        }
        let draw = RootDraw::of(game)
            .filter(|_| self.settings.history_draws || game.draw(0) == Some(Draw::Dead));
        // A drawn game needs no search, but a caller that plays on still needs a move.
        let deepest = if draw == Some(RootDraw::Final) { 1 } else { MAX_DEPTH };
        let last_depth = self.limits.depth.map_or(deepest, |depth| depth.min(deepest));
        let mut progress = |report: &Report<G::Move>| match draw {
            Some(draw) => progress(&report.clone().under(draw)),
            None => progress(report),
        };
        let (variations, usual_time) = (self.variations, self.limits.usual_time);
        let plan = deepening::Plan {
            candidates,
            variations,
            last_depth,
            usual_time,
            deepest: None.into(),
        };
        let claims = (self.threads > 1).then(claims::Claims::new);
        let work = |number, progress: &mut dyn FnMut(&Report<G::Move>)| {
            let lessons = self.experience.map(Experience::lend).unwrap_or_default();
            let mut worker = Worker::new(game, self.table, self.settings, &budget, number, lessons);
            worker.claims = claims.as_ref();
            let report = worker.deepen(&plan, progress);
            if let Some(experience) = self.experience {
                experience.take_back(worker.into_lessons());
            }
            report
        };
        let help = |number| budget.record(&work(number, &mut |_| {}).stats);
        let mut report = None;
        with_helpers(&budget, self.threads, &help, &mut || report = Some(work(0, &mut progress)));
        let mut report = report.expect("the leading thread always runs");
        budget.record(&report.stats);
        report.stats = budget.stats();
        draw.into_iter().fold(report, Report::under)
    }
}
