//! Every search once, on one table.

use std::any::Any;

use plyward_trace::Event;
use search::limits::Stopwatch;
use search::{Halt, Limits, Stats};

use super::Experiment;
use crate::apparatus::{Subject, TableKind};
use crate::instruments::{Probes, Recorder};
use crate::workload::Answer;
use crate::{LabError, Measures};

const ENTRIES_SAMPLED: usize = 1 << 12;
/// A search that takes this many times its usual nodes is hopeless.
const HOPELESS: u64 = 20;

#[derive(Default)]
pub(super) struct Pass {
    pub(super) measures: Measures,
    pub(super) games: Vec<Searched>,
    pub(super) probes: Probes,
}

/// The searches of one game.
#[derive(Default)]
pub(super) struct Searched {
    pub(super) answers: Vec<Answer>,
    pub(super) stats: Stats,
    /// The searches that reached their limit.
    pub(super) unfinished: u64,
    /// The entries that they left.
    pub(super) held: usize,
}

impl Pass {
    pub(super) fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.games.iter().flat_map(|game| &game.answers)
    }
}

impl Experiment<'_> {
    /// A pass on a table that can be trusted, so that every search must give an answer in time.
    pub(super) fn usual_pass(
        &self,
        kind: TableKind,
        games: &[usize],
        recorder: Option<Recorder>,
    ) -> Result<Pass, LabError> {
        let most_nodes = |nth: usize, ply: usize| {
            let usual = self.references[games[nth]].get().map(|game| game.answers[ply].stats.nodes);
            self.hard_limit.max(usual.unwrap_or(0).saturating_mul(HOPELESS))
        };
        let pass = self.pass(kind, games, &most_nodes, recorder)?;
        for (searched, game) in pass.games.iter().zip(games) {
            let mut halts =
                searched.answers.iter().filter_map(|answer| answer.value.as_ref().err());
            if let Some(halt) = halts.find(|&halt| *halt != Halt::Limit) {
                let number = game + 1;
                return Err(LabError::Design(format!("position {number} has no answer: {halt}")));
            }
        }
        Ok(pass)
    }

    /// A pass on a table that may be hopeless, so each search gives up far beyond its `usual` nodes.
    pub(super) fn doubtful_pass(
        &self,
        kind: TableKind,
        games: &[usize],
        usual: &[&Searched],
    ) -> Result<Pass, LabError> {
        let most_nodes = |nth: usize, ply: usize| {
            usual[nth].answers[ply].stats.nodes.saturating_mul(HOPELESS).max(1_000_000)
        };
        self.pass(kind, games, &most_nodes, None)
    }

    /// `most_nodes` is asked by a game's place in `games`, and the ply.
    fn pass(
        &self,
        kind: TableKind,
        games: &[usize],
        most_nodes: &dyn Fn(usize, usize) -> u64,
        recorder: Option<Recorder>,
    ) -> Result<Pass, LabError> {
        let record = |event| recorder.iter().for_each(|recorder| recorder.record(event));
        let mut subject = self.engine.apparatus.set_up(kind, recorder.clone())?;
        let mut pass = Pass::default();
        for (nth, &game) in games.iter().enumerate() {
            if nth > 0 && !self.keeps_table {
                subject.clear();
                record(Event::Clear);
            }
            let mut searched = Searched::default();
            for (ply, position) in self.engine.games.positions(game).into_iter().enumerate() {
                record(Event::Search);
                let most = self.budget.unwrap_or_else(|| most_nodes(nth, ply));
                let answer = self.search(&mut *subject, position, most)?;
                let is_cut_short = answer.stats.nodes >= most || answer.value == Err(Halt::Limit);
                searched.unfinished += u64::from(is_cut_short && self.engine.heeds_limits);
                searched.stats += answer.stats;
                searched.answers.push(answer);
            }
            searched.held = subject.held();
            pass.measures.add_position(searched.stats, searched.unfinished);
            pass.measures.add_table(&*subject, games.len());
            if let Some(reference) = self.references[game].get() {
                pass.measures.add_agreement(&searched.answers, &reference.answers);
            }
            pass.games.push(searched);
        }
        pass.probes = subject.probes();
        Ok(pass)
    }

    /// One search, with what the table counted and what the engine left out filled in.
    pub(super) fn search(
        &self,
        subject: &mut dyn Subject,
        position: &dyn Any,
        most_nodes: u64,
    ) -> Result<Answer, LabError> {
        let mut limits = Limits::new().stop(self.stop.clone()).nodes(most_nodes);
        if let Some(time) = self.time_left() {
            limits = limits.time(time);
        }
        let stopwatch = Stopwatch::start();
        let mut answer = subject.search(position, limits);
        let stats = &mut answer.stats;
        if stats.elapsed.is_zero() {
            stats.elapsed = stopwatch.elapsed();
        }
        self.ensure_may_go_on()?;
        let own_count = stats.table.probes;
        stats.table = subject.take_traffic();
        // A solver counts probes that it knows would miss without making them.
        stats.table.probes = stats.table.probes.max(own_count);
        if stats.nodes == 0 && !self.engine.heeds_limits {
            stats.nodes = stats.table.probes;
        }
        subject.next_generation();
        Ok(answer)
    }
}

impl Measures {
    /// Adds what one of so many `games` left in the table.
    pub(super) fn add_table(&mut self, subject: &dyn Subject, games: usize) {
        for depth in subject.depths().take(ENTRIES_SAMPLED) {
            self.add_entry(depth);
        }
        self.fullness += subject.held() as f64 / subject.capacity().max(1) as f64 / games as f64;
    }

    fn add_agreement(&mut self, answers: &[Answer], references: &[Answer]) {
        let mut other_moves = 0;
        for (found, right) in answers.iter().zip(references) {
            self.compared += u64::from(right.has_value);
            self.other_values += u64::from(found.value != right.value);
            self.moves_compared += u64::from(right.best.is_some());
            other_moves += u64::from(right.best.is_some() && found.best != right.best);
        }
        self.other_moves_by_position.push(other_moves);
    }
}
