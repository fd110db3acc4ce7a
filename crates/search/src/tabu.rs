//! Tabu search: local search that never returns to a recent solution, which it knows by its key.
//!
//! It is a heuristic. It finds good solutions to problems too large to solve, and proves nothing.
//! `examples/colouring.rs` colours a graph with it.

use std::collections::{HashSet, VecDeque};

use plyward_game::{Game, Random};

use crate::limits::{Budget, Limits};
use crate::stats::Stats;

/// A solution that moves change a little at a time.
pub trait Objective: Game {
    /// How bad the solution is. Keep it up to date in `make`: it is read for every neighbour.
    fn objective(&self) -> i64;
}

/// The settings of a tabu search.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tabu {
    limits: Limits,
    tenure: usize,
    target: i64,
    seed: u64,
}

/// The best solution that a search met.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Best<S> {
    /// The solution.
    pub solution: S,
    /// The moves made so far.
    pub steps: u64,
    /// Its nodes are the neighbours looked at.
    pub stats: Stats,
}

impl Tabu {
    /// A search that ends at `limits`, where depth counts moves, or when there is no move.
    pub fn new(limits: Limits) -> Self {
        Self { limits, tenure: 10_000, target: i64::MIN, seed: 0 }
    }

    /// How many recent solutions are tabu; the default is 10,000.
    pub fn tenure(self, tenure: usize) -> Self {
        Self { tenure, ..self }
    }

    /// Also ends on reaching this objective or less.
    pub fn target(self, target: i64) -> Self {
        Self { target, ..self }
    }

    /// Breaks ties another way.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Improves `start`, calling `progress` with each new best.
    pub fn minimise<S: Objective>(&self, start: &S, mut progress: impl FnMut(&Best<S>)) -> Best<S> {
        let budget = Budget::start(&self.limits);
        let (mut meter, mut random, mut current) =
            (budget.meter(), Random::new(self.seed), start.clone());
        let mut best = Best { solution: start.clone(), steps: 0, stats: Stats::default() };
        let (mut recent, mut tabu) = (VecDeque::new(), HashSet::new());
        while best.solution.objective() > self.target
            && self.limits.depth.is_none_or(|depth| best.steps < depth.into())
        {
            if tabu.insert(current.key()) {
                recent.push_back(current.key());
            }
            if recent.len() > self.tenure
                && let Some(oldest) = recent.pop_front()
            {
                tabu.remove(&oldest);
            }
            let moves = current.moves();
            // Where every neighbour is tabu, any of them is a way out.
            let rank = |&mv: &S::Move| {
                meter.tick().ok()?;
                let undo = current.make(mv);
                let is_tabu = tabu.contains(&current.key());
                let rank = (is_tabu, if is_tabu { 0 } else { current.objective() }, random.bits());
                current.unmake(mv, undo);
                Some((rank, mv))
            };
            let Some((_, mv)) = moves.iter().map_while(rank).min_by_key(|ranked| ranked.0) else {
                break;
            };
            current.make(mv);
            best.steps += 1;
            if current.objective() < best.solution.objective() {
                best.solution.clone_from(&current);
                (best.stats.nodes, best.stats.elapsed) = (meter.nodes, budget.elapsed());
                progress(&best);
            }
        }
        (best.stats.nodes, best.stats.elapsed) = (meter.nodes, budget.elapsed());
        best
    }
}
