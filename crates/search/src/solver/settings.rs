//! The settings that the searches for a proof share.

use plyward_game::TwoPlayer;

use crate::limits::Limits;
use crate::retrograde::{Database, Probe};
use crate::solution::Solution;

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) limits: Limits,
    pub(super) threads: usize,
    pub(super) winner_only: bool,
    pub(super) database: Database,
}

impl Default for Settings {
    fn default() -> Self {
        Self { limits: Limits::new(), threads: 1, winner_only: false, database: Database::new() }
    }
}

impl Settings {
    /// The database's own answer for `game`, or else that of `search`, which is given what is left
    /// of the limits.
    pub(super) fn solve_with<G: TwoPlayer>(
        &self,
        game: &G,
        search: &dyn Fn(&Limits, &Probe) -> Solution<G::Move>,
    ) -> Solution<G::Move> {
        let probe = Probe::new(&self.database, game);
        let spent = match probe.answer(game, &self.limits) {
            Some(answer) if answer.is_proven() => return answer,
            answer => answer.map(|answer| answer.stats).unwrap_or_default(),
        };
        let mut solution = search(&self.limits.clone().after(&spent), &probe);
        solution.stats += spent;
        let risk = solution.collision_risk + probe.collision_risk::<G>(solution.stats.nodes);
        Solution { collision_risk: risk.min(1.0), ..solution }
    }
}

/// The builder methods of a type that has a field `settings`.
macro_rules! builder_methods {
    () => {
        /// Sets when to give up. No line is followed beyond the depth limit, nor beyond 500 plies
        /// by the solver or 255 by the prover.
        pub fn limits(mut self, limits: $crate::limits::Limits) -> Self {
            self.settings.limits = limits;
            self
        }

        /// Works on `threads` threads, which take different moves and share the table.
        pub fn threads(mut self, threads: usize) -> Self {
            self.settings.threads = $crate::limits::usable_threads(threads);
            self
        }

        /// Takes the positions that are in `database` as solved.
        pub fn database(mut self, database: &$crate::retrograde::Database) -> Self {
            self.settings.database = database.clone();
            self
        }

        /// Stops once the [sign](Solution::sign) of the value is known, which is quicker.
        pub fn winner_only(mut self, winner_only: bool) -> Self {
            self.settings.winner_only = winner_only;
            self
        }
    };
}
pub(super) use builder_methods;
