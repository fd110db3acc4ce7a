//! The laws of unmaking, encoding and legality, which every game keeps.

use std::sync::LazyLock;

use super::property::{Verdict, require};
use crate::check::erased::{DynGame, DynMove, Position};
use crate::check::move_set::MoveSet;
use crate::check::sampling::{Thoroughness, sample, sample_lazily};

static ALL_CODES: LazyLock<Vec<u16>> = LazyLock::new(|| Vec::from_iter(0..=u16::MAX));

/// What a message calls the part of a position that has changed, if any has.
pub(super) type Change = Option<&'static str>;

/// What tells `after` from `before`.
pub(super) fn change(
    before: &dyn DynGame,
    after: &dyn DynGame,
    thoroughness: Thoroughness,
) -> Change {
    if !before.has_identity_of(after) {
        Some("the state")
    } else if before.key() != after.key() {
        Some("the key")
    } else if before.history() != after.history() {
        Some("the history")
    } else if thoroughness == Thoroughness::Full && before.moves() != after.moves() {
        Some("the legal moves")
    } else {
        None
    }
}

/// Requires that `find_change` finds nothing once a move has been made and unmade. It takes a
/// quick look after every move, and a full one after as many as `thoroughness` allows.
pub(super) fn unmake_keeps(
    game: &Position,
    thoroughness: Thoroughness,
    find_change: &dyn Fn(&Position, Thoroughness) -> Change,
) -> Verdict {
    let moves = game.moves();
    let mut copy = game.clone();
    let mut make_and_unmake = |mv: DynMove, thoroughness| {
        copy.make(&mv);
        copy.unmake(&mv);
        match find_change(&copy, thoroughness) {
            Some(what) => {
                Err(format!("unmaking `{}` does not restore {what}", game.move_text(&mv)))
            }
            None => Ok(()),
        }
    };
    if thoroughness == Thoroughness::Full {
        for mv in sample(&moves, thoroughness.slow_calls(moves.len()), game.key()) {
            make_and_unmake(mv, Thoroughness::Full)?;
        }
    }
    moves.iter().try_for_each(|mv| make_and_unmake(mv, Thoroughness::Quick))
}

pub(super) fn unmake_restores(game: &Position, thoroughness: Thoroughness) -> Verdict {
    let text = |game: &Position| (game.position_text(), game.to_string());
    let before = (thoroughness == Thoroughness::Full).then(|| text(game));
    unmake_keeps(game, thoroughness, &|copy, thoroughness| {
        let text_differs = thoroughness == Thoroughness::Full && before != Some(text(copy));
        let text_change = text_differs.then_some("the position's text");
        change(&**game, &**copy, thoroughness).or(text_change)
    })
}

pub(super) fn encoding_round_trips(game: &Position, _: Thoroughness) -> Verdict {
    let moves = game.moves();
    let codes = Vec::from_iter(moves.iter().map(|mv| mv.encode()));
    if game.decode(&codes) == moves {
        return Ok(());
    }
    for mv in moves.iter() {
        let Some(code) = mv.exact_code() else { continue };
        let decoded = game.decode(&[code]).first();
        require(decoded.as_ref() == Some(&mv), || {
            format!(
                "the move {mv:?} encodes as {code}, which decodes as {decoded:?}; \
                 if moves do not fit 16 bits, set IS_WIDE"
            )
        })?;
    }
    Ok(())
}

pub(super) fn legality_agrees(game: &Position, thoroughness: Thoroughness) -> Verdict {
    let moves = game.moves();
    let legal = MoveSet::new(moves.iter());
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
    is_legal_agrees(game, &legal, thoroughness)
}

/// Wrong answers cluster near the legal moves. A full look also tries every code, or as many as a
/// wide game can afford.
fn is_legal_agrees(game: &Position, legal: &MoveSet, thoroughness: Thoroughness) -> Verdict {
    let moves = game.moves();
    let calls = thoroughness.calls(moves.len());
    let (most_legal, codes) = match thoroughness {
        Thoroughness::Quick => (16, &ALL_CODES[..16]),
        Thoroughness::Full => (usize::MAX, &ALL_CODES[..]),
    };
    let ask = |mv: DynMove| match (game.is_legal(&mv), legal.contains(&mv)) {
        (true, false) => Err(format!("is_legal accepts the move {mv:?}, which is not generated")),
        (false, true) => Err(format!("is_legal refuses the move {mv:?}, which is generated")),
        _ => Ok(()),
    };
    let mut nearby = Vec::with_capacity(2 * moves.len());
    for mv in sample_lazily(&moves, most_legal.min(calls.div_ceil(4)), game.key()) {
        let code = mv.encode();
        nearby.extend([code.wrapping_add(1), code.wrapping_sub(1)]);
        ask(mv)?;
    }
    game.decode(&nearby).iter().try_for_each(ask)?;
    sample_lazily(&game.decode(codes), calls, game.key()).try_for_each(ask)
}

pub(super) fn replies_are_counted(game: &Position, thoroughness: Thoroughness) -> Verdict {
    let Some(counted) = game.count_replies() else { return Ok(()) };
    let moves = game.moves();
    if thoroughness == Thoroughness::Quick && moves.len() > thoroughness.calls(moves.len()) {
        return Ok(());
    }
    let mut copy = game.clone();
    let mut generated = 0;
    for mv in moves.iter() {
        copy.make(&mv);
        generated += copy.moves().len() as u64;
        copy.unmake(&mv);
    }
    require(counted == generated, || {
        format!("the moves have {generated} replies in all, but count_replies says {counted}")
    })
}
