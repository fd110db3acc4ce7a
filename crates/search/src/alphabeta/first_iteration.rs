//! The first iteration, which no limit may cut short: a move that is never looked at could be a
//! win in one.

use plyward_game::{MAX_SCORE, Score, TwoPlayer};
use tt::Cache;

use super::deepening::Plan;
use super::worker::Worker;
use super::{Entry, Report, score};

/// How far beyond a node limit the first iteration may go, for each move at the root.
const OVERDRAFT_NODES_A_MOVE: u64 = 256;

impl<G: TwoPlayer, T: Cache<Entry>> Worker<'_, G, T> {
    /// The answer before any search: a finished game's result, or else a likely move.
    pub(super) fn guess(&self, plan: &Plan<G::Move>) -> Report<G::Move> {
        let first = plan.candidates.iter().copied().rev().max_by_key(|&mv| self.game.priority(mv));
        let score =
            if first.is_some() { self.evaluate(None) } else { score::of_finished(&self.game, 0) };
        Report { score, pv: Vec::from_iter(first), depth: 0, stats: self.stats, others: Vec::new() }
    }

    pub(super) fn first_iteration(
        &mut self,
        plan: &Plan<G::Move>,
        guess: &Report<G::Move>,
    ) -> Report<G::Move> {
        let root = self.game.clone();
        self.meter.open_overdraft(OVERDRAFT_NODES_A_MOVE * plan.candidates.len() as u64);
        let completed = self.iterate(plan, 1, &mut guess.clone());
        self.meter.close_overdraft();
        completed.unwrap_or_else(|| {
            self.game = root;
            self.judge_each_move(plan, guess)
        })
    }

    /// For when even the overdraft is too little, because the evaluation is slow or the noisy
    /// moves are endless. The rules judge every move, and the evaluation as many as time allows.
    fn judge_each_move(
        &mut self,
        plan: &Plan<G::Move>,
        guess: &Report<G::Move>,
    ) -> Report<G::Move> {
        // A move that has been evaluated is preferred to one that has not, unless it loses.
        let searched = self.root_best.filter(|&(_, score)| !score::is_loss(score));
        let unknown = if searched.is_some() { -MAX_SCORE } else { guess.score };
        let mut best = None;
        for &mv in &plan.candidates {
            let fallback = searched.filter(|found| found.0 == mv).map_or(unknown, |found| found.1);
            let score = self.judge(mv).unwrap_or(fallback);
            if best.is_none_or(|(_, best_score)| score > best_score) {
                best = Some((mv, score));
            }
        }
        let Some((mv, score)) = best else { return guess.clone() };
        Report { score, pv: vec![mv], depth: 1, stats: self.stats, others: Vec::new() }
    }

    /// The score of a move at the root, with no look at the replies.
    fn judge(&mut self, mv: G::Move) -> Option<Score> {
        let mover = self.game.mover();
        let undo = self.game.make(mv);
        let score = if self.is_drawn(1) {
            Some(0)
        } else if !self.game.has_moves() {
            Some(score::of_finished(&self.game, 1))
        } else {
            self.meter.poll().ok().map(|()| self.evaluate(None))
        };
        let sign = if self.game.mover() == mover { 1 } else { -1 };
        self.game.unmake(mv, undo);
        score.map(|score| sign * score)
    }
}
