//! The laws of [`TwoPlayer`] and its hooks.

use super::game_laws::{self, change, sorted_codes, unmake_keeps};
use super::pair_laws::{Aspect, PairLaw, digest};
use super::{Finding, Law, Laws, PositionLaw, Scrutiny, require};
use crate::{Draw, MAX_SCORE, Notation, Random, Score, TwoPlayer};

pub(super) fn laws<G: TwoPlayer + Notation>() -> Laws<G> {
    let own: [PositionLaw<G>; 7] = [
        (Law::HistoryIsDeclared, history_draws_are_declared),
        (Law::LegalityAgrees, playout_moves_are_legal),
        (Law::UnmakeRestores, unmake_restores_the_turn),
        (Law::UnmakeRestores, null_move_is_undone),
        (Law::LegalityAgrees, stages_agree),
        (Law::BoundsHold, bounds_hold),
        (Law::PromisingMovesSuffice, promising_moves_suffice),
    ];
    let outcome: Aspect<G> =
        ("their outcome", |game| digest((!game.has_moves()).then(|| game.result())));
    let mut of_pairs =
        PairLaw::of_keys(vec![("whose turn it is", |game: &G| game.mover() as u64), outcome]);
    let mut implied = vec![outcome];
    if !G::HISTORY_BANS_MOVES {
        implied.push(("where their moves lead, so they are not mirror images", children));
    }
    of_pairs.push(PairLaw {
        law: Law::SymmetryHolds,
        shared: ("one symmetric key", G::symmetric_key),
        implied,
    });
    Laws { of_positions: game_laws::laws().into_iter().chain(own).collect(), of_pairs }
}

/// What `look` sees after `mv`, and 1 if the mover stays the same or else -1.
fn after<G: TwoPlayer, R>(game: &mut G, mv: G::Move, look: impl FnOnce(&mut G) -> R) -> (R, Score) {
    let mover = game.mover();
    let undo = game.make(mv);
    let seen = (look(game), if game.mover() == mover { 1 } else { -1 });
    game.unmake(mv, undo);
    seen
}

/// If positions that share a symmetric key always agree in this, they have one value.
fn children<G: TwoPlayer>(game: &G) -> u64 {
    let mut copy = game.clone();
    let mut children = Vec::from_iter(
        game.moves().iter().map(|&mv| after(&mut copy, mv, |child| child.symmetric_key())),
    );
    children.sort_unstable();
    children.dedup();
    digest(children)
}

fn unmake_restores_the_turn<G: TwoPlayer + Notation>(game: &G, scrutiny: Scrutiny) -> Finding {
    let hooks = |game: &G| {
        (
            game.draw(0),
            game.plies_until_draw(),
            game.has_moves().then(|| (game.evaluate(), game.score_bounds())),
        )
    };
    let before = (scrutiny == Scrutiny::Thorough).then(|| hooks(game));
    unmake_keeps(game, |copy| {
        if copy.mover() != game.mover() {
            return Some("whose turn it is");
        }
        before
            .is_some_and(|before| before != hooks(copy))
            .then_some("the evaluation, bounds or draws")
    })
}

fn null_move_is_undone<G: TwoPlayer>(game: &G, scrutiny: Scrutiny) -> Finding {
    let mut copy = game.clone();
    if game.has_moves()
        && let Some(undo) = copy.make_null()
    {
        require(copy.key() == copy.recomputed_key(), || "a null move makes the key drift".into())?;
        copy.unmake_null(undo);
    }
    change(game, &copy, scrutiny)
        .map_or(Ok(()), |what| Err(format!("trying a null move changes {what}")))
}

fn stages_agree<G: TwoPlayer>(game: &G, _: Scrutiny) -> Finding {
    let (mut noisy, mut quiet) = (G::Moves::default(), G::Moves::default());
    game.generate_noisy(&mut noisy);
    game.generate_quiet(&mut quiet);
    let expected: (Vec<G::Move>, Vec<G::Move>) =
        game.moves().iter().partition(|&&mv| game.is_noisy(mv));
    let agree = sorted_codes(&noisy) == sorted_codes(&expected.0)
        && sorted_codes(&quiet) == sorted_codes(&expected.1);
    require(agree, || {
        "generate_noisy and generate_quiet do not split the legal moves as is_noisy does".into()
    })
}

fn history_draws_are_declared<G: TwoPlayer>(game: &G, _: Scrutiny) -> Finding {
    let draw = game.draw(usize::MAX).filter(|&draw| draw != Draw::Dead && !G::HISTORY_DRAWS);
    draw.map_or(Ok(()), |draw| {
        Err(format!("there is a draw by {draw:?}, but HISTORY_DRAWS is false"))
    })
}

