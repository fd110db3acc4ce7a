use std::fmt;

use statrs::statistics::Statistics;

use crate::costs::Costs;
use crate::design::Design;
use crate::{Interval, Judge, Outcome, Pair, Run, Shape};

/// What the runs at one table size show. It prints as a sentence or two.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The table size.
    pub bytes: usize,
    /// The [working set](crate::Baselines::working_set) over the table's entries, if it is known.
    pub load: Option<f64>,
    /// The contenders, best first by the comparison's [`Judge`].
    pub standings: Vec<Standing>,
    judge: Judge,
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
    /// The leader's [saving](Pair::saving) against this policy. The interval covers the variation
    /// between salts and, given ten positions or more, that between positions.
    pub leader_saves: Interval,
    pub(crate) costs: Costs,
    is_beaten: bool,
}

impl Standing {
    /// Whether the leader [wins](Outcome::First) against this policy.
    pub fn is_beaten(&self) -> bool {
        self.is_beaten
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

    /// Whether the policy ever had a choice to make.
    pub(crate) fn evicts(&self) -> bool {
        self.runs.iter().any(|run| run.measures.evictions > 0 || run.measures.refusals > 0)
    }

    pub(crate) fn unfinished(&self) -> u64 {
        self.runs.iter().map(|run| run.measures.unfinished).fold(0, u64::saturating_add)
    }
}

impl Verdict {
    /// Each contender has a run for each salt, in the same order.
    pub(crate) fn new(contenders: &[&[&Run]], design: &Design, working_set: usize) -> Self {
        let judge = design.judge();
        let standing = |(place, runs): (usize, &&[&Run])| Standing {
            policy: runs[0].policy.clone(),
            layout: runs[0].layout,
            runs: runs.iter().copied().cloned().collect(),
            leader_saves: Interval { estimate: 0.0, low: 0.0, high: 0.0 },
            costs: Costs::of(contenders, place, design),
            is_beaten: false,
        };
        let mut standings = Vec::from_iter(contenders.iter().enumerate().map(standing));
        standings.sort_by(|one, other| one.costs.total().total_cmp(&other.costs.total()));
        for place in 1..standings.len() {
            let pair = Pair::new(&standings[0], &standings[place], judge);
            standings[place].leader_saves = pair.saving;
            standings[place].is_beaten = pair.outcome == Outcome::First;
        }
        let Run { bytes, entries, .. } = *contenders[0][0];
        let load = (entries > 0 && working_set > 0).then(|| working_set as f64 / entries as f64);
        Self { bytes, load, standings, judge }
    }

    /// The contender that beats every other, if one does.
    pub fn winner(&self) -> Option<&Standing> {
        let (leader, others) = self.standings.split_first()?;
        (!others.is_empty() && others.iter().all(Standing::is_beaten)).then_some(leader)
    }

    /// The policy called `first` against the one called `second`, if both ran.
    pub fn pair(&self, first: &str, second: &str) -> Option<Pair> {
        Some(Pair::new(self.standing(first)?, self.standing(second)?, self.judge))
    }

    pub(crate) fn standing(&self, policy: &str) -> Option<&Standing> {
        self.standings.iter().find(|standing| standing.policy == policy)
    }

    /// The leader against each contender in turn, itself included.
    pub(crate) fn against_leader(&self) -> impl Iterator<Item = Pair> {
        self.standings.iter().map(|standing| {
            let mut pair = Pair::new(&self.standings[0], standing, self.judge);
            pair.first = self.name(&self.standings[0]);
            pair.second = self.name(standing);
            pair
        })
    }

    /// The leader and those next to it that it does not beat. One that is further behind than a
    /// beaten one is not among the best just for being erratic.
    pub(crate) fn best(&self) -> impl Iterator<Item = &Standing> {
        self.standings.iter().take_while(|standing| !standing.is_beaten)
    }

    pub(crate) fn is_among_best(&self, policy: &str) -> bool {
        self.best().any(|standing| standing.policy == policy)
    }

    pub(crate) fn evicts(&self) -> bool {
        self.standings.iter().any(Standing::evicts)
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
        if self.standings.len() < 2 {
            return out.write_str("No verdict: that takes two policies.");
        } else if !self.evicts() {
            return out.write_str("No verdict: this table never evicts.");
        } else if self.standings[0].runs.len() < 2 {
            return out.write_str("No verdict: an interval takes two salts.");
        }
        let best = Vec::from_iter(self.best().map(|standing| self.name(standing)));
        let (last, others) = best.split_last().expect("the leader is not beaten");
        let pairs = Vec::from_iter(self.against_leader());
        if self.winner().is_some() {
            write!(out, "{last} wins.")?;
        } else if others.is_empty() {
            write!(out, "{last} leads.")?;
        } else {
            write!(out, "{} and {last} tie.", others.join(", "))?;
        }
        // If none is beaten, the last one's interval shows how large a gap there may be.
        let nearest = pairs.iter().find(|pair| pair.outcome == Outcome::First).or(pairs.last());
        write!(out, " {}.", nearest.expect("there are two policies").difference())
    }
}
