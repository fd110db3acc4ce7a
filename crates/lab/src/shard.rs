use std::fmt;
use std::str::FromStr;

use crate::LabError;

/// One of several equal shares of a sweep. It reads and prints as `I/N`, counting from 1.
///
/// ```
/// assert_eq!("1/1".parse::<plyward_lab::Shard>()?, plyward_lab::Shard::WHOLE);
/// # Ok::<(), plyward_lab::LabError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// The whole sweep.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    pub(crate) fn has(self, cell: usize) -> bool {
        self.sibling_with(cell) == self
    }

    /// The shard of the same division that does `cell`.
    pub(crate) fn sibling_with(self, cell: usize) -> Self {
        Self { index: cell % self.count, ..self }
    }
}

impl FromStr for Shard {
    type Err = LabError;

    fn from_str(text: &str) -> Result<Self, LabError> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((number @ 1.., count)) if number <= count => Ok(Self { index: number - 1, count }),
            _ => Err(LabError::Design(format!(
                "`{text}` is no shard; write I/N with I from 1 to N, as in 1/3"
            ))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.index + 1, self.count)
    }
}
