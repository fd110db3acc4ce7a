//! The law that the same moves always give the same position. Every other law relies on it.

use super::property::{Verdict, require};
use crate::check::digest::digest;
use crate::check::erased::{DynMove, Position};
use crate::check::move_set::digest_of_moves;
use crate::check::panics::catch_panic;
use crate::check::sampling::Thoroughness;

pub(crate) const ADVICE: &str = "the rules must depend on the position and the move alone, not \
    on random numbers, the time, a global counter or anything that clones share";

/// About how many moves are made in search of a difference before another law is blamed.
const MOVES_TO_CONFIRM: usize = 20_000;

fn message(mv: &str) -> String {
    format!("make is not deterministic: `{mv}` does not always give the same position; {ADVICE}")
}

pub(super) fn rules_are_deterministic(game: &Position, thoroughness: Thoroughness) -> Verdict {
    require(game.generate(None) == game.moves(), || {
        "generating the moves twice gives two lists; the order must be the same each time".into()
    })?;
    let mut one = game.clone();
    let mut other = game.clone();
    for mv in thoroughness.sample_moves(game) {
        one.make(&mv);
        other.make(&mv);
        let is_same = one.key() == other.key() && one.has_identity_of(&*other);
        require(is_same, || message(&game.move_text(&mv)))?;
        one.unmake(&mv);
        other.unmake(&mv);
        if one.key() != game.key() || other.key() != game.key() {
            // That is for the law of unmaking to report.
            break;
        }
    }
    Ok(())
}

/// A digest of the position after each move of `line`, and then after each of `replies` to it.
/// It ends early at a panic.
fn trace(start: &Position, line: &[DynMove], replies: &[DynMove]) -> Vec<u64> {
    let mut digests = Vec::new();
    _ = catch_panic(|| {
        let mut game = start.clone();
        for mv in line {
            game.play(mv);
            let moves = digest_of_moves(&game.moves());
            digests.push(digest((game.key(), game.identity_digest(), moves)));
        }
        for mv in replies {
            let child = game.after(mv);
            digests.push(digest((child.key(), child.identity_digest())));
        }
    });
    digests
}

/// Plays `line` and the replies to it many times, since `make` may stray only now and then. If
/// it does, this returns how many moves of the line come before that, and the message.
pub(crate) fn divergence(start: &Position, line: &[DynMove]) -> Option<(usize, String)> {
    let replies = catch_panic(|| end_of(start, line).moves().to_vec()).unwrap_or_default();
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
            let text = catch_panic(|| end_of(start, &line[..plies]).move_text(&moves[at]))
                .unwrap_or_else(|_| format!("{:?}", moves[at]));
            return Some((plies, message(&text)));
        }
    }
    None
}

fn end_of(start: &Position, line: &[DynMove]) -> Position {
    let mut game = start.clone();
    for mv in line {
        game.play(mv);
    }
    game
}
