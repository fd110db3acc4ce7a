//! Plyward's commands for any game, and the one dependency that a new game needs.
//!
//! A program whose `main` calls [`run`] has every command for its own game. [`App`] takes several
//! games, and [`Policies`] adds replacement policies of your own. The other crates are
//! re-exported, and [`prelude`] has what a game's rules use.

mod app;
mod arguments;
mod commands;
mod engine;
mod examples;
mod failure;
pub mod files;
mod heartbeat;
mod input;
mod interrupt;
mod output;
mod policies;
mod protocol;
mod text;
mod writing;

pub use app::{App, run, run_puzzle};
pub use policies::{Policies, SearchPolicy};
use protocol::Protocol;
pub use protocol::{Connect, OutsideEngine};
pub use {plyward_game as game, plyward_lab as lab, search, tt, zobrist};

/// What the rules of a game usually need.
pub mod prelude {
    pub use plyward_game::{
        ArrayVec, Game, Move, Notation, Options, Player, Puzzle, Score, Scoring, SmallVec,
        TextError, TwoPlayer, grid,
    };
    pub use zobrist::{Below, Board, Counts, Feature, Flag, Hashed, Part, Value, hashed};
}
