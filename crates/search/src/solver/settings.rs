//! The settings that [`Solver`](super::Solver) and [`Prover`](super::Prover) share.

use crate::limits::Limits;

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) limits: Limits,
    pub(super) threads: usize,
    pub(super) winner_only: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { limits: Limits::new(), threads: 1, winner_only: false }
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

        /// Works on `threads` threads, which try moves in different orders and share the table.
        pub fn threads(mut self, threads: usize) -> Self {
            self.settings.threads = $crate::limits::usable_threads(threads);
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
