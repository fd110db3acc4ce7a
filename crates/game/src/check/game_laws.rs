//! The laws that every game keeps in each position.

use super::determinism::rules_are_deterministic;
use super::digest::Map;
use super::move_set::{MoveSet, NO_CODE};
use super::scrutiny::sample;
use super::{Finding, Law, PositionLaw, Scrutiny, require};
use crate::{Game, Move, Notation};

pub(super) fn laws<G: Notation>() -> Vec<PositionLaw<G>> {
    vec![
        (Law::Deterministic, rules_are_deterministic),
        (Law::KeyDoesNotDrift, key_does_not_drift),
        (Law::UnmakeRestores, unmake_restores),
        (Law::EncodingRoundTrips, encoding_round_trips),
        (Law::NotationRoundTrips, move_texts_round_trip),
        (Law::NotationRoundTrips, position_text_round_trips),
        (Law::LegalityAgrees, legality_agrees),
    ]
}

fn key_does_not_drift<G: Game>(game: &G, _: Scrutiny) -> Finding {
    let (kept, recomputed) = (game.key(), game.recomputed_key());
    require(kept == recomputed, || {
        format!("the key has drifted: it is {kept:016x}, but recomputed it is {recomputed:016x}")
    })
}

/// What tells `after` from `before`, if anything does.
pub(super) fn change<G: Game>(before: &G, after: &G, scrutiny: Scrutiny) -> Option<&'static str> {
    if before.identity() != after.identity() {
        Some("the state")
    } else if before.key() != after.key() {
        Some("the key")
    } else if before.history() != after.history() {
        Some("the history")
    } else {
        (scrutiny == Scrutiny::Thorough && before.moves()[..] != after.moves()[..])
            .then_some("the legal moves")
    }
}

/// Holds unmake to restoring whatever `change` looks at, which it is told how hard to do.
pub(super) fn unmake_keeps<G: Notation>(
    game: &G,
    scrutiny: Scrutiny,
    change: &dyn Fn(&G, Scrutiny) -> Option<&'static str>,
) -> Finding {
    let moves = game.moves();
    let mut copy = game.clone();
    let mut try_each = |moves: &[G::Move], scrutiny| {
        moves.iter().try_for_each(|&mv| {
            let undo = copy.make(mv);
            copy.unmake(mv, undo);
            change(&copy, scrutiny).map_or(Ok(()), |what| {
                Err(format!("unmaking `{}` does not restore {what}", game.move_text(mv)))
            })
        })
    };
    if scrutiny == Scrutiny::Thorough {
        try_each(&sample(&moves, scrutiny.slow_calls(moves.len()), game.key()), scrutiny)?;
    }
    try_each(&moves, Scrutiny::Quick)
}

fn unmake_restores<G: Notation>(game: &G, scrutiny: Scrutiny) -> Finding {
    let text = |game: &G| (game.position_text(), game.to_string());
    let before = (scrutiny == Scrutiny::Thorough).then(|| text(game));
    unmake_keeps(game, scrutiny, &|copy, scrutiny| {
        let reads_alike = scrutiny == Scrutiny::Quick || before == Some(text(copy));
        change(game, copy, scrutiny).or((!reads_alike).then_some("the position's text"))
    })
}

fn encoding_round_trips<G: Game>(game: &G, _: Scrutiny) -> Finding {
    game.moves().iter().try_for_each(|&mv| {
        let code = mv.encode();
        let decoded = G::Move::decode(code);
        require(code == NO_CODE || decoded == Some(mv), || {
            format!("the move {mv:?} encodes as {code}, which decodes as {decoded:?}")
        })
    })
}

fn move_texts_round_trip<G: Notation>(game: &G, scrutiny: Scrutiny) -> Finding {
    let moves = game.moves();
    let mut to_read = sample(&moves, scrutiny.slow_calls(moves.len()), game.key());
    let to_write = if scrutiny == Scrutiny::Thorough { moves.to_vec() } else { to_read.clone() };
    let mut written = Map::default();
    let mut clash = None;
    for mv in to_write {
        let text = game.move_text(mv);
        let is_one_word = !text.is_empty()
            && !text.contains(|letter: char| letter.is_whitespace() || letter == ',');
        require(is_one_word, || {
            format!("the move {mv:?} is written `{text}`, which is not one word")
        })?;
        clash = clash.or(written.insert(text, mv).map(|other| [other, mv]));
    }
    // Of two moves with one text, one is sure to be misread.
    to_read.extend(clash.into_iter().flatten());
    to_read.into_iter().try_for_each(|mv| {
        let text = game.move_text(mv);
        let read = game.parse_move(&text);
        require(read == Ok(mv), || {
            format!("the move {mv:?} is written `{text}`, which is read as {read:?}")
        })
    })
}

fn position_text_round_trips<G: Notation>(game: &G, scrutiny: Scrutiny) -> Finding {
    let Some(text) = (scrutiny == Scrutiny::Thorough).then(|| game.position_text()).flatten()
    else {
        return Ok(());
    };
    let read = G::parse_position(&text, &game.options())
        .map_err(|error| format!("the position is written `{text}`, which is refused: {error}"))?;
    require(read.identity() == game.identity(), || {
        format!("the position is written `{text}`, which is read as another")
    })
}

fn legality_agrees<G: Game>(game: &G, scrutiny: Scrutiny) -> Finding {
    let moves = game.moves();
    let legal = MoveSet::new(&moves);
    if let Some(twice) = legal.duplicate() {
        return Err(format!("the move {twice:?} is generated twice"));
    }
    let count = game.count_moves();
    let has_moves = game.has_moves();
    require(count == moves.len() && has_moves == (count > 0), || {
        format!(
            "{} moves are generated, but count_moves says {count} and has_moves {has_moves}",
            moves.len()
        )
    })?;
    moves_to_ask_about(&moves, scrutiny, game.key()).into_iter().try_for_each(|mv| {
        match (game.is_legal(mv), legal.contains(mv)) {
            (true, false) => {
                Err(format!("is_legal accepts the move {mv:?}, which is not generated"))
            }
            (false, true) => Err(format!("is_legal refuses the move {mv:?}, which is generated")),
            _ => Ok(()),
        }
    })
}

/// Wrong answers cluster near the legal moves. A thorough look also tries every code, or as many
/// as a wide game can afford.
fn moves_to_ask_about<M: Move>(legal: &[M], scrutiny: Scrutiny, key: u64) -> Vec<M> {
    let calls = scrutiny.calls(legal.len());
    let (most_legal, last_code) = match scrutiny {
        Scrutiny::Quick => (16, 15),
        Scrutiny::Thorough => (usize::MAX, u16::MAX),
    };
    let mut asked = sample(legal, most_legal.min(calls.div_ceil(4)), key);
    let nearby =
        asked.iter().flat_map(|mv| [1, u16::MAX].map(|step| mv.encode().wrapping_add(step)));
    asked.extend(Vec::from_iter(nearby.filter_map(M::decode)));
    asked.extend(sample(&Vec::from_iter((0..=last_code).filter_map(M::decode)), calls, key));
    asked
}
