//! Positions whose scores are given, to be fitted in the place of self-play.

use plyward_game::Player;

use super::model::Model;
use super::samples::Samples;
use crate::layout::Layout;

/// One position in so many is kept out of the fit, to judge it by.
const HELD_OUT: u32 = 20;
const MOST_HELD_OUT: usize = 50_000;

#[derive(Default)]
pub(super) struct Scored {
    pub(super) fitted: Samples,
    held_out: Samples,
}

impl Scored {
    pub(super) fn push(&mut self, layout: &Layout, list: &[u8], mover: Player, target: f32) {
        // The position itself decides, so that one that is given twice is not on both sides.
        let is_held_out = crc32fast::hash(list).is_multiple_of(HELD_OUT) && self.fitted.len() > 0;
        let samples = if is_held_out { &mut self.held_out } else { &mut self.fitted };
        let number = samples.push(layout, list, mover);
        samples.set_target(number, target);
    }

    /// The mean squared error of the positions that were held out, or in a tiny file, of all.
    pub(super) fn loss(&self, model: &Model) -> f64 {
        let samples = if self.held_out.len() > 0 { &self.held_out } else { &self.fitted };
        let stride = samples.len().div_ceil(MOST_HELD_OUT);
        let numbers = (0..samples.len()).step_by(stride);
        let count = numbers.len() as f64;
        let error = |number| model.predict(samples.get(number)) - samples.get(number).target;
        numbers.map(error).map(|error| f64::from(error * error)).sum::<f64>() / count
    }
}
