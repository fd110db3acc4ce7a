use std::fmt;

use search::Stats;
use statrs::statistics::Statistics;

use crate::{Interval, Run};

/// With fewer positions than this, they are too few to stand for the game's others.
const POSITIONS_TO_GENERALISE: usize = 10;

/// What the runs at one table size show. It prints as a sentence or two.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The table size.
    pub bytes: usize,
    /// The policies, fewest nodes first.
    pub standings: Vec<Standing>,
}

/// One policy's runs at one size.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// The policy's name.
    pub policy: String,
    /// How many salts it ran under.
    pub salts: usize,
    /// The sum over those salts.
    pub total: Stats,
    /// Mean nodes for a salt.
    pub nodes: f64,
    /// The standard deviation of nodes over salts; `None` for a single salt.
    pub spread: Option<f64>,
    /// Mean fullness of the table.
    pub fullness: f64,
    /// The share of this policy's nodes that the leader saves. The interval covers the variation
    /// between salts and, given ten positions or more, that between positions.
    pub leader_saves: Interval,
}

impl Standing {
    /// Whether the leader is better than this policy by more than the spread.
    pub fn is_beaten(&self) -> bool {
        self.leader_saves.low > 0.0
    }

    fn new(runs: &[Run], leader: &[Run]) -> Self {
        let mut total = Stats::default();
        runs.iter().for_each(|run| total += run.stats);
        let nodes = by_salt(runs);
        let mut ratio = Interval::of_ratio(&by_salt(leader), &nodes);
        if runs[0].nodes_by_position.len() >= POSITIONS_TO_GENERALISE {
            ratio = ratio.covering(Interval::of_ratio(&by_position(leader), &by_position(runs)));
        }
        Self {
            policy: runs[0].policy.clone(),
            salts: runs.len(),
            total,
            nodes: nodes.iter().mean(),
            spread: (runs.len() > 1).then(|| nodes.iter().std_dev()),
            fullness: runs.iter().map(|run| run.fullness).mean(),
            leader_saves: Interval {
                estimate: 1.0 - ratio.estimate,
                low: 1.0 - ratio.high,
                high: 1.0 - ratio.low,
            },
        }
    }
}

fn by_salt(runs: &[Run]) -> Vec<f64> {
    runs.iter().map(|run| run.stats.nodes as f64).collect()
}

fn by_position(runs: &[Run]) -> Vec<f64> {
    let total =
        |position: usize| runs.iter().map(|run| run.nodes_by_position[position] as f64).sum();
    (0..runs[0].nodes_by_position.len()).map(total).collect()
}

impl Verdict {
    /// A verdict for each size in the results of one [`Comparison`](crate::Comparison).
    pub fn of_each_size(runs: &[Run]) -> Vec<Self> {
        runs.chunk_by(|one, next| one.bytes == next.bytes).map(Self::of_one_size).collect()
    }

    fn of_one_size(runs: &[Run]) -> Self {
        let mut policies = Vec::from_iter(runs.chunk_by(|one, next| one.policy == next.policy));
        policies.sort_by_key(|runs| runs.iter().map(|run| run.stats.nodes).sum::<u64>());
        let standings = policies.iter().map(|runs| Standing::new(runs, policies[0])).collect();
        Self { bytes: runs[0].bytes, standings }
    }

    /// The policy that beats every other by more than the spread, if one does.
    pub fn winner(&self) -> Option<&str> {
        let (leader, others) = self.standings.split_first()?;
        (!others.is_empty() && others.iter().all(Standing::is_beaten)).then_some(&leader.policy)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [leader, _, ..] = &self.standings[..] else {
            return out.write_str("No verdict: that takes two policies.");
        };
        if leader.salts < 2 {
            return out.write_str("No verdict: it takes two salts to measure the spread.");
        }
        let (beaten, level): (Vec<_>, Vec<_>) =
            self.standings[1..].iter().partition(|other| other.is_beaten());
        if level.is_empty() {
            write!(out, "{} wins.", leader.policy)?;
        } else {
            let names = Vec::from_iter(level.iter().map(|other| other.policy.as_str())).join(", ");
            write!(
                out,
                "No clear winner: the lead of {} over {names} is within the spread.",
                leader.policy
            )?;
        }
        if let Some(nearest) = beaten.first() {
            let Interval { estimate, low, high } = nearest.leader_saves;
            let [estimate, low, high] = [estimate, low, high].map(|share| 100.0 * share);
            let decimals = if low < 0.1 { 2 } else { 1 };
            write!(
                out,
                " {} searches {estimate:.decimals$}% fewer nodes than {} ({low:.decimals$} to {high:.decimals$}%).",
                leader.policy, nearest.policy
            )?;
        }
        Ok(())
    }
}
