//! Plays for a draw by the clock, which random play seldom reaches.
//!
//! The walker avoids the moves that look like progress, and backtracks when the game ends. Even in
//! a game that gives no hint, progress then runs out and the clock does not.

use super::walker::{Path, Walker};
use crate::Draw;
use crate::check::digest::Map;
use crate::check::erased::{DynMove, DynTwoPlayer};
use crate::check::sampling::sample;

const LONGEST_GAME: usize = 1500;
const MOST_BACKTRACKS: usize = 40;
const LONGEST_BACKTRACK: usize = 8;
const MOST_CANDIDATES: usize = 32;

pub(super) fn run_down(walker: &mut Walker<'_>) {
    // A code may stand for a reversible move in one position and for progress in another.
    let trusts_cycles = walker.random.bool();
    let mut path = walker.path(&[]);
    // For each move of the path, the key of the position that it left.
    let mut earlier_keys = Vec::new();
    let mut plies_to = Map::default();
    let mut backtracks = 0;
    while path.line.len() < LONGEST_GAME && backtracks < MOST_BACKTRACKS && walker.has_budget() {
        let key = path.game.key();
        if let Some(first) = plies_to.insert(key, path.line.len()) {
            walker.note_cycle(&path.line.moves_after(first));
        }
        if let Some(mv) = waiting_move(walker, &path, trusts_cycles) {
            path.make(mv);
            earlier_keys.push(key);
            if has_run_out(path.game.as_two_player()) {
                break;
            }
            continue;
        }
        if backtracks == 0 {
            walker.propose(&path);
        }
        backtracks += 1;
        plies_to.remove(&key);
        for _ in 0..walker.random.usize(1..=LONGEST_BACKTRACK) {
            let Some(key) = earlier_keys.pop() else { break };
            path.unmake();
            plies_to.remove(&key);
        }
    }
    walker.propose(&path);
}

/// Whether the clock has run out by either account.
fn has_run_out(game: &dyn DynTwoPlayer) -> bool {
    game.draw(0) == Some(Draw::Clock) || game.plies_until_draw() == Some(0)
}

/// The move that looks least like progress. It draws in no other way than by the clock, unless
/// they all do.
fn waiting_move(walker: &mut Walker<'_>, path: &Path, trusts_cycles: bool) -> Option<DynMove> {
    let game = path.game.as_two_player();
    let mut moves = sample(&walker.moves(path), MOST_CANDIDATES, walker.random.u64(..));
    walker.random.shuffle(&mut moves);
    moves.sort_by_cached_key(|mv| {
        (game.is_noisy(mv), trusts_cycles && !walker.seems_reversible(mv))
    });
    let mut child = game.boxed_clone();
    let mut best = None;
    let mut fewest_signs = usize::MAX;
    for mv in moves {
        walker.spend(2);
        child.make(&mv);
        let signs = signs_of_progress(game, &*child);
        child.unmake(&mv);
        if signs < fewest_signs {
            fewest_signs = signs;
            best = Some(mv);
        }
        if signs == 0 {
            break;
        }
    }
    best
}

fn signs_of_progress(parent: &dyn DynTwoPlayer, child: &dyn DynTwoPlayer) -> usize {
    const WORST: usize = 3;
    if has_run_out(child) {
        return 0;
    }
    if child.draw(0).is_some() {
        return WORST;
    }
    let resets_clock = match (parent.plies_until_draw(), child.plies_until_draw()) {
        (Some(before), Some(after)) => after >= before,
        _ => false,
    };
    let clears_history = match (parent.history(), child.history()) {
        (Some(before), Some(after)) => parent.history_draws() && after.len() <= before.len(),
        _ => false,
    };
    usize::from(resets_clock) + usize::from(clears_history)
}
