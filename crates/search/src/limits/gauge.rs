use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use plyward_game::Score;

/// How far a running search has got, for another thread to read.
#[derive(Debug, Default)]
pub struct Gauge {
    nodes: AtomicU64,
    bounds: Mutex<Option<(Score, Score)>>,
}

impl Gauge {
    /// About how many nodes have been visited.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The least and the most that a solver has shown the value to be.
    pub fn bounds(&self) -> Option<(Score, Score)> {
        *self.bounds.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub(crate) fn set_bounds(&self, lower: Score, upper: Score) {
        *self.bounds.lock().unwrap_or_else(PoisonError::into_inner) = Some((lower, upper));
    }
}
