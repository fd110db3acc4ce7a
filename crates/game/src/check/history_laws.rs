//! The laws of games that look at earlier positions or keep a draw clock.

use super::digest::digest;
use super::move_set::digest_of_moves;
use super::pair_laws::PairLaw;
use super::{Finding, Law, PositionLaw, Scrutiny, require};
use crate::{Draw, Game, Notation, TwoPlayer};

const ADVICE: &str = "history must give the repetition_key of every earlier position that the \
    rules look at, or else None";

pub(super) fn laws<G: TwoPlayer + Notation>() -> Vec<PositionLaw<G>> {
    vec![
        (Law::HistoryIsDeclared, draws_are_declared),
        (Law::HistoryIsDeclared, moves_record_the_position_left),
        (Law::HistoryIsDeclared, repetition_is_in_the_history),
        (Law::HistoryIsDeclared, bans_are_in_the_history),
        (Law::ClockIsDeclared, clock_agrees_with_draw),
        (Law::ClockIsDeclared, clock_gives_warning),
    ]
}

/// Searches reuse a result where the key, the history and the clock agree.
pub(super) fn pair_law<G: TwoPlayer>() -> PairLaw<G> {
    PairLaw {
        law: Law::HistoryIsDeclared,
        shared: ("one key and one history", |game| {
            digest((game.key(), game.identity(), game.history(), game.plies_until_draw()))
        }),
        implied: vec![
            ("their legal moves", |game| {
                let is_told = G::HISTORY_BANS_MOVES && game.history().is_some();
                if is_told { digest_of_moves(&game.moves()) } else { 0 }
            }),
            ("being drawn by repetition", |game| {
                (game.history().is_some() && game.draw(0) == Some(Draw::Repetition)).into()
            }),
        ],
        advice: ADVICE,
    }
}

fn draws_are_declared<G: TwoPlayer>(game: &G, _: Scrutiny) -> Finding {
    let draw = game.draw(usize::MAX).filter(|&draw| draw != Draw::Dead && !G::HISTORY_DRAWS);
    draw.map_or(Ok(()), |draw| {
        Err(format!("there is a draw by {draw:?}, but HISTORY_DRAWS is false"))
    })
}

fn repetition_is_in_the_history<G: TwoPlayer>(game: &G, _: Scrutiny) -> Finding {
    let Some(history) = game.history() else { return Ok(()) };
    let is_repeated = [0, usize::MAX].iter().any(|&ply| game.draw(ply) == Some(Draw::Repetition));
    require(!is_repeated || history.contains(&game.repetition_key()), || {
        let fault = if history.is_empty() { "is empty" } else { "lacks this position" };
        format!("there is a draw by repetition, but history {fault}; {ADVICE}")
    })
}

/// With an empty history, no earlier position can ban a move.
fn bans_are_in_the_history<G: Game>(game: &G, _: Scrutiny) -> Finding {
    if game.history() != Some(&[]) {
        return Ok(());
    }
    let mut bans = Vec::new();
    game.for_each_ban(|key| bans.push(key));
    if bans.is_empty() {
        return Ok(());
    }
    // It is safe to name a position that is not banned.
    for &mv in game.moves().iter() {
        let mut child = game.clone();
        child.make(mv);
        let key = child.repetition_key();
        bans.retain(|&ban| ban != key);
    }
    require(bans.is_empty(), || {
        format!("for_each_ban names an earlier position, but history is empty; {ADVICE}")
    })
}

/// A move may forget any earlier position, and may add only the one that it leaves.
fn moves_record_the_position_left<G: Notation>(game: &G, scrutiny: Scrutiny) -> Finding {
    let Some(history) = game.history() else { return Ok(()) };
    if !G::HISTORY_BANS_MOVES && !G::HISTORY_DRAWS {
        return Ok(());
    }
    let earlier = [history, &[game.repetition_key()]].concat();
    let mut child = game.clone();
    for mv in scrutiny.some_moves(game) {
        let undo = child.make(mv);
        require(is_subsequence(child.history().unwrap_or_default(), &earlier), || {
            let fault = fault_in_history(game, &child, &earlier);
            format!("once `{}` is made, history {fault}", game.move_text(mv))
        })?;
        child.unmake(mv, undo);
        if child.key() != game.key() || child.history() != game.history() {
            // That is for the law of unmaking to report.
            break;
        }
    }
    Ok(())
}

fn is_subsequence(part: &[u64], whole: &[u64]) -> bool {
    let mut rest = whole.iter();
    whole.ends_with(part) || part.iter().all(|key| rest.any(|other| other == key))
}

fn fault_in_history<G: Game>(parent: &G, child: &G, earlier: &[u64]) -> &'static str {
    match child.history().into_iter().flatten().find(|key| !earlier.contains(key)) {
        Some(&key) if key == child.repetition_key() || key == child.key() => {
            "holds the present position; record the repetition_key before the move, not after it"
        }
        Some(&key) if key == parent.key() => {
            "holds the key of the position before; it must hold the repetition_key"
        }
        Some(_) => "holds a number that is not the repetition_key of the position before",
        None => "is out of order; it must give each earlier position in turn, oldest first",
    }
}

fn clock_agrees_with_draw<G: TwoPlayer>(game: &G, _: Scrutiny) -> Finding {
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
fn clock_gives_warning<G: TwoPlayer + Notation>(game: &G, scrutiny: Scrutiny) -> Finding {
    let plies = game.plies_until_draw();
    if !G::HISTORY_DRAWS || matches!(plies, Some(0 | 1)) || game.draw(0).is_some() {
        return Ok(());
    }
    // A capture may start a shorter count, as in some endings of draughts and makruk.
    for mv in scrutiny.some_moves(game).into_iter().filter(|&mv| !game.is_noisy(mv)) {
        let mut child = game.clone();
        child.make(mv);
        require(child.draw(0) != Some(Draw::Clock), || {
            let said = plies.map_or("gives None".into(), |plies| format!("says {plies}"));
            format!(
                "`{}` draws the game by the clock, but plies_until_draw {said}; it must count \
                 down to the draw, and say 1 here",
                game.move_text(mv)
            )
        })?;
    }
    Ok(())
}
