//! The law that a run of noisy moves ends, since quiescence search follows it to its end.

use super::property::Verdict;
use crate::check::digest::Map;
use crate::check::erased::{DynMove, Position};
use crate::check::sampling::Thoroughness;
use crate::{Draw, Random};

/// A run this long counts as endless even if no position recurs.
const ENDLESS: usize = 10_000;

/// A quick look finds only short cycles.
const SHORT_RUN: usize = 8;

const ADVICE: &str = "is_noisy must be true only of moves that run out, as captures do";

pub(super) fn noisy_moves_end(game: &Position, thoroughness: Thoroughness) -> Verdict {
    if game.is_drawn() || !game.moves().iter().any(|mv| game.as_two_player().is_noisy(&mv)) {
        return Ok(());
    }
    let longest = match thoroughness {
        Thoroughness::Quick => SHORT_RUN,
        Thoroughness::Full => ENDLESS,
    };
    let mut random = Random::new(game.key());
    let mut end = game.clone();
    let mut run = Vec::new();
    let mut plies_to = Map::from_iter([(game.identity_digest(), 0)]);
    while run.len() < longest {
        let noisy = noisy_moves(&end);
        let Some(mv) = noisy.get(random.below(noisy.len())) else { return Ok(()) };
        end.play(mv);
        run.push(mv.clone());
        if let Some(first) = plies_to.insert(end.identity_digest(), run.len())
            && can_repeat(&end, &run[first..])
        {
            return Err(cycle_message(&game.line_text(&run), first));
        }
        if end.is_drawn() {
            return Ok(());
        }
    }
    if run.len() < ENDLESS {
        return Ok(());
    }
    let opening = game.line_text(&run[..SHORT_RUN]).join(" ");
    Err(format!("a run of noisy moves, `{opening} ...`, goes on for {ENDLESS} plies; {ADVICE}"))
}

fn noisy_moves(game: &Position) -> Vec<DynMove> {
    let game = game.as_two_player();
    game.moves().iter().filter(|mv| game.is_noisy(mv)).collect()
}

/// Whether `cycle` stays legal and noisy, which a ban on repetition prevents. A draw by
/// repetition is no excuse, since it comes far too late to keep a search small.
fn can_repeat(game: &Position, cycle: &[DynMove]) -> bool {
    let laps = if game.history_bans_moves() { 8 } else { 1 };
    let mut game = game.clone();
    for mv in cycle.iter().cycle().take(laps * cycle.len()) {
        let is_dead = game.as_two_player().draw(0) == Some(Draw::Dead);
        if is_dead || !noisy_moves(&game).contains(mv) {
            return false;
        }
        game.play(mv);
    }
    true
}

/// The run's moves from `first` onwards are the cycle.
fn cycle_message(run: &[String], first: usize) -> String {
    let (approach, cycle) = run.split_at(first);
    let place = match approach {
        [] => String::new(),
        _ => format!("and then `{}`, ", abridged(approach)),
    };
    format!("{place}the noisy moves `{}` can be repeated for ever; {ADVICE}", abridged(cycle))
}

fn abridged(moves: &[String]) -> String {
    const MOST_SHOWN: usize = 2 * SHORT_RUN;
    if moves.len() > MOST_SHOWN {
        format!("{} ...", moves[..MOST_SHOWN].join(" "))
    } else {
        moves.join(" ")
    }
}
