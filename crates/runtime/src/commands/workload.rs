//! The search that a comparison measures, from its name and settings.

use plyward_game::Options;
use plyward_lab::Judge;
use search::alphabeta::{self, MAX_DEPTH};
use search::mcts;

use super::engine::{n_player, settings as engine_settings};
use super::{perft, suite};
use crate::erased::{Deepened, GameSearches, NPlayerSearches, PuzzleSearches, Work};
use crate::error::{Error, Result, only_for};
use crate::heuristic_names::uses_databases;
use crate::loaded_game::{Kind, LoadedGame};
use crate::position::Position;
use crate::settings::Settings;

/// A match takes some thousands of searches for each salt.
const NODES_A_MOVE: u64 = 2000;
const NODES_TO_AGREE_IN: u64 = 20_000;
const PLAYOUTS: u64 = 5000;

pub(super) struct Workload {
    pub(super) search: Search,
    pub(super) judge: Judge,
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    /// The engine's own settings, as they were written.
    options: String,
    /// Whether a puzzle's patterns add to its lower bound.
    pub(super) uses_databases: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Search {
    AlphaBeta(&'static dyn GameSearches, alphabeta::Settings),
    MonteCarlo(&'static dyn GameSearches, mcts::Settings),
    Solver(&'static dyn GameSearches),
    Dfpn(&'static dyn GameSearches),
    Deepened(&'static dyn NPlayerSearches, Deepened),
    Perft,
    IdaStar(&'static dyn PuzzleSearches),
}

impl Workload {
    pub(super) fn new(
        game: &LoadedGame,
        settings: &Settings,
        judge: Option<Judge>,
    ) -> Result<Self> {
        let spec = settings.engine.as_deref().unwrap_or_default();
        let (name, text) = spec.split_once(':').unwrap_or((spec, ""));
        let options: Options = text.parse()?;
        for varied in ["policy", "table", "threads", "time"] {
            if options.text(varied).is_some() {
                let complaint = format!("cannot set `{varied}`, which the comparison decides");
                return Err(Error::setting("engine", complaint));
            }
        }
        let judge = judge.unwrap_or(if name == "mcts" { Judge::Agreement } else { Judge::Nodes });
        let mut workload = Self {
            search: Search::new(game, name, &options, judge)?,
            judge,
            depth: options.get("depth")?.or(settings.depth),
            nodes: options.get("nodes")?.or(settings.nodes),
            options: text.to_owned(),
            uses_databases: uses_databases(settings.heuristic.as_deref()),
        };
        workload.ensure_sensible(game)?;
        workload.nodes = workload.nodes.or(match (workload.search, judge) {
            (Search::AlphaBeta(..) | Search::Deepened(..), _) if workload.depth.is_some() => None,
            (_, Judge::Strength) => Some(NODES_A_MOVE),
            (Search::AlphaBeta(..) | Search::Deepened(..), Judge::Agreement) => {
                Some(NODES_TO_AGREE_IN)
            }
            (Search::MonteCarlo(..), _) => Some(PLAYOUTS),
            _ => None,
        });
        Ok(workload)
    }

    fn ensure_sensible(&self, game: &LoadedGame) -> Result<()> {
        if self.nodes == Some(0) {
            return Err(Error::setting("nodes", "must be at least 1"));
        }
        match (self.search, self.judge) {
            (Search::MonteCarlo(..), Judge::Nodes) => {
                let complaint = "nodes cannot tell Monte-Carlo searches apart, whose playouts are \
                    fixed; take agreement or strength";
                return Err(Error::setting("judge", complaint));
            }
            (Search::AlphaBeta(..) | Search::MonteCarlo(..), _)
            | (Search::Deepened(..), Judge::Agreement)
            | (_, Judge::Nodes | Judge::Time) => {}
            (Search::Deepened(..), judge) => {
                let complaint =
                    format!("{judge} is for two players without chance; take agreement");
                return Err(Error::setting("judge", complaint));
            }
            (_, judge) => {
                return Err(Error::setting(
                    "judge",
                    format!("{judge} is for alphabeta and mcts only"),
                ));
            }
        }
        match self.search {
            Search::AlphaBeta(..) => engine_settings::check_depth("alpha-beta", self.depth),
            Search::Deepened(..) => engine_settings::check_depth("this engine", self.depth),
            Search::Perft if game.rules.history_bans_moves => {
                Err(Error::bad_input("perft uses no table where history bans moves"))
            }
            Search::Perft => Ok(()),
            _ => only_for("alpha-beta and perft", &[("depth", self.depth.is_some())]),
        }
    }

    /// With no depth given, one is chosen that suits `sample`.
    pub(super) fn work(&self, game: &LoadedGame, sample: &Position) -> Result<Work> {
        let mut work = match self.search {
            Search::AlphaBeta(searches, settings) => {
                let depth = match self.depth {
                    Some(depth) => depth,
                    None if counts_effort(self.judge) => {
                        suite::search_depth(game, searches, sample)?
                    }
                    None => MAX_DEPTH,
                };
                searches.alphabeta_work(depth, settings)
            }
            Search::Deepened(searches, search) => {
                let depth = match self.depth {
                    Some(depth) => depth,
                    None if counts_effort(self.judge) => {
                        suite::n_player_depth(game, searches, search, sample)?
                    }
                    None => MAX_DEPTH,
                };
                searches.work(search, depth)
            }
            Search::MonteCarlo(searches, settings) => searches.mcts_work(settings),
            Search::Perft => {
                let depth = self.depth.unwrap_or_else(|| suite::perft_depth(game, sample));
                game.rules.searches.perft_work(perft::checked_depth(Some(depth))?)
            }
            Search::Solver(searches) => searches.solver_work(),
            Search::Dfpn(searches) => searches.dfpn_work(),
            Search::IdaStar(searches) => searches.idastar_work(self.uses_databases),
        };
        if !self.options.is_empty() {
            work.description += &format!(" with {}", self.options);
        }
        Ok(work)
    }
}

fn counts_effort(judge: Judge) -> bool {
    matches!(judge, Judge::Nodes | Judge::Time)
}

impl Search {
    fn new(game: &LoadedGame, name: &str, options: &Options, judge: Judge) -> Result<Self> {
        let search = match (game.rules.kind, name) {
            (Kind::Game(searches), "" | "alphabeta") => {
                let mut usual = alphabeta::Settings::full();
                // With it, a table that forgets would save effort by seeing less.
                usual.table_guidance = !counts_effort(judge);
                return Ok(Self::AlphaBeta(
                    searches,
                    engine_settings::alphabeta(options, &[], usual)?,
                ));
            }
            (Kind::Game(searches), "mcts") => {
                let settings = engine_settings::mcts(options, &[], searches.mcts_settings())?;
                return Ok(Self::MonteCarlo(searches, settings));
            }
            (_, "perft") => Self::Perft,
            (Kind::NPlayer(searches), _) => {
                let name = if name.is_empty() { n_player::usual_deepening(game)? } else { name };
                if name == "expectimax" {
                    n_player::ensure_at_most_two(game.start()?.players())?;
                }
                let known = "expectimax, paranoid, maxn and perft, in a comparison";
                let search = engine_settings::deepened(name, options)?;
                let search = search.ok_or_else(|| n_player::unknown(game, name, known))?;
                return Ok(Self::Deepened(searches, search));
            }
            (Kind::Game(searches), "solver" | "solve") => Self::Solver(searches),
            (Kind::Game(searches), "dfpn") => Self::Dfpn(searches),
            (Kind::Puzzle(searches), "" | "idastar") => Self::IdaStar(searches),
            (Kind::Game(_), "idastar") => {
                return Err(Error::setting("engine", "idastar is for puzzles only"));
            }
            (Kind::Game(_), _) => {
                let engines = "the engines for a game are alphabeta, mcts, solver, dfpn and perft";
                return Err(Error::bad_input(engines));
            }
            (Kind::Puzzle(_), _) => {
                return Err(Error::bad_input("the engines for a puzzle are idastar and perft"));
            }
        };
        options.allow_only(&["depth", "nodes"])?;
        Ok(search)
    }
}
