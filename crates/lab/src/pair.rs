use std::fmt;

use serde::Serialize;

use crate::costs::Saving;
use crate::elo::elo_of;
use crate::{Interval, Judge, Shape, Standing};

/// A difference within this share either way is too small to matter.
pub(crate) const MARGIN: f64 = 0.02;

/// One policy against another, on one table. It prints as a sentence.
///
/// ```
/// use plyward_lab::{Comparison, Outcome, workload::AlphaBetaTo};
///
/// let comparison = Comparison::builtin().bytes([4 << 20]).salts(0..2);
/// let start = plyward_tictactoe::TicTacToe::default();
/// let pair = comparison.run(&AlphaBetaTo::depth(2), &[start])?.pairs().remove(0);
/// assert_eq!((&*pair.first, &*pair.second), ("depth", "always"));
/// assert_eq!(pair.outcome, Outcome::Undecided, "the table never evicts");
/// # Ok::<(), plyward_lab::LabError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pair {
    /// One policy's name.
    pub first: String,
    /// The other's.
    pub second: String,
    /// The table size.
    pub bytes: usize,
    /// The second's layout.
    pub layout: Shape,
    /// The share of the second's nodes or time that the first saves, with the 99% interval that
    /// decides. By agreement, it is the share of searches in which it agrees more; by strength, how
    /// much more than half it would score.
    pub saving: Interval,
    /// Which is better.
    pub outcome: Outcome,
    pub(crate) detail: Saving,
    pub(crate) judge: Judge,
    obstacle: Option<Obstacle>,
}

/// Which of a [`Pair`] is better. [`Pair`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The first: the whole interval is above zero, and the estimate is above 2%.
    First,
    /// The second, likewise.
    Second,
    /// The whole interval is within 2% either way, which is too little to matter.
    Equal,
    /// The runs cannot tell.
    Undecided,
}

/// Why the interval is not the last word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Obstacle {
    NoEviction,
    OneSalt,
    Unfinished,
}

impl Pair {
    pub(crate) fn new(first: &Standing, second: &Standing, judge: Judge) -> Self {
        let detail = second.costs.saved_by(&first.costs);
        let saving = match judge {
            Judge::Nodes | Judge::Time => detail.interval().within(f64::MIN, 1.0),
            Judge::Agreement => detail.interval().within(-1.0, 1.0),
            Judge::Strength => detail.interval().within(-0.5, 0.5),
        };
        let outcome = if saving.low >= -MARGIN && saving.high <= MARGIN {
            Outcome::Equal
        } else if saving.low > 0.0 && saving.estimate > MARGIN {
            Outcome::First
        } else if saving.high < 0.0 && saving.estimate < -MARGIN {
            Outcome::Second
        } else {
            Outcome::Undecided
        };
        // A search that was cut short would have cost more, which may only widen a lead.
        let is_flattered = |standing: &Standing| judge.counts_effort() && standing.unfinished() > 0;
        let rests_on_unfinished = match outcome {
            Outcome::First => is_flattered(first) && first.unfinished() > second.unfinished(),
            Outcome::Second => is_flattered(second) && second.unfinished() > first.unfinished(),
            Outcome::Equal | Outcome::Undecided => is_flattered(first) || is_flattered(second),
        };
        let obstacle = if !first.evicts() && !second.evicts() {
            Some(Obstacle::NoEviction)
        } else if first.runs.len() < 2 {
            Some(Obstacle::OneSalt)
        } else {
            rests_on_unfinished.then_some(Obstacle::Unfinished)
        };
        Self {
            first: first.policy.clone(),
            second: second.policy.clone(),
            bytes: second.runs[0].bytes,
            layout: second.layout,
            saving,
            outcome: if obstacle.is_some() { Outcome::Undecided } else { outcome },
            detail,
            judge,
            obstacle,
        }
    }

    /// How much stronger the first is, if the judge was strength.
    pub fn elo(&self) -> Option<Interval> {
        let elo = |edge: f64| elo_of((0.5 + edge).clamp(0.0, 1.0));
        (self.judge == Judge::Strength).then(|| self.saving.map(elo))
    }

    /// The difference and its interval, as in "a searches 9.0% fewer nodes than b (5.1 to 12.9%)".
    pub(crate) fn difference(&self) -> String {
        let is_ahead = self.saving.estimate >= 0.0;
        let (verb, unit, ahead, behind) = match self.judge {
            Judge::Nodes => ("searches", "%", "fewer nodes", "more nodes"),
            Judge::Time => ("takes", "%", "less time", "more time"),
            Judge::Agreement => ("agrees on", "%", "more of the moves", "fewer of the moves"),
            Judge::Strength => ("is", " Elo", "stronger", "weaker"),
        };
        let shown = self.elo().unwrap_or(self.saving.map(|share| 100.0 * share));
        let (shown, side) = if is_ahead { (shown, ahead) } else { (shown.negated(), behind) };
        let decimals = usize::from(self.judge != Judge::Strength);
        let Interval { estimate, low, high } = shown.rounded(decimals);
        let Self { first, second, .. } = self;
        let difference = format!("{first} {verb} {estimate:.decimals$}{unit} {side} than {second}");
        if self.obstacle == Some(Obstacle::OneSalt) {
            return difference;
        } else if low.is_infinite() && high.is_infinite() {
            return format!("{difference} (too few games for an interval)");
        }
        format!("{difference} ({low:.decimals$} to {high:.decimals$}{unit} over {})", self.basis())
    }

    /// The source of variation whose interval decided.
    pub(crate) fn basis(&self) -> &'static str {
        if self.detail.is_decided_by_positions() { "positions" } else { "salts" }
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let difference = self.difference();
        match (self.obstacle, self.outcome) {
            (Some(Obstacle::NoEviction), _) => {
                out.write_str("Undecided, since this table never evicts.")
            }
            (Some(Obstacle::OneSalt), _) => {
                write!(out, "Undecided, since an interval takes two salts: {difference}.")
            }
            (Some(Obstacle::Unfinished), _) => {
                write!(out, "Undecided, since searches reached the node limit: {difference}.")
            }
            (None, Outcome::First) => write!(out, "{} wins: {difference}.", self.first),
            (None, Outcome::Second) => write!(out, "{} wins: {difference}.", self.second),
            (None, Outcome::Equal) => write!(out, "Equal: {difference}."),
            (None, Outcome::Undecided) => write!(out, "Undecided: {difference}."),
        }
    }
}
