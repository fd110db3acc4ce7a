//! The engine `auto`. Nothing cheap tells how large a game is, so the engines that may suit it take
//! turns of growing length. The searches keep their tables from turn to turn.

use plyward_game::Scoring;
use search::Halt;

use super::findings::Findings;
use super::{GameSolver, Method};
use crate::erased::AnyState;
use crate::error::Result;

/// The nodes of a search's first turn.
const FIRST_TURN: u64 = 1 << 14;
/// A listing starts afresh at each turn, so that turns must grow quickly for little to be wasted.
const GROWTH: u64 = 4;
/// A database serves other commands too, which a table does not. So one that is to be saved gets
/// this many states before any search.
const HEAD_START_TO_SAVE: u64 = 1 << 23;

impl GameSolver {
    /// How many engines may hold memory at once, a database included.
    pub(super) fn turn_takers(&self) -> usize {
        let has_database = self.game.rules.history_draws || self.searches.has_index();
        let searches = if self.game.rules.history_draws && self.suits_dfpn() { 2 } else { 1 };
        searches + usize::from(has_database)
    }

    /// Proof numbers answer one question of yes or no at a time, and a margin takes many.
    fn suits_dfpn(&self) -> bool {
        self.game.scoring() == Scoring::WinOrLose
    }

    pub(super) fn take_turns(&mut self, state: &AnyState, findings: &mut Findings) -> Result<()> {
        let coverage = self.searches.coverage(state, &self.database);
        let mut lists = !self.game.rules.history_bans_moves;
        if lists && (coverage.is_known || coverage.is_indexed || self.settings.save.is_some()) {
            let is_sure = coverage.is_known || coverage.is_indexed;
            let limits = findings.half_up_to(if is_sure { u64::MAX } else { HEAD_START_TO_SAVE });
            let bounds = self.run(Method::Retrograde, state, limits)?;
            lists = bounds.halt == Some(Halt::Limit) && !is_sure;
            findings.add(Method::Retrograde, bounds);
            if findings.is_final() {
                return Ok(());
            }
        }
        if !self.needs_prover {
            self.rotate(vec![Method::Solver], state, findings)?;
            if !self.needs_prover || findings.is_final() {
                return Ok(());
            }
        }
        let mut methods = Vec::from_iter(lists.then_some(Method::Retrograde));
        methods.extend(self.suits_dfpn().then_some(Method::Dfpn));
        methods.push(Method::Prover);
        self.rotate(methods, state, findings)
    }

    /// Gives turns to `methods` until one of them has the answer, or all have given up.
    fn rotate(
        &mut self,
        mut methods: Vec<Method>,
        state: &AnyState,
        findings: &mut Findings,
    ) -> Result<()> {
        let has_endgames = self.searches.has_index();
        let mut nodes = FIRST_TURN.min(findings.nodes_left() / 8).max(4);
        let mut seems_finite = false;
        while !methods.is_empty() {
            for method in methods.clone() {
                let turn = match method {
                    _ if methods.len() == 1 && !has_endgames => u64::MAX,
                    Method::Retrograde if seems_finite => nodes.saturating_mul(2),
                    Method::Retrograde => nodes / 4,
                    _ => nodes,
                };
                let bounds = self.run(method, state, findings.turn_of(turn))?;
                if bounds.halt != Some(Halt::Limit) {
                    methods.retain(|&other| other != method);
                }
                if method == Method::Retrograde {
                    // Where most moves lead to states that are listed already, the end is in sight.
                    seems_finite = bounds.stats.table.hits > bounds.stats.table.probes / 4 * 3;
                }
                findings.add(method, bounds);
                if findings.is_final() || methods.is_empty() {
                    return Ok(());
                }
            }
            if has_endgames {
                let retrograde = self.retrograde(findings.half_up_to(u64::MAX));
                let database = &mut self.database;
                findings.spend(self.searches.add_endgames(state, &retrograde, nodes, database));
            }
            nodes = nodes.saturating_mul(GROWTH);
        }
        Ok(())
    }
}
