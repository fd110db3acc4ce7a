//! A two-player game's networks and their training.

use std::any::Any;

use plyward_game::{Notation, Options, TwoPlayer};
use plyward_learn::{Generation, Network, Trainer};
use search::{Limits, mcts};

use super::state::AnyState;
use crate::error::Result;
use crate::settings::Settings;

/// A [`Network`] of any game.
pub(crate) trait AnyNetwork: Any + Send + Sync {
    fn suits(&self, state: &AnyState) -> bool;
    fn mcts_settings(&self) -> mcts::Settings;
}

impl<G: TwoPlayer + Notation> AnyNetwork for Network<G> {
    fn suits(&self, state: &AnyState) -> bool {
        self.suits(state.typed())
    }

    fn mcts_settings(&self) -> mcts::Settings {
        self.mcts_settings()
    }
}

impl dyn AnyNetwork {
    pub(super) fn typed<G: 'static>(&self) -> &Network<G> {
        (self as &dyn Any).downcast_ref().expect("the network was read for this game")
    }
}

/// A [`Trainer`] of any game.
pub(crate) trait AnyTrainer: Send {
    fn add_scored(&mut self, state: &AnyState, logit: f32) -> Result<()>;
    fn train(&mut self, limits: &Limits) -> Option<Generation>;
    fn has_converged(&self) -> bool;
    fn best(&self) -> Vec<u8>;
}

impl<G: TwoPlayer + Notation> AnyTrainer for Trainer<G> {
    fn add_scored(&mut self, state: &AnyState, logit: f32) -> Result<()> {
        Ok(self.add_scored(state.typed(), logit)?)
    }

    fn train(&mut self, limits: &Limits) -> Option<Generation> {
        self.train(limits)
    }

    fn has_converged(&self) -> bool {
        self.has_converged()
    }

    fn best(&self) -> Vec<u8> {
        self.best().to_bytes()
    }
}

pub(super) fn trainer<G: TwoPlayer + Notation>(
    options: &Options,
    settings: &Settings,
) -> Result<Box<dyn AnyTrainer>> {
    let mut trainer = Trainer::<G>::new(options)?.seed(settings.seed).threads(settings.threads);
    if let Some(file) = &settings.network {
        trainer = trainer.continuing(&Network::from_bytes(file, options)?)?;
    }
    Ok(Box::new(trainer))
}
