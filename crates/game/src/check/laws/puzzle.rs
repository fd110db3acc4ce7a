//! The laws of a puzzle's `restore`, costs, goal, successors and claims about pairs of moves.

use super::game::change;
use super::property::{Verdict, require};
use crate::check::digest::Map;
use crate::check::erased::{DynMove, DynPuzzle, Position};
use crate::check::move_set::left_out;
use crate::check::sampling::{Thoroughness, sample};

pub(crate) const CANONICAL_FORM: &str = "restoring the state from its identity gives another state \
    that plays alike, such as a mirror image, so the identity seems to be a canonical form. The \
    solvers can work with one, but the checker cannot: check the puzzle with an identity that tells \
    the images apart, and give them in `images`";

pub(super) fn restore_round_trips(state: &Position, _: Thoroughness) -> Verdict {
    let mut restored = state.as_puzzle().boxed_clone();
    // From another state, a field that `restore` leaves alone will show.
    if let Some(mv) = state.moves().first() {
        restored.play(&mv);
    }
    restored.restore(&**state);
    let restored = Position::Puzzle(restored);

    let bound_differs = restored.as_puzzle().lower_bound() != state.as_puzzle().lower_bound();
    let bound_change = bound_differs.then_some("the lower bound");
    match change(&**state, &*restored, Thoroughness::Full).or(bound_change) {
        _ if is_image(state, &restored) => Err(CANONICAL_FORM.into()),
        Some(what) => Err(format!("restoring the state from its identity changes {what}")),
        None => Ok(()),
    }
}

/// Whether `other` is visibly another state, yet has the same identity and the same successors.
fn is_image(state: &Position, other: &Position) -> bool {
    if !other.has_identity_of(&**state) || other.key() != other.recomputed_key() {
        return false;
    }
    let mut ours = children(state.as_puzzle());
    let mut theirs = children(other.as_puzzle());
    let is_another = ours != theirs || state.moves() != other.moves();
    ours.sort_unstable();
    theirs.sort_unstable();
    is_another && ours == theirs && state.as_puzzle().is_goal() == other.as_puzzle().is_goal()
}

/// For each legal move, the digest of the identity that it leads to, and its cost.
pub(super) fn children(puzzle: &dyn DynPuzzle) -> Vec<(u64, u32)> {
    puzzle.moves().iter().map(|mv| (identity_after(puzzle, &mv), puzzle.cost(&mv))).collect()
}

fn identity_after(state: &dyn DynPuzzle, mv: &DynMove) -> u64 {
    let mut digest = 0;
    state.visit_child(mv, &mut |child| digest = child.identity_digest());
    digest
}

pub(super) fn hooks_agree(state: &Position, _: Thoroughness) -> Verdict {
    let puzzle = state.as_puzzle();
    let moves = puzzle.moves();
    let successors = puzzle.boxed_clone().successors(puzzle);
    let is_same = moves.iter().map(|mv| identity_after(puzzle, &mv)).eq(successors);
    require(is_same, || "successors disagrees with making each move in turn".into())?;
    require(moves.iter().all(|mv| puzzle.cost(&mv) > 0), || "a move costs nothing".into())?;
    let goals_agree = puzzle.has_goal_identity().is_none_or(|is_goal| is_goal == puzzle.is_goal());
    require(goals_agree, || "goal and is_goal disagree".into())?;
    cut_off_agrees_with_the_bound(state)
}

/// Tries the budgets that a search is likeliest to have here, and that of A*.
fn cut_off_agrees_with_the_bound(state: &Position) -> Verdict {
    let puzzle = state.as_puzzle();
    if puzzle.is_dead() {
        return Ok(());
    }
    let bound = puzzle.lower_bound();
    for budget in (bound..bound.saturating_add(2)).chain([1 << 30]) {
        let (kept, least) = puzzle.cut_off(budget);
        let Some(removed) = left_out(&puzzle.moves(), &kept) else {
            return Err("cut_off gives an illegal move".into());
        };
        for mv in removed {
            let total = puzzle.cost(&mv).saturating_add(state.after(&mv).as_puzzle().lower_bound());
            require(budget < least && least <= total, || {
                format!(
                    "with a budget of {budget}, cut_off removes `{}` and returns {least}, but that \
                     move's cost and the bound after it come to {total}",
                    state.move_text(&mv)
                )
            })?;
        }
    }
    Ok(())
}

pub(super) fn pairs_of_moves_are_as_claimed(
    state: &Position,
    thoroughness: Thoroughness,
) -> Verdict {
    let mut cheapest = Map::default();
    for (identity, cost) in children(state.as_puzzle()) {
        let least = cheapest.entry(identity).or_insert(cost);
        *least = cost.min(*least);
    }
    let moves = state.moves();
    // Each first move may have all of its replies made, which costs more than generating them.
    for first in sample(&moves, thoroughness.calls(moves.len()).div_ceil(8), state.key()) {
        replies_are_as_claimed(state, &first, &cheapest)?;
    }
    Ok(())
}

/// Tests `generate_after` and `IS_REVERSIBLE` on the replies to `first`. `cheapest` gives the least
/// cost of one move from `state` to each identity.
fn replies_are_as_claimed(state: &Position, first: &DynMove, cheapest: &Map<u64, u32>) -> Verdict {
    let puzzle = state.as_puzzle();
    let child = state.after(first);
    let child = child.as_puzzle();
    let replies = child.moves();
    let Some(pruned) = left_out(&replies, &child.generate_after(first)) else {
        let text = state.move_text(first);
        return Err(format!("generate_after gives an illegal move after `{text}`"));
    };

    let start = state.identity_digest();
    let first_cost = puzzle.cost(first);
    for second in &pruned {
        let end = identity_after(child, second);
        let cost = first_cost.saturating_add(child.cost(second));
        let is_wasted = end == start || cheapest.get(&end).is_some_and(|&direct| direct < cost);
        require(is_wasted, || {
            let pair = state.line_text(&[first.clone(), second.clone()]).join(" ");
            format!("generate_after rules out `{pair}`, but nothing cheaper does the same")
        })?;
    }

    // The reply that takes a move back is most likely among those pruned.
    let mut candidates = pruned.into_iter().chain(replies.iter());
    let takes_back = |mv| identity_after(child, &mv) == start && child.cost(&mv) == first_cost;
    require(!puzzle.is_reversible() || candidates.any(takes_back), || {
        let text = state.move_text(first);
        format!("no move of the same cost takes back `{text}`, yet IS_REVERSIBLE is set")
    })
}
