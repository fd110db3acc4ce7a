//! The course of a training: rounds of learning on every thread, and the matches that end each
//! generation. Nothing here knows a game or reads the clock.

use std::sync::Arc;

use search::Limits;
use search::limits::{Budget, Interrupted};

use super::Generation;
use super::any_game::AnyGame;
use super::crew::Crew;
use super::duel::{Duel, Tally};
use super::learner::{Effort, NODES_A_POSITION, Round};
use super::model::Model;
use super::scored::Scored;
use super::survey::Survey;
use crate::Error;
use crate::network::{Progress, Subject, Trained};
use crate::weights::Weights;

/// The work of each thread between two averagings of the models.
const ROUND_WORK: u64 = 400_000;
const LEAST_GENERATION_WORK: u64 = 100_000;
/// A generation adds this fraction to the work before it, so a long training has few more than a short.
const GROWTH: u64 = 8;
/// A continued training starts with generations that are long enough for their matches to mean
/// something, and yet fit a short run.
const MOST_INHERITED_WORK: u64 = 8_000_000;
/// The learning rate holds for about so many steps, and then falls as their square root grows.
const FIRST_RATE: f32 = 0.003;
const STEPS_AT_FIRST_RATE: f32 = 8_000.0;
/// The moving average reaches back over this fraction of all the steps.
const AVERAGED_SHARE: f32 = 16.0;
/// A match may take this fraction of its generation's work.
const MATCH_SHARE: u64 = 16;
const LEAST_MATCH_GAMES: u64 = 20;
const MOST_MATCH_GAMES: u64 = 4000;
/// A generation that scores this much against the anchor takes its place, since a one-sided match
/// measures little.
const OUTCLASSES: f64 = 0.7;
/// A fit is over when so many generations running have not improved on the best.
const PATIENCE: u64 = 8;

pub(super) struct Course {
    pub(super) subject: Arc<Subject>,
    pub(super) seed: u64,
    pub(super) threads: usize,
    pub(super) scored: Option<Scored>,
    pub(super) best: Trained,
    start: Box<dyn AnyGame>,
    survey: Survey,
    /// Made when the first generation starts.
    run: Option<Run>,
}

/// A training that is under way.
struct Run {
    crew: Crew,
    progress: Progress,
    work: u64,
    /// The earlier generation against which Elo is measured.
    anchor: Trained,
    best_loss: f64,
}

impl Course {
    pub(super) fn new(subject: Subject, start: Box<dyn AnyGame>) -> Result<Self, Error> {
        let survey = Survey::of(&*start, &subject)?;
        let weights = Arc::new(Model::zeros(&subject.layout).quantised(&subject.layout));
        Ok(Self {
            subject: Arc::new(subject),
            seed: 0,
            threads: 1,
            scored: None,
            best: Trained { weights, progress: Progress::default() },
            start,
            survey,
            run: None,
        })
    }

    /// Has the next generation start afresh from the best.
    pub(super) fn restart(&mut self) {
        self.run = None;
    }

    pub(super) fn has_converged(&self) -> bool {
        let is_stale =
            |run: &Run| run.progress.generations >= self.best.progress.generations + PATIENCE;
        self.scored.is_some() && self.run.as_ref().is_some_and(is_stale)
    }

    pub(super) fn train(&mut self, limits: &Limits) -> Option<Generation> {
        let budget = Budget::start(limits);
        let mut run = self.run.take().unwrap_or_else(|| self.begin());
        let generation = self.generation(&mut run, &budget).ok();
        self.run = Some(run);
        generation
    }

    fn begin(&self) -> Run {
        let layout = &self.subject.layout;
        let mut model = match self.best.progress.steps {
            0 => Model::random(layout, self.seed),
            _ => Model::of_quantised(&self.best.weights, layout),
        };
        let best_loss = self.scored.as_ref().map_or(0.0, |scored| scored.loss(&model));
        if let Some(scored) = &self.scored {
            model.meet(&scored.fitted.features, self.seed);
        }
        // A continued training must not play the first games of its seed again.
        let seed = tt::key_of_bits(&[self.seed, self.best.progress.steps]);
        Run {
            crew: Crew::new(model, layout, self.threads, seed),
            progress: self.best.progress,
            work: (self.best.progress.positions * NODES_A_POSITION).min(MOST_INHERITED_WORK),
            anchor: self.best.clone(),
            best_loss,
        }
    }

