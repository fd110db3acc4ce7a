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
//! let puzzle = plyward_fifteen::Fifteen::parse_position("1 2 3 / 4 _ 6 / 7 5 8", &"size=3".parse()?)?;
//! let Outcome::Solved(moves) = IdaStar::new().solve(&puzzle, |_| {}).outcome else { panic!() };
//! assert_eq!(puzzle.line_text(&moves), ["D", "R"]);
//! # Ok::<(), plyward_game::TextError>(())
//! ```

mod astar;
mod bfs;
mod idastar;
mod layer;
mod spool;
mod wave;

pub use astar::AStar;
pub use bfs::Bfs;
pub use idastar::{IdaStar, Visit};
#[cfg(doc)]
use plyward_game::Puzzle;

use crate::{Halt, Stats};

/// How a search for a solution ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<M> {
    /// These moves are a cheapest solution.
    Solved(Vec<M>),
    /// There is no solution.
    Unsolvable,
    /// It stopped first.
    Halted(Halt),
}

/// What a solver found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<M> {
    /// The solution, or why there is none.
    pub outcome: Outcome<M>,
    /// How far it got: no solution costs less. For a solution, its cost.
    pub lower_bound: u64,
    /// Its nodes are the states generated.
    pub stats: Stats,
}

/// How far a search has got, told each time that it rules out another cost.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// No solution costs less than this; for a count, the number of complete layers.
    pub lower_bound: u64,
    /// The states generated so far.
    pub nodes: u64,
}

impl<M> Report<M> {
    fn new(found: Result<Option<Vec<M>>, Halt>, lower_bound: u64, stats: Stats) -> Self {
        let outcome = found.map_or_else(Outcome::Halted, |moves| {
            moves.map_or(Outcome::Unsolvable, Outcome::Solved)
        });
        Self { outcome, lower_bound, stats }
    }
}
