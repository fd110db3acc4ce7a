use plyward_game::Notation;
use search::perft::{Leaves, Perft, Report};
use serde_json::json;
use tt::{Cache, NoCache, Wide};

use super::Context;
use crate::SearchPolicy;
use crate::arguments::{LimitFlags, TableFlags};
use crate::failure::{Failure, Outcome, Status};
use crate::input::{Position, PositionFlags};
use crate::output::grouped;

/// Deep enough for any count that fits 64 bits, and safe for the stack.
const MAX_DEPTH: u32 = 255;

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    #[command(flatten)]
    positions: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    table: TableFlags,
}

pub(super) fn checked_depth(depth: Option<u32>) -> Outcome<u32> {
    let depth = depth.filter(|&depth| depth <= MAX_DEPTH);
    depth.ok_or_else(|| Failure::bad_input(format!("perft needs a --depth from 0 to {MAX_DEPTH}")))
}

pub(super) fn run<G: Notation, R: SearchPolicy>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    let depth = checked_depth(flags.limits.depth)?;
    context.policies.get(flags.table.policy.as_deref())?;
    let table = flags
        .table
        .table
        .map(|_| flags.table.build::<Leaves, R, Wide>(context.policies, context.seed));
    let mut table = table.transpose()?;
    context.for_each(&flags.positions, |Position::<G> { game, text, .. }, output| {
        let Report { leaves, stats, .. } = match &mut table {
            Some(table) => count(&game, depth, table.next(), &flags.limits)?,
            None => count(&game, depth, &NoCache, &flags.limits)?,
        };
        if leaves.is_none() {
            output.raise(Status::Unsettled);
        }
        let seconds = stats.elapsed.as_secs_f64();
        let object =
            json!({ "position": text, "depth": depth, "nodes": leaves, "seconds": seconds });
        output.result(&object, || match leaves {
            Some(leaves) => {
                format!("{} leaves at depth {depth} in {seconds:.3} s  {text}", grouped(leaves))
            }
            None => format!(
                "no count: a limit was reached or 64 bits overflowed, after {seconds:.3} s  {text}"
            ),
        })
    })
}

fn count<G: Notation>(
    game: &G,
    depth: u32,
    table: &(impl Cache<Leaves> + Sync),
    flags: &LimitFlags,
) -> Outcome<Report> {
    Ok(Perft::new(table)?.limits(flags.limits()).threads(flags.threads.into()).count(game, depth))
}
