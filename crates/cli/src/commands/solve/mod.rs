mod distances;
pub(super) mod game;
mod puzzle;

use std::path::PathBuf;

use plyward_runtime::Position;
use plyward_runtime::results::{ExpectedValues, Solved};
use puzzle::PuzzleFlags;
use serde_json::json;

use crate::console::{Console, grouped, heading, payoffs};
use crate::context::{Context, preparation_monitor};
use crate::failure::{Failure, Outcome};
use crate::flags::{LimitFlags, TableFlags};
use crate::heartbeat::Heartbeat;
use crate::input::PositionFlags;
use crate::interrupt;
use crate::summary::{Tally, Wording};

const ENGINES: [&str; 9] =
    ["auto", "deepening", "retrograde", "dfpn", "idastar", "astar", "bfs", "bidirectional", "beam"];

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// How to search: deepening, retrograde or dfpn for a game, the others for a puzzle [default: auto, which changes method as it goes]
    #[arg(long, value_parser = ENGINES)]
    engine: Option<String>,
    /// Save a game's database or its search here, and go on from there if the file exists; for a puzzle, the cost of solving every state
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Solve with what --save has written
    #[arg(long, value_name = "FILE")]
    database: Option<PathBuf>,
    /// Prove only who wins, which is quicker; the value is then 1, 0 or -1
    #[arg(long)]
    winner_only: bool,
    /// Where history matters, use the table for move order only, to measure what its cutoffs save
    #[arg(long)]
    order_only: bool,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    positions: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    table: TableFlags,
}

pub(super) fn run(flags: &Flags, context: &Context) -> Outcome {
    let mut settings = context.settings();
    flags.limits.apply(&mut settings);
    flags.table.apply(&mut settings);
    flags.puzzle.apply(&mut settings);
    settings.winner_only = flags.winner_only;
    settings.order_only = flags.order_only;
    settings.engine.clone_from(&flags.engine);
    if let Some(path) = flags.save.as_deref().or(flags.database.as_deref())
        && !context.game.is_two_player()
    {
        return match context.game.is_puzzle() {
            true => distances::run(path, flags, &settings, context),
            false => Err(Failure::bad_input(
                "--save and --database are for puzzles and two-player games without chance only",
            )),
        };
    }
    settings.save.clone_from(&flags.save);
    let mut solver = context.game.solver(&settings)?;
    if let Some(path) = &flags.save {
        flags.positions.ensure_safe_output(path)?;
    }
    let earlier =
        flags.save.as_ref().filter(|path| path.metadata().is_ok_and(|file| file.len() > 0));
    let source = flags.database.as_ref().or(earlier);
    if let Some(path) = earlier.filter(|_| earlier != source) {
        // Only a file of this game's work may be replaced.
        let mut trial = context.game.solver(&settings)?;
        interrupt::without_deferral(|| game::resume(&mut trial, path))?;
    }
    if let Some(path) = source {
        interrupt::without_deferral(|| game::resume(&mut solver, path))?;
    }
    let heartbeat = Heartbeat::start();
    let wording = Wording { done: "solved", unit: Some("nodes") };
    let outcome = context.report_each(&flags.positions, wording, &mut |mut position, console| {
        if context.game.is_puzzle() {
            interrupt::without_deferral(|| solver.prepare(&mut position, preparation_monitor()))?;
        }
        let watch = heartbeat.watch(&context.game);
        if flags.winner_only {
            watch.show_signs();
        }
        let solved = solver.solve(&position, watch.monitor())?;
        drop(watch);
        print(&solved, &position, console)
    });
    // Work that a limit or a signal cut short is what most needs saving.
    if let Some(path) = &flags.save {
        interrupt::while_saving(|| game::save(&solver, path))?;
    }
    outcome
}

fn print(solved: &Solved, position: &Position, console: &Console) -> Outcome<Tally> {
    match solved {
        Solved::Game(value) => {
            console.require(value.proven);
            console.result(value, || game::text(value, position))?;
            Ok(Tally { is_open: !value.proven, effort: value.nodes, length: None })
        }
        Solved::Puzzle(found) => puzzle::print(found, console),
        Solved::NPlayer(found) => {
            console.require(found.proven);
            console.result(found, || n_player_text(found, position))?;
            Ok(Tally { is_open: !found.proven, effort: found.nodes, length: None })
        }
        _ => console.line(json!(solved)).map(|()| Tally::default()),
    }
}

fn n_player_text(found: &ExpectedValues, position: &Position) -> String {
    let verdict = match &found.values {
        Some(values) => format!("values {}, proven", payoffs(values)),
        None => format!("not proven: {}", found.stopped.as_deref().unwrap_or_default()),
    };
    let best = match &found.best {
        Some(best) => format!("; best {best}"),
        None if position.is_over() => "; the game is over".into(),
        None => String::new(),
    };
    let effort = format!("{} states, {:.3} s", grouped(found.states), found.seconds);
    let endless = found.endless.as_ref().map_or(String::new(), |paid| {
        format!("\n  play can go on for ever, for which endless_payoff gives {}", payoffs(paid))
    });
    format!("{}\n  {verdict}{best} ({effort}){endless}", heading(&found.position))
}
