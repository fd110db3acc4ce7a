use plyward_game::check::{Checker, Failure, Report};
use plyward_game::{Notation, Puzzle, TwoPlayer};
use serde_json::json;

use super::Context;
use super::solve_puzzle::{check_heuristic, prepare};
use crate::failure::{Outcome, Status};
use crate::input::{Position, PositionFlags};
use crate::interrupt;

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// About how many moves to try from each position [default: 200000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    nodes: Option<u64>,
    /// The lower bound to check, for a puzzle that has several
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    #[command(flatten)]
    positions: PositionFlags,
}

pub(super) fn of_game<G: TwoPlayer + Notation, R>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    super::refuse_flags("puzzles", &[("heuristic", flags.heuristic.is_some())])?;
    run(flags, context, |checker, game: G| Ok(checker.two_player(&game)))
}

pub(super) fn of_puzzle<P: Puzzle + Notation, R>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    check_heuristic::<P>(flags.heuristic.as_deref())?;
    run(flags, context, |checker, mut puzzle: P| {
        prepare(&mut puzzle, flags.heuristic.as_deref())?;
        Ok(checker.puzzle(&puzzle))
    })
}

fn run<G: Notation, R>(
    flags: &Flags,
    context: &mut Context<R>,
    check: impl Fn(&Checker, G) -> Outcome<Report>,
) -> Outcome {
    let checker = flags.nodes.into_iter().fold(Checker::new().seed(context.seed), Checker::effort);
    let mut all: Option<Report> = None;
    let mut failures = Vec::new();
    context.for_each(&flags.positions, |Position::<G> { game, text, .. }, _| {
        let report = interrupt::without_deferral(|| check(&checker, game))?;
        failures.extend(report.failures.iter().map(|Failure { law, message, moves, other_moves, .. }| {
            json!({ "law": law.name(), "message": message, "position": text, "moves": moves, "other_moves": other_moves })
        }));
        match &mut all {
            Some(all) => {
                all.positions += report.positions;
                all.failures.extend(report.failures);
            }
            None => all = Some(report),
        }
        Ok(())
    })?;
    let Some(all) = all else { return Ok(()) };
    if !all.is_ok() {
        context.output.raise(Status::Unsettled);
    }
    context.output.result(
        &json!({ "ok": all.is_ok(), "failures": failures, "positions": all.positions }),
        || all.to_string(),
    )
}
