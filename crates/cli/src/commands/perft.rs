use plyward_runtime::results::Leaves;

use crate::console::grouped;
use crate::context::{Context, monitor};
use crate::failure::Outcome;
use crate::flags::{LimitFlags, TableFlags};
use crate::input::PositionFlags;
use crate::summary::{Tally, Wording};

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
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
    let mut perft = context.game.perft(&settings)?;
    let wording = Wording { done: "counted", unit: Some("leaves") };
    context.report_each(&flags.positions, wording, &mut |position, console| {
        let leaves = perft.count(&position, monitor())?;
        console.require(leaves.nodes.is_some());
        console.result(&leaves, || text(&leaves))?;
        Ok(Tally {
            is_open: leaves.nodes.is_none(),
            effort: leaves.nodes.unwrap_or(0),
            length: None,
        })
    })
}

fn text(Leaves { position, depth, nodes, seconds, .. }: &Leaves) -> String {
    match *nodes {
        Some(leaves) => {
            format!("{} leaves at depth {depth} in {seconds:.3} s  {position}", grouped(leaves))
        }
        None => format!(
            "no count: a limit was reached or 64 bits overflowed, after {seconds:.3} s  {position}"
        ),
    }
}
