//! Tabu search: local search that never returns to a recent solution, which it knows by its key.
//!
//! It is a heuristic. It finds good solutions to problems too large to solve, and proves nothing.
//! `examples/colouring.rs` colours a graph with it.

use std::collections::{HashSet, VecDeque};

use plyward_game::{Game, Random};

use crate::limits::{Budget, Limits};
use crate::stats::Stats;

/// A solution that moves change a little at a time. [`Tabu`] has an example.
pub trait Objective: Game {
    /// How bad the solution is. Keep it up to date in `make`: it is read for every neighbour.
    fn objective(&self) -> i64;
}

/// The settings of a tabu search.
///
/// ```
/// use search::Limits;
/// use search::tabu::{Objective, Tabu};
///
/// fn without_conflicts<S: Objective>(start: &S) -> Option<S> {
///     let search = Tabu::new(Limits::new().nodes(1_000_000)).tenure(500).target(0);
///     let best = search.minimise(start, |best| println!("{}", best.solution.objective()));
///     (best.solution.objective() == 0).then_some(best.solution)
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tabu {
    limits: Limits,
    tenure: usize,
    target: i64,
    seed: u64,
}

/// The best solution that a search met. [`Tabu`] has an example.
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
        let mut meter = budget.meter();
        let mut random = Random::new(self.seed);
        let mut current = start.clone();
        let mut best = Best { solution: start.clone(), steps: 0, stats: Stats::default() };
        let mut list = TabuList::new(self.tenure);
        while best.solution.objective() > self.target && !budget.is_too_deep(best.steps + 1) {
            list.add(current.key());
            let moves = current.moves();
            // Where every neighbour is tabu, any of them is a way out.
            let rank = |&mv: &S::Move| {
                meter.tick().ok()?;
                let undo = current.make(mv);
                let is_tabu = list.contains(current.key());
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
                best.stats = Stats { nodes: meter.nodes, ..budget.stats() };
                progress(&best);
            }
        }
        drop(meter);
        best.stats = budget.stats();
        best
    }
}

/// The keys of the last `tenure` solutions.
struct TabuList {
    keys: HashSet<u64>,
    oldest_first: VecDeque<u64>,
    tenure: usize,
}

impl TabuList {
    fn new(tenure: usize) -> Self {
        Self { keys: HashSet::new(), oldest_first: VecDeque::new(), tenure }
    }

    fn add(&mut self, key: u64) {
        if self.keys.insert(key) {
            self.oldest_first.push_back(key);
        }
        if self.oldest_first.len() > self.tenure
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.keys.remove(&oldest);
        }
    }

    #[inline]
    fn contains(&self, key: u64) -> bool {
        self.keys.contains(&key)
    }
}
