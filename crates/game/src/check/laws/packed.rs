//! The laws of the hooks that stand in for making moves and comparing states: a puzzle's bounded
//! successors and its ranks.

use super::property::{Verdict, require};
use crate::check::erased::{DynMove, DynPuzzle, Position};
use crate::check::sampling::{Thoroughness, sample};

pub(super) fn bounded_successors_agree(state: &Position, thoroughness: Thoroughness) -> Verdict {
    if state.as_puzzle().lower_bound() == u32::MAX || !gives_each_child(state, None)? {
        return Ok(());
    }
    let moves = state.moves();
    for first in sample(&moves, thoroughness.calls(moves.len()).div_ceil(8), state.key()) {
        let child = state.after(&first);
        let is_dead_end = child.as_puzzle().lower_bound() == u32::MAX;
        require(is_dead_end || gives_each_child(&child, Some(&first))?, || {
            let text = state.move_text(&first);
            format!("bounded_successors returns true here, but false after `{text}`")
        })?;
    }
    Ok(())
}

/// Whether the puzzle has bounded successors, after an error if they are wrong.
fn gives_each_child(state: &Position, previous: Option<&DynMove>) -> Result<bool, String> {
    let puzzle = state.as_puzzle();
    let Some((moves, claims)) = puzzle.bounded_successors(previous) else { return Ok(false) };
    let expected = previous.map_or_else(|| puzzle.moves(), |mv| puzzle.generate_after(mv));
    require(moves == expected, || {
        let generator = if previous.is_some() { "generate_after" } else { "generate" };
        let (given, generated) = (moves.len(), expected.len());
        format!(
            "bounded_successors and {generator} give different moves, or in another order: \
             {given} moves against {generated}"
        )
    })?;
    for (mv, (cost, identity, bound)) in moves.iter().zip(claims) {
        let child = state.after(&mv);
        let wrong = |what: &str| {
            format!("bounded_successors gives the wrong {what} for `{}`", state.move_text(&mv))
        };
        require(identity == child.identity_digest(), || wrong("state"))?;
        let truths = [puzzle.cost(&mv), child.as_puzzle().lower_bound()];
        for (what, given, truth) in [("cost", cost, truths[0]), ("bound", bound, truths[1])] {
            require(given == truth, || format!("{}: {given}, and not {truth}", wrong(what)))?;
        }
    }
    Ok(true)
}

pub(super) fn ranks_round_trip(state: &Position, _: Thoroughness) -> Verdict {
    let puzzle = state.as_puzzle();
    let Some(count) = puzzle.rank_count() else { return Ok(()) };
    let rank = puzzle.rank();
    require(rank < count, || format!("rank_of gives {rank}, but rank_count is only {count}"))?;
    let comes_back = puzzle.of_rank(rank).is_some_and(|it| it.has_identity_of(&**state));
    require(comes_back, || {
        format!("rank_of gives {rank}, but state_of_rank does not give this state for it")
    })?;

    // A search may ask for any rank, and so meet a state that no play reaches.
    let any = state.identity_digest() % count;
    let Some(other) = puzzle.of_rank(any) else { return Ok(()) };
    require(other.rank() == any, || {
        format!("state_of_rank gives for {any} a state whose rank is {}", other.rank())
    })?;
    require(!puzzle.is_reversible() || can_be_taken_back(&*other), || {
        format!(
            "the state of rank {any} has a move that cannot be taken back, yet IS_REVERSIBLE is set"
        )
    })
}

/// Whether one of the moves from `state`, chosen by its identity, has a reply that leads back.
fn can_be_taken_back(state: &dyn DynPuzzle) -> bool {
    let digest = state.identity_digest();
    sample(&state.moves(), 1, digest).into_iter().all(|mv| {
        let mut leads_back = false;
        state.visit_child(&mv, &mut |child| {
            leads_back = child.boxed_clone().successors(child).contains(&digest);
        });
        leads_back
    })
}
