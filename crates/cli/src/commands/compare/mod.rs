mod saving;
mod suite;

use std::path::PathBuf;

use plyward_game::{Notation, Puzzle, TwoPlayer};
use plyward_lab::workload::{AlphaBetaTo, IdaStarSolution, PerftTo, Prove, Solve, Workload};
use plyward_lab::{Comparison, LabError, Shape, Shard, Sweep};
use saving::ReportFlags;
pub(crate) use saving::{MergeFlags, merge};
use tt::{ByteSize, Policy};

use super::Context;
use super::solve_puzzle::{check_heuristic, prepare, refuse_unsolvable};
use crate::failure::{Failure, Outcome};
use crate::input::{Position, PositionFlags};
use crate::output::{Output, note, progress_bar};
use crate::{SearchPolicy, interrupt};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Engine {
    Alphabeta,
    #[value(alias = "solve")]
    Solver,
    Perft,
    Idastar,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// The policies to compare; one named twice runs again under other salts [default: all]
    #[arg(long, alias = "policy", value_name = "A,B", value_delimiter = ',')]
    policies: Vec<String>,
    /// The table sizes to compare them at
    #[arg(
        long,
        alias = "table",
        value_name = "SIZES",
        value_delimiter = ',',
        default_value = "4KiB,32KiB,256KiB"
    )]
    tables: Vec<ByteSize>,
    /// Layouts as WAYSxBITS, such as 1x16,3x16,4x8 [default: 3x16 for alpha-beta, else 3x64]
    #[arg(long, alias = "layout", value_name = "LAYOUTS", value_delimiter = ',')]
    layouts: Vec<Shape>,
    /// How many times to repeat with other keys sharing buckets
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    salts: u64,
    /// The search to measure [default: alphabeta, or idastar for a puzzle]
    #[arg(long, value_enum)]
    engine: Option<Engine>,
    /// Plies for alpha-beta or perft [default: what suits the game]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The lower bound to use, for a puzzle that has several
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    /// Search this many successive moves of a game from each position, keeping the table
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    plies: u16,
    /// Carry the table from each position to the next
    #[arg(long)]
    keep_table: bool,
    /// Count false hits against whole keys, and the moves and values that they change
    #[arg(long)]
    shadow: bool,
    /// Judge by time rather than nodes, doing one run at a time
    #[arg(long, conflicts_with = "threads")]
    timed: bool,
    /// Leave out the runs with no table and with an unbounded one
    #[arg(long)]
    no_baselines: bool,
    /// Runs to do at once; each search has one thread [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Save each run in this folder as it ends; the same command then resumes
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Do only share I of N, counting from 1; `merge` joins the shares
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    reports: ReportFlags,
    #[command(flatten)]
    positions: PositionFlags,
}

pub(super) fn on_game<G: TwoPlayer + Notation, R: SearchPolicy>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    super::refuse_flags("puzzles", &[("heuristic", flags.heuristic.is_some())])?;
    let has_history = G::HISTORY_BANS_MOVES || G::HISTORY_DRAWS;
    match flags.engine.unwrap_or(Engine::Alphabeta) {
        Engine::Alphabeta => {
            crate::engine::check_depth(flags.depth)?;
            let positions = suite::positions::<G, R>(flags, context, suite::usual, |_| Ok(()))?;
            let depth = flags.depth.map_or_else(|| suite::search_depth(&positions, context), Ok)?;
            run(flags, context, &positions, &AlphaBetaTo::depth(depth))
        }
        Engine::Solver if flags.depth.is_some() => refuse_depth(),
        Engine::Solver if has_history => solve::<G, R, _>(flags, context, &Prove::default()),
        Engine::Solver => solve::<G, R, _>(flags, context, &Solve::default()),
        Engine::Perft => perft::<G, R>(flags, context),
        Engine::Idastar => super::refuse_flags("puzzles", &[("engine idastar", true)]),
    }
}

