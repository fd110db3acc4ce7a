//! From what was asked for to a sweep: the positions that can be finished, and the sizes.

use std::sync::Mutex;
use std::time::Duration;

use search::Stop;

use super::Sweep;
use crate::design::{Design, Label};
use crate::experiment::{Engine, Experiment};
use crate::numbers::grouped;
use crate::origin::Origin;
use crate::sizes::Sizes;
use crate::{Judge, LabError};

/// All that a [`Comparison`](crate::Comparison) has been told, but for the policies themselves.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) design: Design,
    pub(crate) origin: Origin,
    pub(crate) has_salts: bool,
    pub(crate) sizes: Sizes,
    pub(crate) first_positions: usize,
    pub(crate) hard_limit: u64,
    pub(crate) time: Option<Duration>,
    pub(crate) cpu_time: Duration,
    pub(crate) jobs: usize,
    pub(crate) stop: Stop,
}

impl Plan {
    /// `work` describes the workload.
    pub(crate) fn sweep<'a>(
        &self,
        work: String,
        engine: Engine<'a>,
    ) -> Result<Sweep<'a>, LabError> {
        self.ensure_suits(&engine)?;
        let geometry = engine.geometry;
        let mut positions = self.design.positions.clone();
        positions.resize(engine.game_count, Label::default());
        let first = self.first_positions.min(positions.len());
        let mut design = self.design(work, &positions[..first], &engine);
        let sizes = self.sizes.or_usual(&design.sizes, design.judge() == Judge::Strength);
        let layout = design.layouts[0];
        design
            .sizes
            .extend(sizes.entries.iter().map(|&entries| geometry.bytes_of(entries, layout)));
        // A bad setting is better found now than after a long measurement.
        design.ensure_sensible(geometry)?;

        let mut experiment =
            Experiment::new(engine, &design, self.hard_limit, self.stop.clone(), self.time);
        let has_references =
            design.baselines || !sizes.loads.is_empty() || design.judge() == Judge::Agreement;
        experiment.ensure_may_go_on()?;
        experiment.ready(0..first, has_references).map_err(|error| match error {
            LabError::OutOfTime => LabError::Design(
                "the time ran out before each position had been searched once; \
                 allow more time, or fewer nodes so that the hard ones are left out"
                    .into(),
            ),
            error => error,
        })?;
        let mut origin = self.origin.clone();
        let limit = grouped(design.nodes.unwrap_or(self.hard_limit) as f64);
        for game in experiment.drop_hard_games(first).into_iter().rev() {
            let name = positions.remove(game).called(game);
            design.positions.remove(game);
            origin
                .left_out
                .insert(0, format!("Position {name} is left out: it takes over {limit} nodes."));
        }
        let first = design.positions.len();
        if first == 0 {
            return Err(LabError::Design(format!(
                "no position can be finished in {limit} nodes, even with an unbounded table; \
                 allow more nodes, or take easier positions or a lesser depth"
            )));
        }
        sizes.add_loads(
            &mut design.sizes,
            experiment.working_set(first),
            geometry,
            &design.layouts,
        );
        design.ensure_sensible(geometry)?;
        design.signature = experiment.signature(first, design.policies.len())?;
        // Positions that share a table cannot be added later.
        if design.keep_table {
            positions.truncate(first);
        }
        origin.first_positions = design.grows.then_some(first);
        origin.most_positions = design.grows.then_some(positions.len());
        Ok(Sweep {
            jobs: design.affordable_jobs(self.jobs, geometry.own),
            design,
            origin,
            positions,
            has_references,
            cpu_time: self.cpu_time,
            experiment,
            progress: Mutex::default(),
        })
    }

    fn design(&self, work: String, positions: &[Label], engine: &Engine) -> Design {
        let mut design = Design { work, positions: positions.to_vec(), ..self.design.clone() };
        design.grows = self.origin.precision.is_some();
        if design.layouts.is_empty() {
            design.layouts.push(engine.geometry.own);
        }
        if !self.has_salts {
            let seed = self.origin.seed.unwrap_or(0);
            // A sweep that grows starts small, so that a short time gives something. It has at
            // most a thousand salts, so two seeds share none.
            let (first, count) =
                if design.grows { (seed.wrapping_mul(1000), 2) } else { (seed, 5) };
            design.salts = (0..count).map(|salt| first.wrapping_add(salt)).collect();
        }
        design
    }

    fn ensure_suits(&self, engine: &Engine) -> Result<(), LabError> {
        let design = &self.design;
        let is_match = design.judge() == Judge::Strength;
        let is_positive = |amount: &f64| *amount > 0.0 && amount.is_finite();
        let cause = if !self.sizes.loads.iter().all(is_positive) {
            "a load must be above 0"
        } else if !self.origin.precision.iter().all(is_positive) {
            "the precision must be above 0"
        } else if !engine.heeds_limits && (design.plies > 1 || design.nodes.is_some()) {
            "an engine that is given as a closure can be neither played on nor limited in nodes"
        } else if is_match && engine.referee.is_none() {
            "judging by strength takes a two-player game and `prepare_matches`"
        } else if is_match && design.policies.len() < 2 {
            "judging by strength takes two policies"
        } else if is_match && (design.plies > 1 || design.keep_table || design.shadow) {
            "judging by strength plays whole games, each on an empty table and without shadow keys"
        } else {
            return Ok(());
        };
        Err(LabError::Design(cause.into()))
    }
}
