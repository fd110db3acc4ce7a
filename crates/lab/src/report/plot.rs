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
const GREY: RGBColor = RGBColor(110, 110, 110);
const FONT: &str = "sans-serif";

#[derive(Clone)]
pub(super) struct Axis {
    title: &'static str,
    range: Range<f64>,
    is_logarithmic: bool,
    ticks: Vec<f64>,
    label: fn(f64) -> String,
}

impl Axis {
    /// An axis that covers `values`, with round ticks. It is logarithmic if they are far apart.
    pub(super) fn covering(title: &'static str, values: &[f64], label: fn(f64) -> String) -> Self {
        let values =
            values.iter().filter(|value| value.is_finite()).map(|value| value.clamp(0.0, 1e20));
        let (least, most) = (values.clone().reduce(f64::min), values.reduce(f64::max));
        let (least, most) = (least.unwrap_or(0.0), most.unwrap_or(1.0));
        if least >= 1.0 && most > 8.0 * least {
            let steps: &[f64] = if most > 1000.0 * least { &[1.0] } else { &[1.0, 2.0, 5.0] };
            let ticks =
                (0..20).flat_map(|power| steps.iter().map(move |step| step * 10f64.powi(power)));
            let range = least / 1.15..most * 1.15;
            let ticks = ticks.filter(|tick| range.contains(tick)).collect();
            return Self { title, range, is_logarithmic: true, ticks, label };
        }
        let margin = ((most - least) * 0.06).max(most * 0.005).max(1e-3);
        let range = (least - margin).max(0.0)..most + margin;
        let ticks = RangedCoordf64::from(range.clone()).key_points(8);
        Self { title, range, is_logarithmic: false, ticks, label }
    }

    /// A logarithmic axis with a tick at each of `values`, or at as many as fit.
    pub(super) fn at(title: &'static str, values: &[f64], label: fn(f64) -> String) -> Self {
        let least = values.iter().copied().fold(f64::MAX, f64::min).max(1.0);
        let range = least / 1.3..values.iter().copied().fold(least, f64::max) * 1.3;
        let ticks = values.iter().copied().step_by(values.len().div_ceil(9).max(1)).collect();
        Self { title, range, is_logarithmic: true, ticks, label }
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        let scale = |value: f64| if self.is_logarithmic { value.ln() } else { value };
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

#[derive(Clone, Copy)]
pub(super) enum Stroke {
    /// Solid, in this colour of the palette.
    Coloured(usize),
    /// Grey, in dashes of this length.
    Dashed(u32),
}

pub(super) struct Line {
    pub(super) name: String,
    pub(super) stroke: Stroke,
    /// Each is x, y, and how far the bar reaches either way.
    pub(super) points: Vec<(f64, f64, f64)>,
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
        for (row, line) in (0..).zip(&self.lines) {
            let points = line.points.iter().map(|&(x, y, _)| (x, y));
            let (left, top) = (4, 50 + 20 * row);
            let sample = [(left, top), (left + 22, top)];
            let style = match line.stroke {
                Stroke::Coloured(at) => {
                    let style = COLOURS[at % COLOURS.len()].stroke_width(2);
                    chart.draw_series(LineSeries::new(points, style.filled()).point_size(2))?;
                    legend.draw(&PathElement::new(sample, style))?;
                    style
                }
                Stroke::Dashed(dash) => {
                    let style = GREY.stroke_width(2);
                    chart.draw_series(DashedLineSeries::new(points, dash, 4, style))?;
                    legend
                        .draw(&plotters::element::DashedPathElement::new(sample, dash, 4, style))?;
                    style
                }
            };
            legend.draw(&Text::new(printable(&line.name), (left + 28, top - 6), (FONT, 15)))?;
            let bars = line.points.iter().filter(|point| point.2 > 0.0);
            chart.draw_series(
                bars.map(|&(x, y, by)| PathElement::new([(x, y - by), (x, y + by)], style)),
            )?;
        }
        Ok(page.present()?)
    }
}

/// XML has no way to write a control code.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
