use std::time::Duration;

use plyward_lab::matches::Contestant;

/// An outside engine that a match has been asked to run. It is what a [`Connect`] is given.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OutsideEngine {
    /// Its command line.
    pub command: String,
    /// How long it may stay silent.
    pub timeout: Duration,
    /// The depth for each move, if one was given.
    pub depth: Option<u32>,
    /// The nodes for each move.
    pub nodes: Option<u64>,
    /// The time for each move.
    pub time: Option<Duration>,
    /// Raised when the match is interrupted; stop waiting for the engine then.
    pub stop: search::Stop,
}

/// Starts an outside engine for games like the given position, or says why it cannot.
///
/// ```
/// use plyward_lab::matches::{Contestant, Played, Reply};
/// use plyward_runtime::{Connect, Runtime};
/// use plyward_tictactoe::TicTacToe;
///
/// struct Quitter;
///
/// impl Contestant<TicTacToe> for Quitter {
///     fn new_game(&mut self, _seed: u64) {}
///     fn reply(&mut self, _: &Played<TicTacToe>) -> Reply<<TicTacToe as plyward_game::Game>::Move> {
///         Reply::Resign
///     }
/// }
///
/// let connect: Connect<TicTacToe> = |_engine, _start| Ok(Box::new(Quitter));
/// let runtime = Runtime::builder().game_with_protocol("quitter", connect).build();
/// assert_eq!(runtime.games()[0].protocol, Some("quitter"));
/// ```
pub type Connect<G> = fn(OutsideEngine, &G) -> Result<Box<dyn Contestant<G>>, String>;
