//! Experiments on search. This crate knows no game.
//!
//! ```
//! use plyward_lab::{Comparison, workload::AlphaBetaTo};
//! use plyward_tictactoe::TicTacToe;
//! use tt::policy::Builtin;
//!
//! let policies = Vec::from_iter(Builtin::USUAL.iter().map(|&policy| (policy.to_string(), policy)));
//! let comparison = Comparison::new(policies, vec![1024]);
//! let findings = comparison.run(&AlphaBetaTo::depth(9), &[TicTacToe::default()])?;
//! println!("{}", findings.verdicts()[0]);
//! assert!(findings.to_html().contains("<svg"));
//! # Ok::<(), plyward_lab::LabError>(())
//! ```

mod apparatus;
pub mod audit;
mod comparison;
mod design;
mod elo;
mod error;
mod experiment;
mod findings;
mod games;
mod instruments;
mod jobs;
pub mod matches;
mod memory;
mod openings;
mod records;
mod report;
mod run;
mod shape;
mod statistics;
mod sweep;
mod verdict;
pub mod workload;

pub use comparison::Comparison;
pub use elo::{Results, Sprt};
pub use error::LabError;
pub use findings::Findings;
pub use instruments::AnyTable;
pub use memory::EnoughMemory;
pub use openings::{random_endgames, random_openings};
pub use report::aligned;
pub use run::{Baseline, Baselines, FalseHits, Measures, Run};
pub use shape::Shape;
pub use statistics::Interval;
pub use sweep::{Shard, Sweep};
pub use verdict::{Standing, Verdict};
