use super::plot::{Axis, Line, Plot, Point};

/// An SVG picture of some `measure` of a network against the positions that it has learned from.
// Public because the command line draws it; hidden because it is here only to share the plots' code.
#[doc(hidden)]
pub fn learning_curve(game: &str, measure: &'static str, points: &[(f64, f64)]) -> String {
    let points = points.iter().map(|&(positions, y)| Point { x: positions / 1e6, y, bar: None });
    let points = Vec::from_iter(points);
    let label = |number: f64| ((number * 1e3).round() / 1e3).to_string();
    let axis = |title, of: fn(&Point) -> f64| {
        Axis::covering(title, &Vec::from_iter(points.iter().map(of)), label)
    };
    let plot = Plot {
        title: format!("Learning {game}"),
        x: axis("millions of positions", |point| point.x),
        y: axis(measure, |point| point.y),
        lines: vec![Line { name: "generations".into(), points }],
    };
    plot.to_svg()
}
