//! Doing the cells of a comparison: several at once, a share of them, or those that are left.

use std::str::FromStr;
use std::sync::Mutex;
use std::{fmt, io};

use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::design::Design;
use crate::findings::Measured;
use crate::{Findings, LabError};

type Measure<'a> = dyn Fn(&Design, usize) -> Result<Measured, LabError> + Sync + 'a;

/// A [prepared](crate::Comparison::prepare) comparison. Its cells are its runs and the baselines.
pub struct Sweep<'a> {
    design: Design,
    jobs: usize,
    measure: Box<Measure<'a>>,
}

/// One of several equal shares of a sweep. It reads and prints as `I/N`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl<'a> Sweep<'a> {
    pub(crate) fn new(design: Design, jobs: usize, measure: Box<Measure<'a>>) -> Self {
        Self { design, jobs, measure }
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
        let (id, shared) = (self.design.id(), Mutex::new((findings, save)));
        let run_cell = |cell: usize| {
            let mut alone = Findings { shard, ..self.findings() };
            alone.insert(cell, (self.measure)(&self.design, cell)?)?;
            let (findings, save) = &mut *shared.lock().unwrap_or_else(|held| held.into_inner());
            let saved = save(&format!("{id}-{cell}"), &alone);
            findings.merge(alone).and(saved.map_err(LabError::Save))
        };
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.jobs).stack_size(64 << 20).build();
        pool.map_err(|cause| LabError::Design(format!("cannot start threads: {cause}")))?
            .install(|| cells.into_iter().par_bridge().try_for_each(run_cell))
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
