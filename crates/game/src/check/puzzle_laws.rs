//! The laws of [`Puzzle`] and its hooks.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::digest::Map;
use super::game_laws::{self, change};
use super::move_set::MoveSet;
use super::pair_laws::PairLaw;
use super::scrutiny::sample;
use super::{Failure, Finding, Law, Laws, PositionLaw, Scrutiny, require, transpositions};
use crate::{Notation, Puzzle};

/// The lower bound of a state that has no solution.
const UNSOLVABLE: u32 = u32::MAX;

const CANONICAL_FORM: &str = "restoring the state from its identity gives another state that plays \
    alike, such as a mirror image, so the identity seems to be a canonical form. The solvers can \
    work with one, but the checker cannot: check the puzzle with an identity that tells the images \
    apart";

pub(super) fn laws<P: Puzzle + Notation>() -> Laws<P> {
    let own: [PositionLaw<P>; 4] = [
        (Law::RestoreRoundTrips, restore_round_trips),
        (Law::HeuristicIsAdmissible, heuristic_is_admissible),
        (Law::PuzzleHooksAgree, hooks_agree),
        (Law::PuzzleHooksAgree, pairs_of_moves_are_as_claimed),
    ];
    let is_goal = |puzzle: &P| puzzle.is_goal().into();
    Laws {
        of_positions: game_laws::laws().into_iter().chain(own).collect(),
        of_pairs: PairLaw::of_keys(vec![("being the goal", is_goal)]),
        trips: vec![(transpositions::seek, 100)],
        is_drawn: |_| false,
        verdict: is_goal,
    }
}

/// A canonical form breaks every law that compares states by their identities.
pub(super) fn drop_effects_of_canonical_form(failures: &mut Vec<Failure>) {
    if failures.iter().any(|failure| failure.message == CANONICAL_FORM) {
        let effects = [Law::OneStateAKey, Law::OneKeyAState, Law::PuzzleHooksAgree];
        failures.retain(|failure| !effects.contains(&failure.law));
    }
}

fn after<P: Puzzle>(puzzle: &P, mv: P::Move) -> P {
    let mut child = puzzle.clone();
    child.make(mv);
    child
}

fn restore_round_trips<P: Puzzle + Notation>(puzzle: &P, _: Scrutiny) -> Finding {
    let mut other = puzzle.moves().first().map_or_else(|| puzzle.clone(), |&mv| after(puzzle, mv));
    other.restore(puzzle.identity());
    let bound = (other.lower_bound() != puzzle.lower_bound()).then_some("the lower bound");
    match change(puzzle, &other, Scrutiny::Thorough).or(bound) {
        _ if is_image(puzzle, &other) => Err(CANONICAL_FORM.into()),
        Some(what) => Err(format!("restoring the state from its identity changes {what}")),
        None => Ok(()),
    }
}

/// Whether `other` is visibly another state, yet has the same identity and the same successors.
fn is_image<P: Puzzle + Notation>(puzzle: &P, other: &P) -> bool {
    if other.identity() != puzzle.identity() || other.key() != other.recomputed_key() {
        return false;
    }
    let [mut ours, mut theirs] = [puzzle, other].map(|state| {
        let moves = state.moves();
        Vec::from_iter(moves.iter().map(|&mv| (after(state, mv).identity(), state.cost(mv))))
    });
    let is_another = ours != theirs || puzzle.moves()[..] != other.moves()[..];
    ours.sort_unstable();
    theirs.sort_unstable();
    is_another && ours == theirs && puzzle.is_goal() == other.is_goal()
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

fn pairs_of_moves_are_as_claimed<P: Puzzle + Notation>(puzzle: &P, scrutiny: Scrutiny) -> Finding {
    let moves = puzzle.moves();
    let mut cheapest = Map::default();
    for &mv in moves.iter() {
        let cost = cheapest.entry(after(puzzle, mv).identity()).or_insert(u32::MAX);
        *cost = puzzle.cost(mv).min(*cost);
    }
    // Each first move has all of its replies made, which costs more than generating them.
    for first in sample(&moves, scrutiny.calls(moves.len()).div_ceil(8), puzzle.key()) {
        let child = after(puzzle, first);
        let replies = child.moves();
        let mut kept = P::Moves::default();
        child.generate_after(first, &mut kept);
        let legal = MoveSet::new(&replies);
        require(kept.iter().all(|&mv| legal.contains(mv)), || {
            format!("generate_after gives an illegal move after `{}`", puzzle.move_text(first))
        })?;
        let kept = MoveSet::new(&kept);
        let mut is_reversed = false;
        for &second in replies.iter() {
            let end = after(&child, second).identity();
            let cost = puzzle.cost(first).saturating_add(child.cost(second));
            is_reversed |= end == puzzle.identity() && child.cost(second) == puzzle.cost(first);
            let is_wasted = || {
                end == puzzle.identity() || cheapest.get(&end).is_some_and(|&direct| direct < cost)
            };
            require(kept.contains(second) || is_wasted(), || {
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

/// Whether the bound rules out a solution from here, but not from one move later.
fn is_doubtful_dead_end<P: Puzzle>(puzzle: &P) -> bool {
    puzzle.lower_bound() == UNSOLVABLE
        && puzzle.moves().iter().any(|&mv| after(puzzle, mv).lower_bound() != UNSOLVABLE)
}

/// Any solution refutes a bound above its cost, at any point along it.
fn heuristic_is_admissible<P: Puzzle + Notation>(puzzle: &P, scrutiny: Scrutiny) -> Finding {
    let searches: &[(u64, usize)] = if scrutiny == Scrutiny::Thorough {
        &[(1, 40), (0, 2000), (3, 10_000)]
    } else if is_doubtful_dead_end(puzzle) {
        &[(1, 40), (3, 400)]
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
            require(bound != UNSOLVABLE && u64::from(bound) <= left, || {
                let texts = puzzle.line_text(&solution);
                let place = if played == 0 {
                    String::new()
                } else {
                    format!("and then `{}`, ", texts[..played].join(" "))
                };
                let claim = match bound {
                    UNSOLVABLE => "u32::MAX, which means that there is no solution".to_owned(),
                    _ => bound.to_string(),
                };
                format!(
                    "{place}the heuristic is inadmissible: lower_bound says {claim}, but `{}` \
                     solves it for {left}",
                    texts[played..].join(" ")
                )
            })?;
            left -= u64::from(cost);
        }
    }
    Ok(())
}
