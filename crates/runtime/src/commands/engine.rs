//! The built-in engines, which choose a move.

use plyward_game::{Options, Score};
use search::Limits;
use search::alphabeta::{self, Experience};

use super::{debug_as_game, engine_settings};
use crate::erased::{AlphaBetaJob, AnyState, Choice, DynTable, GameSearches, Holds, MonteCarlo};
use crate::error::{Error, Result};
use crate::loaded_game::LoadedGame;
use crate::monitor::{Monitor, Progress};
use crate::position::Position;
use crate::results::{Analysis, Points};
use crate::settings::Settings;

/// Alpha-beta or Monte-Carlo search, with the memory that it keeps between moves.
///
/// ```
/// use plyward_runtime::{Monitor, Runtime, Settings};
///
/// let game = Runtime::builder().game::<plyward_tictactoe::TicTacToe>().build().load("tictactoe")?;
/// let mut settings = Settings::default();
/// settings.engine = Some("alphabeta:depth=9".into());
/// let mut engine = game.engine(&settings)?;
/// let mut position = game.start()?;
/// while engine.play(&mut position, Monitor::new())?.is_some() {}
/// assert_eq!(position.result(), Some(0));
/// # Ok::<(), plyward_runtime::Error>(())
/// ```
pub struct Engine {
    game: LoadedGame,
    searches: &'static dyn GameSearches,
    memory: Memory,
    settings: Settings,
    limits: Limits,
    is_used: bool,
}
debug_as_game!(Engine);

enum Memory {
    AlphaBeta { table: Box<dyn DynTable>, settings: alphabeta::Settings, experience: Experience },
    MonteCarlo(Box<dyn MonteCarlo>),
}

impl LoadedGame {
    /// The engine that `settings` name: `alphabeta`, which is the default, or `mcts`. The name may
    /// be followed by settings of its own, as in `mcts:nodes=1000,rave=0`, which outrank the others.
    /// With no limit, a search takes a second.
    pub fn engine(&self, settings: &Settings) -> Result<Engine> {
        let searches = self.two_player()?;
        let spec = settings.engine.as_deref().unwrap_or("alphabeta");
        let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
        if !["alphabeta", "mcts"].contains(&name) {
            return Err(Error::bad_input(format!(
                "unknown engine `{name}`; the built-in ones are alphabeta and mcts"
            )));
        }
        let options: Options = options.parse()?;
        let settings = engine_settings::shared(&options, settings)?;
        let policy = settings.policy.as_deref();
        self.tables.ensure_policy(policy)?;
        let bytes = settings.table_bytes();
        let memory = if name == "alphabeta" {
            engine_settings::check_depth(settings.depth)?;
            Memory::AlphaBeta {
                table: self.tables.table(Holds::Entries, policy, bytes, settings.seed)?,
                settings: engine_settings::alphabeta(&options, alphabeta::Settings::default())?,
                experience: Experience::new(),
            }
        } else if settings.depth.is_some() {
            return Err(Error::bad_input(
                "Monte-Carlo search has no depth; limit its nodes or its time",
            ));
        } else {
            let own = engine_settings::mcts(&options, searches.mcts_settings())?;
            let mut search = searches.mcts(bytes, own, settings.threads)?;
            search.reset(settings.seed);
            Memory::MonteCarlo(search)
        };
        let limits = settings.limits()?;
        Ok(Engine { game: self.clone(), searches, memory, settings, limits, is_used: false })
    }
}

impl Engine {
    /// Finds the best move. It first forgets earlier searches, unless the settings
    /// [keep the table](Settings::keep_table).
    pub fn search(&mut self, position: &Position, mut monitor: Monitor) -> Result<Analysis> {
        let state = self.game.state(position)?;
        if !self.settings.keep_table {
            self.forget(self.settings.seed);
        }
        let limits = monitor.watching(&self.limits);
        let choice = if monitor.is_listening() {
            let mut tell = |choice| monitor.tell(Progress::Iteration(analysis(position, choice)));
            self.choose(state, limits, Some(&mut tell))
        } else {
            self.choose(state, limits, None)
        };
        Ok(analysis(position, choice))
    }

    /// Searches with all that it remembers, plays the best move and gives its text. It gives `None`
    /// if the game has a [result](Position::result).
    pub fn play(&mut self, position: &mut Position, monitor: Monitor) -> Result<Option<String>> {
        let state = self.game.state(position)?;
        if position.result().is_some() {
            return Ok(None);
        }
        let best = self.choose(state, monitor.watching(&self.limits), None).best;
        Ok(best.map(|mv| position.play_line(&[mv])))
    }

    /// Forgets every earlier search. `seed` is for the playouts to come.
    pub fn forget(&mut self, seed: u64) {
        match &mut self.memory {
            Memory::AlphaBeta { table, experience, .. } if self.is_used => {
                table.clear();
                experience.clear();
            }
            Memory::AlphaBeta { .. } => {}
            Memory::MonteCarlo(search) => search.reset(seed),
        }
        self.is_used = false;
    }

    pub(super) fn limits(&self) -> &Limits {
        &self.limits
    }

    pub(super) fn choose(
        &mut self,
        state: &AnyState,
        limits: Limits,
        listener: Option<&mut dyn FnMut(Choice<Points>)>,
    ) -> Choice<Points> {
        self.is_used = true;
        match &mut self.memory {
            Memory::AlphaBeta { table, settings, experience } => {
                let in_points = |choice: Choice<Score>| choice.map(|score| self.game.points(score));
                let mut progress = listener.map(|tell| |choice| tell(in_points(choice)));
                let job = AlphaBetaJob {
                    table: &**table,
                    settings: *settings,
                    experience: Some(experience),
                    limits,
                    threads: self.settings.threads,
                    progress: progress.as_mut().map(|tell| tell as &mut dyn FnMut(_)),
                };
                let choice = self.searches.alphabeta(state, job);
                table.next_generation();
                in_points(choice)
            }
            Memory::MonteCarlo(search) => search.search(state, &limits).map(Points::of_mean),
        }
    }
}

fn analysis(position: &Position, mut choice: Choice<Points>) -> Analysis {
    // The searches name a move even in a drawn game, for callers that play on.
    if position.draw().is_some() && position.is_over() {
        choice.pv.clear();
    }
    Analysis {
        position: position.text(),
        best: choice.pv.first().cloned(),
        score: choice.value,
        win_in: choice.win_in,
        pv: choice.pv,
        depth: choice.depth,
        nodes: choice.stats.nodes,
        seconds: choice.stats.elapsed.as_secs_f64(),
    }
}
