//! Doing the cells of a comparison: several at once, a share of them, or those that are left.

use std::str::FromStr;
use std::sync::{Mutex, PoisonError};
use std::{fmt, io};

use zobrist::Seed;

use crate::design::Design;
use crate::experiment::Experiment;
use crate::{Findings, LabError, jobs};

/// A [prepared](crate::Comparison::prepare) comparison. Its cells are its runs and the baselines.
pub struct Sweep<'a> {
    design: Design,
    jobs: usize,
    experiment: Experiment<'a>,
}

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

impl<'a> Sweep<'a> {
    pub(crate) fn new(
        mut design: Design,
        experiment: Experiment<'a>,
        positions_digest: Seed,
        jobs: usize,
    ) -> Result<Self, LabError> {
        if experiment.stop.is_raised() {
            return Err(LabError::Stopped);
        }
        design.signature = experiment.signature(positions_digest, design.policies.len())?;
        let jobs = design.affordable_jobs(jobs, experiment.geometry.own);
        Ok(Self { design, jobs, experiment })
    }

    /// Findings with no cell done yet. To resume, [merge](Findings::merge) saved ones into them.
    pub fn findings(&self) -> Findings {
        Findings::new(self.design.clone())
    }

    /// Adds the cells of `shard` that `findings` lack. As each ends, `save` gets a name for it
    /// that no other cell or sweep has, and findings of that cell alone.
    ///
    /// After an error, `findings` keep every cell that had ended.
    pub fn run(
        &self,
        findings: &mut Findings,
        shard: Shard,
        mut save: impl FnMut(&str, &Findings) -> io::Result<()> + Send,
    ) -> Result<(), LabError> {
        self.run_cells(findings, shard, &mut save)
    }

    fn run_cells(
        &self,
        findings: &mut Findings,
        shard: Shard,
        save: &mut (dyn FnMut(&str, &Findings) -> io::Result<()> + Send),
    ) -> Result<(), LabError> {
        findings.merge(self.findings())?;
        findings.shard = shard;
        let mut cells = Vec::from_iter(findings.missing_cells().filter(|&cell| shard.has(cell)));
        // The baselines take longest, so they go first. Then every salt is given its turn before
        // the next, so that a machine's drift in speed falls on all policies alike.
        let salts = self.design.salts.len();
        cells.sort_by_key(|&cell| self.design.cell(cell).map(|run| (run.bytes, cell % salts)));
        let id = self.design.id();
        let shared = Mutex::new((findings, save));
        jobs::run_all(&cells, self.jobs, &|cell| {
            let mut alone = Findings { shard, ..self.findings() };
            alone.insert(cell, self.experiment.measure(&self.design, cell)?)?;
            let (findings, save) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            let saved = save(&format!("{id}-{cell}"), &alone);
            findings.merge(alone).and(saved.map_err(LabError::Save))
        })
    }
}

impl fmt::Debug for Sweep<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Sweep").field("design", &self.design).finish_non_exhaustive()
    }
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
