//! The tables and sentences that the terminal and the page share.

use tt::ByteSize;

use crate::numbers::grouped;
use crate::{Baseline, FalseHits, Findings, Judge, Measures, Pair, Standing, Verdict};

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

type Column = (&'static str, fn(&Standing) -> String);

fn mean(standing: &Standing, measure: fn(&Measures) -> f64) -> f64 {
    standing.mean(|run| measure(&run.measures))
}

fn shadow_mean(standing: &Standing, measure: fn(FalseHits) -> f64) -> f64 {
    standing.mean(|run| run.shadow.map_or(0.0, measure))
}

/// A dash where there is nothing to take the mean of.
fn share(standing: &Standing, measure: fn(&Measures) -> Option<f64>) -> String {
    let mean = standing.mean(|run| measure(&run.measures).unwrap_or(f64::NAN));
    if mean.is_nan() { "-".into() } else { percent(mean) }
}

/// How far a policy is behind the leader, with the interval that decided.
fn gap(pair: &Pair) -> String {
    let (gap, unit) = match pair.elo() {
        Some(elo) => (elo, ""),
        None => (pair.saving.map(|share| 100.0 * share), "%"),
    };
    let gap = gap.rounded(1);
    match gap.low.is_finite() && gap.high.is_finite() {
        _ if pair.first == pair.second => "-".into(),
        true => format!("{:.1}{unit} ({:.1} to {:.1})", gap.estimate, gap.low, gap.high),
        false => format!("{:.1}{unit}", gap.estimate),
    }
}

const COST_COLUMNS: [Column; 4] = [
    ("nodes", |row| grouped(row.nodes())),
    ("seconds", |row| format!("{:.3}", mean(row, |run| run.seconds))),
    ("same move", |row| share(row, Measures::move_agreement)),
    ("same value", |row| share(row, Measures::value_agreement)),
];

const TRAFFIC_COLUMNS: [Column; 7] = [
    ("hits", |row| percent(mean(row, Measures::hit_rate))),
    ("cutoffs", |row| match mean(row, |run| run.cutoffs as f64) {
        0.0 => "-".into(),
        cutoffs => grouped(cutoffs),
    }),
    ("stored move", |row| {
        share(row, |run| (run.move_cutoffs > 0).then(|| run.stored_move_share()))
    }),
    ("updates", |row| grouped(mean(row, |run| run.updates as f64))),
    ("evictions", |row| grouped(mean(row, |run| run.evictions as f64))),
    ("refused", |row| grouped(mean(row, |run| run.refusals as f64))),
    ("full", |row| format!("{:.0}%", 100.0 * mean(row, |run| run.fullness))),
];

/// A load to two or three figures.
pub(super) fn load_label(load: f64) -> String {
    let decimals = if load >= 9.95 {
        0
    } else if load >= 0.995 {
        1
    } else {
        2
    };
    if load < 0.005 { "under 0.01".into() } else { format!("{load:.decimals$}") }
}

const SHADOW_COLUMNS: [Column; 5] = [
    ("false hits", |row| grouped(shadow_mean(row, |seen| seen.false_hits as f64))),
    ("of absent keys", |row| {
        format!(
            "{:.1e}",
            shadow_mean(row, |seen| seen.false_hits as f64 / seen.absent_probes.max(1) as f64)
        )
    }),
    ("expected when full", |row| format!("{:.1e}", row.layout.false_hit_rate())),
    ("moves changed", |row| {
        percent(shadow_mean(row, |seen| seen.changed_moves as f64 / seen.searches.max(1) as f64))
    }),
    ("values changed", |row| {
        percent(shadow_mean(row, |seen| seen.changed_values as f64 / seen.searches.max(1) as f64))
    }),
];

impl Findings {
    pub(super) fn title(&self) -> &str {
        if self.design.game.is_empty() { "A comparison" } else { &self.design.game }
    }

    /// A verdict's size and load, and its layout if one was chosen.
    pub(super) fn heading(&self, verdict: &Verdict) -> String {
        let leader = &verdict.standings[0];
        let mut heading = ByteSize(verdict.bytes).to_string();
        if self.design.layouts.len() > 1 || leader.runs[0].shadow.is_some() {
            heading += &format!(", {}", leader.layout);
        }
        heading.extend(verdict.load.map(|load| format!(", load {}", load_label(load))));
        heading
    }

    /// The measures, and the false hits if there can be any. Each table's first row is its heading.
    pub(super) fn tables(&self, verdict: &Verdict) -> Vec<Vec<Vec<String>>> {
        let table = |columns: &[Column]| -> Vec<Vec<String>> {
            let names = columns.iter().map(|(name, _)| (*name).into());
            let rows = verdict.standings.iter().map(|standing| {
                let cells = columns.iter().map(|(_, cell)| cell(standing));
                [standing.policy.clone()].into_iter().chain(cells).collect()
            });
            [[self.heading(verdict)].into_iter().chain(names).collect()]
                .into_iter()
                .chain(rows)
                .collect()
        };
        let mut measures = table(&[&COST_COLUMNS[..], &TRAFFIC_COLUMNS].concat());
        let heading = match self.design.judge() {
            Judge::Nodes | Judge::Time => "the best saves",
            Judge::Agreement => "the best agrees more",
            Judge::Strength => "Elo behind the best",
        };
        let gaps = verdict.against_leader().map(|pair| gap(&pair));
        for (row, cell) in measures.iter_mut().zip([heading.into()].into_iter().chain(gaps)) {
            row.insert(1, cell);
        }
        let first = &verdict.standings[0].runs[0];
        let has_false_hits = first.shadow.is_some() && first.layout.check_bits() < 64;
        [measures].into_iter().chain(has_false_hits.then(|| table(&SHADOW_COLUMNS))).collect()
    }

    pub(super) fn baseline_sentences(&self) -> Vec<String> {
        let Some(both) = self.baselines() else { return Vec::new() };
        let nodes = |baseline: &Baseline| grouped(baseline.measures.nodes as f64);
        let mut sentences = Vec::new();
        if self.design.judge().counts_effort() {
            if both.no_table.measures.nodes > 0 {
                let over = if both.no_table.complete { "" } else { "over " };
                sentences.push(format!("No table: {over}{} nodes.", nodes(&both.no_table)));
            }
            let trouble = if both.unbounded.complete { "" } else { ", but memory ran out" };
            sentences
                .push(format!("An unbounded table: {} nodes{trouble}.", nodes(&both.unbounded)));
        }
        if both.working_set > 0 {
            sentences
                .push(format!("The working set: {} entries.", grouped(both.working_set as f64)));
        }
        sentences
    }
}
