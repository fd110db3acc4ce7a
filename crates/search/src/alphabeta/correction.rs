//! Correction history: the evaluation's bias in each structure, learnt from what searches there
//! went on to find.

use plyward_game::{MAX_SCORE, Score, TwoPlayer};
use tt::{Bound, Cache};

use super::worker::{Frame, Node, Worker};
use super::{Entry, Evaluator, score};

pub(super) const STRUCTURES: usize = 1 << 14;
/// Corrections are kept in fractions of a point of score.
const GRAIN: i32 = 256;
/// How much of the evaluation, in 256ths, has faded when a draw clock runs out.
const MOST_FADED: u64 = 100;

impl<G: TwoPlayer, T: Cache<Entry>, E: Evaluator<G>> Worker<'_, G, T, E> {
    #[inline(always)]
    fn structure(&self) -> Option<usize> {
        if const { E::MARGINS.is_none() } || !self.settings.corrections {
            return None;
        }
        let hash = self.game.structure_key()?.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Some(((hash >> 48) as usize % STRUCTURES) ^ self.game.mover() as usize)
    }

    /// The evaluation less its bias.
    #[inline(always)]
    pub(super) fn corrected(&self, evaluation: Score) -> Score {
        let Some(structure) = self.structure() else { return evaluation };
        (self.faded(evaluation) + self.corrections[structure] / GRAIN).clamp(-MAX_SCORE, MAX_SCORE)
    }

    /// An advantage is worth less as a draw by the clock comes near.
    #[inline(always)]
    fn faded(&self, evaluation: Score) -> Score {
        let Some(margins) = E::MARGINS else { return evaluation };
        let Some(span) = margins.fading_plies() else { return evaluation };
        let Some(left) = self.game.plies_until_draw() else { return evaluation };
        let faded = MOST_FADED * u64::from(span.saturating_sub(left)) / u64::from(span);
        evaluation * (256 - faded as i32) / 256
    }

    #[inline(always)]
    pub(super) fn update_correction(
        &mut self,
        node: &Node<G::Move>,
        frame: &Frame,
        found: Score,
        best: Option<G::Move>,
    ) {
        let Some(margins) = E::MARGINS else { return };
        let Some(structure) = self.structure() else { return };
        let (Some(raw), Some(corrected)) = (node.raw_evaluation, node.evaluation) else { return };
        let says_nothing = if found > corrected { Bound::Upper } else { Bound::Lower };
        if frame.bound_of(found) == says_nothing
            || score::is_decided(found)
            || best.is_some_and(|mv| self.game.is_noisy(mv))
        {
            return;
        }
        let most = margins.over(1).clamp(0, MAX_SCORE);
        let error = (found - raw).clamp(-2 * most, 2 * most);
        let correction = &mut self.corrections[structure];
        let step = (GRAIN * error - *correction) / 16 * (frame.depth + 1).min(16) / 16;
        *correction = (*correction + step).clamp(-GRAIN * most, GRAIN * most);
    }
}
