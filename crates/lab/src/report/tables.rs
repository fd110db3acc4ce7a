//! The tables and sentences that the terminal and the page share.

use tt::ByteSize;

use crate::{Baseline, FalseHits, Findings, Measures, Standing, Verdict};

/// A whole number with its thousands separated.
pub(super) fn grouped(number: f64) -> String {
    let digits = format!("{:.0}", number.abs()).into_bytes();
    let groups = digits.rchunks(3).rev().map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(",")
}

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

const COLUMNS: [Column; 10] = [
    ("nodes", |row| grouped(row.nodes())),
    ("spread", |row| {
        row.spread().map_or("-".into(), |by| format!("±{}", percent(by / row.nodes().max(1.0))))
    }),
    ("seconds", |row| format!("{:.3}", mean(row, |run| run.seconds))),
    ("hits", |row| percent(mean(row, Measures::hit_rate))),
    ("cutoffs", |row| grouped(mean(row, |run| run.cutoffs as f64))),
    ("stored move", |row| percent(mean(row, Measures::stored_move_share))),
    ("updates", |row| grouped(mean(row, |run| run.updates as f64))),
    ("evictions", |row| grouped(mean(row, |run| run.evictions as f64))),
    ("refused", |row| grouped(mean(row, |run| run.refusals as f64))),
    ("full", |row| format!("{:.0}%", 100.0 * mean(row, |run| run.fullness))),
];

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

    /// A verdict's size, and its layout if one was chosen.
    pub(super) fn heading(&self, verdict: &Verdict) -> String {
        let (size, leader) = (ByteSize(verdict.bytes), &verdict.standings[0]);
        match self.design.layouts.len() > 1 || leader.runs[0].shadow.is_some() {
            true => format!("{size}, {}", leader.layout),
            false => size.to_string(),
        }
    }

    /// The measures, and the false hits if there can be any. Each table's first row is its heading.
    pub(super) fn tables(&self, verdict: &Verdict) -> Vec<Vec<Vec<String>>> {
        let table = |corner: String, columns: &[Column]| {
            let heading =
                [corner].into_iter().chain(columns.iter().map(|(name, _)| (*name).into()));
            let rows = verdict.standings.iter().map(|standing| {
                let cells = columns.iter().map(|(_, cell)| cell(standing));
                [standing.policy.clone()].into_iter().chain(cells).collect()
            });
            [heading.collect()].into_iter().chain(rows).collect()
        };
        let first = &verdict.standings[0].runs[0];
        let has_false_hits = first.shadow.is_some() && first.layout.check_bits() < 64;
        let shadow = has_false_hits.then(|| table(String::new(), &SHADOW_COLUMNS));
        [table(self.heading(verdict), &COLUMNS)].into_iter().chain(shadow).collect()
    }

    /// Sentences on the layouts, the baselines, memory, and anything that is missing.
    pub(super) fn conclusions(&self) -> Vec<String> {
        let layouts = self.layout_verdicts().into_iter();
        let mut sentences = Vec::from_iter(
            layouts.map(|verdict| format!("Layouts at {}: {verdict}", ByteSize(verdict.bytes))),
        );
        let nodes = |baseline: &Baseline| grouped(baseline.measures.nodes as f64);
        sentences.extend(self.baselines().map(|both| {
            format!(
                "No table: {}{} nodes. An unbounded table: {} nodes{}.",
                if both.no_table.complete { "" } else { "over " },
                nodes(&both.no_table),
                nodes(&both.unbounded),
                if both.unbounded.complete { "" } else { ", but memory ran out" }
            )
        }));
        sentences.extend(self.enough_memory().map(|enough| enough.to_string()));
        let (done, all) = (self.runs.len(), self.design.run_count());
        if done < all {
            sentences.push(format!("This is {done} of the sweep's {all} runs."));
        }
        sentences
    }
}
