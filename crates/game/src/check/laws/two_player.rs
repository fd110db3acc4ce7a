//! The laws of a two-player game's turns, null moves, staged generation and Monte-Carlo hooks.

use super::game::{change, unmake_keeps};
use super::property::{Verdict, require};
use crate::Random;
use crate::check::erased::Position;
use crate::check::move_set::are_same_moves;
use crate::check::sampling::Thoroughness;

pub(super) fn unmake_restores_the_turn(game: &Position, thoroughness: Thoroughness) -> Verdict {
    let hooks = |game: &Position| {
        let game = game.as_two_player();
        let scores = game.has_moves().then(|| (game.evaluate(), game.score_bounds()));
        (game.draw(0), game.plies_until_draw(), scores)
    };
    let before = (thoroughness == Thoroughness::Full).then(|| hooks(game));
    unmake_keeps(game, thoroughness, &|copy, thoroughness| {
        if copy.as_two_player().mover() != game.as_two_player().mover() {
            Some("whose turn it is")
        } else if thoroughness == Thoroughness::Full && before != Some(hooks(copy)) {
            Some("the evaluation, bounds or draws")
        } else {
            None
        }
    })
}

pub(super) fn null_move_is_undone(game: &Position, thoroughness: Thoroughness) -> Verdict {
    let game = game.as_two_player();
    let mut copy = game.boxed_clone();
    if game.has_moves() && copy.make_null() {
        require(copy.key() == copy.recomputed_key(), || "a null move makes the key drift".into())?;
        copy.unmake_null();
    }
    match change(game, &*copy, thoroughness) {
        Some(what) => Err(format!("trying a null move changes {what}")),
        None => Ok(()),
    }
}

pub(super) fn stages_agree(game: &Position, _: Thoroughness) -> Verdict {
    let game = game.as_two_player();
    let noisy = game.generate_noisy().to_vec();
    let quiet = game.generate_quiet().to_vec();
    let mut expected_noisy = Vec::with_capacity(noisy.len());
    let mut expected_quiet = Vec::with_capacity(quiet.len());
    for mv in game.moves().iter() {
        if game.is_noisy(&mv) {
            expected_noisy.push(mv);
        } else {
            expected_quiet.push(mv);
        }
    }
    let agree = are_same_moves(&noisy, &expected_noisy) && are_same_moves(&quiet, &expected_quiet);
    require(agree, || {
        "generate_noisy and generate_quiet do not split the legal moves as is_noisy does".into()
    })
}

pub(super) fn priors_are_positive(game: &Position, _: Thoroughness) -> Verdict {
    let game = game.as_two_player();
    for mv in game.moves().iter() {
        let prior = game.prior(&mv);
        require(prior.is_finite() && prior > 0.0, || {
            let text = game.move_text(&mv);
            format!("the prior of `{text}` is {prior}; it must be a finite number above zero")
        })?;
    }
    Ok(())
}

pub(super) fn playout_moves_are_legal(game: &Position, _: Thoroughness) -> Verdict {
    let moves = game.moves();
    match game.as_two_player().playout_move(&mut Random::new(game.key())) {
        None => require(moves.is_empty(), || {
            "playout_move gives no move, although the game is not over".into()
        }),
        Some(mv) if moves.contains(&mv) => {
            let made = game.after(&mv);
            let mut played = game.as_two_player().boxed_clone();
            played.make_in_playout(&mv);
            require(made.has_identity_of(&*played), || {
                format!("make and make_in_playout disagree on {mv:?}")
            })
        }
        // A playout may ignore bans by history.
        Some(mv) => require(game.history_bans_moves() && !moves.is_empty(), || {
            format!("playout_move gives the illegal move {mv:?}")
        }),
    }
}
