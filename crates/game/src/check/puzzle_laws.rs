//! The laws of [`Puzzle`] and its hooks.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::game_laws::{self, change};
use super::pair_laws::PairLaw;
use super::{Finding, Law, Laws, PositionLaw, Scrutiny, require};
use crate::{Notation, Puzzle};

pub(super) fn laws<P: Puzzle + Notation>() -> Laws<P> {
    let own: [PositionLaw<P>; 4] = [
        (Law::RestoreRoundTrips, restore_round_trips),
        (Law::HeuristicIsAdmissible, heuristic_is_admissible),
        (Law::PuzzleHooksAgree, hooks_agree),
        (Law::PuzzleHooksAgree, pairs_of_moves_are_as_claimed),
    ];
    let of_pairs = PairLaw::of_keys(vec![("being the goal", |puzzle: &P| puzzle.is_goal().into())]);
    Laws { of_positions: game_laws::laws().into_iter().chain(own).collect(), of_pairs }
}

fn after<P: Puzzle>(puzzle: &P, mv: P::Move) -> P {
    let mut child = puzzle.clone();
    child.make(mv);
    child
}

fn restore_round_trips<P: Puzzle>(puzzle: &P, _: Scrutiny) -> Finding {
    let mut other = puzzle.moves().first().map_or_else(|| puzzle.clone(), |&mv| after(puzzle, mv));
    other.restore(puzzle.identity());
    let bound = (other.lower_bound() != puzzle.lower_bound()).then_some("the lower bound");
    change(puzzle, &other, Scrutiny::Thorough)
        .or(bound)
        .map_or(Ok(()), |what| Err(format!("restoring the state from its identity changes {what}")))
}

fn hooks_agree<P: Puzzle>(puzzle: &P, _: Scrutiny) -> Finding {
    let (moves, mut successors) = (puzzle.moves(), Vec::new());
    puzzle.clone().successors(puzzle.identity(), |state| successors.push(state));
    let is_same = moves.iter().map(|&mv| after(puzzle, mv).identity()).eq(successors);
    require(is_same, || "successors disagrees with making each move in turn".into())?;
    require(moves.iter().all(|&mv| puzzle.cost(mv) > 0), || "a move costs nothing".into())?;
    require(
        puzzle.goal().is_none_or(|goal| (goal == puzzle.identity()) == puzzle.is_goal()),
        || "goal and is_goal disagree".into(),
    )
}

fn pairs_of_moves_are_as_claimed<P: Puzzle + Notation>(puzzle: &P, _: Scrutiny) -> Finding {
    let one_move = Vec::from_iter(
        puzzle.moves().iter().map(|&mv| (after(puzzle, mv).identity(), puzzle.cost(mv))),
    );
    for &first in puzzle.moves().iter() {
        let (child, mut is_reversed) = (after(puzzle, first), false);
        let mut kept = P::Moves::default();
        child.generate_after(first, &mut kept);
        require(kept.iter().all(|mv| child.moves().contains(mv)), || {
            format!("generate_after gives an illegal move after `{}`", puzzle.move_text(first))
        })?;
        for &second in child.moves().iter() {
            let (end, cost) = (
                after(&child, second).identity(),
                puzzle.cost(first).saturating_add(child.cost(second)),
            );
            is_reversed |= end == puzzle.identity() && child.cost(second) == puzzle.cost(first);
            let is_wasted = end == puzzle.identity()
                || one_move.iter().any(|&(state, direct)| state == end && direct < cost);
            require(is_wasted || kept.contains(&second), || {
                format!(
                    "generate_after rules out `{}`, but nothing cheaper does the same",
                    puzzle.line_text(&[first, second]).join(" ")
                )
            })?;
        }
        require(is_reversed || !P::IS_REVERSIBLE, || {
            format!(
                "no move of the same cost takes back `{}`, yet IS_REVERSIBLE is set",
                puzzle.move_text(first)
            )
        })?;
    }
    Ok(())
}

/// Some solution, by a best-first search of at most `budget` states. A `haste` of 0 is uniform
/// cost, and more follows the bound more greedily.
fn any_solution<P: Puzzle>(puzzle: &P, haste: u64, budget: usize) -> Option<Vec<P::Move>> {
    // Each state, with its cost and the state and move that led to it.
    let mut reached = vec![(puzzle.clone(), 0u64, None::<(usize, P::Move)>)];
    let (mut open, mut seen) =
        (BinaryHeap::from([(Reverse(0), 0)]), HashSet::from([puzzle.identity()]));
    while let Some((_, index)) = open.pop().filter(|_| reached.len() < budget) {
        if reached[index].0.is_goal() {
            let steps = std::iter::successors(reached[index].2, |&(parent, _)| reached[parent].2);
            return Some(Vec::from_iter(steps.map(|step| step.1)).into_iter().rev().collect());
        }
        for &mv in reached[index].0.moves().iter() {
            let (child, cost) = (
                after(&reached[index].0, mv),
                reached[index].1 + u64::from(reached[index].0.cost(mv)),
            );
            if seen.insert(child.identity()) {
                open.push((Reverse(cost + haste * u64::from(child.lower_bound())), reached.len()));
                reached.push((child, cost, Some((index, mv))));
            }
        }
    }
    None
}

/// Any solution refutes a bound above its cost, at any point along it.
fn heuristic_is_admissible<P: Puzzle + Notation>(puzzle: &P, scrutiny: Scrutiny) -> Finding {
    let searches: &[(u64, usize)] = if scrutiny == Scrutiny::Thorough {
        &[(1, 40), (0, 2000), (3, 10_000)]
    } else {
        &[(1, 40)]
    };
    for solution in
        searches.iter().filter_map(|&(haste, budget)| any_solution(puzzle, haste, budget))
    {
        require(puzzle.why_unsolvable().is_none(), || {
            "the position is called unsolvable, but it has a solution".into()
        })?;
        let (mut state, mut steps) = (puzzle.clone(), Vec::new());
        for &mv in &solution {
            steps.push((state.lower_bound(), state.cost(mv)));
            state.make(mv);
        }
        steps.push((state.lower_bound(), 0));
        let mut left: u64 = steps.iter().map(|step| u64::from(step.1)).sum();
        for (played, (bound, cost)) in steps.into_iter().enumerate() {
            require(u64::from(bound) <= left, || {
                let texts = puzzle.line_text(&solution);
                let place = if played == 0 {
                    String::new()
                } else {
                    format!("and then `{}`, ", texts[..played].join(" "))
                };
                format!(
                    "{place}the heuristic is inadmissible: lower_bound says {bound}, but `{}` solves it for {left}",
                    texts[played..].join(" ")
                )
            })?;
            left -= u64::from(cost);
        }
    }
    Ok(())
}
