use std::time::Duration;

use plyward_lab::matches::Contestant;

/// An outside engine that `match` has been asked to run.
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

/// Starts an outside engine for games like the given position, or says why it cannot.
pub type Connect<G> = fn(OutsideEngine, &G) -> Result<Box<dyn Contestant<G>>, String>;

/// How `match` talks to a game's outside engines.
pub(crate) struct Protocol<G> {
    pub(crate) name: &'static str,
    pub(crate) connect: Connect<G>,
}

impl<G> Clone for Protocol<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Protocol<G> {}
