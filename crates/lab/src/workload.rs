//! The searches that a [`Comparison`](crate::Comparison) can measure.

use plyward_game::{Puzzle, TwoPlayer};
use search::alphabeta::Entry;
use search::puzzle::{IdaStar, Visit};
use search::{AlphaBeta, Limits, Stats};
use tt::{Cache, Dense, Layout, Payload, Ranked, Wide};

/// A fixed amount of work on a position, whose cost in nodes depends on the table.
pub trait Workload<G>: Sync {
    /// What the search stores.
    type Payload: Payload + Ranked;
    /// The layout that it needs.
    type Layout: Layout;

    /// Does the work, the same way each time that the table behaves the same.
    fn run(&self, position: &G, table: &(impl Cache<Self::Payload> + Sync)) -> Stats;
}

/// Alpha-beta to a fixed depth.
#[derive(Clone, Debug)]
pub struct AlphaBetaTo {
    depth: u32,
}

impl AlphaBetaTo {
    /// Searches `depth` plies with the default settings.
    pub fn depth(depth: u32) -> Self {
        Self { depth }
    }
}

impl<G: TwoPlayer> Workload<G> for AlphaBetaTo {
    type Payload = Entry;
    type Layout = Dense;

    fn run(&self, position: &G, table: &(impl Cache<Entry> + Sync)) -> Stats {
        AlphaBeta::new(table).limits(Limits::new().depth(self.depth)).search(position).stats
    }
}

/// IDA* to a cheapest solution, which each position must have.
#[derive(Clone, Debug, Default)]
pub struct IdaStarSolution(());

impl<P: Puzzle> Workload<P> for IdaStarSolution {
    type Payload = Visit;
    type Layout = Wide;

    fn run(&self, position: &P, table: &(impl Cache<Visit> + Sync)) -> Stats {
        IdaStar::with_table(table).expect("the layout is wide").solve(position, |_| {}).stats
    }
}
