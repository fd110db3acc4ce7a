//! The hidden layer's sums, brought from one position to the next by the features that differ.
//!
//! Integers add exactly, so the sums depend on the position alone and never on the way to it. That is
//! why a search need not say when it makes or unmakes a move.

use std::sync::Arc;

use plyward_game::{Player, Score, TwoPlayer};

use crate::instructions::{Chunk, Instructions};
use crate::network::write_list;
use crate::weights::{Row, Weights};

const CHUNK_BYTES: usize = size_of::<Chunk>();

#[derive(Clone, Debug)]
pub(crate) struct Sums {
    pub(crate) sums: Row,
    pub(crate) weights: Arc<Weights>,
    pub(crate) instructions: Instructions,
    /// The list of features that the sums are for.
    summed: Vec<Chunk>,
    /// The list of the position to come.
    listed: Vec<Chunk>,
}

impl Sums {
    /// The sums for a position with no features.
    pub(crate) fn new(weights: Arc<Weights>) -> Self {
        let list = vec![[0; CHUNK_BYTES]; weights.slots.len().div_ceil(CHUNK_BYTES)];
        Self {
            sums: weights.biases,
            weights,
            instructions: Instructions::best(),
            summed: list.clone(),
            listed: list,
        }
    }

    #[inline(always)]
    pub(crate) fn evaluate(&mut self, game: &impl TwoPlayer) -> Score {
        write_list(game, self.listed.as_flattened_mut());
        self.score(game.mover())
    }

    /// This is the work of a node that is the same in every game, so it is compiled only here.
    #[inline(never)]
    fn score(&mut self, mover: Player) -> Score {
        self.instructions.run(
            #[inline(always)]
            move |instructions| {
                self.catch_up(instructions);
                self.weights.score(&self.sums, mover)
            },
        )
    }

    #[inline(always)]
    fn catch_up(&mut self, instructions: Instructions) {
        let Weights { slots, rows, .. } = &*self.weights;
        let chunks = self.summed.iter_mut().zip(&self.listed).zip(slots.chunks(CHUNK_BYTES));
        for ((old, new), slots) in chunks {
            let mut differences = instructions.differences(old, new);
            while let Some(&slot) = slots.get(differences.trailing_zeros() as usize) {
                let place = differences.trailing_zeros() as usize % CHUNK_BYTES;
                differences &= differences - 1;
                if !slot.holds_flags {
                    let gone = &rows[slot.row_of_value(old[place])];
                    exchange(&mut self.sums, gone, &rows[slot.row_of_value(new[place])]);
                    continue;
                }
                let mut flags = old[place] ^ new[place];
                while flags != 0 {
                    let bit = flags.trailing_zeros();
                    flags &= flags - 1;
                    let gone = slot.row_of_flag(bit) * usize::from(old[place] >> bit & 1);
                    let come = slot.row_of_flag(bit) - gone;
                    exchange(&mut self.sums, &rows[gone], &rows[come]);
                }
            }
            *old = *new;
        }
    }
}

#[inline(always)]
fn exchange(sums: &mut Row, gone: &Row, come: &Row) {
    for ((sum, &gone), &come) in sums.0.iter_mut().zip(&gone.0).zip(&come.0) {
        *sum = sum.wrapping_sub(gone).wrapping_add(come);
    }
}
