//! The digest of the states that a count has seen.

use std::sync::{Mutex, PoisonError};

use search::Cluster;
use search::census::Observer;
use zobrist::LtHash;

/// A hash for each layer, since a count that is halted reports fewer than it has begun.
#[derive(Debug, Default)]
pub(super) struct LayerHashes(Mutex<Vec<LtHash>>);

impl Observer for LayerHashes {
    fn observe(&self, distance: usize, states: &[u8], width: usize) {
        let hash = LtHash::from_iter(states.chunks(width));
        let mut layers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if layers.len() <= distance {
            layers.resize(distance + 1, LtHash::EMPTY);
        }
        layers[distance] += &hash;
    }
}

impl LayerHashes {
    /// The digest of the first `layers`, on all the ranks of any `cluster`.
    pub(super) fn digest(&self, layers: usize, cluster: Option<&dyn Cluster>) -> String {
        let hashes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let own = hashes.iter().take(layers).fold(LtHash::EMPTY, |sum, hash| sum + hash);
        let Some(cluster) = cluster else { return own.to_string() };
        let all = cluster.gather(&own.to_bytes());
        let hashes = all.as_chunks().0.iter().map(LtHash::from_bytes);
        hashes.fold(LtHash::EMPTY, |sum, hash| sum + &hash).to_string()
    }
}
