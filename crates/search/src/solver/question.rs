//! Narrows a value down by asking, again and again, whether it is above a threshold.

use plyward_game::{MAX_SCORE, Score, TwoPlayer};

use super::bounds_if_played_on;
use crate::draws::RootDraw;
use crate::limits::{Budget, Gauge, Halt, Limits, on_each_thread};
use crate::stats::Stats;

/// What has been proved, for the side to move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The value is at least this.
    pub lower: Score,
    /// The value is at most this.
    pub upper: Score,
    /// A move that secures `lower`, if one was found. A finished game has none, and nor has one
    /// that is worth 0 because the mover can claim a draw.
    pub best: Option<M>,
    /// Why the question was left open, if it was.
    pub halt: Option<Halt>,
    /// At most the chance that two positions shared a 64-bit key, which could void the proof.
    pub collision_risk: f64,
    /// What it took.
    pub stats: Stats,
}

impl<M> Solution<M> {
    /// Whether the question was answered.
    pub fn is_proven(&self) -> bool {
        self.halt.is_none()
    }

    /// Each probe could have matched any of `keys` others by chance.
    pub(super) fn assess_risk(&mut self, keys: usize) {
        self.collision_risk =
            (self.stats.table.probes as f64 * keys as f64 / 2f64.powi(64)).min(1.0);
    }

    /// The exact value, if it is known.
    pub fn value(&self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// 1 for a win, 0 for a draw and -1 for a loss, if that much is known.
    pub fn sign(&self) -> Option<Score> {
        (self.lower.signum() == self.upper.signum()).then_some(self.lower.signum())
    }
}

/// One thread's search of one position.
pub(super) trait Tester<G: TwoPlayer> {
    /// A lower bound above `threshold` with a move that secures it, or an upper bound that is not.
    fn test(&mut self, threshold: Score) -> Result<(Score, Option<G::Move>), Halt>;

    fn stats(&self) -> Stats;
}

#[derive(Clone, Debug, Default)]
pub(super) struct Question {
    pub(super) limits: Limits,
    pub(super) threads: usize,
    pub(super) winner_only: bool,
}

impl Question {
    /// Each thread works on the whole question, and the first to answer it ends the search.
    pub(super) fn answer<G: TwoPlayer, T: Tester<G>>(
        &self,
        game: &G,
        budget: &Budget,
        tester: impl Fn(usize) -> T + Sync,
    ) -> Solution<G::Move> {
        let draw = RootDraw::of(game);
        let (lower, upper) = match (draw, bounds_if_played_on(game)) {
            (Some(RootDraw::Final), _) => (0, 0),
            (Some(RootDraw::Claimable), (lower, upper)) => (lower.max(0), upper.max(0)),
            (None, bounds) => bounds,
        };
        let work = |thread| {
            let mut tester = tester(thread);
            let mut solution = Solution {
                lower,
                upper,
                best: None,
                halt: None,
                collision_risk: 0.0,
                stats: Stats::default(),
            };
            if game.has_moves() && draw != Some(RootDraw::Final) {
                let gauge = self.limits.gauge.as_deref().filter(|_| thread == 0);
                solution.halt =
                    self.narrow(&mut solution, &mut tester, draw.is_some(), gauge).err();
            }
            if solution.is_proven() {
                budget.finish();
            }
            Solution { stats: tester.stats(), ..solution }
        };
        let mut others = on_each_thread(budget, self.threads, &work);
        let mut solution = others.remove(0);
        for other in others {
            solution.stats += other.stats;
            if !solution.is_proven() && other.is_proven() {
                solution = Solution { stats: solution.stats, ..other };
            }
        }
        solution.stats.elapsed = budget.elapsed();
        solution
    }

    fn narrow<G: TwoPlayer>(
        &self,
        solution: &mut Solution<G::Move>,
        tester: &mut impl Tester<G>,
        can_claim_draw: bool,
        gauge: Option<&Gauge>,
    ) -> Result<(), Halt> {
        while if self.winner_only { solution.sign() } else { solution.value() }.is_none() {
            if let Some(gauge) = gauge {
                gauge.set_bounds(solution.lower, solution.upper);
            }
            // Values cluster near 0, and each test leaves the table ready for a neighbouring one.
            let threshold = 0.clamp(solution.lower, solution.upper - 1);
            let _span = tracing::debug_span!("test", threshold).entered();
            match tester.test(threshold)? {
                (bound, best) if bound > threshold => {
                    (solution.lower, solution.best) = (bound, best)
                }
                (bound, _) if can_claim_draw => solution.upper = bound.max(0),
                (bound, _) => solution.upper = bound,
            }
            tracing::debug!(
                solution.lower,
                solution.upper,
                nodes = tester.stats().nodes,
                "completed"
            );
            if solution.lower > solution.upper {
                (solution.lower, solution.upper, solution.best) = (-MAX_SCORE, MAX_SCORE, None);
                return Err(Halt::Unsuitable(
                    "the game's hooks or keys contradict each other: run the checker",
                ));
            }
        }
        if solution.best.is_none() && !(can_claim_draw && solution.lower == 0) {
            solution.best = tester.test(solution.lower - 1)?.1;
        }
        Ok(())
    }
}
