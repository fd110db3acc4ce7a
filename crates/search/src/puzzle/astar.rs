//! A*, with reopening.

use plyward_game::Puzzle;
use tracing::span::EnteredSpan;

use super::anytime::improve;
use super::best_first::BestFirst;
use super::report::{Method, Progress, Report};
use super::weight::Weight;
use crate::limits::{Budget, Halt, Limits};

/// Best-first search, for moves of any costs. A state that is reached again more cheaply is
/// opened again, so the lower bound need not be consistent.
///
/// ```
/// use plyward_game::Notation;
///
/// let cube = plyward_cube::Cube::parse_position("R U F2", &Default::default())?;
/// let report = search::puzzle::AStar::new().memory(1 << 20).solve(&cube, |_| {});
/// assert_eq!(report.lower_bound, 3);
/// # Ok::<(), plyward_game::TextError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct AStar {
    limits: Limits,
    memory: Option<usize>,
    weight: Weight,
    is_anytime: bool,
    is_symmetric: bool,
}

impl Default for AStar {
    fn default() -> Self {
        Self {
            limits: Limits::new(),
            memory: None,
            weight: Weight::ONE,
            is_anytime: false,
            is_symmetric: false,
        }
    }
}

impl AStar {
    /// A search with no limits, in up to half of the available memory.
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

    /// Accepts a solution that costs up to `weight` times the least, which is far quicker to find.
    ///
    /// ```
    /// use plyward_game::Notation;
    /// use search::puzzle::{AStar, Weight};
    ///
    /// let tiles = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1";
    /// let puzzle = plyward_fifteen::Fifteen::parse_position(tiles, &Default::default())?;
    /// let report = AStar::new().weight(Weight::new(2.0).unwrap()).solve(&puzzle, |_| {});
    /// assert!(report.cost.unwrap() <= 2 * report.lower_bound);
    /// # Ok::<(), plyward_game::TextError>(())
    /// ```
    pub fn weight(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }

    /// Whether a weighted search goes on to better solutions, until it has proven one the cheapest
    /// or a limit comes.
    pub fn anytime(self, is_anytime: bool) -> Self {
        Self { is_anytime, ..self }
    }

    /// Whether a state and its [images](Puzzle::images) are searched as one.
    pub fn symmetry(self, is_symmetric: bool) -> Self {
        Self { is_symmetric, ..self }
    }

    /// Finds a solution, calling `progress` as the lower bound rises.
    pub fn solve<P: Puzzle>(
        &self,
        start: &P,
        mut progress: impl FnMut(Progress),
    ) -> Report<P::Move> {
        self.run(start, &mut progress)
    }

    fn run<P: Puzzle>(&self, start: &P, progress: &mut dyn FnMut(Progress)) -> Report<P::Move> {
        improve(
            self.weight,
            self.is_anytime,
            &self.limits,
            progress,
            &|weight, limits, progress| {
                let _span = search_span();
                let budget = Budget::start(limits);
                let mut search =
                    BestFirst::new(start, weight, self.is_symmetric, self.memory, &budget);
                let trail = search.run(u64::MAX, progress).unwrap_or(Err(Halt::Limit));
                search.report(start, Method::AStar, trail)
            },
        )
    }
}

fn search_span() -> EnteredSpan {
    tracing::debug_span!("astar").entered()
}
