//! Iterative deepening with aspiration windows, on each thread.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use plyward_game::{Score, TwoPlayer};
use tt::Cache;

use super::node::Searched;
use super::score::{self, INFINITY};
use super::worker::{Frame, Worker};
use super::{Entry, Report, Variation};
use crate::cpu::with_best_cpu;
use crate::stats::Stats;

/// What the threads of one search have in common, besides the table.
pub(super) struct Plan<M> {
    /// The root's moves to choose among.
    pub(super) candidates: Vec<M>,
    pub(super) variations: usize,
    pub(super) last_depth: u32,
    pub(super) usual_time: Option<Duration>,
    /// The deepest iteration that any thread has completed. It is locked once an iteration.
    pub(super) deepest: Mutex<Option<Report<M>>>,
}

impl<M> Plan<M> {
    fn deepest(&self) -> MutexGuard<'_, Option<Report<M>>> {
        self.deepest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<G: TwoPlayer, T: Cache<Entry>> Worker<'_, G, T> {
    pub(super) fn deepen(
        &mut self,
        plan: &Plan<G::Move>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let (mut report, mut steady_iterations) = (self.guess(plan), 0);
        let root = self.game.clone();
        while !report.pv.is_empty() && report.depth < plan.last_depth && !self.is_final(&report) {
            // Odd helpers run a ply ahead, so that the threads do not move in step.
            let depth = (report.depth + 1 + self.number as u32 % 2).min(plan.last_depth);
            let _span = tracing::debug_span!("iteration", depth, thread = self.number).entered();
            let completed = if self.number == 0 && depth == 1 {
                Some(self.first_iteration(plan, &report))
            } else {
                self.iterate(plan, depth, &mut report)
            };
            let is_interrupted =
                completed.is_none() && (!self.is_overtaken() || self.meter.budget.is_interrupted());
            // An abandoned search leaves the position wherever it had got to.
            self.game.clone_from(&root);
            let mut deepest = plan.deepest();
            let rivals = [completed, deepest.take().filter(|_| !self.sweeps.has_settled)];
            *deepest = rivals.into_iter().flatten().max_by_key(|found| found.depth);
            if let Some((claims, found)) = self.claims.zip(deepest.as_ref()) {
                claims.complete(found.depth as i32);
            }
            if let Some(deeper) =
                deepest.as_ref().filter(|found| found.depth > report.depth).cloned()
            {
                drop(deepest);
                steady_iterations =
                    if deeper.best() == report.best() { steady_iterations + 1 } else { 0 };
                let budget = self.meter.budget;
                report = Report {
                    stats: Stats {
                        nodes: budget.granted(),
                        elapsed: budget.elapsed(),
                        ..self.stats
                    },
                    ..deeper
                };
                tracing::debug!(report.score, nodes = self.meter.nodes, "completed");
                progress(&report);
            }
            if is_interrupted || self.number == 0 && self.is_time_to_move(plan, steady_iterations) {
                break;
            }
        }
        if self.number == 0 || report.depth == plan.last_depth {
            self.meter.budget.finish();
        }
        Report { stats: Stats { nodes: self.meter.nodes, ..self.stats }, ..report }
    }

    /// Whether another thread has completed the iteration that this one is on.
    #[inline(always)]
    pub(super) fn is_overtaken(&self) -> bool {
        self.claims
            .is_some_and(|claims| claims.is_complete(self.iteration) && !self.sweeps.is_running)
    }

    /// The next iteration would take about as long as all so far. A best move that keeps
    /// changing earns more time, and a forced one needs none.
    fn is_time_to_move(&self, plan: &Plan<G::Move>, steady_iterations: u32) -> bool {
        let tenths = 11 - steady_iterations.min(6);
        plan.usual_time.is_some_and(|usual| {
            plan.candidates.len() == 1
                || self.meter.budget.elapsed() >= (usual / 10).saturating_mul(tenths)
        })
    }

    /// Each variation is a search without the first moves of those before it. An interrupted
    /// iteration still leaves in `last` any better move that it had found.
    pub(super) fn iterate(
        &mut self,
        plan: &Plan<G::Move>,
        depth: u32,
        last: &mut Report<G::Move>,
    ) -> Option<Report<G::Move>> {
        self.iteration = depth as i32;
        self.barred =
            self.game.moves().iter().copied().filter(|mv| !plan.candidates.contains(mv)).collect();
        if self.number == 0
            && plan.variations <= 1
            && depth > 1
            && let Some(Variation { score, pv }) = self.sweep().ok()?
        {
            self.sweeps.has_settled = true;
            return Some(Report { score, pv, depth, stats: self.stats, others: Vec::new() });
        }
        let (earlier, mut found) = (last.variations(), Vec::new());
        for rank in 0..plan.variations.clamp(1, plan.candidates.len()) {
            let expected = earlier.iter().find(|line| !self.barred.contains(&line.pv[0]));
            self.root_best = expected.map(|line| (line.pv[0], line.score));
            let Ok(score) = self.aspire(expected.map_or(last.score, |line| line.score)) else {
                if plan.variations <= 1 && rank == 0 {
                    self.salvage(last);
                }
                return None;
            };
            self.barred.push(self.lines[0][0]);
            found.push(Variation { score, pv: self.lines[0].to_vec() });
        }
        found.sort_by_key(|line| -line.score);
        let Variation { score, pv } = found.remove(0);
        Some(Report { score, pv, depth, stats: self.stats, others: found })
    }

    fn salvage(&self, report: &mut Report<G::Move>) {
        if let Some((mv, score)) = self.root_best.filter(|&(mv, _)| report.best() != Some(mv)) {
            let line = &self.lines[0];
            report.pv = if line.first() == Some(&mv) { line.to_vec() } else { vec![mv] };
            // That the moves searched so far all lose does not make the position lost.
            if !score::is_loss(score) || score::is_loss(report.score) {
                report.score = score;
            }
        }
    }

    /// Whether deeper search could find no quicker end. A selective search needs a wide berth.
    fn is_final(&self, report: &Report<G::Move>) -> bool {
        let berth = if G::MARGINS.is_some() { 3 } else { 1 };
        self.sweeps.has_settled
            || report.others.is_empty()
                && score::plies_to_end(report.score)
                    .is_some_and(|plies| report.depth as i32 >= berth * plies)
    }

    fn aspire(&mut self, expected: Score) -> Searched {
        let is_narrow =
            self.settings.aspiration && self.iteration >= 4 && !score::is_decided(expected);
        let mut width = if is_narrow {
            G::MARGINS.map_or(16, |margins| margins.over(1) / 4).max(1)
        } else {
            2 * INFINITY
        };
        let (mut alpha, mut beta) = (expected - width, expected + width);
        loop {
            (alpha, beta) = (alpha.max(-INFINITY), beta.min(INFINITY));
            let frame = Frame::root(alpha, beta, self.iteration);
            let score = with_best_cpu!(|cpu| self.search(cpu, frame))?;
            width = width.saturating_mul(2).min(2 * INFINITY);
            match score {
                _ if score <= alpha => alpha = score - width,
                _ if score >= beta => beta = score + width,
                _ => return Ok(score),
            }
        }
    }
}
