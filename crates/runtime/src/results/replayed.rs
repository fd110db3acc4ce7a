use serde::Serialize;

/// What one policy got out of a trace at one size. [`Replay`](crate::Replay) has an example.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename = "run")]
#[non_exhaustive]
pub struct Replayed {
    /// The policy's name, or [`OPTIMAL`](Self::OPTIMAL).
    pub policy: String,
    /// The size asked for. The table has as many whole buckets as fit.
    pub entries: usize,
    /// The entries in a bucket.
    pub ways: usize,
    /// The trace's working set over the table's entries.
    pub load: f64,
    /// The trace's probes.
    pub probes: u64,
    /// Those that found their key.
    pub hits: u64,
    /// The percentage of the optimum's hits that it lacks.
    pub short_of_optimal: f64,
    /// Hits on an entry at least as deep as the probe; `None` for the optimum.
    pub deep_hits: Option<u64>,
    /// The sum over the hits of the nodes that the entry took; `None` for the optimum.
    pub nodes_found: Option<u64>,
    /// The hits by the depth of the entry that they found.
    pub hits_by_depth: Vec<u64>,
}

impl Replayed {
    /// The name of Belady's bound among the policies.
    pub const OPTIMAL: &str = "optimal";
}