fn playout_moves_are_legal<G: TwoPlayer>(game: &G, _: Scrutiny) -> Finding {
    let moves = game.moves();
    match game.playout_move(&mut Random::new(game.key())) {
        None => require(moves.is_empty(), || {
            "playout_move gives no move, although the game is not over".into()
        }),
        Some(mv) if moves.contains(&mv) => {
            let (mut made, mut played) = (game.clone(), game.clone());
            made.make(mv);
            played.make_in_playout(mv);
            require(made.identity() == played.identity(), || {
                format!("make and make_in_playout disagree on {mv:?}")
            })
        }
        Some(mv) => require(G::HISTORY_BANS_MOVES && !moves.is_empty(), || {
            format!("playout_move gives the illegal move {mv:?}")
        }),
    }
}

fn claimed_bounds<G: TwoPlayer>(game: &G) -> (Score, Score) {
    match game.has_moves() {
        _ if game.draw(0).is_some() => (0, 0),
        true => game.score_bounds(),
        false => (game.result(), game.result()),
    }
}

/// The value by plain minimax over `moves`, if `budget` nodes are enough to find it.
fn minimax<G: TwoPlayer>(
    game: &mut G,
    moves: &[G::Move],
    budget: &mut u32,
    plies: u32,
) -> Option<Score> {
    if game.draw(0).is_some() || moves.is_empty() {
        return Some(claimed_bounds(game).0);
    }
    let plies = plies.checked_sub(1)?;
    moves.iter().try_fold(Score::MIN, |best, &mv| {
        *budget = budget.checked_sub(1)?;
        let (value, sign) = after(game, mv, |child| minimax(child, &child.moves(), budget, plies));
        Some(best.max(value? * sign))
    })
}

fn true_value<G: TwoPlayer>(game: &G, moves: &[G::Move], scrutiny: Scrutiny) -> Option<Score> {
    let (mut budget, plies) = if scrutiny == Scrutiny::Thorough { (20_000, 24) } else { (200, 6) };
    minimax(&mut game.clone(), moves, &mut budget, plies)
}

/// The bounds on the best of `moves` that follow from the bounds claimed after each.
fn bounds_after<G: TwoPlayer>(game: &G, moves: &[G::Move]) -> (Score, Score) {
    let mut copy = game.clone();
    moves.iter().fold((Score::MIN, Score::MIN), |(least, most), &mv| {
        let ((low, high), sign) = after(&mut copy, mv, |child| claimed_bounds(child));
        let (low, high) =
            if sign > 0 { (low, high) } else { (high.saturating_neg(), low.saturating_neg()) };
        (least.max(low), most.max(high))
    })
}

fn bounds_hold<G: TwoPlayer>(game: &G, scrutiny: Scrutiny) -> Finding {
    let ((low, high), moves) = (claimed_bounds(game), game.moves());
    if moves.is_empty() || game.draw(0).is_some() {
        return require((-MAX_SCORE..=MAX_SCORE).contains(&low), || {
            format!("the result {low} is beyond {MAX_SCORE}")
        });
    } else if (low, high) == (-MAX_SCORE, MAX_SCORE) {
        return Ok(());
    }
    let claim = || format!("score_bounds says {low} to {high}");
    if let Some(value) = true_value(game, &moves, scrutiny) {
        require((low..=high).contains(&value), || {
            format!("{}, but the true value is {value}", claim())
        })?;
    }
    let (least, most) = bounds_after(game, &moves);
    require(low <= high && low <= most && least <= high, || {
        format!("{}, but by the results and bounds one move later it is {least} to {most}", claim())
    })
}

fn promising_moves_suffice<G: TwoPlayer + Notation>(game: &G, scrutiny: Scrutiny) -> Finding {
    let (moves, mut promising) = (game.moves(), G::Moves::default());
    if moves.is_empty() {
        return Ok(());
    }
    game.generate_promising(&mut promising);
    if let Some(mv) = promising.iter().find(|mv| !moves.contains(mv)) {
        return Err(format!("generate_promising gives the illegal move {mv:?}"));
    }
    require(!promising.is_empty(), || {
        "generate_promising gives no move, although the game is not over".into()
    })?;
    if sorted_codes(&promising) == sorted_codes(&moves) {
        return Ok(());
    }
    let (best, best_promising) = match true_value(game, &moves, scrutiny) {
        Some(value) => (value, true_value(game, &promising, scrutiny).unwrap_or(value)),
        None => (bounds_after(game, &moves).0, bounds_after(game, &promising).1),
    };
    require(best_promising >= best, || {
        format!(
            "the promising moves are worth at most {best_promising}, but another is worth {best}"
        )
    })
}
