//! The cheapest matching of a few boxes, by dynamic programming over the sets of goals that are
//! taken. It does more sums than the Hungarian method, but on vectors, and mispredicts nothing.

use crate::bitboard::Bitboard;
use crate::distances::{Distances, UNREACHABLE};

const MOST_BOXES: usize = 6;
/// On a larger floor, the distances of the boxes could add up to [`UNREACHABLE`].
const MOST_WORDS: usize = 12;

/// For each set of goals, the least cost of giving them to the boxes so far.
///
/// Taking a goal flips its bit. A goal that is taken twice needs no guard, since the boxes then run
/// out before every bit is set. For that reason the first goal needs no bit either.
type Costs = [u16; 1 << (MOST_BOXES - 1)];

const NO_BOXES: Costs = {
    let mut costs = [UNREACHABLE; _];
    costs[0] = 0;
    costs
};

/// Whether [`matching_cost`] serves a level whose cells are held in `words` words.
#[inline(always)]
pub(crate) fn suits(distances: &Distances, words: usize) -> bool {
    words <= MOST_WORDS && distances.goals() <= MOST_BOXES
}

#[inline(always)]
pub(crate) fn matching_cost<const N: usize>(
    distances: &Distances,
    boxes: Bitboard<N>,
    player: usize,
) -> Option<u32> {
    let mut costs = NO_BOXES;
    for cell in boxes.iter() {
        let to_goals = distances.to_goals(cell, player);
        let distance = |goal: usize| to_goals.get(goal).copied().unwrap_or(UNREACHABLE);
        let mut next = costs.map(|cost| cost.saturating_add(distance(0)));
        take_goal::<1>(&costs, distance(1), &mut next);
        take_goal::<2>(&costs, distance(2), &mut next);
        take_goal::<3>(&costs, distance(3), &mut next);
        take_goal::<4>(&costs, distance(4), &mut next);
        take_goal::<5>(&costs, distance(5), &mut next);
        costs = next;
    }
    let cost = costs[((1 << distances.goals()) - 1) >> 1];
    (cost != UNREACHABLE).then_some(cost.into())
}

/// Lowers `next` wherever it is cheaper for the new box to take `GOAL`. As a constant, that makes
/// the exchange of sets a single shuffle.
#[inline(always)]
fn take_goal<const GOAL: usize>(costs: &Costs, distance: u16, next: &mut Costs) {
    for set in 0..costs.len() {
        next[set] = next[set].min(costs[set ^ 1 << (GOAL - 1)].saturating_add(distance));
    }
}
