//! Looking for signs that a lower bound overestimates, which would void a proof of least cost.
//!
//! Only a search without the bound could rule that out. But a solution gives a way to the goal
//! from every state near it, and no bound may be above the cost of such a way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashTable;
use plyward_game::Puzzle;
use tt::key_of_bits;

use super::hooks::{DEAD_END, estimate};
use crate::limits::{Interrupted, Meter};

/// How many moves are tried around a solution. A small puzzle is covered whole.
const MOST_MOVES: usize = 1024;

/// The moves between some states, which are numbered from the start's 0. It knows no puzzle.
#[derive(Default)]
struct Graph {
    /// For each state: the states with a move to it, and what that move costs.
    arrivals: Vec<Vec<(usize, u64)>>,
}

impl Graph {
    fn add_state(&mut self) {
        self.arrivals.push(Vec::new());
    }

    fn link(&mut self, from: usize, to: usize, cost: u64) {
        self.arrivals[to].push((from, cost));
    }

    /// Dijkstra's search, backwards from the goals.
    fn contradicts(
        self,
        least: u64,
        is_goal: &dyn Fn(usize) -> bool,
        lower_bound: &dyn Fn(usize) -> u32,
        meter: &mut Meter,
    ) -> Result<bool, Interrupted> {
        let goals = (0..self.arrivals.len()).filter(|&state| is_goal(state));
        let mut open = BinaryHeap::from_iter(goals.map(|state| (Reverse(0), state)));
        let mut is_settled = vec![false; self.arrivals.len()];
        while let Some((Reverse(distance), state)) = open.pop() {
            if std::mem::replace(&mut is_settled[state], true) {
                continue;
            }
            meter.poll()?;
            let bound = lower_bound(state);
            if bound == DEAD_END || u64::from(bound) > distance || state == 0 && distance < least {
                return Ok(true);
            }
            for &(from, cost) in &self.arrivals[state] {
                open.push((Reverse(distance + cost), from));
            }
        }
        Ok(false)
    }
}

/// The states on and near a solution.
struct Neighbourhood<P: Puzzle> {
    states: Vec<P>,
    identities: Vec<P::Identity>,
    index: HashTable<usize>,
    graph: Graph,
}

impl<P: Puzzle> Neighbourhood<P> {
    fn of(start: &P, solution: &[P::Move], meter: &mut Meter) -> Self {
        let mut near = Self {
            states: Vec::new(),
            identities: Vec::new(),
            index: HashTable::new(),
            graph: Graph::default(),
        };
        let mut state = start.clone();
        let mut number = near.add(state.clone());
        for &mv in solution {
            number = near.follow(number, state.clone(), mv);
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

    fn add(&mut self, state: P) -> usize {
        let identity = state.identity();
        let hash = key_of_bits(&identity);
        if let Some(&known) = self.index.find(hash, |&at| self.identities[at] == identity) {
            return known;
        }
        let number = self.states.len();
        self.states.push(state);
        self.identities.push(identity);
        self.graph.add_state();
        insert(&mut self.index, number, &|at| key_of_bits(&self.identities[at]));
        number
    }

    /// Notes the move, and returns where it leads.
    fn follow(&mut self, from: usize, mut state: P, mv: P::Move) -> usize {
        let cost = state.cost(mv).into();
        state.make(mv);
        let to = self.add(state);
        self.graph.link(from, to, cost);
        if P::IS_REVERSIBLE {
            self.graph.link(to, from, cost);
        }
        to
    }
}

/// It knows no puzzle, so the code that grows the table is compiled once.
fn insert(index: &mut HashTable<usize>, number: usize, hash_of: &dyn Fn(usize) -> u64) {
    index.insert_unique(hash_of(number), number, |&at| hash_of(at));
}

/// Whether `bounded_successors` tells another story of a move from one of `states` than the rules.
fn has_false_successor<P: Puzzle>(states: &[P], meter: &mut Meter) -> Result<bool, Interrupted> {
    let mut moves_tried = 0;
    for state in states {
        meter.poll()?;
        let bound = estimate(state);
        if bound == DEAD_END {
            continue;
        }
        let mut claims = Vec::new();
        let note = |mv, cost, identity, bound| claims.push((mv, cost, identity, bound));
        if moves_tried > MOST_MOVES
            || !state.bounded_successors(state.identity(), bound, None, note)
        {
            break;
        }
        moves_tried += claims.len();
        let truth = |&mv: &P::Move| {
            let mut child = state.clone();
            child.make(mv);
            (mv, state.cost(mv), child.identity(), estimate(&child))
        };
        if !state.moves().iter().map(truth).eq(claims) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the states around `solution` show a bound to be wrong, or some solution to cost less than
/// `least`.
pub(super) fn is_contradicted<P: Puzzle>(
    start: &P,
    solution: &[P::Move],
    least: u64,
    meter: &mut Meter,
) -> Result<bool, Interrupted> {
    let Neighbourhood { states, graph, .. } = Neighbourhood::of(start, solution, meter);
    if has_false_successor(&states, meter)? {
        return Ok(true);
    }
    graph.contradicts(least, &|at| states[at].is_goal(), &|at| estimate(&states[at]), meter)
}
