//! Doing the cells of a comparison: several at once, a share of them, or those that are left.

mod growth;
mod planning;

use std::io::Write;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fmt, io};

pub(crate) use planning::Plan;
use search::limits::Stopwatch;

use crate::design::{Design, Label};
use crate::experiment::Experiment;
use crate::instruments::Recorder;
use crate::origin::Origin;
use crate::{Findings, LabError, Shard, jobs};

type Save<'s> = dyn FnMut(&str, &Findings) -> io::Result<()> + Send + 's;

/// A [prepared](crate::Comparison::prepare) comparison. Its cells are its runs and the baselines.
pub struct Sweep<'a> {
    /// What it starts with, if it grows.
    design: Design,
    origin: Origin,
    /// Every position that it may grow to have.
    positions: Vec<Label>,
    has_references: bool,
    cpu_time: Duration,
    jobs: usize,
    experiment: Experiment<'a>,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    /// The cells of the round that is under way.
    done: usize,
    all: usize,
    /// What the sweep will have after that round.
    salts: usize,
    positions: usize,
    /// The time that all cells have taken.
    spent: Duration,
}

impl Sweep<'_> {
    /// Findings with no cell done yet. To resume, [merge](Findings::merge) saved ones into them.
    pub fn findings(&self) -> Findings {
        Findings::new(self.design.clone(), self.origin.clone())
    }

    /// A sentence for each given position that is left out for being too hard.
    pub fn left_out(&self) -> &[String] {
        &self.origin.left_out
    }

    /// How far [`run`](Self::run) has got, in a few words, for another thread to show.
    pub fn progress(&self) -> String {
        let Progress { done, all, salts, positions, .. } = *self.locked_progress();
        format!("{done} of {all} runs towards {salts} salts on {positions} positions")
    }

    fn locked_progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds the cells of `shard` that `findings` lack. As each ends, `save` gets a name for it
    /// that no other cell or sweep has, and findings of that cell alone.
    ///
    /// With a [precision](crate::Comparison::precision) it then adds rounds of salts and positions.
    /// After each of those, `save` gets all the findings so far, each time under the same name.
    ///
    /// After an error, `findings` keep every cell of the first round that had ended, and every
    /// later round that was complete.
    pub fn run(
        &self,
        findings: &mut Findings,
        shard: Shard,
        mut save: impl FnMut(&str, &Findings) -> io::Result<()> + Send,
    ) -> Result<(), LabError> {
        self.run_rounds(findings, shard, &mut save)
    }

    fn run_rounds(
        &self,
        findings: &mut Findings,
        shard: Shard,
        save: &mut Save,
    ) -> Result<(), LabError> {
        if self.design.grows && shard != Shard::WHOLE {
            let cause = "a sweep that grows to a precision cannot be sharded; give its salts";
            return Err(LabError::Design(cause.into()));
        }
        findings.merge(self.findings())?;
        let positions = &findings.design.positions;
        let is_ours = |(saved, ours): (&Label, &Label)| saved.text == ours.text;
        if positions.len() > self.positions.len()
            || !positions.iter().zip(&self.positions).all(is_ours)
        {
            return Err(LabError::Records("the saved sweep has other positions".into()));
        }
        let games = 0..positions.len();
        findings.shard = shard;
        findings.origin = self.origin.clone();
        *self.locked_progress() = Progress {
            salts: findings.design.salts.len(),
            positions: games.end,
            spent: findings.time_searched(),
            ..Progress::default()
        };
        self.fill(findings, games, save)?;
        match self.origin.precision {
            Some(percent) => self.grow(findings, percent / 100.0, save),
            None => Ok(()),
        }
    }

    /// Does the cells that `findings` lack, whose positions are the sweep's `games`.
    fn fill(
        &self,
        findings: &mut Findings,
        games: Range<usize>,
        save: &mut Save,
    ) -> Result<(), LabError> {
        let blank = Findings {
            shard: findings.shard,
            ..Findings::new(findings.design.clone(), self.origin.clone())
        };
        let design = &blank.design;
        let mut cells =
            Vec::from_iter(findings.missing_cells().filter(|&cell| blank.shard.has(cell)));
        // The baselines take longest, so they go first. Then every salt is given its turn before
        // the next, so that a machine's drift in speed falls on all policies alike.
        let salts = design.salts.len();
        cells.sort_by_key(|&cell| design.cell(cell).map(|run| (run.bytes, cell % salts)));
        self.note_progress(|progress| (progress.done, progress.all) = (0, cells.len()));
        self.charged(|| self.experiment.ready(games.clone(), self.has_references))?;
        let id = design.id();
        let shared = Mutex::new((findings, save));
        jobs::run_all(&cells, self.jobs, &|cell| {
            let mut alone = blank.clone();
            alone.insert(
                cell,
                self.charged(|| self.experiment.measure(design, cell, games.clone()))?,
            )?;
            self.note_progress(|progress| progress.done += 1);
            let (findings, save) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            let saved = save(&format!("{id}-{cell}"), &alone);
            findings.take_cells(alone).and(saved.map_err(LabError::Save))
        })
    }

    fn note_progress(&self, change: impl FnOnce(&mut Progress)) {
        change(&mut self.locked_progress());
    }

    /// Counts the time of `work` against the sweep's.
    fn charged<T>(&self, work: impl FnOnce() -> T) -> T {
        let stopwatch = Stopwatch::start();
        let result = work();
        self.note_progress(|progress| progress.spent += stopwatch.elapsed());
        result
    }

    /// Writes the [trace](crate::trace) of one pass over the first positions to `output`, and
    /// gives that back. The table is unbounded, unless the sweep has only one policy and one size.
    ///
    /// An entry's nodes are written as 2 to the power of its [work](tt::Ranked::work).
    ///
    /// ```
    /// use plyward_lab::{Comparison, workload::AlphaBetaTo};
    ///
    /// let (comparison, workload) = (Comparison::builtin(), AlphaBetaTo::depth(4));
    /// let sweep = comparison.prepare(&workload, &[plyward_tictactoe::TicTacToe::default()])?;
    /// let text = String::from_utf8(sweep.record_trace(Vec::new())?)?;
    /// assert!(text.contains("\nsearch\nprobe,"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn record_trace<W: Write + Send + 'static>(&self, output: W) -> Result<W, LabError> {
        let design = &self.design;
        let cell = design.cell(0).filter(|_| design.run_count() == design.salts.len());
        let record = |recorder| self.experiment.record(cell, design.positions.len(), recorder);
        let (output, recorded) = Recorder::with(output, record).map_err(LabError::Save)?;
        recorded.map(|()| output)
    }
}

impl fmt::Debug for Sweep<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Sweep").field("design", &self.design).finish_non_exhaustive()
    }
}
