use plyward_runtime::results::Counted;
use tt::ByteSize;

use crate::console::{columns, grouped, heading, note};
use crate::context::Context;
use crate::failure::Outcome;
use crate::flags::LimitFlags;
use crate::heartbeat::Heartbeat;
use crate::input::PositionFlags;
use crate::summary::{Tally, Wording};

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

pub(super) fn run(flags: &Flags, context: &Context) -> Outcome {
    let mut settings = context.settings();
    flags.limits.apply(&mut settings);
    settings.table = flags.table.map(|size| size.0);
    let counter = context.game.counter(&settings)?;
    let heartbeat = Heartbeat::start();
    let wording = Wording { done: "counted", unit: Some("states") };
    context.report_each(&flags.positions, wording, &mut |position, console| {
        let watch = heartbeat.watch(&context.game);
        let counted = counter.count(&position, watch.monitor())?;
        drop(watch);
        if let Some(halt) = &counted.halt {
            note(format_args!("stopped after layer {}: {halt}", counted.layers.len() - 1));
        }
        console.require(counted.complete);
        console.result(&counted, || text(&counted))?;
        Ok(Tally { is_open: !counted.complete, effort: counted.states, length: None })
    })
}

fn text(Counted { position, layers, states, seconds, .. }: &Counted) -> String {
    let mut rows = vec![vec!["distance".into(), "states".into()]];
    for (distance, &states) in layers.iter().enumerate() {
        rows.push(vec![distance.to_string(), grouped(states)]);
    }
    format!(
        "{}\n{}\n{} states in {seconds:.3} s",
        heading(position),
        columns(&rows),
        grouped(*states)
    )
}
