//! Depth-first proof-number search (df-pn).

mod entry;
mod frame;
mod hand;
mod history;
mod judge;
mod line;
mod memory;
mod node;
mod numbers;
mod pending;
mod search;
mod verdict;
mod visitors;

pub use entry::ProofNumbers;
use history::History;
use plyward_game::TwoPlayer;
use search::Search;
use tracing::span::EnteredSpan;
use tt::Cache;
use visitors::Visitors;

use super::narrowing::Narrowing;
use super::settings::{Settings, builder_methods};
use crate::keys::{InexactTable, require_whole_keys};
use crate::limits::{Budget, Limits};
use crate::move_ids::MoveIds;
use crate::retrograde::Probe;
use crate::solution::Solution;

/// Proves what a position is worth by depth-first proof-number search, which works wherever the
/// fewest positions are left to settle.
///
/// It suits narrow, deep wins, such as a mate by checks. It takes any game: it is sound under
/// history, and counts endless play as a draw. A second search with the same table goes on from
/// where the first stopped. No line is followed beyond 4,000 plies, or beyond 255 where history can
/// do more than end a cycle. A policy that evicts small subtrees first suits it, as the default does.
///
/// ```
/// use plyward_chess::Chess;
/// use plyward_game::Notation;
/// use search::{Dfpn, solver::ProofNumbers};
/// use tt::{Table, Wide, policy::Builtin};
///
/// let game = Chess::from_fen("r6k/6pp/7N/8/8/1Q6/8/7K w - - 0 1")?;
/// let table: Table<ProofNumbers, _, Wide> = Table::new(1 << 20, Builtin::default())?;
/// let solution = Dfpn::new(&table)?.solve(&game);
/// assert_eq!(solution.value(), Some(1));
/// assert_eq!(solution.best, Some(game.parse_move("Qg8")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Dfpn<'t, T> {
    table: &'t T,
    settings: Settings,
}

impl<'t, T: Cache<ProofNumbers> + Sync> Dfpn<'t, T> {
    /// A search on one thread with no limits.
    pub fn new(table: &'t T) -> Result<Self, InexactTable> {
        require_whole_keys(table)?;
        Ok(Self { table, settings: Settings::default() })
    }

    builder_methods!();

    /// Solves `game`, given its history.
    pub fn solve<G: TwoPlayer>(&self, game: &G) -> Solution<G::Move> {
        self.settings.solve_with(game, &|limits, probe| self.search(game, limits, probe))
    }

    fn search<G: TwoPlayer>(&self, game: &G, limits: &Limits, probe: &Probe) -> Solution<G::Move> {
        let _span = dfpn_span();
        let budget = Budget::start(limits);
        let ids = MoveIds::new(&[]);
        let history = History::of(game);
        let visitors = Visitors::new(self.settings.threads);
        let mut solution = Narrowing::new(game, &self.settings, &budget).run(&|_| {
            Box::new(Search::new(game, self.table, probe, &history, &visitors, &budget, &ids))
        });
        // Each probe may also compare signatures, which are 64 bits even where keys are exact.
        solution.assess_risk(self.table.capacity() + 1);
        solution.with_move(&ids)
    }
}

fn dfpn_span() -> EnteredSpan {
    tracing::debug_span!("dfpn").entered()
}
