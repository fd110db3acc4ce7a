use plyward_game::{Notation, Options, Preparation, Puzzle};
use search::Halt;
use search::puzzle::{self, AStar, Bfs, IdaStar, Progress, Report, Visit};
use serde_json::json;
use tt::Wide;

use super::Context;
use super::solve::Flags;
use crate::arguments::checked_cap;
use crate::failure::{Failure, Outcome, Status};
use crate::heartbeat::Heartbeat;
use crate::input::Position;
use crate::output::{Output, grouped, note, progress_bar};
use crate::{SearchPolicy, interrupt};

const BOUND_IN_DOUBT: &str = "not proven: the puzzle's lower_bound overestimates, or IS_REVERSIBLE \
    is wrong, or a limit cut their check short; `check` looks for the place, and `--engine bfs` \
    needs no bound";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Engine {
    Idastar,
    Astar,
    Bfs,
    Bidirectional,
}

pub(super) fn check_heuristic<P: Puzzle + Notation>(name: Option<&str>) -> Outcome {
    match (name.filter(|name| !P::HEURISTICS.contains(name)), P::HEURISTICS) {
        (None, _) => Ok(()),
        (Some(name), []) => Err(Failure::bad_input(format!(
            "unknown heuristic `{name}`; {} has only its own",
            P::NAME
        ))),
        (Some(name), known) => Err(Failure::bad_input(format!(
            "unknown heuristic `{name}`; the heuristics are {}",
            known.join(", ")
        ))),
    }
}

pub(super) fn refuse_unsolvable(puzzle: &impl Puzzle) -> Outcome {
    puzzle
        .why_unsolvable()
        .map_or(Ok(()), |why| Err(Failure::bad_input(format!("unsolvable: {why}"))))
}

/// Without a lower bound, IDA* is hopeless on all but the shortest solutions.
fn has_bound<P: Puzzle + Notation>(options: &Options) -> Outcome<bool> {
    let start = P::start(options)?;
    let bound_after = |line: &Vec<P::Move>| {
        let mut puzzle = start.clone();
        line.iter().for_each(|&mv| drop(puzzle.make(mv)));
        puzzle.lower_bound()
    };
    let lines = plyward_lab::random_openings(&start, 9, 8, 0);
    Ok(!P::HEURISTICS.is_empty()
        || start.lower_bound() > 0
        || lines.iter().any(|line| bound_after(line) > 0))
}

/// Gives `puzzle` its heuristic, with a bar while any tables are built.
pub(super) fn prepare(puzzle: &mut impl Puzzle, heuristic: Option<&str>) -> Outcome {
    let mut bar = None;
    Ok(puzzle.prepare(heuristic, &mut |news| match news {
        Preparation::Progress(done, all) => {
            let bar = bar.get_or_insert_with(|| progress_bar(all, "building a pattern database"));
            bar.set_length(all);
            bar.set_position(done);
        }
        Preparation::Notice(text) => {
            bar = None;
            note(text);
        }
        _ => {}
    })?)
}

pub(super) fn run<P: Puzzle + Notation, R: SearchPolicy>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    flags.refuse_game_flags()?;
    check_heuristic::<P>(flags.heuristic.as_deref())?;
    context.policies.get(flags.table.policy.as_deref())?;
    let (engine, limits, threads) = (
        flags.engine.unwrap_or(if has_bound::<P>(&context.options)? {
            Engine::Idastar
        } else {
            Engine::Astar
        }),
        flags.limits.limits(),
        flags.limits.threads.into(),
    );
    let table = flags.table.table.filter(|_| engine == Engine::Idastar);
    let mut table = table
        .map(|_| flags.table.build::<Visit, R, Wide>(context.policies, context.seed))
        .transpose()?;
    let cap = checked_cap(flags.table.table.filter(|_| engine != Engine::Idastar))?;
    let astar = cap.into_iter().fold(AStar::new(), AStar::memory);
    let bfs = cap.into_iter().fold(Bfs::new(), Bfs::memory).threads(threads);
    let heartbeat = Heartbeat::start();
    context.for_each(&flags.positions, |mut position: Position<P>, output| {
        refuse_unsolvable(&position.game)?;
        let uses_bound = [Engine::Idastar, Engine::Astar].contains(&engine);
        if uses_bound {
            interrupt::without_deferral(|| {
                prepare(&mut position.game, flags.heuristic.as_deref())
            })?;
        }
        let start = &position.game;
        let watch = heartbeat.watch(Into::into);
        let limits = watch.on(limits.clone());
        let progress = |progress: Progress| {
            watch.set_status(format_args!("a solution costs at least {}", progress.lower_bound));
        };
        let found = match (engine, &mut table) {
            (Engine::Idastar, Some(table)) => IdaStar::with_table(table.next())?
                .limits(limits)
                .threads(threads)
                .solve(start, progress),
            (Engine::Idastar, None) => {
                IdaStar::new().limits(limits).threads(threads).solve(start, progress)
            }
            (Engine::Astar, _) => astar.clone().limits(limits).solve(start, progress),
            (Engine::Bfs, _) => bfs.clone().limits(limits).solve(start, progress),
            (Engine::Bidirectional, _) => {
                bfs.clone().limits(limits).solve_from_both_ends(start, progress)
            }
        };
        drop(watch);
        report(&position, found, uses_bound, output)
    })
}

fn report<P: Notation>(
    position: &Position<P>,
    found: Report<P::Move>,
    uses_bound: bool,
    output: &mut Output,
) -> Outcome {
    let (cost, nodes, seconds) =
        (found.lower_bound, found.stats.nodes, found.stats.elapsed.as_secs_f64());
    let is_proven = found.is_proven();
    let solution = match found.outcome {
        puzzle::Outcome::Solved(moves) => Ok(position.game.line_text(&moves)),
        puzzle::Outcome::Unsolvable => {
            let proviso =
                if uses_bound { ", if lower_bound is right about any dead ends" } else { "" };
            return Err(Failure::bad_input(format!(
                "unsolvable: no reachable state is a goal{proviso}"
            )));
        }
        puzzle::Outcome::Halted(halt @ Halt::Unsuitable(_)) => return Err(halt.into()),
        puzzle::Outcome::Halted(halt) => Err(halt.to_string()),
    };
    if !is_proven {
        output.raise(Status::Unsettled);
    }
    let (moves, halt) = (solution.as_ref().ok(), solution.as_ref().err());
    let is_bound_in_doubt = moves.is_some() && !is_proven;
    if is_bound_in_doubt {
        note(BOUND_IN_DOUBT);
    }
    let lower = if is_bound_in_doubt { 0 } else { cost };
    let object = json!({
        "position": position.text, "length": moves.map(Vec::len), "solution": moves, "proven": is_proven,
        "cost": moves.map(|_| cost), "lower": lower, "stopped": halt, "nodes": nodes, "seconds": seconds,
    });
    output.result(&object, || {
        let doubt = if is_bound_in_doubt { ", perhaps not the cheapest" } else { "" };
        let verdict = match &solution {
            Ok(moves) if moves.len() as u64 == cost => {
                format!("{cost} moves{doubt}: {}", moves.join(" "))
            }
            Ok(moves) => {
                format!("{} moves costing {cost}{doubt}: {}", moves.len(), moves.join(" "))
            }
            Err(halt) => format!("not solved: {halt}; a solution costs at least {cost}"),
        };
        format!("{}\n  {verdict} ({} nodes, {seconds:.3} s)", position.heading(), grouped(nodes))
    })
}
