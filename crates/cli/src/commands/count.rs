use plyward_game::{Notation, Puzzle};
use search::census::{Census, Layers};
use search::puzzle::Bfs;
use serde_json::json;
use tt::ByteSize;

use super::Context;
use crate::arguments::{LimitFlags, checked_cap};
use crate::failure::{Outcome, Status};
use crate::input::{Position, PositionFlags};
use crate::output::{Output, columns, grouped, note};

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// The most memory to use [default: half of what is available]
    #[arg(long, visible_alias = "memory", value_name = "SIZE")]
    table: Option<ByteSize>,
    #[command(flatten)]
    positions: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn of_game<G: Notation, R>(flags: &Flags, context: &mut Context<R>) -> Outcome {
    let census = checked_cap(flags.table)?
        .into_iter()
        .fold(Census::new(), Census::memory)
        .limits(flags.limits.limits());
    context.for_each(&flags.positions, |position: Position<G>, output| {
        report(&position, &census.count(&position.game), output)
    })
}

pub(super) fn of_puzzle<P: Puzzle + Notation, R>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    let bfs = checked_cap(flags.table)?.into_iter().fold(Bfs::new(), Bfs::memory);
    let bfs = bfs.limits(flags.limits.limits()).threads(flags.limits.threads.into());
    context.for_each(&flags.positions, |position: Position<P>, output| {
        let counted = bfs.count(&position.game, super::solve_puzzle::watcher("layer"));
        report(&position, &counted, output)
    })
}

fn report<G>(position: &Position<G>, counted: &Layers, output: &mut Output) -> Outcome {
    let (total, seconds): (u64, f64) =
        (counted.layers.iter().sum(), counted.stats.elapsed.as_secs_f64());
    if let Some(halt) = &counted.halt {
        output.raise(Status::Unsettled);
        note(format_args!("stopped after layer {}: {halt}", counted.layers.len() - 1));
    }
    let object = json!({
        "position": position.text, "layers": counted.layers, "states": total,
        "complete": counted.halt.is_none(), "seconds": seconds,
    });
    output.result(&object, || {
        let layers = (0..)
            .zip(&counted.layers)
            .map(|(depth, &states): (u32, _)| vec![depth.to_string(), grouped(states)]);
        let rows =
            Vec::from_iter([vec!["distance".into(), "states".into()]].into_iter().chain(layers));
        format!(
            "{}\n{}\n{} states in {seconds:.3} s",
            position.heading(),
            columns(&rows),
            grouped(total)
        )
    })
}
