//! The searches behind each cell of a sweep.

use search::{Limits, Stats, Stop};
use zobrist::Seed;

use crate::apparatus::{Apparatus, Place, Subject, TableKind};
use crate::design::{Cell, Design};
use crate::findings::Measured;
use crate::instruments::Probes;
use crate::shape::Geometry;
use crate::workload::Answer;
use crate::{Baseline, Baselines, FalseHits, LabError, Measures, Run};

const ENTRIES_SAMPLED: usize = 1 << 14;

pub(crate) struct Experiment<'a> {
    pub(crate) apparatus: Box<dyn Apparatus + 'a>,
    pub(crate) geometry: Geometry,
    /// How many positions each game has.
    pub(crate) lengths: Vec<usize>,
    pub(crate) keeps_table: bool,
    pub(crate) stop: Stop,
}

/// Every search once, on one table.
#[derive(Default)]
struct Pass {
    measures: Measures,
    answers: Vec<Answer>,
    probes: Probes,
    most_held: usize,
    gave_up: bool,
}

impl Experiment<'_> {
    /// Adds to the `digest` of the positions a few short searches under each policy, which tell
    /// apart programs that search differently.
    pub(crate) fn signature(&self, mut digest: Seed, policies: usize) -> Result<String, LabError> {
        for policy in 0..policies {
            let model = TableKind::Model { policy, buckets: 16, ways: 3, check_bits: 64, salt: 0 };
            let mut subject = self.apparatus.set_up(model)?;
            for place in self.places().take(3) {
                let Stats { nodes, table, .. } =
                    subject.search(place, Limits::new().nodes(10_000)).stats;
                for count in [nodes, table.probes, table.hits, table.evictions] {
                    digest = digest.variant(count);
                }
                subject.next_generation();
            }
        }
        Ok(format!("{:016x}", digest.key(0)))
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        let games = self.lengths.iter().enumerate();
        games.flat_map(|(game, &length)| (0..length).map(move |ply| Place { game, ply }))
    }

    /// Does the cell of `design` that has this `number`.
    pub(crate) fn measure(&self, design: &Design, number: usize) -> Result<Measured, LabError> {
        let Some(cell) = design.cell(number) else {
            return Ok(Measured::Baselines(Box::new(self.baselines()?)));
        };
        let (measures, shadow) = if cell.layout == self.geometry.own && !design.shadow {
            (self.pass(TableKind::Real(cell), None)?.measures, None)
        } else {
            let (measures, shadow) = self.modelled(cell)?;
            (measures, Some(shadow))
        };
        let policy = design.policies[cell.policy].clone();
        let Cell { bytes, layout, salt, .. } = cell;
        Ok(Measured::Run(Box::new(Run { policy, bytes, layout, salt, measures, shadow })))
    }

    /// A run on a model of the cell's layout, beside a twin with the same slots and whole keys.
    fn modelled(&self, cell: Cell) -> Result<(Measures, FalseHits), LabError> {
        let Cell { bytes, layout, policy, salt } = cell;
        let buckets = self.geometry.buckets(bytes, layout)?;
        let model = |check_bits| TableKind::Model {
            policy,
            buckets,
            ways: layout.ways(),
            check_bits,
            salt,
        };
        let twin = self.pass(model(64), None)?;
        let mut shadow = FalseHits { searches: twin.answers.len() as u64, ..FalseHits::default() };
        if layout.check_bits() == 64 {
            shadow.absent_probes = twin.probes.absent;
            return Ok((twin.measures, shadow));
        }
        let short = self.pass(model(layout.check_bits()), Some(&twin))?;
        shadow.absent_probes = short.probes.absent;
        shadow.false_hits = short.probes.false_hits;
        for (found, right) in short.answers.iter().zip(&twin.answers) {
            shadow.changed_moves += u64::from(found.best != right.best);
            shadow.changed_values += u64::from(found.value != right.value);
        }
        Ok((short.measures, shadow))
    }

    fn baselines(&self) -> Result<Baselines, LabError> {
        let unbounded = self.pass(TableKind::Unbounded, None)?;
        let none = self.pass(TableKind::None, Some(&unbounded))?;
        Ok(Baselines {
            no_table: Baseline { complete: !none.gave_up, measures: none.measures },
            bytes_held: self.geometry.bytes_to_hold(unbounded.most_held),
            unbounded: Baseline {
                complete: unbounded.measures.refusals == 0,
                measures: Measures { fullness: 0.0, depths: Vec::new(), ..unbounded.measures },
            },
        })
    }

    /// With a `reference`, the table may be hopeless, so each search gives up far beyond the
    /// nodes that it took there.
    fn pass(&self, kind: TableKind, reference: Option<&Pass>) -> Result<Pass, LabError> {
        let mut subject = self.apparatus.set_up(kind)?;
        let mut pass = Pass::default();
        for (game, &length) in self.lengths.iter().enumerate() {
            let mut stats = Stats::default();
            if !self.keeps_table {
                subject.clear();
            }
            for ply in 0..length {
                let usual = reference.map(|other| other.answers[pass.answers.len()].stats.nodes);
                let most = usual.map_or(u64::MAX, |nodes| nodes.saturating_mul(20).max(1_000_000));
                let limits = Limits::new().stop(self.stop.clone()).nodes(most);
                let answer = subject.search(Place { game, ply }, limits);
                if self.stop.is_raised() {
                    return Err(LabError::Stopped);
                }
                if let Err(halt) = &answer.value
                    && reference.is_none()
                {
                    let number = game + 1;
                    return Err(LabError::Design(format!(
                        "position {number} has no answer: {halt}"
                    )));
                }
                pass.gave_up |= answer.stats.nodes >= most;
                stats += answer.stats;
                pass.answers.push(answer);
                subject.next_generation();
            }
            pass.add_game(stats, &*subject);
        }
        pass.measures.fullness /= self.lengths.len() as f64;
        pass.probes = subject.probes();
        Ok(pass)
    }
}

impl Pass {
    /// Adds what a game's searches took, and what they left in the table.
    fn add_game(&mut self, stats: Stats, subject: &dyn Subject) {
        self.measures.add_position(stats);
        for depth in subject.depths().take(ENTRIES_SAMPLED) {
            self.measures.add_entry(depth);
        }
        let held = subject.held();
        self.most_held = self.most_held.max(held);
        self.measures.fullness += held as f64 / subject.capacity().max(1) as f64;
    }
}
