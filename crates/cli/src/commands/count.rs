use plyward_game::Notation;
use search::census::{Census, Layers};
use serde_json::json;
use tt::ByteSize;

use super::Context;
use crate::arguments::LimitFlags;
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

pub(super) fn run<G: Notation, R>(flags: &Flags, context: &mut Context<R>) -> Outcome {
    let mut census = Census::new().limits(flags.limits.limits());
    if let Some(cap) = flags.table {
        cap.ensure_usable(ByteSize(1 << 10))?;
        census = census.memory(cap.0);
    }
    context.for_each(&flags.positions, |position: Position<G>, output| {
        report(&position, &census.count(&position.game), output)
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
