//! Kingma and Ba's optimiser, which gives each parameter a step of its own size.

use super::model::Model;
use super::samples::Sample;
use crate::instructions::Instructions;
use crate::layout::Layout;
use crate::weights::WIDTH;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.01;

pub(super) struct Adam {
    gradient: Model,
    means: Model,
    squares: Model,
    /// The weight that the initial zeros still have in `means` and in `squares`.
    zeros: (f32, f32),
    instructions: Instructions,
}

impl Adam {
    pub(super) fn new(layout: &Layout) -> Self {
        Self {
            gradient: Model::zeros(layout),
            means: Model::zeros(layout),
            squares: Model::zeros(layout),
            zeros: (1.0, 1.0),
            instructions: Instructions::best(),
        }
    }

    /// Takes one step down the batch's gradient, and gives the sum of its squared errors.
    pub(super) fn step(&mut self, model: &mut Model, batch: &[Sample], rate: f32) -> f32 {
        self.instructions.run(
            #[inline(always)]
            |_| {
                let mut squared_errors = 0.0;
                for &sample in batch {
                    let error = model.add_gradient(sample, &mut self.gradient.rows);
                    squared_errors += error * error;
                }
                self.descend(model, rate);
                squared_errors
            },
        )
    }

    #[inline(always)]
    fn descend(&mut self, model: &mut Model, rate: f32) {
        /// It keeps the averages from decaying into subnormal numbers, which are very slow.
        const FLOOR: f32 = 1e-12;
        const EPSILON: f32 = 1e-4;
        self.zeros =
            ((self.zeros.0 * MEAN_DECAY).max(FLOOR), (self.zeros.1 * SQUARE_DECAY).max(FLOOR));
        let keep = 1.0 - rate * WEIGHT_DECAY;
        let rate = rate * (1.0 - self.zeros.1).sqrt() / (1.0 - self.zeros.0);
        for &row in &model.live {
            let limit = Model::limit(row);
            let weights = &mut model.rows[row];
            let gradient = &mut self.gradient.rows[row];
            let means = &mut self.means.rows[row];
            let squares = &mut self.squares.rows[row];
            for place in 0..WIDTH {
                let slope = std::mem::take(&mut gradient[place]) + FLOOR;
                means[place] += (1.0 - MEAN_DECAY) * (slope - means[place]);
                squares[place] += (1.0 - SQUARE_DECAY) * (slope * slope - squares[place]);
                let step = rate * means[place] / (squares[place].sqrt() + EPSILON);
                weights[place] = (keep * weights[place] - step).clamp(-limit, limit);
            }
        }
    }
}
