use std::time::Duration;

use plyward_lab::{Findings, Shard, Sweep};

use super::workload::{Search, Workload};
use super::{heuristics, suite};
use crate::debug::debug_as_game;
use crate::erased::SweepPlan;
use crate::error::{Error, Result};
use crate::loaded_game::LoadedGame;
use crate::monitor::Monitor;
use crate::position::Position;
use crate::settings::{CompareSettings, Settings};

/// The nodes that make a position too hard. Someone who names a depth expects a longer wait.
const HARD_LIMIT: u64 = 5_000_000;
const HARD_LIMIT_AT_A_DEPTH: u64 = 100_000_000;
const SHORT: Duration = Duration::from_secs(30);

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

impl LoadedGame {
    /// A comparison of the search that the `engine` of `settings` names: `alphabeta` (the default),
    /// `mcts`, `solver`, `dfpn` or `perft` for a game, and `idastar` (the default) or `perft` for a puzzle.
    /// With chance or many players they are `expectimax`, `paranoid`, `maxn` and `perft`. The name may be followed by [settings of its own](Self::engine).
    ///
    /// Their `threads` are how many runs go on at once, their `nodes` limit each search, and their
    /// `time` the whole comparison. It also reads `depth`, `heuristic`, `keep_table` and `seed`.
    pub fn comparison(&self, settings: &Settings, compare: &CompareSettings) -> Result<Comparison> {
        // The laboratory sets the limits itself, so these are only checked.
        settings.limits().map(drop)?;
        let zeros = [
            ("salts", compare.salts == Some(0)),
            ("suite", compare.suite == Some(0)),
            ("plies", compare.plies == 0),
        ];
        if let Some(&(name, _)) = zeros.iter().find(|(_, is_zero)| *is_zero) {
            return Err(Error::setting(name, "must be at least 1"));
        }
        heuristics::ensure_known(self, settings)?;
        self.tables.select(&compare.policies)?;
        Ok(Comparison {
            game: self.clone(),
            settings: settings.clone(),
            compare: compare.clone(),
            workload: Workload::new(self, settings, compare.judge)?,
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
        if let Search::IdaStar(searches) = self.workload.search {
            heuristics::refuse_unsolvable(searches, &position)?;
            heuristics::prepare(
                searches,
                &mut position,
                self.settings.heuristic.as_deref(),
                monitor,
            )?;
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
        let mut first_states = self.positions.len();
        if self.positions.is_empty() {
            let (suite, spares) = self.suite()?;
            first_states = suite.len();
            for position in suite.into_iter().chain(spares) {
                self.add_under(position, &mut monitor)?;
            }
        } else if self.compare.suite.is_some() {
            return Err(Error::setting("suite", "is for when no positions are given"));
        }
        let Some(sample) = self.positions.first() else {
            return Err(Error::setting("positions", "must be given, since the suite is empty"));
        };
        let work = self.workload.work(&self.game, sample)?;
        let plan = SweepPlan {
            game: self.game.to_string(),
            labels: self.positions.iter().map(label).collect(),
            states: self.positions.into_iter().map(|position| position.state).collect(),
            first_states,
            judge: self.workload.judge,
            nodes: self.workload.nodes,
            hard_limit: self.workload.depth.map_or(HARD_LIMIT, |_| HARD_LIMIT_AT_A_DEPTH),
            settings: &self.settings,
            compare: &self.compare,
            stop: monitor.stop,
        };
        self.game.tables.sweep(work, plan)
    }

    /// The positions to start with, and those that a precision may add.
    fn suite(&self) -> Result<(Vec<Position>, Vec<Position>)> {
        let game = &self.game;
        let asked = self.compare.suite;
        let may_grow = asked.is_none() && self.compare.precision.is_some();
        // Finding spare positions takes time too, so a short comparison has fewer.
        let is_short = |time: Option<Duration>| time.is_some_and(|time| time <= SHORT);
        let is_short = is_short(self.compare.cpu_time) || is_short(self.settings.time);
        let wanted = |[few, many]: [usize; 2]| match asked {
            Some(count) => count,
            None if !may_grow => 0,
            None if is_short => few,
            None => many,
        };
        let (mut positions, usual) = match self.workload.search {
            Search::AlphaBeta(..)
            | Search::MonteCarlo(..)
            | Search::Deepened(..)
            | Search::Perft => {
                let usual = suite::usual(game)?;
                (suite::with_variations(&usual, wanted([1024, 4096])), usual.len())
            }
            Search::Solver(_) | Search::Dfpn(_) => {
                let work = self.workload.work(game, &game.start()?)?;
                let count = wanted([64, 256]).max(suite::SIZE);
                (suite::endgames(game, &work, count)?, suite::SIZE)
            }
            Search::IdaStar(searches) => {
                (suite::solvable(game, searches, self.workload.uses_databases)?, usize::MAX)
            }
        };
        if asked.is_some_and(|count| count > positions.len()) {
            return Err(Error::setting("suite", format!("can be at most {}", positions.len())));
        }
        let spares = positions.split_off(asked.unwrap_or(usual).min(positions.len()));
        Ok((positions, if may_grow { spares } else { Vec::new() }))
    }
}

/// A position's name and text in the reports.
fn label(position: &Position) -> (String, String) {
    let text = position.text();
    let name = position.name().unwrap_or_default().to_owned();
    (name, if text.is_empty() { "the start".into() } else { text })
}
