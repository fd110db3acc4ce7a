use std::time::Duration;

use plyward_lab::matches::Contestant;
use plyward_runtime::{EngineRequest, Settings};

/// An outside engine that `match` has been asked to run. It is what a [`Connect`] is given.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OutsideEngine {
    /// Its command line.
    pub command: String,
    /// How long it may stay silent.
    pub timeout: Duration,
    /// The `--depth` for each move, if one was given.
    pub depth: Option<u32>,
    /// The `--nodes` for each move.
    pub nodes: Option<u64>,
    /// The `--time` for each move.
    pub time: Option<Duration>,
    /// Raised when the match is interrupted; stop waiting for the engine then.
    pub stop: search::Stop,
}

impl OutsideEngine {
    pub(crate) fn new(request: EngineRequest) -> Self {
        let EngineRequest { command, settings, timeout, stop, .. } = request;
        let Settings { depth, nodes, time, .. } = *settings;
        Self { command: command.to_owned(), timeout, depth, nodes, time, stop: stop.clone() }
    }
}

/// Starts an outside engine for games like the given position, or says why it cannot.
///
/// ```
/// use plyward_cli::{App, Connect};
/// use plyward_kalah::Kalah;
///
/// let connect: Connect<Kalah> = |engine, _start| Err(format!("cannot run {}", engine.command));
/// let app = App::new().game_with_protocol("sow", connect);
/// ```
pub type Connect<G> = fn(OutsideEngine, &G) -> Result<Box<dyn Contestant<G>>, String>;
