//! The network in integers, as the searches use it.
//!
//! A hidden unit is its bias plus a weight for each active feature, clipped to the range from 0 to 1
//! and then squared. The logit is a weighted sum of the hidden units, with weights for each mover.

use plyward_game::{Player, Score};

use crate::layout::Layout;
use crate::scale::SCORES_PER_LOGIT;

/// How many hidden units there are.
pub(crate) const WIDTH: usize = 512;
/// The integer that stands for 1 in the hidden layer.
pub(crate) const HIDDEN_ONE: i16 = 255;
/// The same for an output weight.
pub(crate) const OUTPUT_ONE: i16 = 64;
/// An output weight times a hidden unit must fit 16 bits.
pub(crate) const GREATEST_OUTPUT: i16 = 127;
/// The output of this many units fits 32 bits.
const BLOCK: usize = 256;

/// A number for each hidden unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [i16; WIDTH]);

impl Row {
    pub(crate) const ZERO: Self = Self([0; WIDTH]);
}

/// Where the rows of a slot's features are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    first_row: u32,
    /// Values that training never reached have no rows.
    pub(crate) rows: u8,
    pub(crate) holds_flags: bool,
}

impl Slot {
    /// A value beyond those of training counts as the highest of them.
    #[inline(always)]
    pub(crate) fn row_of_value(self, value: u8) -> usize {
        let value = u32::from(value.min(self.rows));
        std::hint::select_unpredictable(value == 0, 0, self.first_row + value - 1) as usize
    }

    #[inline(always)]
    pub(crate) fn row_of_flag(self, bit: u32) -> usize {
        (self.first_row + bit) as usize
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Weights {
    pub(crate) slots: Vec<Slot>,
    /// The first is all zeros, so that an empty cell needs no branch.
    pub(crate) rows: Vec<Row>,
    pub(crate) biases: Row,
    pub(crate) outputs: [Row; 2],
    /// In scores.
    pub(crate) output_biases: [i16; 2],
}

impl Weights {
    /// A network with no slots yet, which scores everything 0.
    pub(crate) fn new() -> Self {
        Self {
            slots: Vec::new(),
            rows: vec![Row::ZERO],
            biases: Row::ZERO,
            outputs: [Row::ZERO; 2],
            output_biases: [0; 2],
        }
    }

    /// Adds the next slot of `layout`, with the rows of its first features.
    pub(crate) fn push_slot(&mut self, layout: &Layout, rows: impl Iterator<Item = Row>) {
        let first_row = self.rows.len();
        self.rows.extend(rows);
        self.slots.push(Slot {
            first_row: first_row as u32,
            rows: (self.rows.len() - first_row) as u8,
            holds_flags: layout.holds_flags(self.slots.len()),
        });
    }

    pub(crate) fn rows_of(&self, slot: Slot) -> &[Row] {
        &self.rows[slot.first_row as usize..][..slot.rows.into()]
    }

    /// The output for the hidden layer's `sums`.
    #[inline(always)]
    pub(crate) fn score(&self, sums: &Row, mover: Player) -> Score {
        const ONE: i64 = HIDDEN_ONE as i64 * HIDDEN_ONE as i64 * OUTPUT_ONE as i64;
        let outputs = self.outputs[mover as usize].0.as_chunks().0;
        let mut total = 0;
        for (sums, weights) in sums.0.as_chunks().0.iter().zip(outputs) {
            total += i64::from(output_of(sums, weights));
        }
        let score = total * i64::from(SCORES_PER_LOGIT) / ONE;
        score as Score + Score::from(self.output_biases[mover as usize])
    }
}

#[inline(always)]
fn output_of(sums: &[i16; BLOCK], weights: &[i16; BLOCK]) -> i32 {
    let mut total = 0i32;
    for (&sum, &weight) in sums.iter().zip(weights) {
        // Taking the weight first keeps both factors in 16 bits, for which there is an instruction.
        let unit = sum.clamp(0, HIDDEN_ONE);
        total = total.wrapping_add(i32::from(unit.wrapping_mul(weight)) * i32::from(unit));
    }
    total
}
