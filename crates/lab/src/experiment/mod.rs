//! The searches behind each cell of a sweep.

mod pass;
mod references;
mod round_robin;

use std::ops::Range;
use std::sync::OnceLock;
use std::time::Duration;

use pass::{Pass, Searched};
use search::limits::Stopwatch;
use search::{Limits, Stats, Stop};
use zobrist::Seed;

use crate::apparatus::{Apparatus, TableKind};
use crate::design::{Cell, Design};
use crate::findings::Measured;
use crate::games::{Games, Referee};
use crate::instruments::Recorder;
use crate::shape::Geometry;
use crate::{FalseHits, Judge, LabError, Measures, Run};

/// What the laboratory has of an engine and its positions.
pub(crate) struct Engine<'a> {
    pub(crate) apparatus: Box<dyn Apparatus + 'a>,
    pub(crate) geometry: Geometry,
    pub(crate) games: Box<dyn Games>,
    pub(crate) game_count: usize,
    pub(crate) referee: Option<Referee>,
    /// Without limits, an engine is never run where it might be hopeless.
    pub(crate) heeds_limits: bool,
}

pub(crate) struct Experiment<'a> {
    pub(crate) engine: Engine<'a>,
    /// The engine's number for each game in use. Those that were too hard are not among them.
    games: Vec<usize>,
    /// Each of the engine's games on an unbounded table, where that has been measured.
    references: Vec<OnceLock<Searched>>,
    keeps_table: bool,
    plies: usize,
    /// The nodes for each search, if they were given.
    budget: Option<u64>,
    hard_limit: u64,
    stop: Stop,
    started: Stopwatch,
    time: Option<Duration>,
}

impl<'a> Experiment<'a> {
    pub(crate) fn new(
        engine: Engine<'a>,
        design: &Design,
        hard_limit: u64,
        stop: Stop,
        time: Option<Duration>,
    ) -> Self {
        Self {
            games: (0..engine.game_count).collect(),
            references: (0..engine.game_count).map(|_| OnceLock::new()).collect(),
            engine,
            keeps_table: design.keep_table,
            plies: design.plies,
            budget: design.nodes,
            hard_limit,
            stop,
            started: Stopwatch::start(),
            time,
        }
    }

    /// What is left of the time limit, if there is one.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(self.started.elapsed()))
    }

    pub(crate) fn ensure_may_go_on(&self) -> Result<(), LabError> {
        if self.stop.is_raised() {
            Err(LabError::Stopped)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(LabError::OutOfTime)
        } else {
            Ok(())
        }
    }

    /// A digest of the first `games` and of a few short searches under each policy, which tells
    /// apart programs that search differently.
    pub(crate) fn signature(&self, games: usize, policies: usize) -> Result<String, LabError> {
        let games = &self.games[..games];
        let mut digest = Seed::named("plyward/sweep");
        for &game in games {
            digest = self.engine.games.digest(game, digest);
        }
        for policy in (0..policies).filter(|_| self.engine.heeds_limits) {
            let model = TableKind::Model { policy, buckets: 16, ways: 3, check_bits: 64, salt: 0 };
            let mut subject = self.engine.apparatus.set_up(model, None)?;
            for position in games.iter().flat_map(|&game| self.engine.games.positions(game)).take(3)
            {
                let Stats { nodes, table, .. } =
                    subject.search(position, Limits::new().nodes(10_000)).stats;
                for count in [nodes, table.probes, table.hits, table.evictions] {
                    digest = digest.variant(count);
                }
                subject.next_generation();
            }
        }
        Ok(format!("{:016x}", digest.key(0)))
    }

    /// Does the cell of `design` that has this `number`, on `games` that are [ready](Self::ready).
    pub(crate) fn measure(
        &self,
        design: &Design,
        number: usize,
        games: Range<usize>,
    ) -> Result<Measured, LabError> {
        let games = &self.games[games];
        let Some(cell) = design.cell(number) else {
            return Ok(Measured::Baselines(Box::new(self.baselines(games, design.judge())?)));
        };
        let (measures, shadow) = if design.judge() == Judge::Strength {
            (self.round_robin(design, number, games)?, None)
        } else if cell.layout == self.engine.geometry.own && !design.shadow {
            (self.usual_pass(TableKind::Real(cell), games, None)?.measures, None)
        } else {
            let (measures, shadow) = self.beside_twin(cell, games)?;
            (measures, Some(shadow))
        };
        let policy = design.policies[cell.policy].clone();
        let Cell { bytes, layout, salt, .. } = cell;
        let entries = self.engine.geometry.buckets(bytes, layout)? * layout.ways();
        Ok(Measured::Run(Box::new(Run { policy, bytes, entries, layout, salt, measures, shadow })))
    }

    /// Records the first `games` on the table of `cell`, or else on an unbounded one.
    pub(crate) fn record(
        &self,
        cell: Option<Cell>,
        games: usize,
        recorder: Recorder,
    ) -> Result<(), LabError> {
        let kind = cell.map_or(Ok(TableKind::Unbounded), |cell| self.table_of(cell))?;
        self.usual_pass(kind, &self.games[..games], Some(recorder)).map(drop)
    }

    /// The real table where the workload has that layout, and else a model.
    fn table_of(&self, cell: Cell) -> Result<TableKind, LabError> {
        match cell.layout == self.engine.geometry.own {
            true => Ok(TableKind::Real(cell)),
            false => self.model_of(cell, cell.layout.check_bits()),
        }
    }

    fn model_of(&self, cell: Cell, check_bits: u32) -> Result<TableKind, LabError> {
        let Cell { bytes, layout, policy, salt } = cell;
        let buckets = self.engine.geometry.buckets(bytes, layout)?;
        Ok(TableKind::Model { policy, buckets, ways: layout.ways(), check_bits, salt })
    }

    /// A run on a model of the cell's layout, beside a twin with the same slots and whole keys.
    fn beside_twin(&self, cell: Cell, games: &[usize]) -> Result<(Measures, FalseHits), LabError> {
        let twin = self.usual_pass(self.model_of(cell, 64)?, games, None)?;
        let searches = twin.answers().count() as u64;
        let mut shadow = FalseHits { searches, ..FalseHits::default() };
        if cell.layout.check_bits() == 64 {
            shadow.absent_probes = twin.probes.absent;
            return Ok((twin.measures, shadow));
        }
        let model = self.model_of(cell, cell.layout.check_bits())?;
        let short: Pass = self.doubtful_pass(model, games, &Vec::from_iter(&twin.games))?;
        shadow.absent_probes = short.probes.absent;
        shadow.false_hits = short.probes.false_hits;
        for (found, right) in short.answers().zip(twin.answers()) {
            shadow.changed_moves += u64::from(found.best != right.best);
            shadow.changed_values += u64::from(found.value != right.value);
        }
        Ok((short.measures, shadow))
    }
}
