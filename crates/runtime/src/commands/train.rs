use std::time::Duration;

use search::Limits;
use search::limits::Stopwatch;

use crate::debug::debug_as_game;
use crate::erased::AnyTrainer;
use crate::error::{Error, Result};
use crate::loaded_game::{Kind, LoadedGame};
use crate::monitor::Monitor;
use crate::position::Position;
use crate::results::Generation;
use crate::settings::Settings;

/// The training of a network, one generation at a time.
///
/// ```
/// use plyward_runtime::{Monitor, Runtime, Settings};
///
/// let game = Runtime::builder().game::<plyward_tictactoe::TicTacToe>().build().load("tictactoe")?;
/// let mut settings = Settings::default();
/// let mut training = game.training(&settings)?;
/// while training.train(Monitor::new()).is_some_and(|it| it.generation < 3) {}
///
/// settings.network = Some(training.network().into());
/// settings.depth = Some(2);
/// assert!(game.engine(&settings)?.search(&game.start()?, Monitor::new())?.best.is_some());
/// # Ok::<(), plyward_runtime::Error>(())
/// ```
pub struct Training {
    game: LoadedGame,
    trainer: Box<dyn AnyTrainer>,
    time: Option<Duration>,
    /// The time that all generations have taken, and the last of them.
    spent: Duration,
    last: Duration,
}
debug_as_game!(Training);

impl LoadedGame {
    /// A training under the threads, the seed and the time of `settings`. It goes on from their
    /// [`network`](Settings::network), if they have one.
    pub fn training(&self, settings: &Settings) -> Result<Training> {
        let Kind::Game(searches) = self.rules.kind else {
            return Err(Error::bad_input(format!(
                "{} is not a two-player game without chance, and only those can be trained",
                self.name()
            )));
        };
        // This fails on threads that are out of range, or a time limit where there is no clock.
        drop(settings.limits()?);
        Ok(Training {
            game: self.clone(),
            trainer: searches.trainer(&self.reader().options, settings)?,
            time: settings.time,
            spent: Duration::ZERO,
            last: Duration::ZERO,
        })
    }
}

impl Training {
    /// Adds a position to fit, in the place of self-play. `logit` is the logarithm of the odds that
    /// the mover wins.
    pub fn add_scored(&mut self, position: &Position, logit: f32) -> Result<()> {
        let state = self.game.state(position)?;
        self.trainer.add_scored(state, logit)
    }

    /// Trains the next generation. It gives `None` if the monitor stops it, if the time that is left
    /// is too short for it, or if a fit has stopped improving.
    pub fn train(&mut self, monitor: Monitor) -> Option<Generation> {
        let mut limits = Limits::new();
        if let Some(time) = self.time {
            // A generation takes longer than the one before, and one that is cut short is lost.
            limits = limits.time(time.checked_sub(self.spent).filter(|&left| left > self.last)?);
        }
        if self.trainer.has_converged() {
            return None;
        }
        let stopwatch = Stopwatch::start();
        let generation = self.trainer.train(&monitor.watching(&limits));
        self.last = stopwatch.elapsed();
        self.spent += self.last;
        let generation = generation?;
        tracing::info!(generation = generation.number, is_best = generation.is_best);
        Some(Generation::new(generation, self.spent.as_secs_f64()))
    }

    /// The file of the best network so far.
    pub fn network(&self) -> Vec<u8> {
        self.trainer.best()
    }
}
