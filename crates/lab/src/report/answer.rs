//! The answer that every report leads with.

use tt::ByteSize;
use tt::policy::Builtin;

use crate::numbers::grouped;
use crate::{Findings, Judge, Outcome, Pair, Verdict};

/// A sentence, and the lines that bear it out.
pub(super) struct Section {
    pub(super) lead: String,
    /// Each is a table's size, and what holds there.
    pub(super) by_size: Vec<(String, String)>,
}

/// The field's own word for a policy, where it has one.
fn long_name(policy: &str) -> &str {
    match policy {
        "depth" => "depth-preferred",
        "always" => "always-replace",
        policy => policy,
    }
}

impl Findings {
    /// The policy to use: the one that is among the best at the most sizes. Of several, it is the
    /// default policy, or else the one that falls least short. If no policy is shown to beat
    /// another, it can only be the default.
    pub fn recommended_policy(&self) -> Option<&str> {
        let verdicts = self.telling_verdicts();
        let shortfall = |policy: &str| {
            let standings = verdicts.iter().filter_map(|verdict| verdict.standing(policy));
            let defeats = verdicts.iter().filter(|verdict| !verdict.is_among_best(policy)).count();
            let behind: f64 = standings.map(|standing| standing.leader_saves.estimate).sum();
            (defeats, policy != Builtin::default().name(), (behind * 1e9) as u64)
        };
        let policies = self.design.policies.iter().map(String::as_str);
        let best =
            policies.filter(|_| !verdicts.is_empty()).min_by_key(|policy| shortfall(policy))?;
        (shows_a_difference(&verdicts) || best == Builtin::default().name()).then_some(best)
    }

    /// The verdicts that can tell policies apart, from the smallest table up.
    fn telling_verdicts(&self) -> Vec<Verdict> {
        let can_tell = self.design.policies.len() > 1 && self.design.salts.len() > 1;
        let mut verdicts = self.verdicts();
        verdicts.retain(|verdict| can_tell && verdict.evicts());
        verdicts.sort_by_key(|verdict| verdict.bytes);
        verdicts
    }

    pub(super) fn sections(&self, verdicts: &[Verdict]) -> Vec<Section> {
        let mut sections = Vec::new();
        for (first, second) in self.design.questions() {
            let pairs = verdicts.iter().filter_map(|at| Some((at, at.pair(first, second)?)));
            let pairs = Vec::from_iter(pairs);
            let by_size = pairs.iter().map(|(at, pair)| (self.heading(at), pair.to_string()));
            sections.push(Section { lead: headline(&pairs), by_size: by_size.collect() });
        }
        if self.design.policies.len() > 2 {
            let by_size = verdicts.iter().map(|at| (self.heading(at), at.to_string()));
            sections
                .push(Section { lead: "The best policies:".into(), by_size: by_size.collect() });
        }
        let layouts = self.layout_verdicts().into_iter();
        let by_size = layouts.map(|at| (ByteSize(at.bytes).to_string(), at.to_string()));
        sections.push(Section { lead: "The best layouts:".into(), by_size: by_size.collect() });
        sections.retain(|section| !section.by_size.is_empty());
        sections
    }

    /// What to use, and how much memory.
    pub(super) fn advice(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        let verdicts = self.telling_verdicts();
        if let Some(policy) = self.recommended_policy() {
            let is_behind = |at: &&Verdict| !at.is_among_best(policy);
            let defeats =
                Vec::from_iter(verdicts.iter().filter(is_behind).map(|at| self.heading(at)));
            sentences.push(match &defeats[..] {
                [] if shows_a_difference(&verdicts) => {
                    format!("Use {policy}, which is among the best at every size.")
                }
                [] => format!("No policy is shown to beat another, so keep the default, {policy}."),
                sizes => {
                    format!("Use {policy}, which is among the best except at {}.", sizes.join("; "))
                }
            });
        } else if self.is_complete() && !self.verdicts().iter().any(Verdict::evicts) {
            sentences
                .push("No table evicts, so the policy makes no difference at these sizes.".into());
        }
        sentences.extend(self.enough_memory().map(|enough| enough.to_string()));
        sentences
    }

