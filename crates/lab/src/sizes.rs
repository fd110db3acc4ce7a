//! Table sizes by entries and by load.

use crate::Shape;
use crate::shape::Geometry;

/// From a table that holds a thirty-second of the working set to one that holds it twice over.
const LOADS: [f64; 4] = [32.0, 8.0, 2.0, 0.5];
/// A game's later searches load the table further, and games are slow.
const LOADS_FOR_MATCHES: [f64; 1] = [4.0];
/// Fewer buckets are too unlike a real table, and are taken only where these would not be loaded.
const LEAST_BUCKETS: usize = 32;
const LOADED: usize = 4;

/// The sizes that are asked for other than in bytes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sizes {
    pub(crate) entries: Vec<usize>,
    pub(crate) loads: Vec<f64>,
    /// Whether the loads are the default, and so may give way to a least size.
    pub(crate) is_usual: bool,
}

impl Sizes {
    /// Takes the usual loads if no size is given at all.
    pub(crate) fn or_usual(&self, bytes: &[usize], is_for_matches: bool) -> Self {
        if !(bytes.is_empty() && self.entries.is_empty() && self.loads.is_empty()) {
            return self.clone();
        }
        let loads: &[f64] = if is_for_matches { &LOADS_FOR_MATCHES } else { &LOADS };
        Self { entries: Vec::new(), loads: loads.to_vec(), is_usual: true }
    }

    /// Adds the sizes by load to `bytes`. Each is the nearest power of two, so that a slightly
    /// different working set gives the same sizes.
    pub(crate) fn add_loads(
        &self,
        bytes: &mut Vec<usize>,
        working_set: usize,
        geometry: Geometry,
        layouts: &[Shape],
    ) {
        let least_of = |&layout: &Shape| {
            let most = if self.is_usual { LEAST_BUCKETS } else { 1 };
            let buckets = (working_set / LOADED / layout.ways()).clamp(1, most);
            geometry.bytes_of(buckets * layout.ways(), layout)
        };
        let least = layouts.iter().map(least_of).fold(1, usize::max).next_power_of_two();
        for load in &self.loads {
            let exact = geometry.bytes_of((working_set as f64 / load) as usize, layouts[0]);
            let size = ((exact as f64).log2().round().exp2() as usize).max(least);
            if !bytes.contains(&size) {
                bytes.push(size);
            }
        }
        // Sizes in bytes alone stay in their order, by which saved cells are numbered.
        if !(self.entries.is_empty() && self.loads.is_empty()) {
            bytes.sort_unstable();
        }
    }
}
