use plyward_game::{Notation, Puzzle};
use search::census::{Census, Layers};
use search::puzzle::Bfs;
use serde_json::json;
use tt::ByteSize;

use super::Context;
use crate::arguments::{LimitFlags, checked_cap};
use crate::failure::{Outcome, Status};
use crate::heartbeat::Heartbeat;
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
    let census = checked_cap(flags.table)?.into_iter().fold(Census::new(), Census::memory);
    let heartbeat = Heartbeat::start();
    context.for_each(&flags.positions, |position: Position<G>, output| {
        let watch = heartbeat.watch(Into::into);
        let counted = census.clone().limits(watch.on(flags.limits.limits())).count(&position.game);
        drop(watch);
        report(&position, &counted, output)
    })
}

pub(super) fn of_puzzle<P: Puzzle + Notation, R>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    let bfs = checked_cap(flags.table)?.into_iter().fold(Bfs::new(), Bfs::memory);
    let bfs = bfs.threads(flags.limits.threads.into());
    let heartbeat = Heartbeat::start();
    context.for_each(&flags.positions, |position: Position<P>, output| {
        let watch = heartbeat.watch(Into::into);
        let bfs = bfs.clone().limits(watch.on(flags.limits.limits()));
        let counted = bfs.count(&position.game, |progress| {
            watch.set_status(format_args!("{} layers are complete", progress.lower_bound));
        });
        drop(watch);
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
