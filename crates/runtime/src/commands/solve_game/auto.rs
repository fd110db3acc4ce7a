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
/// A listing starts afresh at each turn, so turns must grow quickly for little to be wasted.
const GROWTH: u64 = 4;
/// A database serves other commands too, which a table does not. So one that is to be saved gets
/// this many states before any search, unless a search is being resumed.
const HEAD_START_TO_SAVE: u64 = 1 << 23;
/// A slice of more ranks takes seconds, so a search first looks whether it is needed.
const LARGE_SLICE: u64 = 1 << 20;
/// What may be spent on the distance of a win that is proven, where it is likely to be found.
const NODES_FOR_DISTANCE: u64 = 1 << 20;

/// What the listings of one position have shown so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Listing {
    /// It is untried, or its layers grow quickly.
    Growing,
    /// Its layers grow so slowly that the end may be in sight.
    Slowing,
    /// It does not apply, or does not fit.
    Impossible,
}

/// The work on one position.
struct Turns<'t> {
    solver: &'t mut GameSolver,
    state: &'t AnyState,
    findings: &'t mut Findings,
    listing: Listing,
}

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
        let is_banned = self.game.rules.history_bans_moves;
        let listing = if is_banned { Listing::Impossible } else { Listing::Growing };
        Turns { solver: self, state, findings, listing }.run()
    }
}

impl Turns<'_> {
    fn run(mut self) -> Result<()> {
        let coverage = self.solver.searches.coverage(self.state, &self.solver.database);
        let is_saving = self.solver.settings.save.is_some();
        if coverage.slice_size > Some(LARGE_SLICE) && !coverage.is_known && !is_saving {
            let limits = self.findings.half_up_to(FIRST_TURN);
            let method = self.solver.deepening();
            self.findings.add(method, self.solver.run(method, self.state, limits)?);
            self.look_for_near_win(NODES_FOR_DISTANCE);
            if self.findings.is_final() && self.findings.winner_without_distance().is_none() {
                return Ok(());
            }
        }
        if coverage.is_known || coverage.slice_size.is_some() {
            self.analyse(self.findings.half_up_to(u64::MAX))?;
            self.listing = Listing::Impossible;
        } else if is_saving && self.listing != Listing::Impossible && !self.solver.is_resumed {
            self.analyse(self.findings.half_up_to(HEAD_START_TO_SAVE))?;
        }
        if !self.solver.needs_prover {
            self.rotate(vec![Method::Solver])?;
        }
        if self.solver.needs_prover {
            let mut methods = vec![Method::Retrograde];
            methods.extend(self.solver.suits_dfpn().then_some(Method::Dfpn));
            // A mating problem is df-pn's own ground, where the prover's turns would be wasted.
            if !self.solver.searches.is_lost_by_repetition(self.state) || methods.len() == 1 {
                methods.push(Method::Prover);
            }
            self.rotate(methods)?;
        }
        self.look_for_distance()
    }

    fn analyse(&mut self, limits: search::Limits) -> Result<()> {
        let bounds = self.solver.run(Method::Retrograde, self.state, limits)?;
        let listed = bounds.stats.table.probes - bounds.stats.table.hits;
        self.listing = match bounds.halt {
            Some(Halt::Limit) if 2 * listed < 5 * bounds.stats.nodes => Listing::Slowing,
            Some(Halt::Limit) => Listing::Growing,
            _ => Listing::Impossible,
        };
        self.findings.add(Method::Retrograde, bounds);
        Ok(())
    }

    /// Gives turns to `methods` until one of them has the answer, or all have given up.
    fn rotate(&mut self, mut methods: Vec<Method>) -> Result<()> {
        let has_endgames = self.solver.searches.has_index();
        let mut nodes = FIRST_TURN.min(self.findings.nodes_left() / 8).max(4);
        loop {
            methods.retain(|&it| it != Method::Retrograde || self.listing != Listing::Impossible);
            for method in methods.clone() {
                if self.findings.is_final() {
                    return Ok(());
                }
                let limits = self.findings.turn_of(match method {
                    _ if methods.len() == 1 && !has_endgames => u64::MAX,
                    Method::Retrograde if self.listing == Listing::Slowing => {
                        nodes.saturating_mul(2)
                    }
                    Method::Retrograde => nodes / 4,
                    _ => nodes,
                });
                if method == Method::Retrograde {
                    self.analyse(limits)?;
                    continue;
                }
                let bounds = self.solver.run(method, self.state, limits)?;
                if bounds.halt != Some(Halt::Limit) {
                    methods.retain(|&other| other != method);
                }
                self.findings.add(method, bounds);
            }
            if self.findings.is_final() || methods.is_empty() {
                return Ok(());
            }
            if has_endgames {
                let retrograde = self.solver.retrograde(self.findings.half_up_to(u64::MAX));
                let GameSolver { searches, database, .. } = self.solver;
                // A state of an endgame costs less than a node, and spares many.
                let states = nodes.saturating_mul(GROWTH - 1);
                let stats = searches.add_endgames(self.state, &retrograde, states, database);
                self.findings.spend(stats);
            }
            nodes = nodes.saturating_mul(GROWTH);
        }
    }

    /// A search proves a win without its distance, which is worth a little more work.
    fn look_for_distance(&mut self) -> Result<()> {
        let spent = self.findings.nodes_spent();
        self.look_for_near_win((spent / 8).clamp(1 << 10, 1 << 16));
        let mut nodes = FIRST_TURN;
        // The search above cannot find the distance of a margin, but a small game can be listed.
        if !self.solver.suits_dfpn()
            && self.listing == Listing::Growing
            && self.findings.winner_without_distance().is_some()
        {
            return self.analyse(self.findings.turn_of(nodes));
        }
        while self.listing == Listing::Slowing
            && self.findings.winner_without_distance().is_some()
            && nodes * GROWTH <= spent.max(NODES_FOR_DISTANCE)
        {
            nodes *= GROWTH;
            self.analyse(self.findings.turn_of(nodes))?;
        }
        Ok(())
    }

    fn look_for_near_win(&mut self, nodes: u64) {
        if let Some((method, mover_wins)) = self.findings.winner_without_distance() {
            let limits = self.findings.half_up_to(nodes);
            self.findings
                .add(method, self.solver.searches.shortest_win(self.state, mover_wins, &limits));
        }
    }
}
