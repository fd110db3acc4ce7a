//! Learning the evaluation's bias in each structure, from what searches there went on to find.

use plyward_game::{MAX_SCORE, Score, TwoPlayer};
use tt::{Bound, Cache};

use super::worker::{Frame, Node, Worker};
use super::{Entry, score};

pub(super) const STRUCTURES: usize = 1 << 14;
/// Biases are kept in fractions of a point of score.
const GRAIN: i32 = 256;

impl<G: TwoPlayer, T: Cache<Entry>> Worker<'_, G, T> {
    #[inline(always)]
    fn structure(&self) -> Option<usize> {
        let key = self
            .game
            .structure_key()
            .filter(|_| G::MARGINS.is_some() && self.settings.corrections)?;
        let place = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize % STRUCTURES;
        Some(place ^ self.game.mover() as usize)
    }

    /// The evaluation less its bias, fading as a draw by the clock comes near.
    #[inline(always)]
    pub(super) fn corrected(&self, evaluation: Score) -> Score {
        let Some(structure) = self.structure() else { return evaluation };
        let left = self.game.plies_until_draw().map_or(100, |plies| plies.min(100) as i32);
        (evaluation * (156 + left) / 256 + self.biases[structure] / GRAIN)
            .clamp(-MAX_SCORE, MAX_SCORE)
    }

    #[inline(always)]
    pub(super) fn learn_bias(
        &mut self,
        node: &Node<G::Move>,
        frame: &Frame,
        found: Score,
        best: Option<G::Move>,
    ) {
        let (Some(margins), Some(structure), Some(raw), Some(corrected)) =
            (G::MARGINS, self.structure(), node.raw_evaluation, node.evaluation)
        else {
            return;
        };
        let says_nothing = if found > corrected { Bound::Upper } else { Bound::Lower };
        if frame.bound_of(found) == says_nothing
            || score::is_decided(found)
            || best.is_some_and(|mv| self.game.is_noisy(mv))
        {
            return;
        }
        let most = margins.over(1).clamp(0, MAX_SCORE);
        let (bias, error) = (&mut self.biases[structure], (found - raw).clamp(-2 * most, 2 * most));
        *bias = (*bias + (GRAIN * error - *bias) / 16 * (frame.depth + 1).min(16) / 16)
            .clamp(-GRAIN * most, GRAIN * most);
    }
}
