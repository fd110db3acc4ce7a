use plyward_game::{Notation, TwoPlayer};
use serde_json::json;

use super::Context;
use crate::SearchPolicy;
use crate::engine::{Analysis, Engine, EngineFlags};
use crate::failure::Outcome;
use crate::input::{Position, PositionFlags};
use crate::output::grouped;

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    positions: PositionFlags,
}

pub(super) fn run<G: TwoPlayer + Notation, R: SearchPolicy>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    let (mut engine, seed) =
        (Engine::new(&flags.engine, context.policies, context.seed)?, context.seed);
    context.for_each(&flags.positions, |position: Position<G>, output| {
        if !flags.engine.table.keep_table {
            engine.forget(seed);
        }
        let Analysis { mut pv, score, win_in, depth, stats } = engine.analyse(&position.game);
        // The engines name a move even in a drawn game, for callers that play on.
        let is_drawn = position.game.draw(0).is_some();
        if is_drawn && position.game.is_over() {
            pv.clear();
        }
        let (pv, nodes, seconds) =
            (position.game.line_text(&pv), stats.nodes, stats.elapsed.as_secs_f64());
        let object = json!({
            "position": position.text, "best": pv.first(), "score": score, "win_in": win_in,
            "pv": pv, "depth": depth, "nodes": nodes, "seconds": seconds,
        });
        output.result(&object, || {
            let value = match win_in {
                None if is_drawn && score == 0.0 && !pv.is_empty() => {
                    "score 0, by claiming a draw".into()
                }
                None | Some(0) => format!("score {score}"),
                Some(plies @ 1..) => format!("wins in {plies} plies"),
                Some(plies) => format!("loses in {} plies", -plies),
            };
            let best = pv.first().map_or("none, the game is over", String::as_str);
            let effort = format!("depth {depth}, {} nodes, {seconds:.3} s", grouped(nodes));
            format!(
                "{}\n  best {best}, {value} ({effort})\n  line {}",
                position.heading(),
                pv.join(" ")
            )
        })
    })
}
