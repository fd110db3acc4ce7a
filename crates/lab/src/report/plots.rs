//! What is plotted.

use tt::ByteSize;

use super::plot::{Axis, Line, Plot, Stroke};
use crate::{Findings, Shape, Standing, Verdict};

fn size_label(bytes: f64) -> String {
    ByteSize(bytes as usize).to_string()
}

fn percent_label(share: f64) -> String {
    format!("{}%", (share * 1e4).round() / 100.0)
}

fn count_label(count: f64) -> String {
    let power = (count.max(1.0).log10() as i32 / 3).min(4);
    let amount = (count / 1000f64.powi(power) * 1000.0).round() / 1000.0;
    format!("{amount}{}", ["", "k", "M", "G", "T"][power as usize])
}

fn heights(lines: &[Line]) -> Vec<f64> {
    lines.iter().flat_map(|line| &line.points).flat_map(|&(_, y, by)| [y - by, y + by]).collect()
}

impl Findings {
    /// Nodes against table size for each policy, in the first layout, as an SVG picture.
    pub fn to_svg(&self) -> String {
        self.nodes_plot(&self.verdicts(), self.design.layouts[0]).to_svg()
    }

    /// One line for each policy, through the points that each of its standings gives.
    fn lines<'v>(
        &self,
        verdicts: impl Iterator<Item = &'v Verdict> + Clone,
        points: impl Fn(&Standing) -> Vec<(f64, f64, f64)>,
    ) -> Vec<Line> {
        let line = |(colour, name): (usize, &String)| {
            let standings = verdicts.clone().flat_map(|verdict| &verdict.standings);
            let mut points =
                Vec::from_iter(standings.filter(|one| one.policy == *name).flat_map(&points));
            points.sort_by(|one, other| one.0.total_cmp(&other.0));
            Line { name: name.clone(), stroke: Stroke::Coloured(colour), points }
        };
        self.design.policies.iter().enumerate().map(line).collect()
    }

    fn by_size(
        &self,
        verdicts: &[Verdict],
        layout: Shape,
        height: fn(&Standing) -> (f64, f64),
    ) -> (Axis, Vec<Line>) {
        let mut sizes = Vec::from_iter(self.design.sizes.iter().map(|&bytes| bytes as f64));
        sizes.sort_by(f64::total_cmp);
        let verdicts = verdicts.iter().filter(|verdict| verdict.standings[0].layout == layout);
        let lines = self.lines(verdicts, |standing| {
            let (y, by) = height(standing);
            vec![(standing.runs[0].bytes as f64, y, by)]
        });
        (Axis::at("table size", &sizes, size_label), lines)
    }

    pub(super) fn nodes_plot(&self, verdicts: &[Verdict], layout: Shape) -> Plot {
        let (x, mut lines) =
            self.by_size(verdicts, layout, |one| (one.nodes(), one.spread().unwrap_or(0.0)));
        let highest = heights(&lines).into_iter().fold(0.0, f64::max);
        let baselines = self.baselines().into_iter();
        for (name, dash, baseline) in baselines
            .flat_map(|both| [("no table", 3, &both.no_table), ("unbounded", 9, &both.unbounded)])
        {
            // A baseline far above the policies would flatten them.
            let nodes = baseline.measures.nodes as f64;
            if baseline.complete && nodes < 1.5 * highest {
                let ends = plotters::prelude::Ranged::range(&x);
                let points = vec![(ends.start, nodes, 0.0), (ends.end, nodes, 0.0)];
                lines.push(Line { name: name.into(), stroke: Stroke::Dashed(dash), points });
            }
        }
        let y = Axis::covering("nodes", &heights(&lines), count_label);
        Plot { title: format!("{}: nodes by table size ({layout})", self.title()), x, y, lines }
    }

    pub(super) fn hits_plot(&self, verdicts: &[Verdict], layout: Shape) -> Plot {
        let (x, lines) =
            self.by_size(verdicts, layout, |one| (one.mean(|run| run.measures.hit_rate()), 0.0));
        let y = Axis::covering("probes that hit", &heights(&lines), percent_label);
        Plot { title: format!("Hit rate by table size ({layout})"), x, y, lines }
    }

    pub(super) fn depths_plot(&self, verdict: &Verdict) -> Plot {
        let runs = verdict.standings.iter().flat_map(|standing| &standing.runs);
        let depths = runs.map(|run| run.measures.depths.len()).max().unwrap_or(0);
        let lines = self.lines([verdict].into_iter(), |standing| {
            let count = |depth: usize| {
                standing
                    .mean(|run| run.measures.depths.get(depth).map_or(0.0, |&count| count as f64))
            };
            let all = (0..depths).map(count).sum::<f64>().max(f64::MIN_POSITIVE);
            (0..depths).map(|depth| (depth as f64, count(depth) / all, 0.0)).collect()
        });
        let whole =
            |depth: f64| if depth.fract() == 0.0 { depth.to_string() } else { String::new() };
        Plot {
            title: format!("Depths kept at {}", self.heading(verdict)),
            x: Axis::covering("depth of the entry", &[0.0, depths.max(2) as f64 - 1.0], whole),
            y: Axis::covering("share of entries", &heights(&lines), percent_label),
            lines,
        }
    }
}
