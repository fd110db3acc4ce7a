use std::fmt;

use tt::ByteSize;

use crate::numbers::grouped;
use crate::{Baselines, Verdict};

/// A size is enough if it costs at most this share of nodes more than an unbounded table.
const TOLERANCE: f64 = 0.05;

/// The size beyond which more memory buys little. It prints as a sentence.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct EnoughMemory {
    /// The least size tried from which on the best policy needs at most 5% more nodes than an
    /// unbounded table, if there is one.
    pub bytes: Option<usize>,
    /// How many entries that is, where it is known.
    pub entries: Option<usize>,
    /// The share of nodes beyond the unbounded table's at that size, or else at the largest.
    pub excess: f64,
    /// As [`Baselines::bytes_held`].
    pub bytes_held: usize,
}

impl EnoughMemory {
    pub(crate) fn new(verdicts: &[Verdict], baselines: &Baselines) -> Self {
        let ideal = baselines.unbounded.measures.nodes.max(1) as f64;
        let at_size = |verdicts: &[Verdict]| {
            let standings = verdicts.iter().flat_map(|verdict| &verdict.standings);
            let least = standings.map(|standing| standing.nodes()).fold(f64::INFINITY, f64::min);
            (verdicts[0].bytes, least.max(1.0) / ideal - 1.0)
        };
        let mut sizes = Vec::from_iter(verdicts.chunk_by(|a, b| a.bytes == b.bytes).map(at_size));
        sizes.sort_by_key(|&(bytes, _)| std::cmp::Reverse(bytes));
        let enough = sizes.iter().take_while(|&&(_, excess)| excess <= TOLERANCE).last();
        let bytes = enough.map(|&(bytes, _)| bytes);
        let verdict = verdicts.iter().find(|verdict| Some(verdict.bytes) == bytes);
        Self {
            bytes,
            entries: verdict
                .map(|verdict| verdict.standings[0].runs[0].entries)
                .filter(|&count| count > 0),
            excess: enough.or(sizes.first()).map_or(0.0, |&(_, excess)| excess),
            bytes_held: baselines.bytes_held,
        }
    }
}

impl fmt::Display for EnoughMemory {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let excess = 100.0 * self.excess;
        let entries = self.entries.map(|count| format!(" ({} entries)", grouped(count as f64)));
        let entries = entries.unwrap_or_default();
        match self.bytes.map(ByteSize) {
            Some(size) => write!(
                out,
                "{size}{entries} is enough for searches this long: the best policy then takes {excess:+.1}% nodes against an unbounded table."
            ),
            None => write!(
                out,
                "No size tried is enough: the largest needs {excess:.0}% more nodes than an unbounded table."
            ),
        }?;
        write!(out, " Holding all of the largest search takes {}.", ByteSize(self.bytes_held))
    }
}
