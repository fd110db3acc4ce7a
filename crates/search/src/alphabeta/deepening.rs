//! Iterative deepening with aspiration windows.

use plyward_game::{Score, TwoPlayer};
use tt::Cache;

use super::node::Searched;
use super::score::{self, INFINITY};
use super::worker::{Frame, Worker};
use super::{Entry, Report};
use crate::Stats;
use crate::cpu::with_best_cpu;

impl<G: TwoPlayer, T: Cache<Entry>> Worker<'_, G, T> {
    pub(super) fn deepen(
        mut self,
        last_depth: u32,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let mut report = self.guess();
        if report.pv.is_empty() {
            return report;
        }
        // Odd helpers run a ply ahead, so that the threads do not move in step.
        for depth in 1 + self.number as u32 % 2..=last_depth {
            let _span = tracing::debug_span!("iteration", depth, thread = self.number).entered();
            self.iteration = depth as i32;
            let Ok(score) = self.aspire(report.score) else {
                self.salvage(&mut report);
                break;
            };
            (report.score, report.pv, report.depth) = (score, self.lines[0].to_vec(), depth);
            report.stats = Stats {
                nodes: self.meter.budget.granted(),
                elapsed: self.meter.budget.elapsed(),
                ..self.stats
            };
            tracing::debug!(score, nodes = self.meter.nodes, "completed");
            progress(&report);
            if self.is_final(score) {
                break;
            }
        }
        Report { stats: Stats { nodes: self.meter.nodes, ..self.stats }, ..report }
    }

    /// The answer if there is no time to search at all.
    fn guess(&self) -> Report<G::Move> {
        let first =
            self.game.moves().iter().copied().rev().max_by_key(|&mv| self.game.priority(mv));
        let score =
            if first.is_some() { self.evaluate(None) } else { score::of_finished(&self.game, 0) };
        Report { score, pv: Vec::from_iter(first), depth: 0, stats: Stats::default() }
    }

    /// Keeps a better move that an interrupted iteration had already found.
    fn salvage(&self, report: &mut Report<G::Move>) {
        if let Some((mv, score)) = self.root_best.filter(|&(mv, _)| report.best() != Some(mv)) {
            let line = &self.lines[0];
            report.pv = if line.first() == Some(&mv) { line.to_vec() } else { vec![mv] };
            report.score = score;
        }
    }

    /// Whether deeper search could find no quicker end. A selective search needs a wide berth.
    fn is_final(&self, score: Score) -> bool {
        let berth = if G::MARGINS.is_some() { 3 } else { 1 };
        score::plies_to_end(score).is_some_and(|plies| self.iteration >= berth * plies)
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
            let frame =
                Frame { alpha, beta, depth: self.iteration, ply: 0, stack: 0, after_null: false };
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
