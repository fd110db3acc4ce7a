use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use plyward_game::Score;

use super::threads::locked;

/// How far a running search has got, for another thread to read. Hand it to the search with
/// [`Limits::gauge`](super::Limits::gauge).
///
/// ```
/// use std::sync::Arc;
/// use search::{Gauge, Limits, census::Census};
///
/// let gauge = Arc::new(Gauge::default());
/// let census = Census::new().limits(Limits::new().gauge(gauge.clone()));
/// let counted = census.count(&plyward_tictactoe::TicTacToe::default());
/// assert!(gauge.nodes() >= counted.stats.nodes);
/// ```
#[derive(Debug, Default)]
pub struct Gauge {
    nodes: AtomicU64,
    bounds: Mutex<Option<(Score, Score)>>,
}

impl Gauge {
    /// About how many nodes have been visited. They are counted in batches, ahead of the visits.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The least and the most that a solver has shown the value to be. Other searches leave
    /// it at `None`.
    pub fn bounds(&self) -> Option<(Score, Score)> {
        *locked(&self.bounds)
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub(crate) fn set_bounds(&self, lower: Score, upper: Score) {
        *locked(&self.bounds) = Some((lower, upper));
    }
}
