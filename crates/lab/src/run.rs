//! What is measured. The fields of these types are those of the JSON records.

use search::Stats;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Shape;

/// One policy at one size, in one layout and under one salt, over all the positions.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    /// The policy's name.
    pub policy: String,
    /// The table size asked for.
    pub bytes: usize,
    /// How many entries that is; 0 in results that the first release saved.
    #[serde(default)]
    pub entries: usize,
    /// The table's layout.
    pub layout: Shape,
    /// The table's salt.
    pub salt: u64,
    /// What the searches did.
    #[serde(flatten)]
    pub measures: Measures,
    /// What whole keys on the side showed, if they were kept.
    pub shadow: Option<FalseHits>,
}

/// Sums over the searches of a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measures {
    /// Positions visited.
    pub nodes: u64,
    /// Time spent searching.
    pub seconds: f64,
    /// Look-ups.
    pub probes: u64,
    /// Look-ups that found an entry.
    pub hits: u64,
    /// Nodes that an entry settled without a search.
    pub cutoffs: u64,
    /// Nodes at which a move proved so good that the rest were skipped.
    pub move_cutoffs: u64,
    /// Those of `move_cutoffs` where that move came from the table.
    pub stored_move_cutoffs: u64,
    /// Stores over an entry of the same key.
    pub updates: u64,
    /// Stores over an entry of another key.
    pub evictions: u64,
    /// Stores for which the policy gave no slot.
    pub refusals: u64,
    /// How full a position left the table, on average, from 0 to 1.
    pub fullness: f64,
    /// Nodes for each position, with the moves played on from it.
    pub nodes_by_position: Vec<u64>,
    /// Seconds likewise.
    pub seconds_by_position: Vec<f64>,
    /// A sample of the entries that each position left, counted by depth up to 63.
    pub depths: Vec<u64>,
    /// Searches that reached their limit of nodes.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unfinished: u64,
    /// Searches whose value was compared with an unbounded table's.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub compared: u64,
    /// Those of them that found another value.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub other_values: u64,
    /// Searches whose move was compared with an unbounded table's.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub moves_compared: u64,
    /// Those of them that found another move, for each position.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_moves_by_position: Vec<u64>,
    /// If the judge is strength: for each position, the half points that this policy scored with
    /// the first move against each policy in turn. Against itself it has 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub half_points: Vec<Vec<u8>>,
}

/// Hyatt and Cozzie's experiment: a run beside its twin that verifies whole keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FalseHits {
    /// Look-ups of a key that the table did not hold.
    pub absent_probes: u64,
    /// Those of them that found another key's entry.
    pub false_hits: u64,
    /// Searches made.
    pub searches: u64,
    /// Searches whose move was not the twin's.
    pub changed_moves: u64,
    /// Searches whose value was not the twin's.
    pub changed_values: u64,
}

/// The two ends between which every table lies.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Baselines {
    /// With no table. It gives up on a position at 20 times the unbounded table's nodes, or a
    /// million if that is more. Where it is not run, it is incomplete and has no nodes.
    pub no_table: Baseline,
    /// With a table that never evicts.
    pub unbounded: Baseline,
    /// What the unbounded table's most entries at one time would take in the workload's layout.
    pub bytes_held: usize,
    /// The entries that a position leaves in the unbounded table, on average over those that leave
    /// any; or that all leave in a table that is kept. It is 0 in results that the first release saved.
    #[serde(default)]
    pub working_set: usize,
}

/// The cost of all the positions under one of the [`Baselines`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Baseline {
    /// What the searches did.
    #[serde(flatten)]
    pub measures: Measures,
    /// False if a search gave up, or memory ran out.
    pub complete: bool,
}

/// Later fields are left out where they say nothing, so that baselines of format 1 read back as
/// they were.
fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Run {
    /// Its fields, and those that follow from them.
    pub(crate) fn record(&self) -> Value {
        let measures = &self.measures;
        let mut record = json!(self);
        record["unfinished"] = json!(measures.unfinished);
        record["compared"] = json!(measures.compared);
        record["other_values"] = json!(measures.other_values);
        record["stored_move_share"] = json!(measures.stored_move_share());
        record["move_agreement"] = json!(measures.move_agreement());
        record["value_agreement"] = json!(measures.value_agreement());
        record
    }
}

impl Measures {
    /// The share of look-ups that found an entry.
    pub fn hit_rate(&self) -> f64 {
        self.hits as f64 / self.probes.max(1) as f64
    }

    /// The share of `move_cutoffs` that the stored move made.
    pub fn stored_move_share(&self) -> f64 {
        self.stored_move_cutoffs as f64 / self.move_cutoffs.max(1) as f64
    }

    /// The share of searches that found an unbounded table's move, if any were compared.
    pub fn move_agreement(&self) -> Option<f64> {
        let other_moves: f64 = self.other_moves_by_position.iter().map(|&count| count as f64).sum();
        (self.moves_compared > 0).then(|| 1.0 - other_moves / self.moves_compared as f64)
    }

    /// The share of searches that found an unbounded table's value, if any were compared.
    pub fn value_agreement(&self) -> Option<f64> {
        (self.compared > 0).then(|| 1.0 - self.other_values as f64 / self.compared as f64)
    }

    pub(crate) fn add_position(&mut self, stats: Stats, unfinished: u64) {
        self.unfinished += unfinished;
        let seconds = stats.elapsed.as_secs_f64();
        self.nodes += stats.nodes;
        self.seconds += seconds;
        self.probes += stats.table.probes;
        self.hits += stats.table.hits;
        self.cutoffs += stats.table_cutoffs;
        self.move_cutoffs += stats.move_cutoffs;
        self.stored_move_cutoffs += stats.stored_move_cutoffs;
        self.updates += stats.table.updates;
        self.evictions += stats.table.evictions;
        self.refusals += stats.table.refusals;
        self.nodes_by_position.push(stats.nodes);
        self.seconds_by_position.push(seconds);
    }

    pub(crate) fn add_entry(&mut self, depth: u32) {
        let depth = depth.min(63) as usize;
        self.depths.resize(self.depths.len().max(depth + 1), 0);
        self.depths[depth] += 1;
    }
}
