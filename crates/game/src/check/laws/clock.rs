//! The laws of a draw clock, such as the fifty-move rule of chess.

use super::property::{Verdict, require};
use crate::Draw;
use crate::check::erased::Position;
use crate::check::sampling::Thoroughness;

pub(super) fn clock_agrees_with_draw(game: &Position, _: Thoroughness) -> Verdict {
    let game = game.as_two_player();
    match (game.draw(0), game.plies_until_draw()) {
        (Some(Draw::Clock), None) => Err("the clock draws the game, but plies_until_draw gives \
            None; it must count down to the draw, or searches confuse positions whose clocks differ"
            .into()),
        (Some(Draw::Clock), Some(plies @ 1..)) => Err(format!(
            "the clock draws the game, but plies_until_draw says {plies}; it must say 0 here"
        )),
        // A win on the last ply may outrank the draw.
        (None, Some(0)) if game.has_moves() => Err("plies_until_draw says 0, but there is no \
            draw; it must reach 0 only when draw gives Draw::Clock"
            .into()),
        _ => Ok(()),
    }
}

/// The hook must count down to the draw, and not merely say 0 once it has come.
pub(super) fn clock_gives_warning(game: &Position, thoroughness: Thoroughness) -> Verdict {
    let plies = game.as_two_player().plies_until_draw();
    if !game.history_draws() || matches!(plies, Some(0 | 1)) || game.is_drawn() {
        return Ok(());
    }
    for mv in thoroughness.sample_moves(game) {
        // A capture may start a shorter count, as in some endings of draughts and makruk.
        if game.as_two_player().is_noisy(&mv) {
            continue;
        }
        let draw = game.after(&mv).as_two_player().draw(0);
        require(draw != Some(Draw::Clock), || {
            let said = plies.map_or("gives None".into(), |plies| format!("says {plies}"));
            format!(
                "`{}` draws the game by the clock, but plies_until_draw {said}; it must count \
                 down to the draw, and say 1 here",
                game.move_text(&mv)
            )
        })?;
    }
    Ok(())
}