    /// What was done, and whatever qualifies the answer.
    pub(super) fn caveats(&self, verdicts: &[Verdict]) -> Vec<String> {
        let mut sentences = vec![format!("{}. Intervals are 99%.", self.design.summary())];
        sentences.extend(self.origin.left_out.iter().cloned());
        let standings = verdicts.iter().flat_map(|verdict| &verdict.standings);
        let unfinished: f64 = standings.map(|standing| standing.unfinished() as f64).sum();
        if unfinished > 0.0 && self.design.judge().counts_effort() {
            sentences.push(format!(
                "{} searches reached the node limit, and count as if they had ended there. \
                 To compare searches of equal nodes, judge by agreement or strength.",
                grouped(unfinished)
            ));
        }
        if !self.is_complete() {
            let (done, all) = (self.runs.len(), self.design.run_count());
            sentences.push(format!("This is {done} of the sweep's {all} runs."));
        } else if let Some(precision) = self.origin.precision {
            sentences.extend(self.shortfall_in_precision(precision));
        }
        sentences
    }

    /// The flags that fix what a command's sweep has grown to.
    pub(super) fn how_to_repeat(&self) -> Option<String> {
        let design = &self.design;
        self.origin.command.as_ref().filter(|_| design.grows)?;
        let sizes = Vec::from_iter(design.sizes.iter().map(usize::to_string)).join(",");
        let mut flags =
            format!("--tables {sizes} --salts {} --seed {}", design.salts.len(), design.salts[0]);
        if self.origin.first_positions < Some(design.positions.len()) {
            flags += &format!(" --suite {}", design.positions.len() + self.origin.left_out.len());
        }
        Some(format!("To repeat it exactly, replace any sizes, precision and time with: {flags}"))
    }

    fn shortfall_in_precision(&self, percent: f64) -> Option<String> {
        let (over_salts, over_positions) = self.widest_reaches();
        let widest = 100.0 * over_salts.max(over_positions);
        let has_spare_positions = self.origin.most_positions > Some(self.design.positions.len());
        let time_would_do = has_spare_positions || 100.0 * over_positions <= percent;
        let remedy = if time_would_do { "more time" } else { "more positions" };
        let unit = if self.design.judge() == Judge::Strength { "% of the score" } else { "%" };
        (widest > percent).then(|| {
            format!("The widest is ±{widest:.1}{unit}; to reach ±{percent}% would take {remedy}.")
        })
    }
}

fn shows_a_difference(verdicts: &[Verdict]) -> bool {
    verdicts.iter().any(|verdict| verdict.best().count() < verdict.standings.len())
}

/// One sentence on a pair of policies over all the sizes.
fn headline(pairs: &[(&Verdict, Pair)]) -> String {
    let Some((_, sample)) = pairs.first() else { return String::new() };
    let (first, second) = (long_name(&sample.first), long_name(&sample.second));
    let count = |outcome: Outcome| pairs.iter().filter(|(_, pair)| pair.outcome == outcome).count();
    let beats = |winner: &str, loser: &str, wins: usize| match pairs.len() {
        1 => format!("{winner} beats {loser}."),
        sizes if wins == sizes => format!("{winner} beats {loser} at every size."),
        sizes => format!("{winner} beats {loser} at {wins} of {sizes} sizes, and loses at none."),
    };
    match (count(Outcome::First), count(Outcome::Second)) {
        (0, 0) if count(Outcome::Equal) == pairs.len() => {
            format!("{first} and {second} are equal.")
        }
        (0, 0) => format!("neither {first} nor {second} is shown to be better."),
        (wins, 0) => beats(first, second, wins),
        (0, wins) => beats(second, first, wins),
        _ => format!("whether {first} or {second} is better depends on the size."),
    }
}
