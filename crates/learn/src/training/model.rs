//! The network in floats, as it is trained. Every parameter is in one table of rows.

use plyward_game::Random;

use super::samples::Sample;
use crate::layout::Layout;
use crate::scale::{SCORES_PER_LOGIT, logistic};
use crate::weights::{GREATEST_OUTPUT, HIDDEN_ONE, OUTPUT_ONE, Row, WIDTH, Weights};

pub(super) type Floats = [f32; WIDTH];

const BIASES: usize = 0;
/// One row for each mover.
const OUTPUTS: usize = 1;
/// Only its first two numbers are used.
const OUTPUT_BIASES: usize = 3;
const FEATURES: usize = 4;

/// Parameters, or anything else that has a number for each of them.
pub(super) struct Model {
    pub(super) rows: Vec<Floats>,
    /// The rows that are in use. A game may have thousands of features that never occur, and those
    /// cost no time.
    pub(super) live: Vec<usize>,
    is_live: Vec<bool>,
}

impl Model {
    pub(super) fn zeros(layout: &Layout) -> Self {
        let rows = FEATURES + layout.features();
        Self {
            rows: bytemuck::zeroed_vec(rows),
            live: Vec::from_iter(0..FEATURES),
            is_live: Vec::from_iter((0..rows).map(|row| row < FEATURES)),
        }
    }

    /// A model that has met no feature yet.
    pub(super) fn random(layout: &Layout, seed: u64) -> Self {
        let mut model = Self::zeros(layout);
        model.rows[BIASES] = [0.25; WIDTH];
        model.rows[OUTPUTS] = noise(seed, OUTPUTS);
        // What is good for one mover is bad for the other.
        model.rows[OUTPUTS + 1] = model.rows[OUTPUTS].map(|weight| -weight);
        model
    }

    /// Gives each new one of `features` its first weights, which are the same on every thread.
    pub(super) fn meet(&mut self, features: &[u32], seed: u64) {
        for &feature in features {
            let row = FEATURES + feature as usize;
            if !self.is_live[row] {
                self.set(row, &noise(seed, row));
            }
        }
    }

    pub(super) fn row(&self, row: usize) -> Option<&Floats> {
        self.is_live[row].then(|| &self.rows[row])
    }

    pub(super) fn set(&mut self, row: usize, numbers: &Floats) {
        self.rows[row] = *numbers;
        if !std::mem::replace(&mut self.is_live[row], true) {
            self.live.push(row);
        }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        for &row in &other.live {
            self.set(row, &other.rows[row]);
        }
    }

    /// How far from 0 the numbers of a row may be, so that they fit the integers.
    pub(super) fn limit(row: usize) -> f32 {
        match row {
            OUTPUTS..OUTPUT_BIASES => f32::from(GREATEST_OUTPUT) / f32::from(OUTPUT_ONE),
            _ => 8.0,
        }
    }

    /// The hidden layer's sums, and the logit.
    #[inline(always)]
    fn forward(&self, sample: Sample) -> (Floats, f32) {
        const LANES: usize = 16;
        let mut sums = self.rows[BIASES];
        for &feature in sample.features {
            add(&mut sums, &self.rows[FEATURES + feature as usize]);
        }
        // Partial sums let the compiler use vectors without changing the order of the additions.
        let mut partial = [0.0; LANES];
        let outputs = self.rows[OUTPUTS + sample.mover as usize].as_chunks::<LANES>().0;
        for (sums, weights) in sums.as_chunks::<LANES>().0.iter().zip(outputs) {
            for lane in 0..LANES {
                let unit = sums[lane].clamp(0.0, 1.0);
                partial[lane] += unit * unit * weights[lane];
            }
        }
        (sums, partial.iter().sum::<f32>() + self.rows[OUTPUT_BIASES][sample.mover as usize])
    }

    /// The expected share of the points.
    pub(super) fn predict(&self, sample: Sample) -> f32 {
        logistic(self.forward(sample).1)
    }

    /// Adds the gradient of the sample's cross-entropy, and gives the prediction's error.
    #[inline(always)]
    pub(super) fn add_gradient(&self, sample: Sample, gradient: &mut [Floats]) -> f32 {
        let mover = sample.mover as usize;
        let (sums, logit) = self.forward(sample);
        let error = logistic(logit) - sample.target;
        let weights = &self.rows[OUTPUTS + mover];
        let by_output = &mut gradient[OUTPUTS + mover];
        let mut by_sum = [0.0; WIDTH];
        for place in 0..WIDTH {
            let unit = sums[place].clamp(0.0, 1.0);
            let slope = if sums[place] < 1.0 { 2.0 * unit } else { 0.0 };
            by_output[place] += error * unit * unit;
            by_sum[place] = error * slope * weights[place];
        }
        gradient[OUTPUT_BIASES][mover] += error;
        add(&mut gradient[BIASES], &by_sum);
        for &feature in sample.features {
            add(&mut gradient[FEATURES + feature as usize], &by_sum);
        }
        error
    }

    pub(super) fn quantised(&self, layout: &Layout) -> Weights {
        let row = |row: usize, one: i16| Row(self.rows[row].map(|number| rounded(number, one)));
        let mut weights = Weights::new();
        weights.biases = row(BIASES, HIDDEN_ONE);
        weights.outputs = [OUTPUTS, OUTPUTS + 1].map(|outputs| row(outputs, OUTPUT_ONE));
        weights.output_biases =
            [0, 1].map(|mover| rounded(self.rows[OUTPUT_BIASES][mover], SCORES_PER_LOGIT as i16));
        for slot in 0..layout.slots() {
            let mut features = layout.features_of(slot);
            while !layout.holds_flags(slot)
                && !features.is_empty()
                && !self.is_live[FEATURES + features.end - 1]
            {
                features.end -= 1;
            }
            weights.push_slot(layout, features.map(|feature| row(FEATURES + feature, HIDDEN_ONE)));
        }
        weights
    }

    pub(super) fn of_quantised(weights: &Weights, layout: &Layout) -> Self {
        let floats = |row: &Row, one: i16| row.0.map(|number| f32::from(number) / f32::from(one));
        let mut model = Self::zeros(layout);
        model.rows[BIASES] = floats(&weights.biases, HIDDEN_ONE);
        for mover in 0..2 {
            model.rows[OUTPUTS + mover] = floats(&weights.outputs[mover], OUTPUT_ONE);
            model.rows[OUTPUT_BIASES][mover] =
                f32::from(weights.output_biases[mover]) / SCORES_PER_LOGIT as f32;
        }
        for (number, &slot) in weights.slots.iter().enumerate() {
            for (feature, row) in layout.features_of(number).zip(weights.rows_of(slot)) {
                model.set(FEATURES + feature, &floats(row, HIDDEN_ONE));
            }
        }
        model
    }
}

#[inline(always)]
fn add(sums: &mut Floats, row: &Floats) {
    for (sum, number) in sums.iter_mut().zip(row) {
        *sum += number;
    }
}

#[inline(always)]
fn rounded(number: f32, one: i16) -> i16 {
    (number * f32::from(one) + 0.5f32.copysign(number)) as i16
}

fn noise(seed: u64, row: usize) -> Floats {
    const STEPS: usize = 1 << 20;
    const SPREAD: f32 = 0.1;
    let mut random = Random::new(tt::key_of_bits(&[seed, row as u64]));
    std::array::from_fn(|_| SPREAD * (2.0 * random.below(STEPS) as f32 / STEPS as f32 - 1.0))
}
