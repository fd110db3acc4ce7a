use serde::{Deserialize, Serialize};

/// How findings came about. Unlike their design, this may differ between the parts of one sweep.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Origin {
    /// The laboratory's version, which the first release did not record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) command: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seed: Option<u64>,
    /// How far the intervals were meant to reach either way, as a percentage.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) precision: Option<f64>,
    /// How many positions it grew from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) first_positions: Option<usize>,
    /// How many it could have grown to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) most_positions: Option<usize>,
    /// A sentence for each position that was too hard.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) left_out: Vec<String>,
}
