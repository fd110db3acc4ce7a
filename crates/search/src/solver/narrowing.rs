//! Narrows a value down by asking, again and again, whether it is above a threshold, as MTD(f)
//! does. Nothing here knows the game, so it is compiled once.

use plyward_game::{MAX_SCORE, Score, TwoPlayer};

use super::rules::bounds_if_played_on;
use super::{Settings, Solution};
use crate::draws::{RootDraw, ensure_draw_rule_is_kept};
use crate::limits::{Budget, Halt, on_each_thread};
use crate::move_ids::MoveId;
use crate::stats::Stats;

const CONTRADICTION: Halt =
    Halt::Unsuitable("the game's hooks or keys contradict each other: run the checker");

/// One thread's search of one position.
pub(super) trait Tester {
    /// A lower bound above `threshold` with a move that secures it, or an upper bound that is not.
    fn test(&mut self, threshold: Score) -> Result<(Score, Option<MoveId>), Halt>;

    /// Whether a test costs much the same however near the last one it is. The thresholds then
    /// go outwards in growing steps.
    fn prefers_long_steps(&self) -> bool {
        false
    }

    fn stats(&self) -> Stats;
}

/// One search for a value, on all of its threads.
pub(super) struct Narrowing<'s> {
    settings: &'s Settings,
    budget: &'s Budget,
    draw: Option<RootDraw>,
    has_moves: bool,
    /// What the rules alone say of the value, if the game is played on.
    bounds: (Score, Score),
    /// Whether the game's rules can be trusted with a proof.
    soundness: Result<(), Halt>,
}

impl<'s> Narrowing<'s> {
    pub(super) fn new<G: TwoPlayer>(game: &G, settings: &'s Settings, budget: &'s Budget) -> Self {
        Self {
            settings,
            budget,
            draw: RootDraw::of(game),
            has_moves: game.has_moves(),
            bounds: bounds_if_played_on(game),
            soundness: ensure_draw_rule_is_kept(game),
        }
    }

    /// Each thread works on the whole position, and the first to solve it ends the search.
    pub(super) fn run<'t>(
        &self,
        new_tester: &(dyn Fn(usize) -> Box<dyn Tester + 't> + Sync),
    ) -> Solution<MoveId> {
        let work = |thread| self.work(&mut *new_tester(thread), thread);
        let mut solutions = on_each_thread(self.budget, self.settings.threads, &work);
        let chosen = solutions.iter().position(Solution::is_proven).unwrap_or(0);
        Solution { stats: self.budget.stats(), ..solutions.swap_remove(chosen) }
    }

    fn work(&self, tester: &mut dyn Tester, thread: usize) -> Solution<MoveId> {
        let (lower, upper) = match self.draw {
            Some(RootDraw::Final) => (0, 0),
            Some(RootDraw::Claimable) => (self.bounds.0.max(0), self.bounds.1.max(0)),
            None => self.bounds,
        };
        let mut solution = Solution::between(lower, upper);
        if self.has_moves && self.draw != Some(RootDraw::Final) {
            let soundness = self.soundness.clone();
            solution.halt =
                soundness.and_then(|()| self.narrow(&mut solution, tester, thread)).err();
        }
        if solution.is_proven() {
            self.budget.finish();
        }
        self.budget.record(&tester.stats());
        solution
    }

    fn is_answered(&self, solution: &Solution<MoveId>) -> bool {
        let answer = if self.settings.winner_only { solution.sign() } else { solution.value() };
        answer.is_some()
    }

    fn threshold(&self, solution: &Solution<MoveId>, takes_long_steps: bool) -> Score {
        let Solution { lower, upper, .. } = *solution;
        // Values cluster near 0, and each test leaves the table ready for a neighbouring one.
        let nearest = 0.clamp(lower, upper - 1);
        if !takes_long_steps || lower <= 0 && upper >= 0 {
            return nearest;
        }
        // The distance from 0 grows fourfold until a test overshoots, and then the gap is halved.
        let middle = (lower + upper - 1).div_euclid(2);
        let threshold = match lower > 0 {
            true if upper >= self.bounds.1 => 4 * lower - 1,
            true => middle.min(2 * lower - 1),
            false if lower <= self.bounds.0 => 4 * upper,
            false => middle.max(2 * upper),
        };
        threshold.clamp(lower, upper - 1)
    }

    fn narrow(
        &self,
        solution: &mut Solution<MoveId>,
        tester: &mut dyn Tester,
        thread: usize,
    ) -> Result<(), Halt> {
        let can_claim_draw = self.draw.is_some();
        while !self.is_answered(solution) {
            if let Some(gauge) = &self.settings.limits.gauge
                && thread == 0
            {
                gauge.set_bounds(solution.lower, solution.upper);
            }
            let threshold = self.threshold(solution, tester.prefers_long_steps());
            let _span = tracing::debug_span!("test", threshold).entered();
            let (bound, best) = tester.test(threshold)?;
            if bound > threshold {
                solution.lower = bound;
                solution.best = best;
            } else {
                solution.upper = if can_claim_draw { bound.max(0) } else { bound };
            }
            let nodes = tester.stats().nodes;
            tracing::debug!(solution.lower, solution.upper, nodes, "completed");
            if solution.lower > solution.upper {
                solution.lower = -MAX_SCORE;
                solution.upper = MAX_SCORE;
                solution.best = None;
                return Err(CONTRADICTION);
            }
        }
        if solution.best.is_none() && !(can_claim_draw && solution.lower == 0) {
            solution.best = tester.test(solution.lower - 1)?.1;
        }
        Ok(())
    }
}
