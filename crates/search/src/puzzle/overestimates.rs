//! Looking for signs that a lower bound overestimates, which would void a proof of least cost.
//!
//! Only a search without the bound could rule that out. But a solution gives a way to the goal
//! from every state near it, and no bound may be above the cost of such a way.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use plyward_game::Puzzle;

use super::DEAD_END;
use crate::limits::{Interrupted, Meter};

/// How many moves are tried around a solution. A small puzzle is covered whole.
const MOST_MOVES: usize = 1024;

/// The states on and near a solution, the start first.
struct Neighbourhood<P: Puzzle> {
    states: Vec<P>,
    places: HashMap<P::Identity, usize>,
    /// For each state: the states with a move to it, and what that move costs.
    arrivals: Vec<Vec<(usize, u64)>>,
}

impl<P: Puzzle> Neighbourhood<P> {
    fn place_of(&mut self, state: P) -> usize {
        *self.places.entry(state.identity()).or_insert_with(|| {
            self.states.push(state);
            self.arrivals.push(Vec::new());
            self.states.len() - 1
        })
    }

    /// Notes the move, and returns where it leads.
    fn follow(&mut self, from: usize, mut state: P, mv: P::Move) -> usize {
        let cost = state.cost(mv).into();
        state.make(mv);
        let to = self.place_of(state);
        self.arrivals[to].push((from, cost));
        if P::IS_REVERSIBLE {
            self.arrivals[from].push((to, cost));
        }
        to
    }

    fn of(start: &P, solution: &[P::Move], meter: &mut Meter) -> Self {
        let mut near = Self { states: Vec::new(), places: HashMap::new(), arrivals: Vec::new() };
        let mut state = start.clone();
        let mut place = near.place_of(state.clone());
        for &mv in solution {
            place = near.follow(place, state.clone(), mv);
            state.make(mv);
        }
        let mut moves_tried = 0;
        let mut from = 0;
        while from < near.states.len() {
            for &mv in near.states[from].moves().iter() {
                moves_tried += 1;
                if moves_tried > MOST_MOVES || meter.poll().is_err() {
                    return near;
                }
                near.follow(from, near.states[from].clone(), mv);
            }
            from += 1;
        }
        near
    }
}

/// Whether the states around `solution`, which costs `cost`, show the bound to be too high or a
/// cheaper solution to exist.
pub(super) fn is_contradicted<P: Puzzle>(
    start: &P,
    solution: &[P::Move],
    cost: u64,
    meter: &mut Meter,
) -> Result<bool, Interrupted> {
    let near = Neighbourhood::of(start, solution, meter);
    // Dijkstra's search, backwards from the goals.
    let goals = (0..near.states.len()).filter(|&place| near.states[place].is_goal());
    let mut open = BinaryHeap::from_iter(goals.map(|place| (Reverse(0), place)));
    let mut is_settled = vec![false; near.states.len()];
    while let Some((Reverse(distance), place)) = open.pop() {
        if std::mem::replace(&mut is_settled[place], true) {
            continue;
        }
        meter.poll()?;
        let bound = near.states[place].lower_bound();
        if bound == DEAD_END || u64::from(bound) > distance || place == 0 && distance < cost {
            return Ok(true);
        }
        let earlier = near.arrivals[place].iter();
        open.extend(earlier.map(|&(from, cost)| (Reverse(distance + cost), from)));
    }
    Ok(false)
}
