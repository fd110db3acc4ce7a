//! Monte-Carlo graph search, for any [`TwoPlayer`] game. Start at [`Mcts`].
//!
//! Positions reached by different paths share a node. Visits are counted on edges and values kept
//! on nodes: a node's value is the mean of its own estimate and of its children's values, each
//! weighted by the visits of the edge to it. Sharing visit counts instead would starve a good
//! move whose position other paths had made popular.

mod codes;
mod descent;
mod evaluator;
mod graph;
mod path;
mod proofs;
mod recycling;
mod report;
mod root;
mod selection;
mod settings;
mod tally;
mod value;

use descent::Descent;
pub use evaluator::{Evaluator, Playouts, Trial};
use graph::Graph;
use plyward_game::{Random, TwoPlayer};
pub(crate) use selection::rough_ln;
pub use settings::{Selection, Settings};
use tracing::span::EnteredSpan;
use tt::{Cache, SizeError};
use value::is_proven;

use crate::alphabeta::Entry;
use crate::limits::{Budget, Interrupted, Limits, usable_threads, with_helpers};
use crate::retrograde::{Database, Probe};
use crate::stats::Stats;

/// A search graph, kept from one search to the next so that a game reuses what it has learnt.
///
/// ```
/// use plyward_game::Notation;
/// use search::{Limits, Mcts};
///
/// let mut game = plyward_tictactoe::TicTacToe::default();
/// game.play_text("1 2 5")?;
/// let report = Mcts::new(1 << 20)?.search(&game, &Limits::new().nodes(10_000));
/// assert_eq!((report.best(), report.win_in), (Some(8), Some(-4)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Mcts<G, E = Playouts> {
    graph: Graph,
    evaluator: E,
    database: Database,
    /// The database as the present search sees it.
    probe: Probe,
    settings: Settings,
    threads: usize,
    random: Random,
    game: std::marker::PhantomData<fn(&G)>,
}

/// What a search has found.
///
/// ```
/// use search::{Limits, Mcts};
///
/// let game = plyward_tictactoe::TicTacToe::default();
/// let report = Mcts::new(1 << 20)?.search(&game, &Limits::new().nodes(100));
/// let visits: u32 = report.moves.iter().map(|&(_, visits, _)| visits).sum();
/// assert_eq!((report.moves.len(), visits), (9, 100));
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<M> {
    /// The expected result of the best move for the side to move, from -1 to 1. It is 0 in a game
    /// that is drawn already, and at least 0 where the mover can claim a draw.
    pub value: f32,
    /// Plies to a proven win, or minus the plies to a proven loss. A quicker win may exist.
    pub win_in: Option<i32>,
    /// The most visited line: legal moves, best first. Empty only if the game is over.
    pub pv: Vec<M>,
    /// Each legal move, best first, with its visits and its value.
    pub moves: Vec<(M, u32, f32)>,
    /// Its nodes are playouts, and its table hits are transpositions found.
    pub stats: Stats,
    /// How many times the graph filled up and its least visited nodes were dropped.
    pub recyclings: u32,
}

impl<M: Copy> Report<M> {
    /// The move to play, or `None` if there is no legal move. A game that a rule has drawn may
    /// still have one, so ask `is_over` to know when to stop.
    pub fn best(&self) -> Option<M> {
        self.pv.first().copied()
    }
}

impl<G: TwoPlayer> Mcts<G> {
    /// A search by playouts, with the settings that suit `G`, whose graph stays within `bytes`.
    pub fn new(bytes: usize) -> Result<Self, SizeError> {
        Self::with_evaluator(bytes, Playouts)
    }
}

impl<G: TwoPlayer, E: Evaluator<G>> Mcts<G, E> {
    /// Like [`new`](Mcts::new), with leaves and priors judged by `evaluator`.
    pub fn with_evaluator(bytes: usize, evaluator: E) -> Result<Self, SizeError> {
        let settings = Settings::for_game::<G>();
        let graph = Graph::new(bytes, settings.rave.is_some())?;
        Ok(Self {
            graph,
            evaluator,
            database: Database::new(),
            probe: Probe::default(),
            settings,
            threads: 1,
            random: Random::new(0),
            game: Default::default(),
        })
    }

    /// Changes the settings, and forgets the graph.
    pub fn settings(mut self, settings: Settings) -> Self {
        self.graph.reset(settings.rave.is_some());
        Self { settings, ..self }
    }

