//! The laws that every game keeps in each position.

use super::{Finding, Law, PositionLaw, Scrutiny, require};
use crate::{Game, Move, Notation};

pub(super) fn laws<G: Notation>() -> Vec<PositionLaw<G>> {
    vec![
        (Law::KeyDoesNotDrift, key_does_not_drift),
        (Law::UnmakeRestores, unmake_restores),
        (Law::EncodingRoundTrips, encoding_round_trips),
        (Law::NotationRoundTrips, notation_round_trips),
        (Law::LegalityAgrees, legality_agrees),
    ]
}

pub(super) fn sorted_codes<M: Move>(moves: &[M]) -> Vec<u16> {
    let mut codes = Vec::from_iter(moves.iter().map(|mv| mv.encode()));
    codes.sort_unstable();
    codes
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
    } else {
        (scrutiny == Scrutiny::Thorough && before.moves()[..] != after.moves()[..])
            .then_some("the legal moves")
    }
}

/// Holds unmake to restoring whatever `change` looks at.
pub(super) fn unmake_keeps<G: Notation>(
    game: &G,
    change: impl Fn(&G) -> Option<&'static str>,
) -> Finding {
    let mut copy = game.clone();
    game.moves().iter().try_for_each(|&mv| {
        let undo = copy.make(mv);
        copy.unmake(mv, undo);
        change(&copy).map_or(Ok(()), |what| {
            Err(format!("unmaking `{}` does not restore {what}", game.move_text(mv)))
        })
    })
}

fn unmake_restores<G: Notation>(game: &G, scrutiny: Scrutiny) -> Finding {
    let text = (scrutiny == Scrutiny::Thorough).then(|| (game.position_text(), game.to_string()));
    unmake_keeps(game, |copy| {
        let reads_alike =
            text.as_ref().is_none_or(|text| *text == (copy.position_text(), copy.to_string()));
        change(game, copy, scrutiny).or((!reads_alike).then_some("the position's text"))
    })
}

fn encoding_round_trips<G: Game>(game: &G, _: Scrutiny) -> Finding {
    game.moves().iter().try_for_each(|&mv| {
        let (code, decoded) = (mv.encode(), G::Move::decode(mv.encode()));
        require(decoded == Some(mv), || {
            format!("the move {mv:?} encodes as {code}, which decodes as {decoded:?}")
        })
    })
}

fn notation_round_trips<G: Notation>(game: &G, scrutiny: Scrutiny) -> Finding {
    let moves = game.moves();
    // Reading a move may take time in proportion to the number of moves, so sample one.
    let sample = if scrutiny == Scrutiny::Thorough { 1 } else { moves.len().max(1) };
    for &mv in moves.iter().skip(game.key() as usize % sample).step_by(sample) {
        let text = game.move_text(mv);
        let is_one_word = !text.is_empty()
            && !text.contains(|letter: char| letter.is_whitespace() || letter == ',');
        require(is_one_word, || {
            format!("the move {mv:?} is written `{text}`, which is not one word")
        })?;
        let read = game.parse_move(&text);
        require(read == Ok(mv), || {
            format!("the move {mv:?} is written `{text}`, which is read as {read:?}")
        })?;
    }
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
    if let Some(twice) = (1..moves.len()).find(|&at| moves[..at].contains(&moves[at])) {
        return Err(format!("the move {:?} is generated twice", moves[twice]));
    }
    require(game.moves()[..] == moves[..], || "generating the moves twice gives two lists".into())?;
    let (count, has_moves) = (game.count_moves(), game.has_moves());
    require(count == moves.len() && has_moves == (count > 0), || {
        format!(
            "{} moves are generated, but count_moves says {count} and has_moves {has_moves}",
            moves.len()
        )
    })?;
    // Wrong answers cluster near the legal moves; a thorough look tries every code.
    let nearby = moves
        .iter()
        .take(16)
        .flat_map(|mv| [0, 1, u16::MAX].map(|step| mv.encode().wrapping_add(step)));
    let every = (0..=u16::MAX).take(if scrutiny == Scrutiny::Thorough { usize::MAX } else { 16 });
    nearby.chain(every).filter_map(G::Move::decode).try_for_each(|mv| {
        match (game.is_legal(mv), moves.contains(&mv)) {
            (true, false) => {
                Err(format!("is_legal accepts the move {mv:?}, which is not generated"))
            }
            (false, true) => Err(format!("is_legal refuses the move {mv:?}, which is generated")),
            _ => Ok(()),
        }
    })
}
