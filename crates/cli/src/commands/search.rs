use plyward_game::Actor;
use plyward_runtime::Position;
use plyward_runtime::results::Analysis;

use crate::console::{grouped, heading, payoffs};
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
    flags.engine.apply(&mut settings, &context.game)?;
    let mut engine = context.game.engine(&settings)?;
    let has_database = settings.database.states() > 0;
    let wording = Wording { done: "searched", unit: Some("nodes") };
    context.report_each(&flags.positions, wording, &mut |position, console| {
        let analysis = engine.search(&position, monitor())?;
        let is_looked_up = has_database && analysis.depth > 0;
        let text = || text(&analysis, &position, context.game.is_two_player(), is_looked_up);
        console.result(&analysis, text)?;
        Ok(Tally { effort: analysis.nodes, ..Tally::default() })
    })
}

fn text(
    analysis: &Analysis,
    searched: &Position,
    is_two_player: bool,
    is_looked_up: bool,
) -> String {
    let is_drawn = searched.draw().is_some();
    let Analysis { position, best, score, win_in, pv, depth, nodes, seconds, .. } = analysis;
    let is_guess = *nodes == 0 && !is_looked_up;
    let value = match *win_in {
        _ if is_guess && best.is_some() && score.as_f64() == 0.0 => "not searched".into(),
        _ if !analysis.values.is_empty() => format!("values {}", payoffs(&analysis.values)),
        _ if !is_two_player => {
            let seat = searched.actor().and_then(Actor::player).unwrap_or(0);
            format!("value {} for player {}", payoffs(&[score.as_f64()]), seat + 1)
        }
        None if is_drawn && score.as_f64() == 0.0 && best.is_some() => {
            "score 0, by claiming a draw".into()
        }
        None | Some(0) => format!("score {score}"),
        Some(plies @ 1..) => format!("wins in {plies} plies"),
        Some(plies) => format!("loses in {} plies", -plies),
    };
    let is_roll = searched.actor() == Some(Actor::Chance);
    let no_move = if is_roll { "none, chance is to move" } else { "none, the game is over" };
    let best = best.as_deref().unwrap_or(no_move);
    let effort = format!("depth {depth}, {} nodes, {seconds:.3} s", grouped(*nodes));
    format!("{}\n  best {best}, {value} ({effort})\n  line {}", heading(position), pv.join(" "))
}