    fn generation(&mut self, run: &mut Run, budget: &Budget) -> Result<Generation, Interrupted> {
        let work = (run.work / GROWTH).max(LEAST_GENERATION_WORK);
        let mut effort = Effort::default();
        while effort.work < work {
            let round_work = work.div_ceil(self.threads as u64).min(ROUND_WORK);
            effort = effort.plus(self.round(run, round_work, budget)?);
        }
        let weights = Arc::new(run.crew.average.quantised(&self.subject.layout));
        let play = |other: &Trained| self.play_match(run, [&weights, &other.weights], work, budget);
        let against_best = play(&self.best)?;
        let is_same = Arc::ptr_eq(&self.best.weights, &run.anchor.weights);
        let mut against_anchor = if is_same { against_best } else { play(&run.anchor)? };
        let is_anchor = against_anchor.share() >= OUTCLASSES;
        if is_anchor {
            // Later figures build on this one, so it must not be the luck that chose it.
            against_anchor = play(&run.anchor)?;
        }

        run.progress.generations += 1;
        run.progress.elo = run.anchor.progress.elo + against_anchor.elo();
        let trained = Trained { weights, progress: run.progress };
        if is_anchor {
            run.anchor = trained.clone();
        }
        let (loss, is_better) = match &self.scored {
            Some(scored) => {
                let loss = scored.loss(&run.crew.average);
                (loss, loss < run.best_loss)
            }
            None => (effort.mean_squared_error(), against_best.share() >= 0.5),
        };
        let is_best = is_better || self.best.progress.steps == 0;
        if is_best {
            self.best = trained;
            run.best_loss = loss;
        }
        Ok(Generation {
            number: run.progress.generations,
            games: effort.games,
            positions: run.progress.positions,
            loss,
            match_games: against_best.games,
            score: against_best.share(),
            elo: run.progress.elo,
            is_best,
        })
    }

    fn round(&self, run: &mut Run, work: u64, budget: &Budget) -> Result<Effort, Interrupted> {
        let layout = &self.subject.layout;
        let round = Round {
            model: &run.crew.model,
            weights: Arc::new(run.crew.model.quantised(layout)),
            layout,
            start: &*self.start,
            survey: self.survey,
            scored: self.scored.as_ref().map(|scored| &scored.fitted),
            seed: self.seed,
            work,
            rate: FIRST_RATE / (1.0 + run.progress.steps as f32 / STEPS_AT_FIRST_RATE).sqrt(),
        };
        let efforts = run.crew.on_each(budget, &|learner, meter| learner.run(&round, meter))?;
        let effort = efforts.into_iter().fold(Effort::default(), Effort::plus);
        let steps = effort.steps.div_ceil(self.threads as u64);
        run.work += effort.work;
        run.progress.positions += effort.positions;
        run.progress.steps += steps;
        run.crew.merge((AVERAGED_SHARE * steps as f32 / run.progress.steps.max(1) as f32).min(1.0));
        Ok(effort)
    }

    fn play_match(
        &self,
        run: &Run,
        sides: [&Arc<Weights>; 2],
        generation_work: u64,
        budget: &Budget,
    ) -> Result<Tally, Interrupted> {
        let threads = self.threads as u64;
        let nodes = generation_work / MATCH_SHARE / threads;
        let tallies = run.crew.on_each(budget, &|learner, meter| {
            let mut duel = Duel::new(sides, self.survey);
            while duel.tally.games * threads < LEAST_MATCH_GAMES
                || duel.tally.games * threads < MOST_MATCH_GAMES && duel.nodes < nodes
            {
                duel.play_pair(&*self.start, &mut learner.random, meter)?;
            }
            Ok(duel.tally)
        })?;
        Ok(tallies.into_iter().fold(Tally::default(), Tally::plus))
    }
}
