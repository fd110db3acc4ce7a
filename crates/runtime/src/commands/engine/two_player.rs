//! The engines of a game for two players without chance.

use plyward_game::{Options, Score};
use search::alphabeta::{self, Experience};
use search::{Database, Limits};

use super::{Listener, Searcher, network, settings};
use crate::erased::{
    AlphaBetaJob, AnyNetwork, AnyState, Choice, DynTable, GameSearches, Holds, MonteCarlo,
    MonteCarloJob,
};
use crate::error::{Error, Result};
use crate::loaded_game::LoadedGame;
use crate::results::Points;
use crate::settings::Settings;

struct AlphaBeta {
    game: LoadedGame,
    searches: &'static dyn GameSearches,
    table: Box<dyn DynTable>,
    database: Database,
    network: Option<Box<dyn AnyNetwork>>,
    settings: alphabeta::Settings,
    experience: Experience,
    threads: usize,
    is_used: bool,
}

struct Mcts {
    search: Box<dyn MonteCarlo>,
    network: Option<Box<dyn AnyNetwork>>,
}

pub(super) fn searcher(
    game: &LoadedGame,
    searches: &'static dyn GameSearches,
    name: &str,
    options: &Options,
    settings: &Settings,
) -> Result<Box<dyn Searcher>> {
    let bytes = settings.table_bytes();
    let network = || network::chosen(game, searches, options, settings);
    match name {
        "" | "alphabeta" => {
            settings::check_depth("alpha-beta", settings.depth)?;
            let policy = settings.policy.as_deref();
            let usual = searches.alphabeta_settings();
            Ok(Box::new(AlphaBeta {
                game: game.clone(),
                searches,
                table: game.tables.table(Holds::Entries, policy, bytes, settings.seed)?,
                database: settings.database.clone(),
                settings: settings::alphabeta(options, &[network::SETTING], usual)?,
                network: network()?,
                experience: Experience::new(),
                threads: settings.threads,
                is_used: false,
            }))
        }
        "mcts" => {
            settings::refuse_depth(settings)?;
            let network = network()?;
            let usual = network.as_ref().map_or(searches.mcts_settings(), |it| it.mcts_settings());
            let search = searches.mcts(MonteCarloJob {
                bytes,
                database: &settings.database,
                network: network.as_deref(),
                settings: settings::mcts(options, &[network::SETTING], usual)?,
                threads: settings.threads,
            })?;
            Ok(Box::new(Mcts { search, network }))
        }
        _ => Err(Error::bad_input(format!(
            "unknown engine `{name}`; the built-in ones for {} are alphabeta, mcts and random",
            game.name()
        ))),
    }
}

impl Searcher for AlphaBeta {
    fn forget(&mut self, _seed: u64) {
        if std::mem::take(&mut self.is_used) {
            self.table.clear();
            self.experience.clear();
        }
    }

    fn choose(
        &mut self,
        state: &AnyState,
        limits: Limits,
        listener: Listener,
    ) -> Result<Choice<Points>> {
        network::ensure_suited(self.network.as_deref(), state)?;
        self.is_used = true;
        // A network's scores are not in the game's unit.
        let points = |score| match self.network {
            Some(_) => Points::of_score(score, 1),
            None => self.game.points(score),
        };
        let in_points = |choice: Choice<Score>| choice.map(points);
        let mut progress = listener.map(|tell| |choice| tell(in_points(choice)));
        let job = AlphaBetaJob {
            table: &*self.table,
            database: &self.database,
            network: self.network.as_deref(),
            settings: self.settings,
            experience: Some(&self.experience),
            limits,
            threads: self.threads,
            progress: progress.as_mut().map(|tell| tell as &mut dyn FnMut(_)),
        };
        let choice = in_points(self.searches.alphabeta(state, job));
        self.table.next_generation();
        Ok(choice)
    }
}

impl Searcher for Mcts {
    fn forget(&mut self, seed: u64) {
        self.search.reset(seed);
    }

    fn choose(&mut self, state: &AnyState, limits: Limits, _: Listener) -> Result<Choice<Points>> {
        network::ensure_suited(self.network.as_deref(), state)?;
        Ok(self.search.search(state, &limits).map(Points::of_mean))
    }
}
