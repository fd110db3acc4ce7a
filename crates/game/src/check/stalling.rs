//! Plays for a draw by the clock, which random play seldom reaches.
//!
//! The scout avoids the moves that look like progress, and takes moves back when the game ends.
//! Even in a game that gives no hint, progress then runs out and the clock does not.

use super::digest::Map;
use super::scout::{Path, Scout};
use super::scrutiny::sample;
use crate::{Draw, TwoPlayer};

const LONGEST_GAME: usize = 1500;
const MOST_RETREATS: usize = 40;
const LONGEST_RETREAT: usize = 8;
const MOST_CANDIDATES: usize = 32;

pub(super) fn seek<G: TwoPlayer>(scout: &mut Scout<G>) {
    // A code may stand for a reversible move in one position and for progress in another.
    let trusts_cycles = scout.random.bool();
    let mut path = scout.path(&[]);
    // For each move of the path, its undo and the key of the position that it left.
    let mut trail = Vec::new();
    let mut plies_to = Map::default();
    let mut retreats = 0;
    while path.line.len() < LONGEST_GAME && retreats < MOST_RETREATS && scout.has_budget() {
        let key = path.game.key();
        if let Some(first) = plies_to.insert(key, path.line.len()) {
            scout.note_cycle(path.line.get(first..).unwrap_or_default());
        }
        if let Some(mv) = idlest_move(scout, &path, trusts_cycles) {
            trail.push((path.play(mv), key));
            if has_run_out(&path.game) {
                break;
            }
            continue;
        }
        if retreats == 0 {
            scout.propose(&path);
        }
        retreats += 1;
        plies_to.remove(&key);
        for _ in 0..scout.random.usize(1..=LONGEST_RETREAT) {
            let Some((mv, (undo, key))) = path.line.pop().zip(trail.pop()) else { break };
            path.game.unmake(mv, undo);
            plies_to.remove(&key);
        }
    }
    scout.propose(&path);
}

/// Whether the clock has run out by either account.
fn has_run_out<G: TwoPlayer>(game: &G) -> bool {
    game.draw(0) == Some(Draw::Clock) || game.plies_until_draw() == Some(0)
}

/// The move that looks least like progress. It draws in no other way than by the clock, unless
/// they all do.
fn idlest_move<G: TwoPlayer>(
    scout: &mut Scout<G>,
    path: &Path<G>,
    trusts_cycles: bool,
) -> Option<G::Move> {
    let game = &path.game;
    let mut moves = sample(&scout.moves(path), MOST_CANDIDATES, scout.random.u64(..));
    scout.random.shuffle(&mut moves);
    moves.sort_by_cached_key(|&mv| {
        (game.is_noisy(mv), trusts_cycles && !scout.seems_reversible(mv))
    });
    let mut child = game.clone();
    let mut idlest = None;
    let mut fewest_signs = usize::MAX;
    for mv in moves {
        scout.spend(2);
        let undo = child.make(mv);
        let signs = signs_of_progress(game, &child);
        child.unmake(mv, undo);
        if signs < fewest_signs {
            fewest_signs = signs;
            idlest = Some(mv);
        }
        if signs == 0 {
            break;
        }
    }
    idlest
}

fn signs_of_progress<G: TwoPlayer>(parent: &G, child: &G) -> usize {
    const WORST: usize = 3;
    if has_run_out(child) {
        return 0;
    } else if child.draw(0).is_some() {
        return WORST;
    }
    let clocks = parent.plies_until_draw().zip(child.plies_until_draw());
    let resets_clock = clocks.is_some_and(|(before, after)| after >= before);
    let histories = parent.history().zip(child.history()).filter(|_| G::HISTORY_DRAWS);
    let clears_history = histories.is_some_and(|(before, after)| after.len() <= before.len());
    usize::from(resets_clock) + usize::from(clears_history)
}
