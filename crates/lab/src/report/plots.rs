//! What is plotted.

use tt::ByteSize;

use super::plot::{Axis, Bar, Line, Plot, Point};
use super::tables::load_label;
use crate::{Findings, Interval, Judge, Pair, Shape, Standing, Verdict};

fn size_label(bytes: f64) -> String {
    ByteSize(bytes as usize).to_string()
}

fn percent_label(share: f64) -> String {
    format!("{}%", (share * 1e4).round() / 100.0)
}

fn heights(lines: &[Line]) -> Vec<f64> {
    lines.iter().flat_map(|line| &line.points).map(|point| point.y).collect()
}

/// How far the second is behind the first: in Elo, or as a percentage.
fn gap(pair: &Pair) -> Interval {
    match pair.elo() {
        Some(elo) => elo,
        None if pair.judge == Judge::Agreement => pair.saving.map(|share| 100.0 * share),
        None => pair.saving.map(|share| 100.0 / (1.0 - share).max(1e-6) - 100.0),
    }
}

impl Findings {
    /// How far each policy is behind the best against the table's load, in the first layout, as an
    /// SVG picture. Where the load was not measured, it is against the table's size.
    pub fn to_svg(&self) -> String {
        self.relative_plot(&self.verdicts(), self.design.layouts[0]).to_svg()
    }

    /// One line for each policy, through the points that `points` gives for its place in a verdict.
    fn lines(
        &self,
        verdicts: &[&Verdict],
        points: &dyn Fn(&Verdict, usize) -> Vec<Point>,
    ) -> Vec<Line> {
        let line = |name: &String| {
            let mut line = Line { name: name.clone(), points: Vec::new() };
            for verdict in verdicts {
                let place = verdict.standings.iter().position(|one| one.policy == *name);
                line.points.extend(place.into_iter().flat_map(|place| points(verdict, place)));
            }
            line.points.sort_by(|one, other| one.x.total_cmp(&other.x));
            line
        };
        self.design.policies.iter().map(line).collect()
    }

    fn by_load(
        &self,
        verdicts: &[Verdict],
        layout: Shape,
        height: fn(&Verdict, usize) -> (f64, Bar),
    ) -> (Axis, Vec<Line>) {
        let verdicts =
            Vec::from_iter(verdicts.iter().filter(|at| at.standings[0].layout == layout));
        let across = |verdict: &Verdict| verdict.load.unwrap_or(verdict.bytes as f64);
        let mut lines = self.lines(&verdicts, &|verdict, place| {
            let (y, bar) = height(verdict, place);
            vec![Point { x: across(verdict), y, bar }]
        });
        // Each line stands a little to one side, so that equal points and their bars all show.
        let count = lines.len() as f64;
        for (row, line) in lines.iter_mut().enumerate() {
            let shift = 1.35f64.powf((row as f64 + 0.5) / count - 0.5);
            line.points.iter_mut().for_each(|point| point.x *= shift);
        }
        let mut ticks = Vec::from_iter(verdicts.iter().map(|verdict| across(verdict)));
        ticks.sort_by(f64::total_cmp);
        let axis = match verdicts.iter().all(|verdict| verdict.load.is_some()) {
            true => Axis::at("load: the working set over the table's entries", &ticks, load_label),
            false => Axis::at("table size", &ticks, size_label),
        };
        (axis, lines)
    }

    pub(super) fn relative_plot(&self, verdicts: &[Verdict], layout: Shape) -> Plot {
        let (x, lines) = self.by_load(verdicts, layout, |verdict, place| {
            let gap = gap(&verdict.against_leader().nth(place).expect("it has a standing"));
            let has_bar = place > 0 && verdict.standings[0].runs.len() > 1;
            (gap.estimate, has_bar.then_some((gap.low, gap.high)))
        });
        let percent: fn(f64) -> String = |gap| format!("{gap}%");
        let (title, label) = match self.design.judge() {
            Judge::Nodes => ("nodes beyond the best policy's", percent),
            Judge::Time => ("time beyond the best policy's", percent),
            Judge::Agreement => ("less agreement than the best policy", percent),
            Judge::Strength => ("Elo behind the best policy", (|gap| format!("{gap}")) as _),
        };
        let y = Axis::of_gaps(title, &heights(&lines), label);
        Plot { title: format!("{}: against the best policy ({layout})", self.title()), x, y, lines }
    }

    pub(super) fn hits_plot(&self, verdicts: &[Verdict], layout: Shape) -> Plot {
        let (x, lines) = self.by_load(verdicts, layout, |verdict, place| {
            (verdict.standings[place].mean(|run| run.measures.hit_rate()), None)
        });
        let y = Axis::covering("probes that hit", &heights(&lines), percent_label);
        Plot { title: format!("Hit rate ({layout})"), x, y, lines }
    }

    pub(super) fn depths_plot(&self, verdict: &Verdict) -> Plot {
        let runs = verdict.standings.iter().flat_map(|standing| &standing.runs);
        let depths = runs.map(|run| run.measures.depths.len()).max().unwrap_or(0);
        let count = |standing: &Standing, depth: usize| {
            standing.mean(|run| run.measures.depths.get(depth).map_or(0.0, |&count| count as f64))
        };
        let lines = self.lines(&[verdict], &|verdict, place| {
            let counts =
                Vec::from_iter((0..depths).map(|depth| count(&verdict.standings[place], depth)));
            let all = counts.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            let point = |(depth, count): (usize, &f64)| Point {
                x: depth as f64,
                y: count / all,
                bar: None,
            };
            counts.iter().enumerate().map(point).collect()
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
