//! The searches that a [`Comparison`](crate::Comparison) can measure.

use plyward_game::TwoPlayer;
use search::alphabeta::Entry;
use search::{AlphaBeta, Limits, Stats};
use tt::{Cache, Dense, Layout, Payload, Ranked};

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
