//! What a contender costs under each judge, and how much of that another saves.

use crate::design::Design;
use crate::{Interval, Judge, Run};

/// With fewer positions than this, they are too few to stand for the game's others.
const POSITIONS_TO_GENERALISE: usize = 10;

impl Design {
    pub(crate) fn has_many_positions(&self) -> bool {
        self.positions.len() >= POSITIONS_TO_GENERALISE
    }

    /// Whether the positions are many, and share neither a table nor the machine's drift in speed.
    /// A salt's luck is then drawn afresh for each, so the interval over positions covers it.
    pub(crate) fn has_independent_positions(&self) -> bool {
        self.has_many_positions() && !self.keep_table && !self.timed
    }
}

/// One contender's costs, summed over positions for each salt and over salts for each position.
#[derive(Clone, Debug)]
pub(crate) struct Costs {
    by_salt: Vec<f64>,
    by_position: Vec<f64>,
    /// What a saving at one position under one salt is a share of, if not of the cost itself.
    unit: Option<f64>,
    /// What one more move or game would change, where the cost counts those.
    grain: f64,
    has_independent_positions: bool,
}

/// A saving, with the interval that each source of variation gives.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Saving {
    pub(crate) over_salts: Interval,
    pub(crate) over_positions: Option<Interval>,
}

impl Saving {
    /// The wider interval, which is the one that decides.
    pub(crate) fn interval(self) -> Interval {
        self.over_positions.map_or(self.over_salts, |other| self.over_salts.covering(other))
    }

    pub(crate) fn is_decided_by_positions(self) -> bool {
        self.over_positions.is_some_and(|interval| interval.reach() > self.over_salts.reach())
    }
}

impl Costs {
    /// Those of the contender at `place`. Each has a run for each salt, in the same order.
    pub(crate) fn of(contenders: &[&[&Run]], place: usize, design: &Design) -> Self {
        let judge = design.judge();
        let runs = contenders[place];
        let positions = runs[0].measures.nodes_by_position.len();
        let cost = |salt: usize, at: usize| match judge {
            Judge::Nodes => runs[salt].measures.nodes_by_position[at] as f64,
            Judge::Time => runs[salt].measures.seconds_by_position[at],
            Judge::Agreement => runs[salt].measures.other_moves_by_position[at] as f64,
            Judge::Strength => share_of_points_lost(contenders, place, salt, at),
        };
        let salts = 0..runs.len();
        Self {
            by_salt: salts
                .clone()
                .map(|salt| (0..positions).map(|at| cost(salt, at)).sum())
                .collect(),
            by_position: (0..positions)
                .map(|at| salts.clone().map(|salt| cost(salt, at)).sum())
                .collect(),
            unit: match judge {
                Judge::Nodes | Judge::Time => None,
                Judge::Agreement => Some(runs[0].measures.moves_compared as f64 / positions as f64),
                Judge::Strength => Some(1.0),
            },
            grain: match judge {
                Judge::Nodes | Judge::Time => 0.0,
                Judge::Agreement => 1.0,
                Judge::Strength => 1.0 / contenders.len() as f64,
            },
            has_independent_positions: design.has_independent_positions(),
        }
    }

    pub(crate) fn total(&self) -> f64 {
        self.by_salt.iter().sum()
    }

    pub(crate) fn saved_by(&self, other: &Self) -> Saving {
        let interval = |ours: &[f64], theirs: &[f64], summed_over: usize, samples: usize| {
            let saved = Vec::from_iter(ours.iter().zip(theirs).map(|(ours, theirs)| ours - theirs));
            let units = self.unit.map(|unit| vec![unit * summed_over as f64; ours.len()]);
            Interval::of_ratio(&saved, units.as_deref().unwrap_or(ours), samples, self.grain)
        };
        let (salts, positions) = (self.by_salt.len(), self.by_position.len());
        // Beside independent positions, the spread over salts only guards against positions that
        // share many keys, and need not pay for the salts being few.
        let samples = if self.has_independent_positions { salts.max(positions) } else { salts };
        Saving {
            over_salts: interval(&self.by_salt, &other.by_salt, positions, samples),
            over_positions: (positions >= POSITIONS_TO_GENERALISE)
                .then(|| interval(&self.by_position, &other.by_position, salts, positions)),
        }
    }
}

/// Each contender counts as drawing with itself. The difference between two such shares is then
/// by how much one would score over a half against the other.
fn share_of_points_lost(contenders: &[&[&Run]], place: usize, salt: usize, at: usize) -> f64 {
    let moving_first = |mover: usize, replier: usize| {
        f64::from(contenders[mover][salt].measures.half_points[at][replier])
    };
    let rivals = 0..contenders.len();
    let lost = rivals.map(|rival| 2.0 - moving_first(place, rival) + moving_first(rival, place));
    lost.sum::<f64>() / (4 * contenders.len()) as f64
}
