//! Optimal solvers for any [`Puzzle`].
//!
//! | Solver | Needs | Memory |
//! |---|---|---|
//! | [`IdaStar`] | a good lower bound | none, or a table |
//! | [`AStar`] | a lower bound helps | every state reached |
//! | [`Bfs`] | moves of one cost | every state reached, spilling to disk |
//!
//! ```
//! use plyward_game::Notation;
//! use search::puzzle::{IdaStar, Outcome};
//!
//! let options = "size=3".parse()?;
//! let puzzle = plyward_fifteen::Fifteen::parse_position("1 2 3 / 4 _ 6 / 7 5 8", &options)?;
//! let Outcome::Solved(moves) = IdaStar::new().solve(&puzzle, |_| {}).outcome else { panic!() };
//! assert_eq!(puzzle.line_text(&moves), ["D", "R"]);
//! # Ok::<(), plyward_game::TextError>(())
//! ```

mod astar;
mod bfs;
mod contour;
mod idastar;
mod layer;
mod layered;
mod open_list;
mod overestimates;
mod replay;
mod resources;
mod spool;
mod visit;

pub use astar::AStar;
pub use bfs::Bfs;
pub use idastar::IdaStar;
use overestimates::is_contradicted;
use plyward_game::Puzzle;
pub use visit::Visit;

use crate::limits::{Budget, Halt};
use crate::stats::Stats;

/// The lower bound of a state from which there is no solution.
const DEAD_END: u32 = u32::MAX;

/// How a search for a solution ended.
///
/// ```
/// use search::puzzle::{IdaStar, Outcome};
///
/// let solved = plyward_cube::Cube::default();
/// assert_eq!(IdaStar::new().solve(&solved, |_| {}).outcome, Outcome::Solved(Vec::new()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<M> {
    /// These moves are a solution, and a cheapest one if the report [is proven](Report::is_proven).
    Solved(Vec<M>),
    /// There is no solution.
    Unsolvable,
    /// It stopped first.
    Halted(Halt),
}

/// What a solver found.
///
/// ```
/// use plyward_game::Notation;
/// use search::puzzle::{IdaStar, Outcome};
/// use search::{Halt, Limits};
///
/// let cube = plyward_cube::Cube::parse_position("R U F2", &Default::default())?;
/// let report = IdaStar::new().limits(Limits::new().depth(2)).solve(&cube, |_| {});
/// assert_eq!((report.outcome, report.lower_bound), (Outcome::Halted(Halt::Depth), 3));
/// # Ok::<(), plyward_game::TextError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<M> {
    /// The solution, or why there is none.
    pub outcome: Outcome<M>,
    /// How far it got: no solution costs less. For a solution, its cost.
    pub lower_bound: u64,
    /// Its nodes are the states generated.
    pub stats: Stats,
    is_proven: bool,
}

/// How far a search has got, told each time that it rules out another cost.
///
/// ```
/// use search::{Limits, puzzle::Bfs};
///
/// let search = Bfs::new().limits(Limits::new().depth(2));
/// search.count(&plyward_cube::Cube::default(), |progress| {
///     println!("{} layers after {} nodes", progress.lower_bound, progress.nodes);
/// });
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// No solution costs less than this; for a count, the number of complete layers.
    pub lower_bound: u64,
    /// The states generated so far.
    pub nodes: u64,
}

impl<M> Report<M> {
    /// Whether there is a solution and it is a cheapest one. It is not if the puzzle's
    /// [`lower_bound`](Puzzle::lower_bound) was caught overestimating, or a limit came before the
    /// bound could be checked. The solution is then still legal, and its cost is right.
    ///
    /// ```
    /// use plyward_game::Notation;
    ///
    /// let cube = plyward_cube::Cube::parse_position("R U F2", &Default::default())?;
    /// let report = search::puzzle::IdaStar::new().solve(&cube, |_| {});
    /// assert_eq!((report.lower_bound, report.is_proven()), (3, true));
    /// # Ok::<(), plyward_game::TextError>(())
    /// ```
    pub fn is_proven(&self) -> bool {
        self.is_proven
    }

    /// Replays any solution that was found, and takes its cost from that.
    fn new<P: Puzzle<Move = M>>(
        start: &P,
        found: Result<Option<Vec<M>>, Halt>,
        lower_bound: u64,
        stats: Stats,
    ) -> Self {
        let unsolved = |outcome| Self { outcome, lower_bound, stats, is_proven: false };
        let moves = match found {
            Ok(Some(moves)) => moves,
            Ok(None) => return unsolved(Outcome::Unsolvable),
            Err(halt) => return unsolved(Outcome::Halted(halt)),
        };
        match replay::cost_of(start, &moves) {
            Ok(cost) => {
                let is_proven = cost == lower_bound;
                Self { outcome: Outcome::Solved(moves), lower_bound: cost, stats, is_proven }
            }
            Err(halt) => unsolved(Outcome::Halted(halt)),
        }
    }

    /// Withdraws the proof of a search that relied on the lower bound, unless that bears a check.
    fn with_bound_checked<P: Puzzle<Move = M>>(mut self, start: &P, budget: &Budget) -> Self {
        // The threads that were told to finish have all ended.
        budget.resume();
        if let Outcome::Solved(moves) = &self.outcome
            && self.is_proven
        {
            let checked = is_contradicted(start, moves, self.lower_bound, &mut budget.meter());
            self.is_proven = matches!(checked, Ok(false));
        }
        self.stats.elapsed = budget.elapsed();
        self
    }
}
