use std::fmt;

use statrs::statistics::Statistics;

use crate::{Interval, Run, Shape};

/// With fewer positions than this, they are too few to stand for the game's others.
const POSITIONS_TO_GENERALISE: usize = 10;

/// What the runs at one table size show. It prints as a sentence or two.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The table size.
    pub bytes: usize,
    /// The contenders, cheapest first: in nodes, or in time if the comparison was timed.
    pub standings: Vec<Standing>,
    is_timed: bool,
}

/// One policy's runs at one size and in one layout.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// The policy's name.
    pub policy: String,
    /// The layout.
    pub layout: Shape,
    /// One run for each salt.
    pub runs: Vec<Run>,
    /// The share of this policy's cost that the leader saves. The interval covers the variation
    /// between salts and, given ten positions or more, that between positions.
    pub leader_saves: Interval,
}

/// What a contender cost, by salt and by position.
struct Costs {
    by_salt: Vec<f64>,
    by_position: Vec<f64>,
}

impl Costs {
    fn of(runs: &[&Run], is_timed: bool) -> Self {
        let cost = |run: &Run, position: usize| match is_timed {
            true => run.measures.seconds_by_position[position],
            false => run.measures.nodes_by_position[position] as f64,
        };
        let positions = 0..runs[0].measures.nodes_by_position.len();
        Self {
            by_salt: runs
                .iter()
                .map(|run| positions.clone().map(|at| cost(run, at)).sum())
                .collect(),
            by_position: positions.map(|at| runs.iter().map(|run| cost(run, at)).sum()).collect(),
        }
    }

    fn saved_by(&self, leader: &Self) -> Interval {
        if self.by_salt.iter().all(|&cost| cost == 0.0) {
            return Interval { estimate: 0.0, low: 0.0, high: 0.0 };
        }
        let mut ratio = Interval::of_ratio(&leader.by_salt, &self.by_salt);
        if self.by_position.len() >= POSITIONS_TO_GENERALISE {
            ratio = ratio.covering(Interval::of_ratio(&leader.by_position, &self.by_position));
        }
        Interval { estimate: 1.0 - ratio.estimate, low: 1.0 - ratio.high, high: 1.0 - ratio.low }
    }
}

impl Standing {
    /// Whether the leader is better than this policy by more than the spread.
    pub fn is_beaten(&self) -> bool {
        self.leader_saves.low > 0.0
    }

    /// The mean of some measure over the salts.
    pub fn mean(&self, measure: impl Fn(&Run) -> f64) -> f64 {
        self.runs.iter().map(measure).mean()
    }

    /// Mean nodes for a salt.
    pub fn nodes(&self) -> f64 {
        self.mean(|run| run.measures.nodes as f64)
    }

    /// The standard deviation of nodes over salts; `None` for a single salt.
    pub fn spread(&self) -> Option<f64> {
        (self.runs.len() > 1)
            .then(|| self.runs.iter().map(|run| run.measures.nodes as f64).std_dev())
    }
}

impl Verdict {
    /// Each contender has a run for each salt, in the same order.
    pub(crate) fn new<'r>(contenders: impl Iterator<Item = &'r [&'r Run]>, is_timed: bool) -> Self {
        let mut contenders =
            Vec::from_iter(contenders.map(|runs| (runs, Costs::of(runs, is_timed))));
        let total = |costs: &Costs| costs.by_salt.iter().sum::<f64>();
        contenders.sort_by(|(_, one), (_, other)| total(one).total_cmp(&total(other)));
        let standings = contenders.iter().map(|(runs, costs)| Standing {
            policy: runs[0].policy.clone(),
            layout: runs[0].layout,
            runs: runs.iter().copied().cloned().collect(),
            leader_saves: costs.saved_by(&contenders[0].1),
        });
        Self { bytes: contenders[0].0[0].bytes, standings: standings.collect(), is_timed }
    }

    /// The contender that beats every other by more than the spread, if one does.
    pub fn winner(&self) -> Option<&Standing> {
        let (leader, others) = self.standings.split_first()?;
        (!others.is_empty() && others.iter().all(Standing::is_beaten)).then_some(leader)
    }

    fn name(&self, standing: &Standing) -> String {
        match self.standings.iter().all(|other| other.layout == standing.layout) {
            true => standing.policy.clone(),
            false => format!("{} in {}", standing.policy, standing.layout),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [leader, _, ..] = &self.standings[..] else {
            return out.write_str("No verdict: that takes two policies.");
        };
        if leader.runs.len() < 2 {
            return out.write_str("No verdict: it takes two salts to measure the spread.");
        }
        let leader = self.name(leader);
        let (beaten, level): (Vec<_>, Vec<_>) =
            self.standings[1..].iter().partition(|other| other.is_beaten());
        if level.is_empty() {
            write!(out, "{leader} wins.")?;
        } else {
            let names = Vec::from_iter(level.iter().map(|other| self.name(other))).join(", ");
            write!(
                out,
                "No clear winner: the lead of {leader} over {names} is within the spread."
            )?;
        }
        let Some(nearest) = beaten.first() else { return Ok(()) };
        let Interval { estimate, low, high } = nearest.leader_saves;
        let [estimate, low, high] = [estimate, low, high].map(|share| 100.0 * share);
        let decimals = if low < 0.1 { 2 } else { 1 };
        let (verb, less) =
            if self.is_timed { ("takes", "less time") } else { ("searches", "fewer nodes") };
        write!(
            out,
            " {leader} {verb} {estimate:.decimals$}% {less} than {} ({low:.decimals$} to {high:.decimals$}%).",
            self.name(nearest)
        )
    }
}
