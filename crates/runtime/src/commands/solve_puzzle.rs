//! Finding a puzzle's cheapest solution.

use plyward_lab::random_openings;
use search::puzzle::{AStar, Bfs, Outcome};
use search::{Halt, Limits};

use super::heuristics;
use super::reused_table::ReusedTable;
use crate::erased::{Attempt, Holds, PuzzleSearch, PuzzleSearches};
use crate::error::{Error, Result, only_for};
use crate::loaded_game::LoadedGame;
use crate::monitor::{Monitor, Progress};
use crate::position::Position;
use crate::results::PuzzleSolution;
use crate::settings::Settings;

pub(super) struct PuzzleSolver {
    searches: &'static dyn PuzzleSearches,
    settings: Settings,
    limits: Limits,
    algorithm: Algorithm,
}

enum Algorithm {
    IdaStar(Option<ReusedTable>),
    AStar(AStar),
    Bfs(Bfs),
    Bidirectional(Bfs),
}

impl Algorithm {
    fn named(name: &str, game: &LoadedGame, settings: &Settings) -> Result<Self> {
        if name == "idastar" {
            return Ok(Self::IdaStar(ReusedTable::if_sized(game, Holds::Visits, settings)?));
        }
        game.tables.ensure_policy(settings.policy.as_deref())?;
        let mut astar = AStar::new();
        let mut bfs = Bfs::new().threads(settings.threads);
        if let Some(cap) = settings.memory_cap()? {
            astar = astar.memory(cap);
            bfs = bfs.memory(cap);
        }
        match name {
            "astar" => Ok(Self::AStar(astar)),
            "bfs" => Ok(Self::Bfs(bfs)),
            "bidirectional" => Ok(Self::Bidirectional(bfs)),
            _ => Err(Error::bad_input(format!(
                "unknown engine `{name}`; those for a puzzle are idastar, astar, bfs and bidirectional"
            ))),
        }
    }

    fn uses_bound(&self) -> bool {
        matches!(self, Self::IdaStar(_) | Self::AStar(_))
    }
}

/// Without a lower bound, IDA* is hopeless on all but the shortest solutions.
fn has_bound(game: &LoadedGame, searches: &dyn PuzzleSearches) -> Result<bool> {
    let start = game.start()?.state;
    if !game.rules.heuristics.is_empty() || searches.lower_bound(&start) > 0 {
        return Ok(true);
    }
    let lines = random_openings(&start, 9, 8, 0);
    Ok(lines.iter().any(|line| searches.lower_bound(&start.after(line)) > 0))
}

impl PuzzleSolver {
    pub(super) fn new(
        game: &LoadedGame,
        searches: &'static dyn PuzzleSearches,
        settings: &Settings,
    ) -> Result<Self> {
        only_for(
            "two-player games",
            &[("winner_only", settings.winner_only), ("order_only", settings.order_only)],
        )?;
        heuristics::ensure_known(game, settings)?;
        let name = match settings.engine.as_deref() {
            Some(name) => name,
            None if has_bound(game, searches)? => "idastar",
            None => "astar",
        };
        let algorithm = Algorithm::named(name, game, settings)?;
        Ok(Self { searches, settings: settings.clone(), limits: settings.limits()?, algorithm })
    }

    pub(super) fn prepare(&self, position: &mut Position, monitor: &mut Monitor) -> Result<()> {
        heuristics::refuse_unsolvable(self.searches, position)?;
        if self.algorithm.uses_bound() {
            heuristics::prepare(self.searches, position, &self.settings, monitor)?;
        }
        Ok(())
    }

    pub(super) fn solve(
        &mut self,
        start: &Position,
        monitor: &mut Monitor,
    ) -> Result<PuzzleSolution> {
        let mut position = start.clone();
        self.prepare(&mut position, monitor)?;
        let limits = monitor.watching(&self.limits);
        let search = match &mut self.algorithm {
            Algorithm::IdaStar(table) => PuzzleSearch::IdaStar {
                table: table.as_mut().map(ReusedTable::next),
                limits,
                threads: self.settings.threads,
            },
            Algorithm::AStar(astar) => PuzzleSearch::AStar(astar.clone().limits(limits)),
            Algorithm::Bfs(bfs) => PuzzleSearch::Bfs(bfs.clone().limits(limits)),
            Algorithm::Bidirectional(bfs) => {
                PuzzleSearch::Bidirectional(bfs.clone().limits(limits))
            }
        };
        let attempt = self.searches.solve(&position.state, search, &mut |progress| {
            monitor.tell(Progress::LeastCost(progress.lower_bound));
        })?;
        self.solution(start, attempt)
    }

    fn solution(&self, start: &Position, attempt: Attempt) -> Result<PuzzleSolution> {
        let (solution, stopped) = match attempt.outcome {
            Outcome::Solved(moves) => (Some(moves), None),
            Outcome::Unsolvable => {
                let mut message = String::from("unsolvable: no reachable state is a goal");
                if self.algorithm.uses_bound() {
                    message += ", if lower_bound is right about any dead ends";
                }
                return Err(Error::BadInput(message));
            }
            Outcome::Halted(halt @ Halt::Unsuitable(_)) => return Err(Error::bad_input(halt)),
            Outcome::Halted(halt) => (None, Some(halt.to_string())),
        };
        let is_bound_in_doubt = solution.is_some() && !attempt.is_proven;
        Ok(PuzzleSolution {
            position: start.text(),
            length: solution.as_ref().map(Vec::len),
            cost: solution.is_some().then_some(attempt.lower_bound),
            solution,
            proven: attempt.is_proven,
            lower: if is_bound_in_doubt { 0 } else { attempt.lower_bound },
            stopped,
            nodes: attempt.stats.nodes,
            seconds: attempt.stats.elapsed.as_secs_f64(),
        })
    }
}
