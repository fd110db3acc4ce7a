//! Proofs that survive history.

use plyward_game::TwoPlayer;
use tracing::span::EnteredSpan;
use tt::Cache;

use super::proof_search::ProofSearch;
use super::{Narrowing, Proof, Settings, Solution, builder_methods};
use crate::footprint::Footprint;
use crate::keys::{InexactTable, require_whole_keys};
use crate::limits::{Budget, Limits};
use crate::move_ids::MoveIds;
use crate::retrograde::Probe;

/// Like [`Solver`](super::Solver), for games whose rules look at history or whose lines can be
/// endless.
///
/// It deepens two searches in turn, one for each player, with the horizon scored against that
/// player, so that a success is a proof. A stored proof is reused only if the present history
/// agrees with the old one on every position that the proof tested. In a game that gives its
/// [`Superko`](plyward_game::Superko), far fewer positions need agree, and mirror images share
/// their proofs. A second solve on the same table goes on from where the first stopped.
///
/// ```
/// use plyward_game::Notation;
/// use plyward_go::Go;
/// use search::{Prover, solver::Proof};
/// use tt::{Table, Wide, policy::Builtin};
///
/// let game = Go::start(&"size=2x2,komi=0".parse()?)?;
/// let table: Table<Proof, _, Wide> = Table::new(1 << 20, Builtin::default())?;
/// assert_eq!(Prover::new(&table)?.solve(&game).value(), Some(Go::SCORES_PER_POINT));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Prover<'t, T> {
    table: &'t T,
    settings: Settings,
    takes_cutoffs: bool,
}

impl<'t, T: Cache<Proof> + Sync> Prover<'t, T> {
    /// A prover on one thread with no limits.
    pub fn new(table: &'t T) -> Result<Self, InexactTable> {
        require_whole_keys(table)?;
        Ok(Self::with_settings(table, Settings::default()))
    }

    pub(super) fn with_settings(table: &'t T, settings: Settings) -> Self {
        Self { table, settings, takes_cutoffs: true }
    }

    builder_methods!();

    /// With `false`, the table only orders moves: as sound, and a measure of what cutoffs save.
    pub fn table_cutoffs(self, takes_cutoffs: bool) -> Self {
        Self { takes_cutoffs, ..self }
    }

    /// Solves `game`, given its history.
    pub fn solve<G: TwoPlayer>(&self, game: &G) -> Solution<G::Move> {
        self.settings.solve_with(game, &|limits, probe| self.search(game, limits, probe))
    }

    fn search<G: TwoPlayer>(&self, game: &G, limits: &Limits, probe: &Probe) -> Solution<G::Move> {
        let _span = prove_span();
        let budget = Budget::start(limits);
        let ids = MoveIds::new(&[]);
        let least_footprint = Footprint::least_for(game);
        let mut solution = Narrowing::new(game, &self.settings, &budget).run(&|thread| {
            let mut search = ProofSearch::new(game, self.table, probe, &budget, &ids, thread);
            search.takes_cutoffs = self.takes_cutoffs;
            search.least_footprint = least_footprint;
            Box::new(search)
        });
        // Each probe also compares signatures, which are 64 bits even where keys are exact.
        solution.assess_risk(self.table.capacity() + 1);
        solution.with_move(&ids)
    }
}

fn prove_span() -> EnteredSpan {
    tracing::debug_span!("prove").entered()
}
