//! The searches of one cell of a sweep.

use plyward_game::{Game, Move, Random};
use search::{Limits, Stats, Stop};
use tt::instruments::Model;
use tt::{ByteSize, Policy, Ranked, SizeError, Table};
use zobrist::Seed;

use crate::design::Cell;
use crate::instrument::{Instrument, Subject};
use crate::workload::{Answer, Workload};
use crate::{Baseline, Baselines, FalseHits, LabError, Measures, Shape};

const ENTRIES_SAMPLED: usize = 1 << 14;

pub(crate) struct Trial<'w, G, W> {
    workload: &'w W,
    /// Each position, followed by those that its game goes on to.
    games: Vec<Vec<G>>,
    keeps_table: bool,
    stop: Stop,
}

/// Every search once, on one table.
#[derive(Default)]
struct Pass {
    measures: Measures,
    answers: Vec<Answer>,
    most_held: usize,
    gave_up: bool,
}

impl<'w, G: Game, W: Workload<G>> Trial<'w, G, W> {
    pub(crate) fn new(workload: &'w W, positions: &[G], keeps_table: bool, stop: Stop) -> Self {
        let games = positions.iter().map(|position| vec![position.clone()]).collect();
        Self { workload, games, keeps_table, stop }
    }

    fn limits(&self) -> Limits {
        Limits::new().stop(self.stop.clone())
    }

    /// Plays each game on to `plies` positions, with an unbounded table so that no policy is
    /// favoured. Where the workload names no move, a seeded random one is played.
    pub(crate) fn play_on<R: Policy<W::Payload> + Sync>(&mut self, plies: usize) {
        let (mut random, limits) = (Random::new(0), self.limits());
        for game in &mut self.games {
            let mut table = Instrument::<_, R>::Unbounded(Box::default());
            let mut position = game[0].clone();
            while game.len() < plies && !self.stop.is_raised() {
                let answer = self.workload.run(&position, &table, limits.clone());
                table.age();
                let best = answer.best.and_then(G::Move::decode);
                let chosen = best.filter(|&mv| position.is_legal(mv));
                let Some(mv) = chosen.or_else(|| random.choose(&position.moves())) else { break };
                position.make(mv);
                if !position.has_moves() {
                    break;
                }
                game.push(position.clone());
            }
        }
    }

    pub(crate) fn signature<R: Policy<W::Payload> + Clone + Sync>(
        &self,
        policies: &[R],
    ) -> Result<String, LabError> {
        let mut digest = Seed::named("plyward/sweep");
        for position in self.games.iter().flatten() {
            let history = position.history().into_iter().flatten();
            digest = history.copied().fold(digest.variant(position.key()), Seed::variant);
        }
        for policy in policies {
            let mut table = Instrument::Model(Model::new(16, 3, 64, policy.clone(), 0)?);
            for position in self.games.iter().flatten().take(3) {
                let Stats { nodes, table: counts, .. } =
                    self.workload.run(position, &table, Limits::new().nodes(10_000)).stats;
                let counts = [nodes, counts.probes, counts.hits, counts.evictions];
                digest = counts.into_iter().fold(digest, Seed::variant);
                table.age();
            }
        }
        Ok(format!("{:016x}", digest.key(0)))
    }

    /// A run on the table that the workload really uses.
    pub(crate) fn real<R: Policy<W::Payload> + Sync>(
        &self,
        cell: Cell,
        policy: R,
    ) -> Result<Measures, LabError> {
        let mut table = Table::<_, R, W::Layout>::salted(cell.bytes, policy, cell.salt)?;
        Ok(self.pass(&mut table, None)?.measures)
    }

