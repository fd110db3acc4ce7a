//! Beam search.

use plyward_game::Puzzle;

use super::anytime::{Passes, can_improve};
use super::hooks::{DEAD_END, canonical};
use super::replay::moves_along;
use super::report::{Method, Outcome, Progress, Report};
use super::tree::{NO_PARENT, Node, Tree, next_room};
use super::weight::Weight;
use crate::limits::{Budget, Halt, Limits, MemoryCap, Meter};

/// Ends a pass that dropped every line to a goal, so that a wider one follows.
const TOO_NARROW: Halt = Halt::Unsuitable("the beam is too narrow");

/// Breadth-first search that keeps only the most promising states at each depth. Its time and
/// memory grow with the length of a solution, and not with the size of the puzzle. A beam that finds
/// no solution is doubled, so in the end there is one or a proof that there is none.
///
/// The lower bound that it reports is the least that a line through a dropped state could cost.
///
/// ```
/// use plyward_game::Notation;
///
/// let tiles = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1";
/// let puzzle = plyward_fifteen::Fifteen::parse_position(tiles, &Default::default())?;
/// let report = search::puzzle::Beam::new().width(100).solve(&puzzle, |_| {});
/// assert!(report.lower_bound <= 80 && report.cost >= Some(80));
/// # Ok::<(), plyward_game::TextError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Beam {
    limits: Limits,
    memory: Option<usize>,
    width: usize,
    weight: Option<Weight>,
    is_anytime: bool,
    is_symmetric: bool,
}

impl Default for Beam {
    fn default() -> Self {
        Self {
            limits: Limits::new(),
            memory: None,
            width: 1000,
            weight: None,
            is_anytime: false,
            is_symmetric: false,
        }
    }
}

impl Beam {
    /// A beam of 1,000 states with no limits, in up to half of the available memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets when to give up. Depth is the greatest cost to try.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Caps the memory, in bytes.
    pub fn memory(self, memory: usize) -> Self {
        Self { memory: Some(memory), ..self }
    }

    /// Sets how many states the first beam keeps at each depth.
    pub fn width(self, width: usize) -> Self {
        Self { width: width.max(1), ..self }
    }

    /// Widens the beam until its solution is proven to cost at most `weight` times the least.
    pub fn weight(self, weight: Weight) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Whether to go on widening the beam, until it has proven a solution the cheapest or a limit
    /// comes.
    pub fn anytime(self, is_anytime: bool) -> Self {
        Self { is_anytime, ..self }
    }

    /// Whether a state and its [images](Puzzle::images) are searched as one.
    pub fn symmetry(self, is_symmetric: bool) -> Self {
        Self { is_symmetric, ..self }
    }

    /// Finds a solution, calling `progress` with each better one.
    pub fn solve<P: Puzzle>(
        &self,
        start: &P,
        mut progress: impl FnMut(Progress),
    ) -> Report<P::Move> {
        self.run(start, &mut progress)
    }

    fn run<P: Puzzle>(&self, start: &P, progress: &mut dyn FnMut(Progress)) -> Report<P::Move> {
        let wanted = if self.is_anytime { Some(Weight::ONE) } else { self.weight };
        let mut passes = Passes::new(&self.limits, progress);
        let mut width = self.width;
        loop {
            let report = passes.run(100, &mut |limits, _| self.pass(start, width, limits));
            let is_too_narrow = match &report.outcome {
                Outcome::Halted(halt) => *halt == TOO_NARROW,
                _ => {
                    (can_improve(report) || report.cut_short == Some(TOO_NARROW))
                        && wanted.is_some_and(|weight| !report.is_within(weight))
                }
            };
            if !is_too_narrow {
                let mut report = passes.finish();
                report.cut_short.take_if(|halt| *halt == TOO_NARROW);
                return report;
            }
            width = width.saturating_mul(2);
        }
    }

    fn pass<P: Puzzle>(&self, start: &P, width: usize, limits: &Limits) -> Report<P::Move> {
        let budget = Budget::start(limits);
        let mut pass = BeamPass {
            puzzle: start.clone(),
            is_symmetric: self.is_symmetric,
            cap: MemoryCap::chosen_or_default(self.memory),
            tree: Tree::default(),
            arrivals: Vec::new(),
            goal: None,
            least_dropped: u64::MAX,
            beyond_limit: u64::MAX,
            meter: budget.meter(),
        };
        if start.why_unsolvable().is_none() {
            pass.arrive(0, NO_PARENT);
        }
        let at_start = pass.arrivals.first().map_or(0, |arrival| arrival.total);
        let ended = pass.run(width);
        let least = pass.least_dropped.min(pass.beyond_limit).min(pass.cost_to_beat());
        let lower_bound =
            if ended.is_ok() && least < u64::MAX { least.max(at_start) } else { at_start };
        let trail = match (pass.goal, &ended) {
            (Some(goal), _) => {
                let mut trail = pass.tree.trail_to(goal.parent);
                trail.push(goal.state);
                Ok(Some(trail))
            }
            (None, Err(halt)) => Err(halt.clone()),
            (None, Ok(())) if pass.least_dropped < u64::MAX => Err(TOO_NARROW),
            (None, Ok(())) if pass.beyond_limit < u64::MAX => Err(Halt::Depth),
            (None, Ok(())) => Ok(None),
        };
        drop(pass.meter);
        let found = moves_along(start, trail, self.is_symmetric);
        let mut report = Report::new(start, Method::Beam, found, lower_bound, budget.stats());
        report.cut_short = ended.err().filter(|_| report.cost.is_some());
        budget.discard(Box::new((pass.tree, pass.arrivals)));
        report.with_bound_checked(start, &budget)
    }
}

