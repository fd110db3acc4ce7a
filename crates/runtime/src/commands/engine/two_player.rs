//! The engines of a game for two players without chance.

use plyward_game::{Options, Score};
use search::alphabeta::{self, Experience};
use search::{Database, Limits};

use super::{Listener, Searcher, settings};
use crate::erased::{AlphaBetaJob, AnyState, Choice, DynTable, GameSearches, Holds, MonteCarlo};
use crate::error::{Error, Result};
use crate::loaded_game::LoadedGame;
use crate::results::Points;
use crate::settings::Settings;

struct AlphaBeta {
    game: LoadedGame,
    searches: &'static dyn GameSearches,
    table: Box<dyn DynTable>,
    database: Database,
    settings: alphabeta::Settings,
    experience: Experience,
    threads: usize,
    is_used: bool,
}

pub(super) fn searcher(
    game: &LoadedGame,
    searches: &'static dyn GameSearches,
    name: &str,
    options: &Options,
    settings: &Settings,
) -> Result<Box<dyn Searcher>> {
    let bytes = settings.table_bytes();
    match name {
        "" | "alphabeta" => {
            settings::check_depth("alpha-beta", settings.depth)?;
            let policy = settings.policy.as_deref();
            Ok(Box::new(AlphaBeta {
                game: game.clone(),
                searches,
                table: game.tables.table(Holds::Entries, policy, bytes, settings.seed)?,
                database: settings.database.clone(),
                settings: settings::alphabeta(options, alphabeta::Settings::default())?,
                experience: Experience::new(),
                threads: settings.threads,
                is_used: false,
            }))
        }
        "mcts" => {
            settings::refuse_depth(settings)?;
            let own = settings::mcts(options, searches.mcts_settings())?;
            Ok(Box::new(searches.mcts(bytes, own, settings.threads, &settings.database)?))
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
        self.is_used = true;
        let in_points = |choice: Choice<Score>| choice.map(|score| self.game.points(score));
        let mut progress = listener.map(|tell| |choice| tell(in_points(choice)));
        let job = AlphaBetaJob {
            table: &*self.table,
            database: &self.database,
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

impl Searcher for Box<dyn MonteCarlo> {
    fn forget(&mut self, seed: u64) {
        self.reset(seed);
    }

    fn choose(&mut self, state: &AnyState, limits: Limits, _: Listener) -> Result<Choice<Points>> {
        Ok(self.search(state, &limits).map(Points::of_mean))
    }
}
