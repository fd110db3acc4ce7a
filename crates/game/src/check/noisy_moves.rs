//! The law that a run of noisy moves ends, since quiescence search follows it to its end.

use super::digest::Map;
use super::{Finding, Scrutiny};
use crate::{Draw, Notation, Random, TwoPlayer};

/// A run this long counts as endless even if no position recurs.
const ENDLESS: usize = 10_000;

/// A quick look finds only short cycles.
const SHORT_RUN: usize = 8;

const ADVICE: &str = "is_noisy must be true only of moves that run out, as captures do";

pub(super) fn noisy_moves_end<G: TwoPlayer + Notation>(game: &G, scrutiny: Scrutiny) -> Finding {
    if game.draw(0).is_some() {
        return Ok(());
    }
    let longest = if scrutiny == Scrutiny::Thorough { ENDLESS } else { SHORT_RUN };
    let mut random = Random::new(game.key());
    let mut end = game.clone();
    let mut run = Vec::new();
    let mut plies_to = Map::from_iter([(game.identity(), 0)]);
    while run.len() < longest {
        let Some(mv) = random.choose(&noisy_moves(&end)) else { return Ok(()) };
        end.make(mv);
        run.push(mv);
        if let Some(first) = plies_to.insert(end.identity(), run.len())
            && can_repeat(&end, &run[first..])
        {
            return Err(complaint_of_cycle(&game.line_text(&run), first));
        }
        if end.draw(0).is_some() {
            return Ok(());
        }
    }
    if run.len() < ENDLESS {
        return Ok(());
    }
    let opening = game.line_text(&run[..SHORT_RUN]).join(" ");
    Err(format!("a run of noisy moves, `{opening} ...`, goes on for {ENDLESS} plies; {ADVICE}"))
}

fn noisy_moves<G: TwoPlayer>(game: &G) -> Vec<G::Move> {
    game.moves().iter().copied().filter(|&mv| game.is_noisy(mv)).collect()
}

/// Whether `cycle` stays legal and noisy, which a ban on repetition prevents. A draw by
/// repetition is no excuse, since it comes far too late to keep a search small.
fn can_repeat<G: TwoPlayer>(game: &G, cycle: &[G::Move]) -> bool {
    let laps = if G::HISTORY_BANS_MOVES { 8 } else { 1 };
    let mut game = game.clone();
    for &mv in cycle.iter().cycle().take(laps * cycle.len()) {
        if game.draw(0) == Some(Draw::Dead) || !noisy_moves(&game).contains(&mv) {
            return false;
        }
        game.make(mv);
    }
    true
}

/// The run's moves from `first` onwards are the cycle.
fn complaint_of_cycle(run: &[String], first: usize) -> String {
    let abridged = |moves: &[String]| match moves.split_at_checked(2 * SHORT_RUN) {
        Some((opening, [_, ..])) => format!("{} ...", opening.join(" ")),
        _ => moves.join(" "),
    };
    let (approach, cycle) = run.split_at(first);
    let place =
        if first == 0 { String::new() } else { format!("and then `{}`, ", abridged(approach)) };
    format!("{place}the noisy moves `{}` can be repeated for ever; {ADVICE}", abridged(cycle))
}