    /// Searches on `threads` threads, which share the graph.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: usable_threads(threads), ..self }
    }

    /// Values the positions that are in `database` without playouts, and forgets the graph.
    pub fn database(mut self, database: &Database) -> Self {
        self.graph.reset(self.settings.rave.is_some());
        Self { database: database.clone(), ..self }
    }

    /// Forgets the graph, and restarts the random numbers from `seed`.
    pub fn reset(&mut self, seed: u64) {
        self.graph.reset(self.settings.rave.is_some());
        self.random = Random::new(seed);
    }

    /// Searches `game` until a limit is reached or the result is proven. A node is a playout,
    /// and a depth limit does not apply.
    pub fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        self.search_sieving(game, limits, None)
    }

    /// Like [`search`](Self::search), but a replacement policy does the recycling: the nodes of a
    /// full graph are stored in `table`, and only those that it then holds can stay. This is for
    /// comparing policies.
    ///
    /// ```
    /// use search::{Limits, Mcts};
    /// use tt::{Table, policy::Work};
    ///
    /// let table: Table<_, _> = Table::new(1024, Work)?;
    /// let game = plyward_tictactoe::TicTacToe::default();
    /// let limits = Limits::new().nodes(20_000);
    /// let report = Mcts::new(1 << 16)?.search_recycling_through(&game, &limits, &table);
    /// assert!(report.recyclings > 0);
    /// # Ok::<(), tt::SizeError>(())
    /// ```
    pub fn search_recycling_through(
        &mut self,
        game: &G,
        limits: &Limits,
        table: &dyn Cache<Entry>,
    ) -> Report<G::Move> {
        self.search_sieving(game, limits, Some(table))
    }

    /// Stores the graph's nodes in `table`, as [recycling
    /// through](Self::search_recycling_through) it would.
    pub fn store_nodes(&self, table: &dyn Cache<Entry>) {
        if let Some(root) = self.graph.root {
            // Without limits, nothing interrupts it.
            let _ = self.graph.offer(root, table, &mut Budget::start(&Limits::new()).meter());
        }
    }

    #[inline(never)]
    fn search_sieving(
        &mut self,
        game: &G,
        limits: &Limits,
        sieve: Option<&dyn Cache<Entry>>,
    ) -> Report<G::Move> {
        let _span = search_span(self.threads);
        self.probe = Probe::new(&self.database, game);
        let answer = self.probe.answer(game, limits);
        if let Some(answer) = &answer
            && answer.is_proven()
            && answer.best.is_some()
        {
            return self.report_of_answer(game, answer);
        }
        let spent = answer.map(|answer| answer.stats).unwrap_or_default();
        let budget = start_budget(&limits.clone().after(&spent));
        let mut recyclings = 0;
        let mut root = self.prepare_root(game, &mut budget.meter());
        let mut report = loop {
            let Some(node) = root else { break self.report_without_search(game) };
            let seed = self.random.bits();
            let work = |thread: usize| {
                Descent::new(self, game, seed.wrapping_add(thread as u64)).run(node, &budget)
            };
            with_helpers(&budget, self.threads, &work, &mut || work(0));
            // The answer is read first, since a limit may leave the recycling half done.
            let report = self.report(game, node, &mut budget.meter());
            if !self.graph.is_full() || is_proven(self.graph.tally(node).value) {
                break report;
            }
            let has_index = self.settings.transpositions;
            match self.graph.recycle(node, has_index, sieve, &mut budget.meter()) {
                Ok(moved) => root = Some(moved),
                Err(Interrupted) => break report,
            }
            recyclings += 1;
        };
        report.stats = budget.stats();
        report.stats += spent;
        report.recyclings = recyclings;
        report
    }
}

fn search_span(threads: usize) -> EnteredSpan {
    tracing::debug_span!("mcts", threads).entered()
}

/// There are no iterations to finish, so under a game clock every move takes the usual time.
pub(crate) fn start_budget(limits: &Limits) -> Budget {
    match limits.usual_time {
        Some(usual) => Budget::start(&limits.clone().time(usual)),
        None => Budget::start(limits),
    }
}

impl<G, E> std::fmt::Debug for Mcts<G, E> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Mcts").field("settings", &self.settings).finish_non_exhaustive()
    }
}
