//! The exact value of a two-player game. Start at [`Solver`], or at [`Prover`] for a game whose
//! rules look at history.

mod attack;
mod bounds;
mod dfpn;
mod filter;
mod grounds;
mod move_order;
mod narrowing;
mod null_window;
mod proof;
mod proof_search;
mod prover;
mod recall;
mod rules;
mod settings;
mod shortest_win;

pub use bounds::Bounds;
pub use dfpn::{Dfpn, ProofNumbers};
use filter::Filter;
use narrowing::Narrowing;
use null_window::NullWindow;
use plyward_game::TwoPlayer;
pub use proof::Proof;
pub use prover::Prover;
use settings::{Settings, builder_methods};
pub use shortest_win::shortest_win;
use tracing::span::EnteredSpan;
use tt::{Cache, NoCache};

use crate::busy::BusyMarks;
use crate::draws::has_history;
use crate::keys::{InexactTable, require_whole_keys};
use crate::limits::{Budget, Limits};
use crate::move_ids::MoveIds;
use crate::retrograde::Probe;
pub use crate::solution::Solution;

/// Proves what a position is worth with best play, by a series of null-window searches.
///
/// ```
/// use search::{Solver, solver::Bounds};
/// use tt::{Table, Wide, policy::Builtin};
///
/// let table: Table<Bounds, _, Wide> = Table::new(1 << 20, Builtin::default())?;
/// let solution = Solver::new(&table)?.solve(&plyward_tictactoe::TicTacToe::default());
/// assert_eq!(solution.value(), Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Solver<'t, T> {
    table: &'t T,
    settings: Settings,
}

impl<'t, T: Cache<Bounds> + Sync> Solver<'t, T> {
    /// A solver on one thread with no limits.
    pub fn new(table: &'t T) -> Result<Self, InexactTable> {
        require_whole_keys(table)?;
        Ok(Self { table, settings: Settings::default() })
    }

    builder_methods!();

    /// Solves `game`. This table has no room to record history, so a game whose rules look at it
    /// is solved soundly but without a table: give it to a [`Prover`] instead.
    pub fn solve<G: TwoPlayer>(&self, game: &G) -> Solution<G::Move> {
        if const { has_history::<G>() } {
            let solution = Prover::with_settings(&NoCache, self.settings.clone()).solve(game);
            let collision_risk = self.settings.database.collision_risk::<G>(solution.stats.nodes);
            return Solution { collision_risk, ..solution };
        }
        self.settings.solve_with(game, &|limits, probe| self.search(game, limits, probe))
    }

    fn search<G: TwoPlayer>(&self, game: &G, limits: &Limits, probe: &Probe) -> Solution<G::Move> {
        let _span = solve_span();
        let budget = Budget::start(limits);
        let ids = MoveIds::new(&[]);
        let marks = (self.settings.threads > 1).then(BusyMarks::new);
        let marks = marks.as_ref();
        let words = self.table.is_fresh().then(bytemuck::zeroed_box);
        let filter = Filter(words.as_deref());
        let mut solution = Narrowing::new(game, &self.settings, &budget).run(&|_| {
            Box::new(NullWindow::new(game, self.table, probe, filter, &budget, &ids, marks))
        });
        solution.assess_risk(if G::KEY_IS_EXACT { 0 } else { self.table.capacity() });
        solution.with_move(&ids)
    }
}

fn solve_span() -> EnteredSpan {
    tracing::debug_span!("solve").entered()
}
