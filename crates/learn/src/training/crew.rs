//! The learners, one for each thread. Each learns apart for a round, and then their models are
//! averaged, so no thread waits for another within a round.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use search::limits::{Budget, Interrupted, Meter, with_helpers};

use super::learner::Learner;
use super::model::{Floats, Model};
use crate::layout::Layout;

pub(super) struct Crew {
    learners: Vec<Mutex<Learner>>,
    pub(super) model: Model,
    /// The model's moving average, which is what a generation saves. It does the work of a learning
    /// rate that falls to nothing, and need not know when the training will end.
    pub(super) average: Model,
}

type Job<'j, R> = dyn Fn(&mut Learner, &mut Meter) -> Result<R, Interrupted> + Sync + 'j;

impl Crew {
    pub(super) fn new(model: Model, layout: &Layout, threads: usize, seed: u64) -> Self {
        let learner = |thread| Learner::new(layout, tt::key_of_bits(&[seed, thread as u64]));
        let mut average = Model::zeros(layout);
        average.copy_from(&model);
        Self { learners: (0..threads).map(learner).map(Mutex::new).collect(), model, average }
    }

    /// Has each learner do `job`, on as many threads as can be had. The results do not depend on those.
    pub(super) fn on_each<R: Send + Sync>(
        &self,
        budget: &Budget,
        job: &Job<R>,
    ) -> Result<Vec<R>, Interrupted> {
        let next = AtomicUsize::new(0);
        let results = Vec::from_iter(self.learners.iter().map(|_| OnceLock::new()));
        let work = || {
            let mut meter = budget.meter();
            loop {
                let number = next.fetch_add(1, Relaxed);
                let Some(Ok(mut learner)) = self.learners.get(number).map(Mutex::lock) else {
                    break;
                };
                results[number].get_or_init(|| job(&mut learner, &mut meter));
            }
        };
        with_helpers(budget, self.learners.len(), &|_| work(), &mut || work());
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    /// Makes the model the mean of the learners', and moves the average a `share` of the way to it.
    pub(super) fn merge(&mut self, share: f32) {
        let learners = self.learners.iter_mut().filter_map(|learner| learner.get_mut().ok());
        let models = Vec::from_iter(learners.map(|learner| &learner.model));
        for row in 0..self.model.rows.len() {
            let mut known = models.iter().filter_map(|model| model.row(row));
            let Some(&(mut mean)) = known.next() else { continue };
            for (count, numbers) in (2u16..).zip(known) {
                approach(&mut mean, numbers, 1.0 / f32::from(count));
            }
            self.model.set(row, &mean);
            let mut average = self.average.row(row).copied().unwrap_or(mean);
            approach(&mut average, &mean, share);
            self.average.set(row, &average);
        }
    }
}

fn approach(numbers: &mut Floats, goals: &Floats, share: f32) {
    for (number, goal) in numbers.iter_mut().zip(goals) {
        *number += share * (goal - *number);
    }
}
