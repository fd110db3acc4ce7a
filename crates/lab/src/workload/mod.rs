//! The searches that a [`Comparison`](crate::Comparison) can measure.

mod answer;
mod n_player;

pub use answer::Answer;
pub use n_player::{ExpectimaxTo, MaxNTo};
use plyward_game::{Game, Puzzle, TwoPlayer};
use search::alphabeta::{Entry, MAX_DEPTH, Settings};
use search::perft::{Leaves, Perft};
use search::puzzle::{IdaStar, Outcome, Visit};
use search::solver::{Bounds, Proof, ProofNumbers};
use search::{AlphaBeta, Dfpn, Halt, Limits, Mcts, Prover, Solver, Stats, mcts};
use tt::{Cache, Dense, Layout, Payload, Ranked, Wide};

const WIDE: &str = "a comparison gives this workload a table that claims whole keys";

/// A fixed amount of work on a position, whose cost in nodes depends on the table.
pub trait Workload<G>: Sync {
    /// What the search stores.
    type Payload: Payload + Ranked;
    /// The layout that it normally has.
    type Layout: Layout;

    /// What is done to each position, such as "searched by alpha-beta to depth 8".
    fn describe(&self) -> String;

    /// Does the work on one thread, the same way each time that the table behaves the same. It
    /// should give up at `limits`, which say nothing of depth. The laboratory counts the table's
    /// traffic itself.
    fn run(
        &self,
        position: &G,
        table: &(impl Cache<Self::Payload> + Sync),
        limits: Limits,
    ) -> Answer;
}

/// Alpha-beta to a fixed depth.
#[derive(Clone, Debug)]
pub struct AlphaBetaTo {
    depth: u32,
    settings: Settings,
}

impl AlphaBetaTo {
    /// Searches `depth` plies with every refinement but [`Settings::table_guidance`].
    pub fn depth(depth: u32) -> Self {
        let mut settings = Settings::full();
        settings.table_guidance = false;
        Self { depth, settings }
    }

    /// Searches with these settings instead.
    #[must_use]
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }
}

impl<G: TwoPlayer> Workload<G> for AlphaBetaTo {
    type Payload = Entry;
    type Layout = Dense;

    fn describe(&self) -> String {
        match self.depth {
            MAX_DEPTH.. => "searched by alpha-beta".into(),
            depth => format!("searched by alpha-beta to depth {depth}"),
        }
    }

    fn run(&self, position: &G, table: &(impl Cache<Entry> + Sync), limits: Limits) -> Answer {
        let report = AlphaBeta::new(table)
            .settings(self.settings)
            .limits(limits.depth(self.depth))
            .search(position);
        Answer::new(Ok(report.score.into()), report.stats).playing(report.best())
    }
}

/// Monte-Carlo search, whose full graph is [recycled by the
/// policy](Mcts::search_recycling_through). The graph has room for four times the table's entries.
///
/// Its nodes are playouts, so give the comparison a number of [nodes](crate::Comparison::nodes), and
/// judge by agreement or strength. Its value is in tenths of a win.
///
/// ```
/// use plyward_lab::{Comparison, Judge, workload::MonteCarlo};
///
/// let comparison = Comparison::builtin().loads([8.0]).nodes(2000).judge(Judge::Agreement);
/// let start = plyward_tictactoe::TicTacToe::default();
/// let findings = comparison.salts([0]).run(&MonteCarlo::default(), &[start])?;
/// assert!(findings.runs().all(|run| run.measures.move_agreement().is_some()));
/// # Ok::<(), plyward_lab::LabError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MonteCarlo {
    settings: Option<mcts::Settings>,
}

impl MonteCarlo {
    /// Searches with these settings, rather than those that suit the game.
    #[must_use]
    pub fn settings(self, settings: mcts::Settings) -> Self {
        Self { settings: Some(settings) }
    }
}

impl<G: TwoPlayer> Workload<G> for MonteCarlo {
    type Payload = Entry;
    type Layout = Dense;

    fn describe(&self) -> String {
        "searched by Monte-Carlo".into()
    }

