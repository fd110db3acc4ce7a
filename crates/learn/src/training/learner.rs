//! One thread's part in training: its own copy of the model, its own games and its own optimiser.

use std::collections::VecDeque;
use std::sync::Arc;

use plyward_game::Random;
use search::limits::{Interrupted, Meter};

use super::adam::Adam;
use super::any_game::AnyGame;
use super::model::Model;
use super::samples::Samples;
use super::self_play::SelfPlay;
use super::survey::Survey;
use crate::layout::Layout;
use crate::sums::Sums;
use crate::weights::Weights;

/// Work is counted in nodes, and not by the clock, so that a seed always gives the same training.
/// Learning from a position takes about as long as this many.
pub(super) const NODES_A_POSITION: u64 = 8;
const BATCH: u64 = 256;
/// The rounds whose positions are learned from.
const REPLAYED_ROUNDS: usize = 32;

/// What every learner starts a round from.
pub(super) struct Round<'r> {
    pub(super) model: &'r Model,
    pub(super) weights: Arc<Weights>,
    pub(super) layout: &'r Layout,
    pub(super) start: &'r dyn AnyGame,
    pub(super) survey: Survey,
    /// Scored positions, to be learned in the place of self-play.
    pub(super) scored: Option<&'r Samples>,
    pub(super) seed: u64,
    pub(super) work: u64,
    pub(super) rate: f32,
}

/// What was done in some rounds.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub(super) work: u64,
    pub(super) games: u64,
    pub(super) positions: u64,
    pub(super) steps: u64,
    pub(super) squared_errors: f64,
}

impl Effort {
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            work: self.work + other.work,
            games: self.games + other.games,
            positions: self.positions + other.positions,
            steps: self.steps + other.steps,
            squared_errors: self.squared_errors + other.squared_errors,
        }
    }

    pub(super) fn mean_squared_error(self) -> f64 {
        self.squared_errors / (self.steps * BATCH).max(1) as f64
    }
}

pub(super) struct Learner {
    pub(super) model: Model,
    pub(super) random: Random,
    adam: Adam,
    /// The positions of the latest rounds.
    replay_buffer: VecDeque<Samples>,
}

impl Learner {
    pub(super) fn new(layout: &Layout, seed: u64) -> Self {
        Self {
            model: Model::zeros(layout),
            random: Random::new(seed),
            adam: Adam::new(layout),
            replay_buffer: VecDeque::new(),
        }
    }

    pub(super) fn run(&mut self, round: &Round, meter: &mut Meter) -> Result<Effort, Interrupted> {
        self.model.copy_from(round.model);
        let mut effort = match round.scored {
            Some(_) => {
                let positions = round.work / NODES_A_POSITION;
                let steps = positions.div_ceil(BATCH);
                Effort { work: round.work, positions, steps, ..Effort::default() }
            }
            None => self.play(round, meter)?,
        };
        let sources = match round.scored {
            Some(scored) => vec![scored],
            None => Vec::from_iter(&self.replay_buffer),
        };
        let mut batch = Vec::new();
        for _ in 0..effort.steps {
            meter.poll()?;
            batch.clear();
            for _ in 0..BATCH {
                let source = sources[self.random.below(sources.len())];
                batch.push(source.get(self.random.below(source.len())));
            }
            effort.squared_errors += f64::from(self.adam.step(&mut self.model, &batch, round.rate));
        }
        Ok(effort)
    }

    /// Adds a round's games to the replay buffer, and says how many steps they have earned.
    fn play(&mut self, round: &Round, meter: &mut Meter) -> Result<Effort, Interrupted> {
        let mut play = SelfPlay {
            start: round.start,
            survey: round.survey,
            layout: round.layout,
            sums: Sums::new(Arc::clone(&round.weights)),
            random: &mut self.random,
            samples: Samples::default(),
            nodes: 0,
        };
        let mut effort = Effort::default();
        while effort.work < round.work {
            play.play(meter)?;
            effort.games += 1;
            effort.positions = play.samples.len() as u64;
            effort.work = play.nodes + NODES_A_POSITION * effort.positions;
        }
        // In a wide game a position is dear, so it is learned from more often.
        let draws = (play.nodes / 32).clamp(2 * effort.positions, 16 * effort.positions);
        effort.steps = draws.div_ceil(BATCH);
        self.model.meet(&play.samples.features, round.seed);
        if effort.positions > 0 {
            self.replay_buffer.push_back(play.samples);
        }
        if self.replay_buffer.len() > REPLAYED_ROUNDS {
            self.replay_buffer.pop_front();
        }
        Ok(effort)
    }
}
