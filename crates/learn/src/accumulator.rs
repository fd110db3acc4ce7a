use std::marker::PhantomData;

use plyward_game::{Margins, Score, Scoring, TwoPlayer};
use search::alphabeta::Evaluator;

use crate::scale::SCORES_PER_LOGIT;
use crate::sums::Sums;

/// A [`Network`](crate::Network) with its hidden layer for the last position that it evaluated. The
/// next one costs only the features that differ, so it is quickest on neighbouring positions.
///
/// It is what alpha-beta takes as its [`Evaluator`], and a search of your own can call it too.
///
/// ```
/// use plyward_game::Game;
/// use plyward_kalah::Kalah;
/// use search::alphabeta::Evaluator;
///
/// let network = plyward_learn::Trainer::<Kalah>::new(&Default::default())?.best();
/// let mut accumulator = network.accumulator();
/// let mut game = Kalah::default();
/// accumulator.evaluate(&game);
/// game.make(2);
/// assert_eq!(accumulator.evaluate(&game), network.accumulator().evaluate(&game));
/// # Ok::<(), plyward_learn::Error>(())
/// ```
#[derive(Clone)]
pub struct Accumulator<G> {
    pub(crate) sums: Sums,
    pub(crate) game: PhantomData<fn(&G)>,
}

const MARGINS: Margins = Margins::per_ply(SCORES_PER_LOGIT / 2);

impl<G: TwoPlayer> Evaluator<G> for Accumulator<G> {
    /// The network learns who wins, and not by how much.
    const SCORING: Scoring = Scoring::WinOrLose;

    const MARGINS: Option<Margins> = Some(match G::MARGINS {
        Some(own) if let Some(plies) = own.fading_plies() => MARGINS.fading_over(plies),
        _ => MARGINS,
    });

    #[inline(always)]
    fn evaluate(&mut self, game: &G) -> Score {
        self.sums.evaluate(game)
    }
}

impl<G> std::fmt::Debug for Accumulator<G> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Accumulator").finish_non_exhaustive()
    }
}