pub(super) fn on_puzzle<P: Puzzle + Notation, R: SearchPolicy>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    check_heuristic::<P>(flags.heuristic.as_deref())?;
    match flags.engine.unwrap_or(Engine::Idastar) {
        Engine::Idastar if flags.depth.is_some() => refuse_depth(),
        Engine::Idastar => {
            let positions = suite::positions::<P, R>(flags, context, suite::solvable, |puzzle| {
                refuse_unsolvable(puzzle)?;
                prepare(puzzle, flags.heuristic.as_deref())
            })?;
            run(flags, context, &positions, &IdaStarSolution::default())
        }
        Engine::Perft => perft::<P, R>(flags, context),
        _ => Err(Failure::bad_input("the engines for a puzzle are idastar and perft")),
    }
}

fn refuse_depth() -> Outcome {
    super::refuse_flags("alpha-beta and perft", &[("depth", true)])
}

fn solve<G: Notation, R: SearchPolicy + Policy<W::Payload>, W: Workload<G>>(
    flags: &Flags,
    context: &mut Context<R>,
    workload: &W,
) -> Outcome {
    let endgames = |context: &Context<R>| suite::endgames(context, workload);
    let positions = suite::positions(flags, context, endgames, |_| Ok(()))?;
    run(flags, context, &positions, workload)
}

fn perft<G: Notation, R: SearchPolicy>(flags: &Flags, context: &mut Context<R>) -> Outcome {
    if G::HISTORY_BANS_MOVES {
        return Err(Failure::bad_input("perft uses no table where history bans moves"));
    }
    let positions = suite::positions::<G, R>(flags, context, suite::usual, |_| Ok(()))?;
    let depth =
        super::perft::checked_depth(flags.depth.or_else(|| suite::perft_depth(&positions)))?;
    run(flags, context, &positions, &PerftTo::depth(depth))
}

fn run<G: Notation, R: SearchPolicy + Policy<W::Payload>, W: Workload<G>>(
    flags: &Flags,
    context: &Context<R>,
    positions: &[Position<G>],
    workload: &W,
) -> Outcome {
    if flags.shard.is_some() {
        flags.reports.refuse_for_shard()?;
    }
    let mut inputs = Vec::from_iter(flags.positions.positions.clone());
    if let Some(folder) = flags.save.as_ref().filter(|folder| folder.is_dir()) {
        inputs.extend(saving::files_in(folder)?);
    }
    flags.reports.ensure_safe(&inputs)?;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let sizes = flags.tables.iter().map(|size| size.0).collect();
    let game = format!("{}:{}", G::NAME, context.options);
    let labels =
        positions.iter().map(|position| (position.name.clone(), position.heading().into()));
    let comparison = Comparison::new(context.policies.select(&flags.policies)?, sizes)
        .salts((0..flags.salts).map(|salt| salt.wrapping_add(context.seed)))
        .layouts(flags.layouts.iter().copied())
        .plies(flags.plies.into())
        .keep_table(flags.keep_table)
        .shadow(flags.shadow)
        .timed(flags.timed)
        .baselines(!flags.no_baselines)
        .labels(game.trim_end_matches(':'), labels)
        .stop(interrupt::stop())
        .jobs(flags.threads.map_or(cores, usize::from));
    let games = Vec::from_iter(positions.iter().map(|position| position.game.clone()));
    complete(flags, &comparison.prepare(workload, &games)?, context.output)
}

fn complete(flags: &Flags, sweep: &Sweep, output: &Output) -> Outcome {
    let (mut findings, shard) = (sweep.findings(), flags.shard.unwrap_or(Shard::WHOLE));
    let all = findings.cells_left(shard);
    if let Some(folder) = &flags.save {
        saving::resume(folder, &mut findings)?;
    }
    let left = findings.cells_left(shard);
    if left < all {
        note(format_args!("resuming: {} of {all} cells are saved", all - left));
    }
    let bar = progress_bar(left as u64, "comparing");
    let _deferred = interrupt::defer();
    let ended = sweep.run(&mut findings, shard, |name, cell| {
        bar.inc(1);
        flags.save.as_ref().map_or(Ok(()), |folder| saving::save(folder, name, cell))
    });
    drop(bar);
    // Whatever went wrong, the runs that had ended are not lost.
    let shown = match (&ended, findings.runs().next()) {
        (Ok(()), _) => flags.reports.publish(&findings, output),
        (Err(_), Some(_)) => saving::print(&findings, output),
        (Err(_), None) => Ok(()),
    };
    match ended {
        Ok(()) | Err(LabError::Stopped) => shown,
        Err(error) => Err(error.into()),
    }
}
