//! Sliding-tile puzzles on any rectangle up to 5x5, with Manhattan distance, linear conflicts and
//! additive pattern databases.
//!
//! ```
//! use plyward_fifteen::Fifteen;
//! use plyward_game::{Notation, Puzzle};
//!
//! let mut puzzle = Fifteen::default();
//! puzzle.play_text("U L")?;
//! assert_eq!(puzzle.lower_bound(), 2);
//! # Ok::<(), plyward_game::TextError>(())
//! ```

mod geometry;
mod heuristic;
mod notation;
mod packing;
mod patterns;
mod puzzle;

pub use packing::Packing;
pub use puzzle::{Slide, Sliding, Undo};

/// A puzzle of up to 16 cells, whose state is 64 bits.
pub type Fifteen = Sliding<u64>;

/// A puzzle of up to 25 cells, whose state is 128 bits.
pub type TwentyFour = Sliding<u128>;
