use std::io::{self, Read, Write};

use super::solve_game::GameSolver;
use super::solve_n_player::NPlayerSolver;
use super::solve_puzzle::PuzzleSolver;
use crate::debug::debug_as_game;
use crate::error::{Error, Result, only_for};
use crate::loaded_game::{Kind, LoadedGame};
use crate::monitor::Monitor;
use crate::position::Position;
use crate::results::Solved;
use crate::settings::Settings;

/// Proves a game's value or its players' expected payoffs, or finds a puzzle's cheapest solution.
///
/// ```
/// use plyward_runtime::{Monitor, Runtime, Settings, results::Solved};
///
/// let game = Runtime::builder().game::<plyward_tictactoe::TicTacToe>().build().load("tictactoe")?;
/// let solved = game.solver(&Settings::default())?.solve(&game.start()?, Monitor::new())?;
/// let Solved::Game(proof) = solved else { unreachable!("it has two players") };
/// assert_eq!(proof.value, Some(game.points(0)));
/// # Ok::<(), plyward_runtime::Error>(())
/// ```
pub struct Solver {
    game: LoadedGame,
    method: Method,
}
debug_as_game!(Solver);

const ONLY_GAMES_ARE_SAVED: &str = "only the solver of a two-player game saves its work";

enum Method {
    Game(Box<GameSolver>),
    NPlayer(NPlayerSolver),
    Puzzle(Box<PuzzleSolver>),
}

impl LoadedGame {
    /// A solver under `settings`, whose `engine` is `auto` by default. For a two-player game it may
    /// be `deepening`, `retrograde` or `dfpn`. For a puzzle it may be `idastar`, `astar`, `bfs`,
    /// `bidirectional` or `beam`, and under a time limit the solver goes on to better solutions for as
    /// long as it can.
    pub fn solver(&self, settings: &Settings) -> Result<Solver> {
        if !self.is_puzzle() {
            let given = [
                ("heuristic", settings.heuristic.is_some()),
                ("weight", settings.weight.is_some()),
                ("width", settings.width.is_some()),
                ("symmetry", settings.symmetry.is_some()),
                ("count_solutions", settings.count_solutions),
            ];
            only_for("puzzles", &given)?;
        }
        if matches!(self.rules.kind, Kind::NPlayer(_)) {
            let is_given = settings.engine.as_ref().is_some_and(|engine| engine != "auto");
            only_for("puzzles and two-player games without chance", &[("engine", is_given)])?;
        }
        let method = match self.rules.kind {
            Kind::Game(searches) => {
                Method::Game(Box::new(GameSolver::new(self, searches, settings)?))
            }
            Kind::NPlayer(searches) => Method::NPlayer(NPlayerSolver::new(searches, settings)?),
            Kind::Puzzle(searches) => {
                Method::Puzzle(Box::new(PuzzleSolver::new(self, searches, settings)?))
            }
        };
        Ok(Solver { game: self.clone(), method })
    }
}

impl Solver {
    /// Solves `position`, or gets as far as the limits allow. A puzzle that has no solution is an
    /// error.
    pub fn solve(&mut self, position: &Position, mut monitor: Monitor) -> Result<Solved> {
        self.game.state(position)?;
        Ok(match &mut self.method {
            Method::Game(solver) => Solved::Game(solver.solve(position, &monitor)?),
            Method::NPlayer(solver) => Solved::NPlayer(solver.solve(position, &monitor)),
            Method::Puzzle(solver) => Solved::Puzzle(solver.solve(position, &mut monitor)?),
        })
    }

    /// Whether it has solved or searched a two-player game, and so has something to
    /// [write](Self::write).
    pub fn has_work(&self) -> bool {
        matches!(&self.method, Method::Game(solver) if solver.has_work())
    }

    /// Writes its work on a two-player game: the database, and the tables of any searches that it
    /// needed. Set [`Settings::save`] beforehand, so that it keeps all its work and favours a database.
    ///
    /// ```
    /// use plyward_runtime::{Monitor, Runtime, Settings};
    ///
    /// let game = Runtime::builder().game::<plyward_tictactoe::TicTacToe>().build().load("tictactoe")?;
    /// let mut settings = Settings::default();
    /// settings.engine = Some("retrograde".into());
    /// let mut solver = game.solver(&settings)?;
    /// solver.solve(&game.start()?, Monitor::new())?;
    /// let mut file = Vec::new();
    /// solver.write(&mut file)?;
    /// assert_eq!(game.read_database(&mut &file[..])?.states(), 765);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(&self, file: &mut dyn Write) -> io::Result<()> {
        match &self.method {
            Method::Game(solver) => solver.write(file),
            _ => Err(io::Error::other(ONLY_GAMES_ARE_SAVED)),
        }
    }

    /// Goes on from what [`write`](Self::write) wrote. It is an error if the file is damaged, or was
    /// made for another game or other options.
    pub fn resume(&mut self, file: &mut dyn Read) -> Result<()> {
        match &mut self.method {
            Method::Game(solver) => solver.resume(file),
            _ => Err(Error::bad_input(ONLY_GAMES_ARE_SAVED)),
        }
    }

    /// Builds now any tables that a puzzle's lower bound needs, as [`solve`](Self::solve) otherwise
    /// does. That is the one part of solving that no limit or stop flag ends. A long search may still
    /// build those of a [stronger heuristic](plyward_game::Puzzle::stronger_heuristic).
    pub fn prepare(&self, position: &mut Position, mut monitor: Monitor) -> Result<()> {
        self.game.state(position)?;
        match &self.method {
            Method::Game(_) | Method::NPlayer(_) => Ok(()),
            Method::Puzzle(solver) => solver.prepare(position, &mut monitor).map(drop),
        }
    }
}