    /// A run on a model of the cell's layout, beside a twin with the same slots and whole keys.
    pub(crate) fn modelled<R: Policy<W::Payload> + Clone + Sync>(
        &self,
        cell: Cell,
        policy: &R,
    ) -> Result<(Measures, FalseHits), LabError> {
        let buckets = Self::buckets(cell.bytes, cell.layout)?;
        let pass = |check_bits: u32, reference: Option<&Pass>| -> Result<_, LabError> {
            let model =
                Model::new(buckets, cell.layout.ways(), check_bits, policy.clone(), cell.salt);
            let mut table = Instrument::Model(model?);
            let pass = self.pass(&mut table, reference)?;
            let Instrument::Model(model) = table else { unreachable!("it was made a model") };
            Ok((pass, model.absent_probes_and_false_hits()))
        };
        let (twin, counts) = pass(64, None)?;
        let mut shadow = FalseHits { searches: twin.answers.len() as u64, ..FalseHits::default() };
        if cell.layout.check_bits() == 64 {
            return Ok((twin.measures, FalseHits { absent_probes: counts.0, ..shadow }));
        }
        let (short, counts) = pass(cell.layout.check_bits(), Some(&twin))?;
        (shadow.absent_probes, shadow.false_hits) = counts;
        for (found, right) in short.answers.iter().zip(&twin.answers) {
            shadow.changed_moves += u64::from(found.best != right.best);
            shadow.changed_values += u64::from(found.value != right.value);
        }
        Ok((short.measures, shadow))
    }

    pub(crate) fn buckets(bytes: usize, layout: Shape) -> Result<usize, SizeError> {
        let least = layout.bucket_bytes::<W::Payload>();
        ByteSize(bytes).ensure_usable(ByteSize(least)).map(|()| bytes / least)
    }

    pub(crate) fn baselines<R: Policy<W::Payload> + Sync>(&self) -> Result<Baselines, LabError> {
        let unbounded = self.pass(&mut Instrument::<_, R>::Unbounded(Box::default()), None)?;
        let none = self.pass(&mut Instrument::<_, R>::NoTable, Some(&unbounded))?;
        let layout = Shape::of::<W::Layout>();
        let buckets = unbounded.most_held.div_ceil(layout.ways());
        Ok(Baselines {
            no_table: Baseline { complete: !none.gave_up, measures: none.measures },
            unbounded: Baseline {
                complete: unbounded.measures.refusals == 0,
                measures: Measures { fullness: 0.0, depths: Vec::new(), ..unbounded.measures },
            },
            bytes_held: buckets * layout.bucket_bytes::<W::Payload>(),
        })
    }

    /// With a `reference`, the table may be hopeless, so each search gives up far beyond the
    /// nodes that it took there.
    fn pass(
        &self,
        table: &mut impl Subject<W::Payload>,
        reference: Option<&Pass>,
    ) -> Result<Pass, LabError> {
        let mut pass = Pass::default();
        for (number, game) in (1..).zip(&self.games) {
            let mut stats = Stats::default();
            if !self.keeps_table {
                table.empty();
            }
            for position in game {
                let usual = reference.map(|other| other.answers[pass.answers.len()].stats.nodes);
                let most = usual.map_or(u64::MAX, |nodes| nodes.saturating_mul(20).max(1_000_000));
                let answer = self.workload.run(position, table, self.limits().nodes(most));
                if self.stop.is_raised() {
                    return Err(LabError::Stopped);
                } else if let (Err(halt), None) = (&answer.value, reference) {
                    let number: usize = number;
                    return Err(LabError::Design(format!(
                        "position {number} has no answer: {halt}"
                    )));
                }
                pass.gave_up |= answer.stats.nodes >= most;
                stats += answer.stats;
                pass.answers.push(answer);
                table.age();
            }
            pass.measures.add_position(stats);
            table
                .contents()
                .take(ENTRIES_SAMPLED)
                .for_each(|entry| pass.measures.add_entry(entry.depth()));
            pass.most_held = pass.most_held.max(table.held());
            pass.measures.fullness += table.held() as f64 / table.capacity().max(1) as f64;
        }
        pass.measures.fullness /= self.games.len() as f64;
        Ok(pass)
    }
}
