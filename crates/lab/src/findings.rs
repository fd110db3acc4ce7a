use std::collections::BTreeMap;
use std::time::Duration;

use crate::design::Design;
use crate::origin::Origin;
use crate::{Baselines, EnoughMemory, Judge, LabError, Measures, Pair, Run, Shard, Verdict};

/// The results of a [`Comparison`](crate::Comparison), or of as much of one as has been done.
///
/// They print as the [answer](Self::answer), followed by the tables behind it.
#[derive(Clone, Debug)]
pub struct Findings {
    pub(crate) design: Design,
    pub(crate) origin: Origin,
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
    pub(crate) fn new(design: Design, origin: Origin) -> Self {
        Self { design, origin, shard: Shard::WHOLE, runs: BTreeMap::new(), baselines: None }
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
            .map(|runs| self.verdict_on(&Vec::from_iter(runs.chunks(salts))))
            .collect()
    }

    fn verdict_on(&self, contenders: &[&[&Run]]) -> Verdict {
        let working_set = self.baselines().map_or(0, |baselines| baselines.working_set);
        Verdict::new(contenders, &self.design, working_set)
    }

    /// For each of the [verdicts](Self::verdicts): `depth` against `always`, and each control
    /// against its original; failing those, the first two policies. [`Verdict::pair`] has any other.
    pub fn pairs(&self) -> Vec<Pair> {
        self.verdicts().iter().flat_map(|verdict| self.pairs_of(verdict)).collect()
    }

    pub(crate) fn pairs_of(&self, verdict: &Verdict) -> Vec<Pair> {
        let questions = self.design.questions().into_iter();
        questions.filter_map(|(first, second)| verdict.pair(first, second)).collect()
    }

    /// How far the widest interval over salts reaches either way, and the widest over positions.
    pub(crate) fn widest_reaches(&self) -> (f64, f64) {
        let (mut over_salts, mut over_positions) = (0f64, 0f64);
        for verdict in self.verdicts().iter().filter(|verdict| verdict.evicts()) {
            for pair in verdict.against_leader().chain(self.pairs_of(verdict)) {
                over_salts = over_salts.max(pair.detail.over_salts.reach());
                let interval = pair.detail.over_positions;
                over_positions =
                    over_positions.max(interval.map_or(0.0, |interval| interval.reach()));
            }
        }
        (over_salts, over_positions)
    }

    pub(crate) fn time_searched(&self) -> Duration {
        let seconds = self.runs().map(|run| run.measures.seconds).sum();
        Duration::try_from_secs_f64(seconds).unwrap_or_default()
    }

    /// For each size with several layouts, a verdict on them, each under its leading policy.
    /// There is none by strength, since layouts do not play each other.
    pub fn layout_verdicts(&self) -> Vec<Verdict> {
        let of_leaders = |verdicts: &[Verdict]| {
            let leaders = verdicts.iter().map(|verdict| Vec::from_iter(&verdict.standings[0].runs));
            self.verdict_on(&Vec::from_iter(Vec::from_iter(leaders).iter().map(Vec::as_slice)))
        };
        if self.design.judge() == Judge::Strength {
            return Vec::new();
        }
        let verdicts = self.verdicts();
        let sizes = verdicts.chunk_by(|one, next| one.bytes == next.bytes);
        sizes.filter(|verdicts| verdicts.len() > 1).map(of_leaders).collect()
    }

    /// How much memory is enough. It takes every cell, the baselines among them, and a judge of
    /// nodes or time.
    pub fn enough_memory(&self) -> Option<EnoughMemory> {
        let baselines = self.baselines().filter(|baselines| baselines.unbounded.complete)?;
        let is_telling =
            self.design.judge().counts_effort() && baselines.unbounded.measures.unfinished == 0;
        (is_telling && self.is_complete()).then(|| EnoughMemory::new(&self.verdicts(), baselines))
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.missing_cells().next().is_none()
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
    /// have the same node count in both. If one of the two has grown from the other to a
    /// [precision](crate::Comparison::precision), it alone remains.
    pub fn merge(&mut self, other: Self) -> Result<(), LabError> {
        if self.design.has_grown_from(&other.design) {
            return Ok(());
        } else if other.design.has_grown_from(&self.design) {
            *self = other;
            return Ok(());
        }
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
        self.take_cells(other)
    }

    /// `other` is of the same design.
    pub(crate) fn take_cells(&mut self, other: Self) -> Result<(), LabError> {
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
        let can_be_judged = |measures: &Measures| match self.design.judge() {
            Judge::Nodes | Judge::Time => true,
            Judge::Agreement => measures.other_moves_by_position.len() == positions,
            Judge::Strength => {
                let policies = self.design.policies.len();
                let is_row =
                    |row: &Vec<u8>| row.len() == policies && row.iter().all(|&half| half <= 2);
                measures.half_points.len() == positions && measures.half_points.iter().all(is_row)
            }
        };
        let (nodes, earlier) = match (measured, self.design.cell(number)) {
            (Measured::Run(run), Some(cell))
                if (run.bytes, run.layout, run.salt) == (cell.bytes, cell.layout, cell.salt)
                    && run.policy == self.design.policies[cell.policy]
                    && is_whole(&run.measures)
                    && can_be_judged(&run.measures) =>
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
