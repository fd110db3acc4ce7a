use plyward_game::Notation;
use plyward_game::check::{Checker, Failure, Report};
use serde_json::json;

use super::Context;
use crate::failure::{Outcome, Status};
use crate::input::{Position, PositionFlags};

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// About how many moves to try from each position [default: 200000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    nodes: Option<u64>,
    #[command(flatten)]
    positions: PositionFlags,
}

pub(super) fn run<G: Notation, R>(
    flags: &Flags,
    context: &mut Context<R>,
    check: fn(&Checker, &G) -> Report,
) -> Outcome {
    let checker = flags.nodes.into_iter().fold(Checker::new().seed(context.seed), Checker::effort);
    let mut all: Option<Report> = None;
    let mut failures = Vec::new();
    context.for_each(&flags.positions, |Position::<G> { game, text }, _| {
        let report = check(&checker, &game);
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
