//! Breadth-first search: plain, bidirectional, and by frontier.

use plyward_game::Puzzle;

use super::replay::moves_along;
use super::wave::{Means, Wave};
use super::{Outcome, Progress, Report};
use crate::census::Layers;
use crate::limits::{Budget, Halt, Limits, MemoryCap, usable_threads};
use crate::stats::Stats;

/// Exact breadth-first search. It never visits a state twice and never loses one: states are
/// compared whole, and the puzzle's key plays no part. Layers beyond the memory cap go to the
/// system's temporary folder.
#[derive(Clone, Debug)]
#[must_use]
pub struct Bfs {
    limits: Limits,
    memory: Option<usize>,
    threads: usize,
}

impl Default for Bfs {
    fn default() -> Self {
        Self { limits: Limits::new(), memory: None, threads: 1 }
    }
}

const WEIGHTED: Halt =
    Halt::Unsuitable("breadth-first search finds the fewest moves, and these moves differ in cost");

impl Bfs {
    /// A search on one thread with no limits, in up to half of the available memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the last layer, and limits on time and nodes.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Caps the memory, in bytes.
    pub fn memory(self, memory: usize) -> Self {
        Self { memory: Some(memory), ..self }
    }

    /// Shares each layer among `threads`.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: usable_threads(threads), ..self }
    }

    fn is_too_deep(&self, depth: u64) -> bool {
        self.limits.depth.is_some_and(|last| depth > last.into())
    }

    /// Counts the states at each distance. For a reversible puzzle this is frontier search,
    /// which keeps only the last two layers.
    pub fn count<P: Puzzle>(&self, start: &P, progress: impl FnMut(Progress)) -> Layers {
        self.frontier(start, |_| Ok(false), progress).0
    }

    /// The fewest moves to a goal, by frontier search, which cannot tell what they are. The
    /// layers are those up to the goal's.
    pub fn distance<P: Puzzle>(
        &self,
        start: &P,
        progress: impl FnMut(Progress),
    ) -> (Layers, Option<usize>) {
        self.frontier(start, |wave| Ok(find_goal(wave)?.is_some()), progress)
    }

    fn frontier<P: Puzzle>(
        &self,
        start: &P,
        is_last: fn(&Wave<P>) -> Result<bool, Halt>,
        mut progress: impl FnMut(Progress),
    ) -> (Layers, Option<usize>) {
        let budget = Budget::start(&self.limits);
        let means = Means::new(&budget, MemoryCap::chosen_or_default(self.memory), self.threads);
        let mut layers = vec![1];
        let mut spread = || {
            let mut wave = Wave::new(start, start.identity(), &means)?;
            while !is_last(&wave)? {
                let _span = tracing::debug_span!("layer", depth = layers.len()).entered();
                wave.forget_old_layers();
                if self.is_too_deep(layers.len() as u64) || wave.advance()? == 0 {
                    return Ok(None);
                }
                layers.push(wave.newest().len() as u64);
                tracing::debug!(states = wave.newest().len(), "completed");
                progress(Progress { lower_bound: layers.len() as u64, nodes: wave.generated });
            }
            Ok(Some(layers.len() - 1))
        };
        let (distance, halt) =
            spread().map_or_else(|halt| (None, Some(halt)), |distance| (distance, None));
        (Layers { layers, halt, stats: stats(&budget) }, distance)
    }

    /// Finds a shortest solution, calling `progress` after each layer.
    pub fn solve<P: Puzzle>(&self, start: &P, progress: impl FnMut(Progress)) -> Report<P::Move> {
        self.search(start, progress, |means, deepen| {
            let mut wave = Wave::new(start, start.identity(), means)?;
            loop {
                if let Some(goal) = find_goal(&wave)? {
                    return Ok(Some(wave.trail_from(goal)?.into_iter().rev().collect()));
                }
                deepen()?;
                if wave.advance()? == 0 {
                    return Ok(None);
                }
            }
        })
    }

    /// Like [`solve`](Self::solve) from both ends at once, which visits far fewer states. The
    /// puzzle must be reversible and name its goal.
    pub fn solve_from_both_ends<P: Puzzle>(
        &self,
        start: &P,
        progress: impl FnMut(Progress),
    ) -> Report<P::Move> {
        self.search(start, progress, |means, deepen| {
            let goal = start.goal().filter(|_| P::IS_REVERSIBLE);
            let goal = goal.ok_or(Halt::Unsuitable(
                "bidirectional search needs a reversible puzzle that names its goal",
            ))?;
            let (mut forward, mut backward) =
                (Wave::new(start, start.identity(), means)?, Wave::new(start, goal, means)?);
            loop {
                if let Some(middle) = forward.meeting(&backward)? {
                    let there = forward.trail_from(middle)?.into_iter().skip(1).rev();
                    return Ok(Some(there.chain(backward.trail_from(middle)?).collect()));
                }
                deepen()?;
                let smaller = if forward.newest().len() <= backward.newest().len() {
                    &mut forward
                } else {
                    &mut backward
                };
                if smaller.advance()? == 0 {
                    return Ok(None);
                }
            }
        })
    }

    /// `find_trail` gives the states of a solution, and calls its second argument before each layer.
    fn search<P: Puzzle>(
        &self,
        start: &P,
        mut progress: impl FnMut(Progress),
        find_trail: impl for<'m> FnOnce(
            &'m Means<'m>,
            &mut dyn FnMut() -> Result<(), Halt>,
        ) -> Result<Option<Vec<P::Identity>>, Halt>,
    ) -> Report<P::Move> {
        let (budget, mut depth) = (Budget::start(&self.limits), 0);
        let means = Means::new(&budget, MemoryCap::chosen_or_default(self.memory), self.threads);
        let mut deepen = || {
            depth += 1;
            tracing::debug!(depth, "layer");
            progress(Progress { lower_bound: depth, nodes: budget.granted() });
            if self.is_too_deep(depth) { Err(Halt::Depth) } else { Ok(()) }
        };
        let trail = if start.why_unsolvable().is_some() {
            Ok(None)
        } else {
            find_trail(&means, &mut deepen)
        };
        let found =
            trail.and_then(|trail| trail.map(|trail| moves_along(start, &trail)).transpose());
        let report = Report::new(start, found, depth, stats(&budget));
        // No move costs less than 1, so the fewest moves are also the cheapest if each costs 1.
        match report.outcome {
            Outcome::Solved(_) if !report.is_proven() => {
                Report::new(start, Err(WEIGHTED), depth, report.stats)
            }
            _ => report,
        }
    }
}

fn stats(budget: &Budget) -> Stats {
    Stats { nodes: budget.granted(), elapsed: budget.elapsed(), ..Stats::default() }
}

fn find_goal<P: Puzzle>(wave: &Wave<P>) -> Result<Option<P::Identity>, Halt> {
    let (mut puzzle, goal) = (wave.puzzle.clone(), wave.puzzle.goal());
    wave.newest().find(&mut wave.meter(), |state| {
        goal.map_or_else(
            || {
                puzzle.restore(state);
                puzzle.is_goal()
            },
            |goal| state == goal,
        )
    })
}
