use std::time::Duration;

use plyward_game::{Notation, TwoPlayer};
use search::alphabeta::{Entry, MAX_DEPTH, Report};
use search::{AlphaBeta, Limits};
use serde_json::json;
use tt::Dense;

use super::Context;
use crate::SearchPolicy;
use crate::arguments::{LimitFlags, ReusedTable, TableFlags};
use crate::failure::{Failure, Outcome};
use crate::input::{Position, PositionFlags};
use crate::output::grouped;

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    positions: PositionFlags,
}

#[derive(Debug, clap::Args)]
pub(crate) struct EngineFlags {
    /// How to search
    #[arg(long, value_enum, default_value_t = Kind::Alphabeta, help_heading = "Engine")]
    engine: Kind,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    table: TableFlags,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Kind {
    Alphabeta,
}

/// The search that the flags ask for.
pub(super) struct Engine<R> {
    table: ReusedTable<Entry, R, Dense>,
    limits: Limits,
    threads: usize,
}

impl<R: SearchPolicy> Engine<R> {
    pub(super) fn new(flags: &EngineFlags, context: &Context<R>) -> Outcome<Self> {
        check_depth(flags.limits.depth)?;
        let mut limits = flags.limits.limits();
        if flags.limits.is_unlimited() {
            limits = limits.time(Duration::from_secs(1));
        }
        Ok(Self {
            table: flags.table.build(context.policies, context.seed)?,
            limits,
            threads: flags.limits.threads.into(),
        })
    }

    pub(super) fn search<G: TwoPlayer>(&mut self, game: &G) -> Report<G::Move> {
        AlphaBeta::new(self.table.next())
            .limits(self.limits.clone())
            .threads(self.threads)
            .search(game)
    }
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
    let mut engine = Engine::new(&flags.engine, context)?;
    context.for_each(&flags.positions, |position: Position<G>, output| {
        let report = engine.search(&position.game);
        let (pv, nodes, seconds) = (position.game.line_text(&report.pv), report.stats.nodes, report.stats.elapsed.as_secs_f64());
        let object = json!({
            "position": position.text, "best": pv.first(), "score": report.score, "win_in": report.win_in(),
            "pv": pv, "depth": report.depth, "nodes": nodes, "seconds": seconds,
        });
        output.result(&object, || {
            let value = match report.win_in() {
                Some(plies) if report.score > 0 => format!("wins in {plies} plies"),
                Some(plies) => format!("loses in {} plies", -plies),
                None => format!("score {}", report.score),
            };
            let best = pv.first().map_or("none, the game is over", String::as_str);
            let effort = format!("depth {}, {} nodes, {seconds:.3} s", report.depth, grouped(nodes));
            format!("{}\n  best {best}, {value} ({effort})\n  line {}", position.heading(), pv.join(" "))
        })
    })
}
