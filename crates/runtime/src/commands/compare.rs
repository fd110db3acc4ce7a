use plyward_lab::{Findings, Shard, Sweep};

use super::{debug_as_game, engine_settings, heuristics, perft, suite};
use crate::erased::{GameSearches, PuzzleSearches, SweepPlan, Work};
use crate::error::{Error, Result, only_for};
use crate::loaded_game::{Kind, LoadedGame};
use crate::monitor::Monitor;
use crate::position::Position;
use crate::settings::{CompareSettings, Settings};

/// Compares replacement policies on the positions added, or else on the game's suite.
///
/// ```
/// use plyward_runtime::{CompareSettings, Monitor, Runtime, Settings};
///
/// let game = Runtime::builder().game::<plyward_tictactoe::TicTacToe>().build().load("tictactoe")?;
/// let mut varied = CompareSettings::default();
/// varied.policies = vec!["always".into(), "depth".into()];
/// varied.tables = vec![1024];
/// let mut comparison = game.comparison(&Settings::default(), &varied)?;
/// comparison.add(game.start()?, Monitor::new())?;
/// let findings = comparison.run(Monitor::new())?;
/// assert_eq!(findings.verdicts()[0].standings.len(), 2);
/// # Ok::<(), plyward_runtime::Error>(())
/// ```
pub struct Comparison {
    game: LoadedGame,
    settings: Settings,
    compare: CompareSettings,
    workload: Workload,
    positions: Vec<Position>,
}
debug_as_game!(Comparison);

#[derive(Clone, Copy)]
enum Workload {
    AlphaBeta(&'static dyn GameSearches),
    Solver(&'static dyn GameSearches),
    Perft,
    IdaStar(&'static dyn PuzzleSearches),
}

impl LoadedGame {
    /// A comparison of the search that the `engine` of `settings` names: `alphabeta` (the default),
    /// `solver` or `perft` for a game, and `idastar` (the default) or `perft` for a puzzle. Their
    /// `threads` are how many runs go on at once. It also reads `depth`, `heuristic`, `keep_table`
    /// and `seed`.
    pub fn comparison(&self, settings: &Settings, compare: &CompareSettings) -> Result<Comparison> {
        settings.ensure_in_range()?;
        for (name, is_zero) in [("salts", compare.salts == 0), ("plies", compare.plies == 0)] {
            if is_zero {
                return Err(Error::setting(name, "must be at least 1"));
            }
        }
        heuristics::ensure_known(self, settings)?;
        let workload = match (self.rules.kind, settings.engine.as_deref()) {
            (_, Some("perft")) => Workload::Perft,
            (Kind::Game(searches), None | Some("alphabeta")) => Workload::AlphaBeta(searches),
            (Kind::Game(searches), Some("solver" | "solve")) => Workload::Solver(searches),
            (Kind::Game(_), Some("idastar")) => {
                return Err(Error::setting("engine", "idastar is for puzzles only"));
            }
            (Kind::Game(_), _) => {
                return Err(Error::bad_input(
                    "the engines for a game are alphabeta, solver and perft",
                ));
            }
            (Kind::Puzzle(searches), None | Some("idastar")) => Workload::IdaStar(searches),
            (Kind::Puzzle(_), _) => {
                return Err(Error::bad_input("the engines for a puzzle are idastar and perft"));
            }
        };
        match workload {
            Workload::AlphaBeta(_) => engine_settings::check_depth(settings.depth)?,
            Workload::Perft if self.rules.history_bans_moves => {
                return Err(Error::bad_input("perft uses no table where history bans moves"));
            }
            Workload::Perft => {}
            _ => only_for("alpha-beta and perft", &[("depth", settings.depth.is_some())])?,
        }
        Ok(Comparison {
            game: self.clone(),
            settings: settings.clone(),
            compare: compare.clone(),
            workload,
            positions: Vec::new(),
        })
    }
}

impl Comparison {
    /// Adds a position to compare on. After an error, as for a puzzle that has no solution, the
    /// comparison is as it was.
    pub fn add(&mut self, position: Position, mut monitor: Monitor) -> Result<()> {
        self.add_under(position, &mut monitor)
    }

    fn add_under(&mut self, mut position: Position, monitor: &mut Monitor) -> Result<()> {
        self.game.state(&position)?;
        if let Workload::IdaStar(searches) = self.workload {
            heuristics::refuse_unsolvable(searches, &position)?;
            heuristics::prepare(searches, &mut position, &self.settings, monitor)?;
        }
        self.positions.push(position);
        Ok(())
    }

    /// Does every run.
    pub fn run(self, monitor: Monitor) -> Result<Findings> {
        let sweep = self.prepare(monitor)?;
        let mut findings = sweep.findings();
        sweep.run(&mut findings, Shard::WHOLE, |_, _| Ok(()))?;
        Ok(findings)
    }

    /// The comparison as a sweep, which reports each run as it ends, and can be resumed and
    /// sharded. The monitor's stop flag stops it too.
    pub fn prepare(mut self, mut monitor: Monitor) -> Result<Sweep<'static>> {
        if self.positions.is_empty() {
            for position in self.suite()? {
                self.add_under(position, &mut monitor)?;
            }
        }
        let Some(sample) = self.positions.first() else {
            return Err(Error::setting("positions", "must be given, since the suite is empty"));
        };
        let work = self.work(sample)?;
        let plan = SweepPlan {
            game: self.game.to_string(),
            labels: self.positions.iter().map(label).collect(),
            states: self.positions.into_iter().map(|position| position.state).collect(),
            settings: &self.settings,
            compare: &self.compare,
            stop: monitor.stop,
        };
        self.game.tables.sweep(work, plan)
    }

    fn suite(&self) -> Result<Vec<Position>> {
        match self.workload {
            Workload::AlphaBeta(_) | Workload::Perft => suite::usual(&self.game),
            Workload::Solver(searches) => suite::endgames(&self.game, &searches.solver_work()),
            Workload::IdaStar(searches) => suite::solvable(&self.game, searches),
        }
    }

    /// With no depth given, one is chosen that suits `sample`.
    fn work(&self, sample: &Position) -> Result<Work> {
        Ok(match self.workload {
            Workload::AlphaBeta(searches) => searches.alphabeta_work(match self.settings.depth {
                Some(depth) => depth,
                None => suite::search_depth(&self.game, searches, sample)?,
            }),
            Workload::Perft => {
                let depth =
                    self.settings.depth.unwrap_or_else(|| suite::perft_depth(&self.game, sample));
                self.game.rules.searches.perft_work(perft::checked_depth(Some(depth))?)
            }
            Workload::Solver(searches) => searches.solver_work(),
            Workload::IdaStar(searches) => searches.idastar_work(),
        })
    }
}

/// A position's name and text in the reports.
fn label(position: &Position) -> (String, String) {
    let text = position.text();
    let name = position.name().unwrap_or_default().to_owned();
    (name, if text.is_empty() { "the start".into() } else { text })
}
