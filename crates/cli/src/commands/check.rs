use plyward_runtime::results::Checked;

use crate::context::{Context, preparation_monitor};
use crate::failure::Outcome;
use crate::input::PositionFlags;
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

pub(super) fn run(flags: &Flags, context: &Context) -> Outcome {
    let mut settings = context.settings();
    settings.nodes = flags.nodes;
    settings.heuristic.clone_from(&flags.heuristic);
    let checker = context.game.checker(&settings)?;
    let mut all: Option<Checked> = None;
    context.for_each(&flags.positions, &mut |position| {
        let checked =
            interrupt::without_deferral(|| checker.check(&position, preparation_monitor()))?;
        match &mut all {
            Some(all) => all.merge(checked),
            None => all = Some(checked),
        }
        Ok(())
    })?;
    let Some(all) = all else { return Ok(()) };
    context.console.require(all.ok);
    context.console.result(&all, || all.to_string())
}
