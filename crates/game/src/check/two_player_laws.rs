//! The laws of [`TwoPlayer`] and its hooks.

use super::digest::digest;
use super::game_laws::{self, change, unmake_keeps};
use super::move_set::{MoveSet, are_same_moves};
use super::noisy_moves::noisy_moves_end;
use super::pair_laws::{Aspect, PairLaw};
use super::scrutiny::sample;
use super::{Finding, Law, Laws, PositionLaw, Scrutiny, require};
use super::{history_laws, stalling, transpositions};
use crate::{MAX_SCORE, Notation, Random, Score, TwoPlayer};

pub(super) fn laws<G: TwoPlayer + Notation>() -> Laws<G> {
    let own: [PositionLaw<G>; 8] = [
        (Law::LegalityAgrees, playout_moves_are_legal),
        (Law::UnmakeRestores, unmake_restores_the_turn),
        (Law::UnmakeRestores, null_move_is_undone),
        (Law::LegalityAgrees, stages_agree),
        (Law::BoundsHold, bounds_hold),
        (Law::PromisingMovesSuffice, promising_moves_suffice),
        (Law::NoisyMovesEnd, noisy_moves_end),
        (Law::PriorsArePositive, priors_are_positive),
    ];
    // Without HISTORY_DRAWS, stalling can only find a clock that is not declared.
    let stalling_percent = if G::HISTORY_DRAWS { 150 } else { 25 };
    Laws {
        of_positions: [game_laws::laws(), history_laws::laws(), own.to_vec()].concat(),
        of_pairs: pair_laws(),
        trips: vec![
            (transpositions::seek, 200),
            (transpositions::seek_by_detours, 300),
            (stalling::seek, stalling_percent),
        ],
        is_drawn: |game| game.draw(0).is_some(),
        verdict: |game| digest((game.mover() as u8, result_if_finished(game))),
    }
}

fn pair_laws<G: TwoPlayer>() -> Vec<PairLaw<G>> {
    let turn: Aspect<G> = ("whose turn it is", |game| game.mover() as u64);
    let outcome: Aspect<G> = ("their outcome", |game| digest(result_if_finished(game)));
    let mut symmetry = PairLaw {
        law: Law::SymmetryHolds,
        shared: ("one symmetric key", G::symmetric_key),
        implied: vec![outcome],
        advice: "they are not mirror images, so symmetric_key must tell them apart",
    };
    let mut laws = Vec::new();
    if G::HISTORY_BANS_MOVES {
        // Bans can finish a game, so only positions that are both finished must share an outcome.
        laws.extend(PairLaw::of_keys(vec![turn]));
        laws.push(PairLaw::of_one_key(
            |game| digest((game.key(), game.has_moves())),
            vec![outcome],
        ));
        symmetry.shared.1 = |game| digest((game.symmetric_key(), game.has_moves()));
    } else {
        laws.extend(PairLaw::of_keys(vec![turn, outcome]));
        symmetry.implied.push(("where their moves lead", children));
    }
    laws.push(symmetry);
    if G::HISTORY_BANS_MOVES || G::HISTORY_DRAWS {
        laws.push(history_laws::pair_law());
    }
    laws
}

fn result_if_finished<G: TwoPlayer>(game: &G) -> Option<Score> {
    (!game.has_moves()).then(|| game.result())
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
    unmake_keeps(game, scrutiny, &|copy, scrutiny| {
        if copy.mover() != game.mover() {
            return Some("whose turn it is");
        }
        (scrutiny == Scrutiny::Thorough && before != Some(hooks(copy)))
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
    let agree = are_same_moves(&noisy, &expected.0) && are_same_moves(&quiet, &expected.1);
    require(agree, || {
        "generate_noisy and generate_quiet do not split the legal moves as is_noisy does".into()
    })
}

fn priors_are_positive<G: TwoPlayer + Notation>(game: &G, _: Scrutiny) -> Finding {
    game.moves().iter().try_for_each(|&mv| {
        let prior = game.prior(mv);
        require(prior.is_finite() && prior > 0.0, || {
            let text = game.move_text(mv);
            format!("the prior of `{text}` is {prior}; it must be a finite number above zero")
        })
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
        // A node of a wide game counts as several.
        *budget = budget.checked_sub(1 + moves.len() as u32 / 64)?;
        let (value, sign) = after(game, mv, |child| minimax(child, &child.moves(), budget, plies));
        Some(best.max(value? * sign))
    })
}

fn true_value<G: TwoPlayer>(game: &G, moves: &[G::Move], scrutiny: Scrutiny) -> Option<Score> {
    let (mut budget, plies) = if scrutiny == Scrutiny::Thorough { (20_000, 24) } else { (200, 6) };
    minimax(&mut game.clone(), moves, &mut budget, plies)
}

/// The bounds on the best of `moves` that follow from the bounds claimed after each.
fn bounds_after<G: TwoPlayer>(game: &G, moves: &[G::Move], scrutiny: Scrutiny) -> (Score, Score) {
    let tried = sample(moves, scrutiny.calls(moves.len()), game.key());
    // A move that is not tried may be worth anything.
    let untried = if tried.len() < moves.len() { Score::MAX } else { Score::MIN };
    let mut copy = game.clone();
    tried.iter().fold((Score::MIN, untried), |(least, most), &mv| {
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
    let (least, most) = bounds_after(game, &moves, scrutiny);
    require(low <= high && low <= most && least <= high, || {
        format!(
            "{}, but by the results and bounds one move later it is {least} to {}",
            claim(),
            most.min(MAX_SCORE)
        )
    })
}

fn promising_moves_suffice<G: TwoPlayer + Notation>(game: &G, scrutiny: Scrutiny) -> Finding {
    let (moves, mut promising) = (game.moves(), G::Moves::default());
    if moves.is_empty() {
        return Ok(());
    }
    game.generate_promising(&mut promising);
    let legal = MoveSet::new(&moves);
    if let Some(mv) = promising.iter().find(|&&mv| !legal.contains(mv)) {
        return Err(format!("generate_promising gives the illegal move {mv:?}"));
    }
    require(!promising.is_empty(), || {
        "generate_promising gives no move, although the game is not over".into()
    })?;
    if are_same_moves(&promising, &moves) {
        return Ok(());
    }
    let (best, best_promising) = match true_value(game, &moves, scrutiny) {
        Some(value) => (value, true_value(game, &promising, scrutiny).unwrap_or(value)),
        None => {
            (bounds_after(game, &moves, scrutiny).0, bounds_after(game, &promising, scrutiny).1)
        }
    };
    require(best_promising >= best, || {
        format!(
            "the promising moves are worth at most {best_promising}, but another is worth {best}"
        )
    })
}
