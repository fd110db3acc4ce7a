//! Iterative deepening with aspiration windows, on each thread.

use plyward_game::Score;

use super::mate_search::MateSearch;
use super::node::Searched;
use super::plan::Plan;
use super::root::{RootSearch, RootState};
use super::score::{self, INFINITY};
use super::worker::Frame;
use super::{Report, Variation};
use crate::limits::locked;
use crate::move_ids::MoveId;
use crate::stats::Stats;

pub(super) struct Deepening<'d, 's> {
    pub(super) plan: &'d Plan<'s>,
    pub(super) root: &'d mut dyn RootSearch<'s>,
    pub(super) state: RootState,
    pub(super) mate_search: MateSearch,
    /// 0 for the thread whose result is reported.
    thread: usize,
}

impl<'d, 's> Deepening<'d, 's> {
    pub(super) fn new(plan: &'d Plan<'s>, root: &'d mut dyn RootSearch<'s>, thread: usize) -> Self {
        let state = RootState {
            settings: plan.root.settings,
            iteration: 0,
            is_mate_search: false,
            excluded: Vec::new(),
            best: None,
            pv: Vec::new(),
        };
        Self { plan, root, state, mate_search: MateSearch::default(), thread }
    }

    pub(super) fn run(mut self, progress: &mut dyn FnMut(&Report<MoveId>)) -> Report<MoveId> {
        let Plan { budget, last_depth, .. } = *self.plan;
        let mut report = self.guess();
        let mut stable_iterations = 0;
        while !report.pv.is_empty() && report.depth < last_depth && !self.is_final(&report) {
            // Odd helpers run a ply ahead, so that the threads do not move in step.
            let depth = (report.depth + 1 + self.thread as u32 % 2).min(last_depth);
            let _span = tracing::debug_span!("iteration", depth, thread = self.thread).entered();
            let completed = if self.thread == 0 && depth == 1 {
                Some(self.first_iteration(&report))
            } else {
                self.iterate(depth, &mut report)
            };
            let is_interrupted =
                completed.is_none() && (!self.is_overtaken() || budget.is_interrupted());
            if let Some(deepest) = self.exchange(completed)
                && deepest.depth > report.depth
            {
                let is_stable = deepest.best() == report.best();
                stable_iterations = if is_stable { stable_iterations + 1 } else { 0 };
                report = deepest;
                report.stats = Stats {
                    nodes: budget.granted(),
                    elapsed: budget.elapsed(),
                    ..*self.root.stats()
                };
                tracing::debug!(report.score, nodes = self.root.meter().nodes, "completed");
                progress(&report);
            }
            if is_interrupted || self.thread == 0 && self.is_time_to_move(stable_iterations) {
                break;
            }
        }
        if self.thread == 0 || report.depth == last_depth {
            budget.finish();
        }
        report
    }

    /// Offers an iteration to the other threads, and returns the deepest that any has completed.
    fn exchange(&self, completed: Option<Report<MoveId>>) -> Option<Report<MoveId>> {
        let mut deepest = locked(&self.plan.deepest);
        if let Some(completed) = completed {
            let is_deeper = deepest.as_ref().is_none_or(|other| completed.depth > other.depth);
            if is_deeper || self.mate_search.has_succeeded {
                *deepest = Some(completed);
            }
        }
        if let (Some(busy), Some(deepest)) = (&self.plan.busy, &*deepest) {
            busy.complete(deepest.depth as i32);
        }
        deepest.clone()
    }

    /// Whether another thread has completed the iteration that this one is on.
    fn is_overtaken(&self) -> bool {
        self.plan.busy.as_ref().is_some_and(|busy| busy.is_complete(self.state.iteration))
    }

    /// The next iteration would take about as long as all so far. A best move that keeps
    /// changing earns more time, and a forced one needs none.
    fn is_time_to_move(&self, stable_iterations: u32) -> bool {
        let Some(usual) = self.plan.budget.limits.usual_time else { return false };
        let tenths = 11 - stable_iterations.min(6);
        self.plan.candidates.len() == 1
            || self.plan.budget.elapsed() >= (usual / 10).saturating_mul(tenths)
    }

    /// Each variation is a search without the first moves of those before it. An interrupted
    /// iteration still leaves in `last` any better move that it had found.
    pub(super) fn iterate(
        &mut self,
        depth: u32,
        last: &mut Report<MoveId>,
    ) -> Option<Report<MoveId>> {
        let variations = self.plan.request.variations;
        self.state.iteration = depth as i32;
        self.state.excluded.clone_from(&self.plan.unwanted);
        if self.thread == 0
            && variations <= 1
            && depth > 1
            && let Some(score) = self.search_for_mate().ok()?
        {
            return Some(Report::new(score, self.state.pv.clone(), depth));
        }
        let earlier = last.variations();
        let mut found = Vec::new();
        for _ in 0..variations.clamp(1, self.plan.candidates.len()) {
            let expected = earlier.iter().find(|line| !self.state.excluded.contains(&line.pv[0]));
            self.state.best = expected.map(|line| (line.pv[0], line.score));
            let Ok(score) = self.aspire(expected.map_or(last.score, |line| line.score)) else {
                if variations <= 1 {
                    self.keep_partial_result(last);
                }
                return None;
            };
            self.state.excluded.push(self.state.pv[0]);
            found.push(Variation { score, pv: self.state.pv.clone() });
        }
        found.sort_by_key(|line| -line.score);
        let best = found.remove(0);
        Some(Report { others: found, ..Report::new(best.score, best.pv, depth) })
    }

    fn keep_partial_result(&self, report: &mut Report<MoveId>) {
        if let Some((mv, score)) = self.state.best
            && report.best() != Some(mv)
        {
            let line = &self.state.pv;
            report.pv = if line.first() == Some(&mv) { line.clone() } else { vec![mv] };
            // That the moves searched so far all lose does not make the position lost.
            if !score::is_loss(score) || score::is_loss(report.score) {
                report.score = score;
            }
        }
    }

    /// Whether deeper search could find no quicker end. A selective search sees some lines far
    /// less deeply than its depth says, so it must go well beyond the end that it has found.
    fn is_final(&self, report: &Report<MoveId>) -> bool {
        let depth_a_ply = if self.plan.root.margins.is_some() { 3 } else { 1 };
        let is_deep_enough = score::plies_to_end(report.score)
            .is_some_and(|plies| report.depth as i32 >= depth_a_ply * plies);
        self.mate_search.has_succeeded || report.others.is_empty() && is_deep_enough
    }

    /// Searches in a window around the `expected` score, and widens it until the score is inside.
    fn aspire(&mut self, expected: Score) -> Searched {
        let depth = self.state.iteration;
        let mut width = 2 * INFINITY;
        if self.state.settings.aspiration && depth >= 4 && !score::is_decided(expected) {
            width = self.plan.root.margins.map_or(16, |margins| margins.over(1) / 4).max(1);
        }
        let mut alpha = expected - width;
        let mut beta = expected + width;
        loop {
            alpha = alpha.max(-INFINITY);
            beta = beta.min(INFINITY);
            let score = self.root.search(&mut self.state, Frame::root(alpha, beta, depth))?;
            width = width.saturating_mul(2).min(2 * INFINITY);
            if score <= alpha {
                alpha = score - width;
            } else if score >= beta {
                beta = score + width;
            } else {
                return Ok(score);
            }
        }
    }
}
