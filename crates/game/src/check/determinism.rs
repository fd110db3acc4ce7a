//! The law that the same moves always give the same position. Every other law relies on it.

use super::digest::digest;
use super::move_set::digest_of_moves;
use super::panics::caught;
use super::{Finding, Scrutiny, require};
use crate::{Game, Notation};

pub(super) const ADVICE: &str = "the rules must depend on the position and the move alone, not \
    on random numbers, the time, a global counter or anything that clones share";

/// About how many moves are made in search of a difference before another law is blamed.
const MOVES_TO_CONFIRM: usize = 20_000;

fn complaint(mv: &str) -> String {
    format!("make is not deterministic: `{mv}` does not always give the same position; {ADVICE}")
}

pub(super) fn rules_are_deterministic<G: Notation>(game: &G, scrutiny: Scrutiny) -> Finding {
    let moves = game.moves();
    require(game.moves()[..] == moves[..], || {
        "generating the moves twice gives two lists; the order must be the same each time".into()
    })?;
    let mut one = game.clone();
    let mut other = game.clone();
    for mv in scrutiny.some_moves(game) {
        let undo_one = one.make(mv);
        let undo_other = other.make(mv);
        let is_same = one.key() == other.key() && one.identity() == other.identity();
        require(is_same, || complaint(&game.move_text(mv)))?;
        one.unmake(mv, undo_one);
        other.unmake(mv, undo_other);
        if one.key() != game.key() || other.key() != game.key() {
            // That is for the law of unmaking to report.
            break;
        }
    }
    Ok(())
}

/// A digest of the position after each move of `line`, and then after each of `replies` to it.
/// It ends early at a panic.
fn trace<G: Game>(start: &G, line: &[G::Move], replies: &[G::Move]) -> Vec<u64> {
    let mut digests = Vec::new();
    _ = caught(|| {
        let mut game = start.clone();
        for &mv in line {
            game.make(mv);
            digests.push(digest((game.key(), game.identity(), digest_of_moves(&game.moves()))));
        }
        for &mv in replies {
            let mut child = game.clone();
            child.make(mv);
            digests.push(digest((child.key(), child.identity())));
        }
    });
    digests
}

/// Plays `line` and the replies to it many times, since `make` may stray only now and then. If
/// it does, this returns how many moves of the line come before that, and the complaint.
pub(super) fn divergence<G: Notation>(start: &G, line: &[G::Move]) -> Option<(usize, String)> {
    let after = |plies: usize| {
        let mut game = start.clone();
        line[..plies].iter().for_each(|&mv| _ = game.make(mv));
        game
    };
    let replies = caught(|| after(line.len()).moves().to_vec()).unwrap_or_default();
    let moves = [line, &replies].concat();
    let first_move = moves.get(..1)?;
    let expected = trace(start, line, &replies);
    for round in 0..(MOVES_TO_CONFIRM / moves.len()).clamp(4, 2000) {
        if round % 2 == 0 {
            // Rounds of one length could keep in step with a counter.
            trace(start, &[], first_move);
        }
        let found = trace(start, line, &replies);
        if let Some(at) = (0..moves.len()).find(|&at| found.get(at) != expected.get(at)) {
            let plies = at.min(line.len());
            let text = caught(|| after(plies).move_text(moves[at]));
            return Some((plies, complaint(&text.unwrap_or_else(|_| format!("{:?}", moves[at])))));
        }
    }
    None
}
