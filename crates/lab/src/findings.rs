use std::collections::BTreeMap;

use crate::design::Design;
use crate::{Baselines, EnoughMemory, LabError, Measures, Run, Shard, Verdict};

/// The results of a [`Comparison`](crate::Comparison), or of as much of one as has been done.
///
/// They print as tables and verdicts.
#[derive(Clone, Debug)]
pub struct Findings {
    pub(crate) design: Design,
    pub(crate) shard: Shard,
    pub(crate) runs: BTreeMap<usize, Run>,
    pub(crate) baselines: Option<Baselines>,
}

/// The result of one cell.
pub(crate) enum Measured {
    Run(Box<Run>),
    Baselines(Box<Baselines>),
}

impl Findings {
    pub(crate) fn new(design: Design) -> Self {
        Self { design, shard: Shard::WHOLE, runs: BTreeMap::new(), baselines: None }
    }

    /// The runs, by size, then layout, policy and salt.
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.runs.values()
    }

    /// The baselines, if they were measured.
    pub fn baselines(&self) -> Option<&Baselines> {
        self.baselines.as_ref()
    }

    /// A verdict on the policies for each size and layout whose runs are all done.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let runs = Vec::from_iter(self.runs());
        let salts = self.design.salts.len();
        runs.chunk_by(|one, next| (one.bytes, one.layout) == (next.bytes, next.layout))
            .filter(|runs| runs.len() == salts * self.design.policies.len())
            .map(|runs| Verdict::new(runs.chunks(salts), self.design.timed))
            .collect()
    }

    /// For each size with several layouts, a verdict on them, each under its leading policy.
    pub fn layout_verdicts(&self) -> Vec<Verdict> {
        let of_leaders = |verdicts: &[Verdict]| {
            let leaders = verdicts.iter().map(|verdict| Vec::from_iter(&verdict.standings[0].runs));
            Verdict::new(Vec::from_iter(leaders).iter().map(Vec::as_slice), self.design.timed)
        };
        let verdicts = self.verdicts();
        let sizes = verdicts.chunk_by(|one, next| one.bytes == next.bytes);
        sizes.filter(|verdicts| verdicts.len() > 1).map(of_leaders).collect()
    }

    /// How much memory is enough. It takes every cell, the baselines among them.
    pub fn enough_memory(&self) -> Option<EnoughMemory> {
        let baselines = self.baselines().filter(|baselines| baselines.unbounded.complete)?;
        self.require_complete().ok()?;
        Some(EnoughMemory::new(&self.verdicts(), baselines))
    }

    /// How many cells of `shard` are yet to be done.
    pub fn cells_left(&self, shard: Shard) -> usize {
        self.missing_cells().filter(|&cell| shard.has(cell)).count()
    }

    pub(crate) fn missing_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.design.cell_count()).filter(|cell| match self.design.cell(*cell) {
            Some(_) => !self.runs.contains_key(cell),
            None => self.baselines.is_none(),
        })
    }

    /// Fails unless every cell is done.
    pub fn require_complete(&self) -> Result<(), LabError> {
        let Some(first) = self.missing_cells().next() else { return Ok(()) };
        let all = self.design.cell_count();
        let left = all - self.runs.len() - usize::from(self.baselines.is_some());
        let cause = match self.shard {
            Shard::WHOLE => "the sweep is unfinished".into(),
            shard => format!("shard {} is missing or unfinished", shard.sibling_with(first)),
        };
        Err(LabError::Records(format!("{cause}: {left} of {all} cells have no result")))
    }

    /// Adds the cells of `other`, which must be of the same sweep. A cell that both have must
    /// have the same node count in both.
    pub fn merge(&mut self, other: Self) -> Result<(), LabError> {
        if self.design != other.design
            && let Some(setting) = self.design.difference(&other.design)
        {
            return Err(LabError::Records(format!(
                "it is of another sweep, which differs in its {setting}"
            )));
        }
        if self.shard == Shard::WHOLE {
            self.shard = other.shard;
        }
        for (cell, run) in other.runs {
            self.insert(cell, Measured::Run(Box::new(run)))?;
        }
        other.baselines.map_or(Ok(()), |both| {
            self.insert(self.design.run_count(), Measured::Baselines(Box::new(both)))
        })
    }

    pub(crate) fn insert(&mut self, number: usize, measured: Measured) -> Result<(), LabError> {
        let refuse = |cause: &str| Err(LabError::Records(format!("cell {number} {cause}")));
        let positions = self.design.positions.len();
        let is_whole = |measures: &Measures| {
            let sum = measures.nodes_by_position.iter().map(|&nodes| u128::from(nodes)).sum();
            [measures.nodes_by_position.len(), measures.seconds_by_position.len()] == [positions; 2]
                && u128::from(measures.nodes) == sum
                && measures.depths.len() <= 64
        };
        let (nodes, earlier) = match (measured, self.design.cell(number)) {
            (Measured::Run(run), Some(cell))
                if (run.bytes, run.layout, run.salt) == (cell.bytes, cell.layout, cell.salt)
                    && run.policy == self.design.policies[cell.policy]
                    && is_whole(&run.measures) =>
            {
                (run.measures.nodes, self.runs.entry(number).or_insert(*run).measures.nodes)
            }
            (Measured::Baselines(both), None)
                if self.design.baselines
                    && is_whole(&both.unbounded.measures)
                    && is_whole(&both.no_table.measures) =>
            {
                (
                    both.unbounded.measures.nodes,
                    self.baselines.get_or_insert(*both).unbounded.measures.nodes,
                )
            }
            _ => return refuse("is damaged: it does not fit its sweep"),
        };
        if nodes == earlier {
            Ok(())
        } else {
            refuse("has two results, with different node counts")
        }
    }
}
