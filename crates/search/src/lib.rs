//! Searches for any game. This crate knows no game.
//!
//! ```
//! use plyward_chess::Chess;
//! use search::{AlphaBeta, Limits, alphabeta::Entry};
//! use tt::{Table, policy::Builtin};
//!
//! let game = Chess::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - -")?;
//! let table: Table<Entry> = Table::new(1 << 20, Builtin::default())?;
//! let report = AlphaBeta::new(&table).limits(Limits::new().depth(4)).search(&game);
//! assert_eq!(game.san(report.best().unwrap()), "Ra8#");
//! assert_eq!(report.win_in(), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod alphabeta;
pub mod census;
mod clock;
mod cpu;
mod draws;
mod footprint;
mod limits;
pub mod mcts;
pub mod perft;
pub mod puzzle;
pub mod solver;
mod stats;
pub mod tabu;

pub use alphabeta::AlphaBeta;
pub use clock::Clock;
#[doc(hidden)]
pub use limits::Gauge;
pub use limits::{Halt, Limits, Stop};
pub use mcts::Mcts;
pub use solver::{Prover, Solver};
pub use stats::Stats;

/// A search that must be exact was given a table that checks only part of the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("proofs and counts need a table that verifies the whole key: use the wide layout")]
#[non_exhaustive]
pub struct InexactTable;

/// What to XOR into a key, so that games under different rules can share a table. It is 0, and
/// costs nothing, for a game that has one set of rules.
#[inline]
fn rules_salt(game: &impl plyward_game::Game) -> u64 {
    tt::key_of_bits(&game.rules_key())
}

fn require_whole_keys<P>(table: &impl tt::Cache<P>) -> Result<(), InexactTable> {
    if table.verifies_whole_key() { Ok(()) } else { Err(InexactTable) }
}
