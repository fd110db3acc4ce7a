use std::time::Duration;

use plyward_game::{Notation, TwoPlayer};
use search::AlphaBeta;
use search::alphabeta::{Entry, MAX_DEPTH};
use serde_json::json;
use tt::Dense;

use super::Context;
use crate::SearchPolicy;
use crate::arguments::{LimitFlags, TableFlags};
use crate::failure::{Failure, Outcome};
use crate::input::{Position, PositionFlags};
use crate::output::grouped;

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// How to search
    #[arg(long, value_enum, default_value_t = Engine::Alphabeta)]
    engine: Engine,
    #[command(flatten)]
    positions: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    table: TableFlags,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Engine {
    Alphabeta,
}

pub(super) fn check_depth(depth: Option<u32>) -> Outcome {
    match depth {
        None | Some(1..=MAX_DEPTH) => Ok(()),
        Some(depth) => Err(Failure::bad_input(format!(
            "--depth {depth}: alpha-beta searches 1 to {MAX_DEPTH} plies"
        ))),
    }
}

pub(super) fn run<G: TwoPlayer + Notation, R: SearchPolicy>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    check_depth(flags.limits.depth)?;
    let mut limits = flags.limits.limits();
    if flags.limits.is_unlimited() {
        limits = limits.time(Duration::from_secs(1));
    }
    let mut table = flags.table.build::<Entry, R, Dense>(context.policies, context.seed)?;
    context.for_each(&flags.positions, |Position::<G> { game, text }, output| {
        let search = AlphaBeta::new(table.next()).limits(limits.clone());
        let report = search.threads(flags.limits.threads.into()).search(&game);
        let (pv, nodes, seconds) =
            (game.line_text(&report.pv), report.stats.nodes, report.stats.elapsed.as_secs_f64());
        let object = json!({
            "position": text, "best": pv.first(), "score": report.score, "win_in": report.win_in(),
            "pv": pv, "depth": report.depth, "nodes": nodes, "seconds": seconds,
        });
        output.result(&object, || {
            let value = match report.win_in() {
                Some(plies) if report.score > 0 => format!("wins in {plies} plies"),
                Some(plies) => format!("loses in {} plies", -plies),
                None => format!("score {}", report.score),
            };
            let best = pv.first().map_or("none, the game is over", String::as_str);
            let effort =
                format!("depth {}, {} nodes, {seconds:.3} s", report.depth, grouped(nodes));
            format!("{text}\n  best {best}, {value} ({effort})\n  line {}", pv.join(" "))
        })
    })
}