    fn run(&self, position: &G, table: &(impl Cache<Entry> + Sync), limits: Limits) -> Answer {
        let settings = self.settings.unwrap_or_else(mcts::Settings::for_game::<G>);
        let Some(playouts) = limits.node_limit().filter(|&nodes| nodes < u64::MAX) else {
            let cause = Halt::Unsuitable("Monte-Carlo search needs a number of nodes");
            return Answer::new(Err(cause), Stats::default());
        };
        // Later positions may have more moves than this one, so all the playouts get twice the room.
        let nodes = table.capacity().saturating_mul(4).min((playouts as usize).saturating_mul(2));
        let bytes = settings.graph_bytes(nodes, position.moves().len());
        let Ok(search) = Mcts::<G>::new(bytes) else {
            return Answer::new(Err(Halt::Memory), Stats::default());
        };
        let mut search = search.settings(settings);
        let mut report = search.search_recycling_through(position, &limits, table);
        // The working set is the nodes that are left. A smaller table must not seem to have evicted
        // them, if it never had a say.
        if table.capacity() >= playouts as usize {
            search.store_nodes(table);
        }
        // These are of the graph's own index, and not of the table under test.
        report.stats.table = Default::default();
        Answer::new(Ok((10.0 * report.value).round() as i64), report.stats).playing(report.best())
    }
}

/// The [`Solver`], to the exact value.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solve;

impl<G: TwoPlayer> Workload<G> for Solve {
    type Payload = Bounds;
    type Layout = Wide;

    fn describe(&self) -> String {
        "solved exactly".into()
    }

    fn run(&self, position: &G, table: &(impl Cache<Bounds> + Sync), limits: Limits) -> Answer {
        Answer::of_solution(Solver::new(table).expect(WIDE).limits(limits).solve(position))
    }
}

/// The [`Prover`], to the exact value: for games whose rules look at history.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Prove;

impl<G: TwoPlayer> Workload<G> for Prove {
    type Payload = Proof;
    type Layout = Wide;

    fn describe(&self) -> String {
        "solved exactly, history included".into()
    }

    fn run(&self, position: &G, table: &(impl Cache<Proof> + Sync), limits: Limits) -> Answer {
        Answer::of_solution(Prover::new(table).expect(WIDE).limits(limits).solve(position))
    }
}

/// [`Dfpn`], to the exact value.
///
/// ```
/// use plyward_lab::{Comparison, workload::ProofNumberSearch};
///
/// let start = plyward_tictactoe::TicTacToe::default();
/// let findings = Comparison::builtin().loads([2.0]).salts([0]).run(&ProofNumberSearch::default(), &[start])?;
/// assert!(findings.runs().count() > 1);
/// # Ok::<(), plyward_lab::LabError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProofNumberSearch;

impl<G: TwoPlayer> Workload<G> for ProofNumberSearch {
    type Payload = ProofNumbers;
    type Layout = Wide;

    fn describe(&self) -> String {
        "solved by df-pn".into()
    }

    fn run(
        &self,
        position: &G,
        table: &(impl Cache<ProofNumbers> + Sync),
        limits: Limits,
    ) -> Answer {
        Answer::of_solution(Dfpn::new(table).expect(WIDE).limits(limits).solve(position))
    }
}

/// Perft to a fixed depth.
#[derive(Clone, Debug)]
pub struct PerftTo {
    depth: u32,
}

impl PerftTo {
    /// Counts the leaves `depth` plies away.
    pub fn depth(depth: u32) -> Self {
        Self { depth }
    }
}

impl<G: Game> Workload<G> for PerftTo {
    type Payload = Leaves;
    type Layout = Wide;

    fn describe(&self) -> String {
        format!("counted by perft to depth {}", self.depth)
    }

    fn run(&self, position: &G, table: &(impl Cache<Leaves> + Sync), limits: Limits) -> Answer {
        let report = Perft::new(table).expect(WIDE).limits(limits).count(position, self.depth);
        Answer::new(report.leaves.map(|leaves| leaves as i64).ok_or(Halt::Limit), report.stats)
    }
}

/// IDA* to a cheapest solution, which each position must have.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct IdaStarSolution;

impl<P: Puzzle> Workload<P> for IdaStarSolution {
    type Payload = Visit;
    type Layout = Wide;

    fn describe(&self) -> String {
        "solved by IDA*".into()
    }

    fn run(&self, position: &P, table: &(impl Cache<Visit> + Sync), limits: Limits) -> Answer {
        let report = IdaStar::with_table(table).expect(WIDE).limits(limits).solve(position, |_| {});
        let (value, first) = match report.outcome {
            Outcome::Solved(moves) => (Ok(report.lower_bound as i64), moves.first().copied()),
            Outcome::Unsolvable => (Err(Halt::Unsuitable("it has no solution")), None),
            Outcome::Halted(halt) => (Err(halt), None),
        };
        Answer::new(value, report.stats).playing(first)
    }
}
