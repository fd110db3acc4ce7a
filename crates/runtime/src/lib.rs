//! Any registered game by name, with text in and typed, serialisable results out.
//!
//! This is everything that the command line does, less the command line: it reads no arguments,
//! prints nothing and catches no signal. It opens no files but a puzzle's pattern databases, the
//! layers that a count is told to save and the network that an engine's settings name.
//! Only the searches are compiled for each game.
//!
//! ```
//! use plyward_runtime::{Monitor, Runtime, Settings};
//!
//! let runtime = Runtime::builder().game::<plyward_tictactoe::TicTacToe>().build();
//! let game = runtime.load("tictactoe")?;
//! let mut position = game.start()?;
//! position.play("1 4 2 5")?;
//!
//! let mut settings = Settings::default();
//! settings.depth = Some(4);
//! let analysis = game.engine(&settings)?.search(&position, Monitor::new())?;
//! assert_eq!(analysis.best.as_deref(), Some("3"));
//! assert_eq!(serde_json::to_value(&analysis)?["win_in"], 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod commands;
mod debug;
mod erased;
mod error;
mod heuristic_names;
mod loaded_game;
mod monitor;
mod policies;
mod position;
mod protocol;
mod reader;
mod registry;
pub mod results;
mod settings;
mod text_engine;

pub use commands::{
    Checker, Comparison, Counter, Distances, Engine, Match, Perft, Replay, Solver, Training,
};
pub use error::Error;
pub use loaded_game::LoadedGame;
pub use monitor::{Monitor, Progress};
pub use policies::{Policies, SearchPolicy};
pub use position::Position;
pub use protocol::EngineRequest;
pub use reader::{Entry, Place, Reader};
pub use registry::{GameInfo, Runtime, RuntimeBuilder};
pub use settings::{AuditSettings, CompareSettings, MatchSettings, ReplaySettings, Settings};
pub use text_engine::TextEngine;
