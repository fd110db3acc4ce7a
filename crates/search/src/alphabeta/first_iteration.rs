//! The first iteration, which no limit may cut short: a move that is never looked at could be a
//! win in one.

use plyward_game::MAX_SCORE;

use super::deepening::Deepening;
use super::{Report, score};
use crate::move_ids::MoveId;

/// How far beyond a node limit the first iteration may go, for each move at the root.
const OVERDRAFT_NODES_A_MOVE: u64 = 256;

impl Deepening<'_, '_> {
    /// The answer before any search: a finished game's result, or else a likely move.
    pub(super) fn guess(&mut self) -> Report<MoveId> {
        let candidates = self.plan.candidates.iter().copied();
        let likeliest = candidates.min_by_key(|&mv| std::cmp::Reverse(self.root.priority(mv)));
        Report::new(self.root.static_score(), Vec::from_iter(likeliest), 0)
    }

    pub(super) fn first_iteration(&mut self, guess: &Report<MoveId>) -> Report<MoveId> {
        let overdraft = OVERDRAFT_NODES_A_MOVE * self.plan.candidates.len() as u64;
        self.root.meter().open_overdraft(overdraft);
        let completed = self.iterate(1, &mut guess.clone());
        self.root.meter().close_overdraft();
        completed.unwrap_or_else(|| self.score_each_move(guess))
    }

    /// For when even the overdraft is too little, because the evaluation is slow or the noisy
    /// moves are endless. The rules judge every move, and the evaluation as many as time allows.
    fn score_each_move(&mut self, guess: &Report<MoveId>) -> Report<MoveId> {
        // A move that has been evaluated is preferred to one that has not, unless it loses.
        let searched = self.state.best.filter(|&(_, score)| !score::is_loss(score));
        let mut best = None;
        for &mv in &self.plan.candidates {
            let fallback = match searched {
                Some((searched, score)) if searched == mv => score,
                Some(_) => -MAX_SCORE,
                None => guess.score,
            };
            let score = self.root.score_move(mv).unwrap_or(fallback);
            if best.is_none_or(|(_, best_score)| score > best_score) {
                best = Some((mv, score));
            }
        }
        match best {
            Some((mv, score)) => Report::new(score, vec![mv], 1),
            None => guess.clone(),
        }
    }
}
