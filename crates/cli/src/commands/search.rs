use plyward_runtime::results::Analysis;

use crate::console::{grouped, heading};
use crate::context::{Context, monitor};
use crate::failure::Outcome;
use crate::flags::EngineFlags;
use crate::input::PositionFlags;
use crate::summary::{Tally, Wording};

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    positions: PositionFlags,
}

pub(super) fn run(flags: &Flags, context: &Context) -> Outcome {
    let mut settings = context.settings();
    flags.engine.apply(&mut settings);
    let mut engine = context.game.engine(&settings)?;
    let wording = Wording { done: "searched", unit: Some("nodes") };
    context.report_each(&flags.positions, wording, &mut |position, console| {
        let analysis = engine.search(&position, monitor())?;
        console.result(&analysis, || text(&analysis, position.draw().is_some()))?;
        Ok(Tally { effort: analysis.nodes, ..Tally::default() })
    })
}

fn text(analysis: &Analysis, is_drawn: bool) -> String {
    let Analysis { position, best, score, win_in, pv, depth, nodes, seconds, .. } = analysis;
    let value = match *win_in {
        None if is_drawn && score.as_f64() == 0.0 && best.is_some() => {
            "score 0, by claiming a draw".into()
        }
        None | Some(0) => format!("score {score}"),
        Some(plies @ 1..) => format!("wins in {plies} plies"),
        Some(plies) => format!("loses in {} plies", -plies),
    };
    let best = best.as_deref().unwrap_or("none, the game is over");
    let effort = format!("depth {depth}, {} nodes, {seconds:.3} s", grouped(*nodes));
    format!("{}\n  best {best}, {value} ({effort})\n  line {}", heading(position), pv.join(" "))
}
