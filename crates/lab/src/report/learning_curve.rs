use super::plot::{Axis, Line, Plot, Point};

/// An SVG picture of a network's strength against its training: positions, and Elo.
// Public because the command line draws it; hidden because it is here only to share the plots' code.
#[doc(hidden)]
pub fn learning_curve(game: &str, points: &[(f64, f64)]) -> String {
    let points =
        points.iter().map(|&(positions, elo)| Point { x: positions / 1e6, y: elo, bar: None });
    let points = Vec::from_iter(points);
    let label = |number: f64| ((number * 1e3).round() / 1e3).to_string();
    let axis = |title, of: fn(&Point) -> f64| {
        Axis::covering(title, &Vec::from_iter(points.iter().map(of)), label)
    };
    let plot = Plot {
        title: format!("Learning {game}"),
        x: axis("millions of positions", |point| point.x),
        y: axis("Elo above an untrained network", |point| point.y),
        lines: vec![Line { name: "generations".into(), points }],
    };
    plot.to_svg()
}
