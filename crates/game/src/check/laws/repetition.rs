//! The laws of a game that says what a repetition is worth.

use super::property::{Aspect, PairLaw, Verdict, require};
use crate::Draw;
use crate::check::digest::digest;
use crate::check::erased::Position;
use crate::check::law::Law;
use crate::check::move_set::digest_of_moves;
use crate::check::sampling::Thoroughness;

/// Whether the position is in its own history.
pub(super) fn has_recurred(game: &Position) -> bool {
    game.history().is_some_and(|history| history.contains(&game.as_two_player().repetition_key()))
}

pub(super) fn result_is_as_promised(game: &Position, thoroughness: Thoroughness) -> Verdict {
    let parent = game.as_two_player();
    let Some(promised) = parent.repetition_result() else { return Ok(()) };
    let actual = match parent.draw(0) {
        Some(Draw::Repetition) => 0,
        _ if has_recurred(game) && !game.has_moves() => parent.result(),
        _ => promised,
    };
    require(actual == promised, || {
        format!("a repetition ends the game with {actual}, but repetition_result says {promised}")
    })?;
    for mv in thoroughness.sample_moves(game) {
        let child = game.after(&mv);
        let child = child.as_two_player();
        let expected = if child.mover() == parent.mover() { promised } else { -promised };
        require(child.repetition_result() == Some(expected), || {
            format!("`{}` changes what repetition_result gives each player", game.move_text(&mv))
        })?;
    }
    Ok(())
}

pub(super) fn pair_law() -> PairLaw {
    let shared = Aspect::new("one key", |game| {
        digest((game.key(), has_recurred(game) && !game.has_moves()))
    });
    PairLaw {
        law: Law::HistoryIsDeclared,
        shared,
        implied: vec![Aspect::new("their legal moves", |game| digest_of_moves(&game.moves()))],
        advice: "in a game with a repetition_result, history may only end the game, and only in a \
            position that has occurred before",
    }
}
