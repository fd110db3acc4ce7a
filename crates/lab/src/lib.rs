//! Experiments on search. This crate knows no game.
//!
//! ```
//! use plyward_lab::{Comparison, workload::AlphaBetaTo};
//! use plyward_tictactoe::TicTacToe;
//! use tt::policy::Builtin;
//!
//! let policies = Vec::from_iter(Builtin::ALL.iter().map(|&policy| (policy.to_string(), policy)));
//! let comparison = Comparison::new(policies, vec![1024]);
//! let findings = comparison.run(&AlphaBetaTo::depth(9), &[TicTacToe::default()])?;
//! println!("{}", findings.verdicts()[0]);
//! assert!(findings.to_html().contains("<svg"));
//! # Ok::<(), plyward_lab::LabError>(())
//! ```

pub mod audit;
mod comparison;
mod design;
mod elo;
mod findings;
mod instrument;
pub mod matches;
mod memory;
mod openings;
mod records;
mod report;
mod run;
mod shape;
mod statistics;
mod sweep;
mod trial;
mod verdict;
pub mod workload;

pub use comparison::Comparison;
pub use elo::{Results, Sprt};
pub use findings::Findings;
pub use memory::EnoughMemory;
pub use openings::{random_endgames, random_openings};
#[doc(hidden)]
pub use report::aligned;
pub use run::{Baseline, Baselines, FalseHits, Measures, Run};
pub use shape::Shape;
pub use statistics::Interval;
pub use sweep::{Shard, Sweep};
pub use verdict::{Standing, Verdict};

/// Why an experiment could not be run, or its results read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// A table could not be made.
    #[error(transparent)]
    Size(#[from] tt::SizeError),
    /// The experiment makes no sense as described.
    #[error("{0}")]
    Design(String),
    /// Stored results are damaged, incomplete, or do not belong together.
    #[error("{0}")]
    Records(String),
    /// A result could not be saved.
    #[error(transparent)]
    Save(std::io::Error),
    /// The [stop flag](Comparison::stop) was raised.
    #[error("the sweep was stopped")]
    Stopped,
}
