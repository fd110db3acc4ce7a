//! Breadth-first search: plain, bidirectional, and by frontier.

use plyward_game::Puzzle;

use super::layered::LayeredSearch;
use super::replay::{Trail, moves_along};
use super::resources::Resources;
use super::{Outcome, Progress, Report};
use crate::census::{Layers, layer_span, trace_layer};
use crate::limits::{Budget, Halt, Limits, MemoryCap, usable_threads};

/// Exact breadth-first search. It never visits a state twice and never loses one: states are
/// compared whole, and the puzzle's key plays no part. Layers beyond the memory cap go to the
/// system's temporary folder, where the build has the `system` feature.
///
/// ```
/// use search::{Limits, puzzle::Bfs};
///
/// let search = Bfs::new().memory(1 << 20).limits(Limits::new().depth(3));
/// assert_eq!(search.count(&plyward_cube::Cube::default(), |_| {}).layers, [1, 9, 54, 321]);
/// ```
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
const ONE_ENDED: Halt =
    Halt::Unsuitable("bidirectional search needs a reversible puzzle that names its goal");

/// Finds a trail, and calls its last argument before each layer.
type FindTrail<P> = fn(&P, &Resources, &mut dyn FnMut() -> Result<(), Halt>) -> Trail<P>;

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

    /// Counts the states at each distance. For a reversible puzzle this is frontier search,
    /// which keeps only the last two layers.
    pub fn count<P: Puzzle>(&self, start: &P, mut progress: impl FnMut(Progress)) -> Layers {
        self.frontier(start, false, &mut progress).0
    }

    /// The fewest moves to a goal, by frontier search, which cannot tell what they are. The
    /// layers are those up to the goal's.
    pub fn distance<P: Puzzle>(
        &self,
        start: &P,
        mut progress: impl FnMut(Progress),
    ) -> (Layers, Option<usize>) {
        self.frontier(start, true, &mut progress)
    }

    /// Finds a shortest solution, calling `progress` after each layer.
    ///
    /// ```
    /// use plyward_game::Notation;
    ///
    /// let cube = plyward_cube::Cube::parse_position("R U F2", &Default::default())?;
    /// assert_eq!(search::puzzle::Bfs::new().solve(&cube, |_| {}).lower_bound, 3);
    /// # Ok::<(), plyward_game::TextError>(())
    /// ```
    pub fn solve<P: Puzzle>(
        &self,
        start: &P,
        mut progress: impl FnMut(Progress),
    ) -> Report<P::Move> {
        self.search(start, &mut progress, trail_from_start)
    }

    /// Like [`solve`](Self::solve) from both ends at once, which visits far fewer states. The
    /// puzzle must be reversible and name its goal.
    pub fn solve_from_both_ends<P: Puzzle>(
        &self,
        start: &P,
        mut progress: impl FnMut(Progress),
    ) -> Report<P::Move> {
        self.search(start, &mut progress, trail_from_both_ends)
    }

    fn resources<'b>(&self, budget: &'b Budget) -> Resources<'b> {
        Resources::new(budget, MemoryCap::chosen_or_default(self.memory), self.threads)
    }

    fn frontier<P: Puzzle>(
        &self,
        start: &P,
        seeks_goal: bool,
        progress: &mut dyn FnMut(Progress),
    ) -> (Layers, Option<usize>) {
        let budget = Budget::start(&self.limits);
        let resources = self.resources(&budget);
        let mut layers = vec![1];
        let mut spread = || {
            let mut search = LayeredSearch::new(start, start.identity(), &resources)?;
            while !(seeks_goal && search.find_goal()?.is_some()) {
                let _span = layer_span(layers.len());
                search.forget_old_layers();
                if budget.is_too_deep(layers.len() as u64) || search.advance()? == 0 {
                    return Ok(None);
                }
                layers.push(search.newest().len as u64);
                trace_layer(search.newest().len);
                progress(Progress { lower_bound: layers.len() as u64, nodes: search.generated });
            }
            Ok(Some(layers.len() - 1))
        };
        let (distance, halt) = match spread() {
            Ok(distance) => (distance, None),
            Err(halt) => (None, Some(halt)),
        };
        (Layers { layers, halt, stats: budget.stats() }, distance)
    }

    fn search<P: Puzzle>(
        &self,
        start: &P,
        progress: &mut dyn FnMut(Progress),
        find_trail: FindTrail<P>,
    ) -> Report<P::Move> {
        let budget = Budget::start(&self.limits);
        let resources = self.resources(&budget);
        let mut depth = 0;
        let trail = match start.why_unsolvable() {
            Some(_) => Ok(None),
            None => find_trail(start, &resources, &mut || deepen(&mut depth, &budget, progress)),
        };
        let report = Report::new(start, moves_along(start, trail), depth, budget.stats());
        // No move costs less than 1, so the fewest moves are also the cheapest if each costs 1.
        match report.outcome {
            Outcome::Solved(_) if !report.is_proven() => {
                Report::new(start, Err(WEIGHTED), depth, report.stats)
            }
            _ => report,
        }
    }
}

/// Announces the next layer, and fails if it is beyond the depth limit.
fn deepen(
    depth: &mut u64,
    budget: &Budget,
    progress: &mut dyn FnMut(Progress),
) -> Result<(), Halt> {
    *depth += 1;
    tracing::debug!(depth, "layer");
    progress(Progress { lower_bound: *depth, nodes: budget.granted() });
    if budget.is_too_deep(*depth) { Err(Halt::Depth) } else { Ok(()) }
}

fn trail_from_start<P: Puzzle>(
    start: &P,
    resources: &Resources,
    deepen: &mut dyn FnMut() -> Result<(), Halt>,
) -> Trail<P> {
    let mut search = LayeredSearch::new(start, start.identity(), resources)?;
    loop {
        if let Some(goal) = search.find_goal()? {
            let mut trail = search.trail_from(goal)?;
            trail.reverse();
            return Ok(Some(trail));
        }
        deepen()?;
        if search.advance()? == 0 {
            return Ok(None);
        }
    }
}

fn trail_from_both_ends<P: Puzzle>(
    start: &P,
    resources: &Resources,
    deepen: &mut dyn FnMut() -> Result<(), Halt>,
) -> Trail<P> {
    if const { !P::IS_REVERSIBLE } {
        return Err(ONE_ENDED);
    }
    let Some(goal) = start.goal() else { return Err(ONE_ENDED) };
    let mut forward = LayeredSearch::new(start, start.identity(), resources)?;
    let mut backward = LayeredSearch::new(start, goal, resources)?;
    loop {
        if let Some(middle) = forward.meeting(&backward)? {
            let mut trail = forward.trail_from(middle)?;
            trail.reverse();
            trail.extend_from_slice(&backward.trail_from(middle)?[1..]);
            return Ok(Some(trail));
        }
        deepen()?;
        let is_forward_smaller = forward.newest().len <= backward.newest().len;
        let smaller = if is_forward_smaller { &mut forward } else { &mut backward };
        if smaller.advance()? == 0 {
            return Ok(None);
        }
    }
}
