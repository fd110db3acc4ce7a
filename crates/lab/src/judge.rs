use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::LabError;

/// What makes one policy better than another. It reads and prints as its name in lower case.
///
/// ```
/// assert_eq!("strength".parse::<plyward_lab::Judge>()?, plyward_lab::Judge::Strength);
/// # Ok::<(), plyward_lab::LabError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Judge {
    /// It takes fewer nodes.
    #[default]
    Nodes,
    /// It takes less time. Runs are then done one at a time.
    Time,
    /// It more often finds the move that an unbounded table does.
    Agreement,
    /// It scores more in a round robin, where each keeps its table for a whole game.
    Strength,
}

impl Judge {
    const ALL: [Self; 4] = [Self::Nodes, Self::Time, Self::Agreement, Self::Strength];

    /// Whether it counts what a fixed amount of work costs, rather than what comes of it.
    pub(crate) fn counts_effort(self) -> bool {
        matches!(self, Self::Nodes | Self::Time)
    }
}

impl FromStr for Judge {
    type Err = LabError;

    fn from_str(name: &str) -> Result<Self, LabError> {
        Self::ALL.into_iter().find(|judge| judge.to_string() == name).ok_or_else(|| {
            LabError::Design(format!("`{name}` is no judge: nodes, time, agreement or strength"))
        })
    }
}

impl fmt::Display for Judge {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{self:?}").to_lowercase())
    }
}
