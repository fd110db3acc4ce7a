//! A network as the judge of Monte-Carlo search's leaves.

use std::cell::RefCell;
use std::sync::Arc;

use plyward_game::{MAX_SCORE, TwoPlayer};
use search::mcts::{Evaluator, Selection, Settings, Trial};

use crate::Network;
use crate::lookahead::Lookahead;
use crate::scale::expected_points;
use crate::sums::Sums;

// The threads share one evaluator, and each needs sums of its own.
thread_local!(static SUMS: RefCell<Option<Sums>> = const { RefCell::new(None) });

impl<G: TwoPlayer> Network<G> {
    /// The settings that suit a Monte-Carlo search with this network in the place of playouts.
    ///
    /// ```
    /// use plyward_kalah::Kalah;
    /// use search::{Limits, Mcts};
    ///
    /// let network = plyward_learn::Trainer::<Kalah>::new(&Default::default())?.best();
    /// let settings = network.mcts_settings();
    /// let mut search = Mcts::with_evaluator(1 << 20, network)?.settings(settings);
    /// assert!(search.search(&Kalah::default(), &Limits::new().nodes(100)).best().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mcts_settings(&self) -> Settings {
        let mut settings = Settings::for_game::<G>();
        settings.selection = Selection::Puct;
        settings.exploration = 1.0;
        settings.rave = None;
        settings.evaluations_per_leaf = 1;
        settings
    }
}

impl<G: TwoPlayer> Evaluator<G> for Network<G> {
    fn evaluate(&self, game: &mut G, _: &mut Trial) -> f32 {
        let weights = &self.trained.weights;
        SUMS.with_borrow_mut(|sums| {
            let sums = match sums {
                Some(sums) if Arc::ptr_eq(&sums.weights, weights) => sums,
                _ => sums.insert(Sums::new(Arc::clone(weights))),
            };
            // The network has seen only calm positions.
            let score = Lookahead::new(sums).score(game, game.mover(), -MAX_SCORE, false);
            2.0 * expected_points(score) - 1.0
        })
    }
}
