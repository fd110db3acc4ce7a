//! Lines with error bars, as SVG.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

/// Okabe and Ito's colours, which most colour-blind readers can tell apart.
const COLOURS: [RGBColor; 8] = [
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 0, 0),
    RGBColor(150, 140, 20),
];
const FONT: &str = "sans-serif";

#[derive(Clone)]
pub(super) struct Axis {
    title: &'static str,
    range: Range<f64>,
    /// Rises with its argument.
    scale: fn(f64) -> f64,
    ticks: Vec<f64>,
    label: fn(f64) -> String,
}

impl Axis {
    /// A linear axis that covers `values`, with round ticks.
    pub(super) fn covering(title: &'static str, values: &[f64], label: fn(f64) -> String) -> Self {
        let (least, most) = extremes(values);
        let margin = ((most - least) * 0.06).max(most * 0.005).max(1e-3);
        let range = (least - margin).max(0.0)..most + margin;
        let ticks = RangedCoordf64::from(range.clone()).key_points(8);
        Self { title, range, scale: |value| value, ticks, label }
    }

    /// An axis from 0 that is linear up to about 1 and logarithmic beyond, so that policies a
    /// point apart stay apart beside one that is a hundred behind.
    pub(super) fn of_gaps(title: &'static str, values: &[f64], label: fn(f64) -> String) -> Self {
        let range = -0.2..extremes(values).1.max(2.0) * 1.15;
        let steps = (0..9).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10f64.powi(power)));
        let ticks = [0.0].into_iter().chain(steps).filter(|tick| range.contains(tick)).collect();
        Self { title, range, scale: f64::asinh, ticks, label }
    }

    /// A logarithmic axis with a tick at each of `values`, or at as many as fit.
    pub(super) fn at(title: &'static str, values: &[f64], label: fn(f64) -> String) -> Self {
        let least = values.iter().copied().fold(f64::MAX, f64::min).clamp(1e-12, 1e20);
        let range = least / 1.4..values.iter().copied().fold(least, f64::max) * 1.4;
        let ticks = values.iter().copied().step_by(values.len().div_ceil(9).max(1)).collect();
        Self { title, range, scale: f64::ln, ticks, label }
    }
}

fn extremes(values: &[f64]) -> (f64, f64) {
    let values = values.iter().filter(|value| value.is_finite()).map(|value| value.clamp(0.0, 1e9));
    (values.clone().reduce(f64::min).unwrap_or(0.0), values.reduce(f64::max).unwrap_or(1.0))
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        let scale = self.scale;
        let (start, end) = (scale(self.range.start), scale(self.range.end));
        let share = (scale(value.clamp(self.range.start, self.range.end)) - start) / (end - start);
        first + (share * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

/// The ends of an error bar, if there is one.
pub(super) type Bar = Option<(f64, f64)>;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) bar: Bar,
}

pub(super) struct Line {
    pub(super) name: String,
    pub(super) points: Vec<Point>,
}

pub(super) struct Plot {
    pub(super) title: String,
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) lines: Vec<Line>,
}

impl Plot {
    pub(super) fn to_svg(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg).expect("drawing into a string cannot fail");
        svg
    }

    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn std::error::Error>> {
        let page = SVGBackend::with_string(svg, (720, 400)).into_drawing_area();
        page.fill(&WHITE)?;
        let (area, legend) = page.split_horizontally(590);
        let mut chart = ChartBuilder::on(&area)
            .caption(printable(&self.title), (FONT, 19))
            .margin(12)
            .x_label_area_size(42)
            .y_label_area_size(64)
            .build_cartesian_2d(self.x.clone(), self.y.clone())?;
        chart
            .configure_mesh()
            .bold_line_style(BLACK.mix(0.1))
            .label_style((FONT, 15))
            .x_desc(self.x.title)
            .y_desc(self.y.title)
            .x_label_formatter(&|x| (self.x.label)(*x))
            .y_label_formatter(&|y| (self.y.label)(*y))
            .draw()?;
        for (row, line) in self.lines.iter().enumerate() {
            let colour = COLOURS[row % COLOURS.len()];
            let style = colour.stroke_width(2);
            let points = line.points.iter().map(|point| (point.x, point.y));
            let (left, top) = (4, 50 + 20 * row as i32);
            let sample = [(left, top), (left + 22, top)];
            // When the colours have run out, they come again in dashes.
            if row < COLOURS.len() {
                chart.draw_series(LineSeries::new(points.clone(), style))?;
                legend.draw(&PathElement::new(sample, style))?;
            } else {
                chart.draw_series(DashedLineSeries::new(points.clone(), 6, 4, style))?;
                legend.draw(&plotters::element::DashedPathElement::new(sample, 6, 4, style))?;
            }
            chart.draw_series(points.map(|point| Circle::new(point, 3, colour.filled())))?;
            legend.draw(&Text::new(printable(&line.name), (left + 28, top - 6), (FONT, 15)))?;
            chart.draw_series(line.points.iter().filter_map(|&Point { x, bar, .. }| {
                let (low, high) = bar?;
                Some(PathElement::new([(x, low), (x, high)], colour.mix(0.45)))
            }))?;
        }
        Ok(page.present()?)
    }
}

/// XML has no way to write a control code.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