/// A state that may join the beam at the next depth.
struct Arrival<S> {
    /// Its cost and its estimate.
    total: u64,
    node: Node<S>,
}

struct BeamPass<'s, P: Puzzle> {
    puzzle: P,
    is_symmetric: bool,
    cap: MemoryCap,
    /// Every state that has been in the beam.
    tree: Tree<P::Identity>,
    arrivals: Vec<Arrival<P::Identity>>,
    /// The cheapest so far. A line of more moves may still cost less.
    goal: Option<Node<P::Identity>>,
    /// The least total of the states for which the beam had no room.
    least_dropped: u64,
    /// The same for those that the depth limit kept out.
    beyond_limit: u64,
    meter: Meter<'s>,
}

impl<P: Puzzle> BeamPass<'_, P> {
    fn cost_to_beat(&self) -> u64 {
        self.goal.map_or(u64::MAX, |goal| goal.cost)
    }

    fn run(&mut self, width: usize) -> Result<(), Halt> {
        let mut beam = Vec::new();
        while !self.arrivals.is_empty() {
            self.select(width, &mut beam)?;
            for id in beam.drain(..) {
                let node = *self.tree.node(id);
                self.puzzle.restore(node.state);
                let moves = self.puzzle.moves();
                self.make_room_for_arrivals(moves.len())?;
                for &mv in moves.iter() {
                    self.meter.tick()?;
                    let cost = node.cost + u64::from(self.puzzle.cost(mv));
                    let undo = self.puzzle.make(mv);
                    self.arrive(cost, id);
                    self.puzzle.unmake(mv, undo);
                }
            }
        }
        Ok(())
    }

    /// The tree and the arrivals each have half of the memory.
    fn make_room_for_arrivals(&mut self, more: usize) -> Result<(), Halt> {
        let needed = self.arrivals.len() + more;
        if needed <= self.arrivals.capacity() {
            return Ok(());
        }
        let most = self.cap.share(1, 2).capacity(size_of::<Arrival<P::Identity>>());
        let extra = (2 * needed).min(most).saturating_sub(self.arrivals.len());
        let has_grown = needed <= most && self.arrivals.try_reserve_exact(extra).is_ok();
        if has_grown { Ok(()) } else { Err(Halt::Memory) }
    }

    /// Moves the best of the arrivals into `beam`, and drops the rest.
    fn select(&mut self, width: usize, beam: &mut Vec<u32>) -> Result<(), Halt> {
        let needed = self.tree.len() + width.min(self.arrivals.len());
        if needed > self.tree.len() + self.tree.spare() {
            let most = self.cap.share(1, 2).capacity(Tree::<P::Identity>::BYTES_A_NODE);
            self.tree.grow_to(next_room(needed, most)?, &mut self.meter)?;
        }
        // Among equal totals, a greater cost means that less is left to do.
        self.arrivals.sort_unstable_by_key(|arrival| (arrival.total, !arrival.node.cost));
        let cost_to_beat = self.cost_to_beat();
        for arrival in self.arrivals.drain(..).take_while(|arrival| arrival.total < cost_to_beat) {
            self.meter.poll()?;
            if beam.len() < width {
                beam.extend(self.tree.improve(arrival.node));
            } else if !self.tree.has(&arrival.node.state, arrival.node.cost) {
                self.least_dropped = self.least_dropped.min(arrival.total);
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn arrive(&mut self, cost: u64, parent: u32) {
        let is_goal = self.puzzle.is_goal();
        if !is_goal && self.puzzle.is_dead() {
            return;
        }
        let state = canonical(&self.puzzle, self.puzzle.identity(), self.is_symmetric);
        if self.tree.has(&state, cost) {
            return;
        }
        let estimate = if is_goal { 0 } else { self.puzzle.lower_bound() };
        let total = cost + u64::from(estimate);
        let node = Node { state, cost, parent, estimate };
        if estimate == DEAD_END || total >= self.cost_to_beat() {
            return;
        }
        if self.meter.budget.is_too_deep(total) {
            self.beyond_limit = self.beyond_limit.min(total);
        } else if is_goal {
            self.goal = Some(node);
        } else {
            self.arrivals.push(Arrival { total, node });
        }
    }
}
