//! Experiments on search. This crate knows no game.
//!
//! ```
//! use plyward_lab::{Comparison, Verdict, workload::AlphaBetaTo};
//! use plyward_tictactoe::TicTacToe;
//! use tt::policy::Builtin;
//!
//! let policies = Vec::from_iter(Builtin::ALL.iter().map(|&policy| (policy.to_string(), policy)));
//! let workload = AlphaBetaTo::depth(9);
//! let runs = Comparison::new(policies, vec![1024]).run(&workload, &[TicTacToe::default()], || {})?;
//! println!("{}", Verdict::of_each_size(&runs)[0]);
//! # Ok::<(), plyward_lab::LabError>(())
//! ```

mod comparison;
mod elo;
pub mod matches;
mod openings;
mod statistics;
mod verdict;
pub mod workload;

pub use comparison::{Comparison, Run};
pub use elo::{Results, Sprt};
pub use openings::random_openings;
pub use statistics::Interval;
pub use verdict::{Standing, Verdict};

/// Why an experiment could not be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// A table could not be made.
    #[error(transparent)]
    Size(#[from] tt::SizeError),
    /// The experiment makes no sense as described.
    #[error("{0}")]
    Design(String),
}
