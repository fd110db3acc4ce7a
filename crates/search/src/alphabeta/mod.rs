//! Alpha-beta with iterative deepening, for any [`TwoPlayer`] game. Start at [`AlphaBeta`].

mod abdada;
mod correction;
mod deepening;
mod entry;
mod evaluator;
mod experience;
mod first_iteration;
mod mate_search;
mod node;
mod ordering;
mod path_dependence;
mod picker;
mod plan;
mod pruning;
mod quiescence;
mod report;
mod root;
mod score;
mod settings;
mod worker;

pub use entry::Entry;
pub use evaluator::{Evaluator, GameEvaluation};
pub use experience::Experience;
use plan::{MoveName, Plan, Request, RootFacts};
use plyward_game::{Draw, Move, TwoPlayer};
pub use report::{Report, Variation};
use root::Root;
pub use settings::{History, Settings};
use tt::Cache;
use worker::Worker;

use crate::draws::RootDraw;
use crate::limits::{Budget, Limits, usable_threads};
use crate::move_ids::MoveIds;
use crate::retrograde::{Database, Probe};

/// The deepest iteration. A greater depth limit is read as this one.
pub const MAX_DEPTH: u32 = 120;

/// An alpha-beta search over a table, ready to run on any position.
///
/// ```
/// use search::{AlphaBeta, Limits, alphabeta::Entry};
/// use tt::{Table, policy::Builtin};
///
/// let table: Table<Entry> = Table::new(1 << 20, Builtin::default())?;
/// let search = AlphaBeta::new(&table).limits(Limits::new().depth(9)).threads(2);
/// assert_eq!(search.search(&plyward_tictactoe::TicTacToe::default()).score, 0);
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct AlphaBeta<'t, T, E = GameEvaluation> {
    table: &'t T,
    evaluator: E,
    request: Request<'t>,
}

impl<'t, T: Cache<Entry> + Sync> AlphaBeta<'t, T> {
    /// A search on one thread with no limits, and the settings that [suit the game](Settings::for_game).
    pub fn new(table: &'t T) -> Self {
        let request = Request {
            limits: Limits::new(),
            settings: None,
            threads: 1,
            variations: 1,
            only: Vec::new(),
            experience: None,
            database: Database::new(),
        };
        Self { table, evaluator: GameEvaluation, request }
    }
}

impl<'t, T: Cache<Entry> + Sync, E> AlphaBeta<'t, T, E> {
    /// Judges positions with an [`Evaluator`] instead of the game's own evaluation. A table holds
    /// one evaluator's scores, so clear it before it serves another.
    pub fn evaluator<New>(self, evaluator: New) -> AlphaBeta<'t, T, New> {
        AlphaBeta { table: self.table, evaluator, request: self.request }
    }

    /// Sets when to stop.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.request.limits = limits;
        self
    }

    /// Chooses the refinements.
    pub fn settings(mut self, settings: Settings) -> Self {
        self.request.settings = Some(settings);
        self
    }

    /// Searches on `threads` threads, which help each other through the table.
    pub fn threads(mut self, threads: usize) -> Self {
        self.request.threads = usable_threads(threads);
        self
    }

    /// Draws on `experience` and adds to it. Otherwise each search starts with none.
    pub fn experience(mut self, experience: &'t Experience) -> Self {
        self.request.experience = Some(experience);
        self
    }

    /// Scores the positions that are in `database` without a search.
    pub fn database(mut self, database: &Database) -> Self {
        self.request.database = database.clone();
        self
    }

    /// Finds the best lines for this many different first moves.
    pub fn variations(mut self, variations: usize) -> Self {
        self.request.variations = variations;
        self
    }

    /// Chooses among these moves only. If none of them is legal, it chooses among all.
    pub fn only_moves(mut self, moves: &[impl Move]) -> Self {
        self.request.only.clear();
        for mv in moves {
            self.request.only.push(MoveName::of(mv));
        }
        self
    }

    /// Searches `game`.
    pub fn search<G: TwoPlayer>(&self, game: &G) -> Report<G::Move>
    where
        E: Evaluator<G>,
    {
        self.run(game, &mut |_| {})
    }

    /// Searches `game`, calling `progress` each time that it has got deeper.
    ///
    /// ```
    /// use search::{AlphaBeta, Limits};
    ///
    /// let game = plyward_tictactoe::TicTacToe::default();
    /// let search = AlphaBeta::new(&tt::NoCache).limits(Limits::new().depth(3));
    /// let mut depths = Vec::new();
    /// search.search_with_progress(&game, |report| depths.push(report.depth));
    /// assert_eq!(depths, [1, 2, 3]);
    /// ```
    pub fn search_with_progress<G: TwoPlayer>(
        &self,
        game: &G,
        mut progress: impl FnMut(&Report<G::Move>),
    ) -> Report<G::Move>
    where
        E: Evaluator<G>,
    {
        self.run(game, &mut progress)
    }

    fn run<G: TwoPlayer>(
        &self,
        game: &G,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move>
    where
        E: Evaluator<G>,
    {
        let probe = Probe::for_shortest_wins(&self.request.database, game);
        let wants_one_line = self.request.variations <= 1 && self.request.only.is_empty();
        let answer = if wants_one_line { probe.answer(game, &self.request.limits) } else { None };
        if let Some(answer) = &answer
            && answer.is_proven()
            && answer.best.is_some()
        {
            let report = Report::of_answer(answer, probe.line(game, answer), E::SCORING);
            progress(&report);
            return report;
        }
        let spent = answer.map(|answer| answer.stats).unwrap_or_default();
        let budget = Budget::start(&self.request.limits.clone().after(&spent));
        let settings = self.request.settings.unwrap_or_else(Settings::for_game::<G>);
        let moves = game.moves();
        let ids = MoveIds::new(&moves);
        let heeds_draw = settings.history_draws || game.draw(0) == Some(Draw::Dead);
        let facts = RootFacts {
            moves: moves.len(),
            draw: if heeds_draw { RootDraw::of(game) } else { None },
            margins: E::MARGINS,
            scoring: E::SCORING,
            settings,
        };
        let plan = Plan::new(&self.request, &budget, facts, &|id| MoveName::of(&moves[id]));
        let busy = plan.busy.as_ref();
        let mut report = plan.run(
            &|tables| {
                let evaluator = self.evaluator.clone();
                let mut worker =
                    Worker::new(game, self.table, evaluator, settings, &budget, busy, tables);
                worker.database = probe.clone();
                Box::new(Root { position: game, ids: &ids, worker })
            },
            &mut |report| progress(&report.with_moves(&ids)),
        );
        report.stats += spent;
        report.with_moves(&ids)
    }
}
