//! Guesses how far apart two positions are, knowing nothing of the game.

use std::fmt::Write;

use crate::check::erased::Position;

/// What to compare. Which of them follows the board depends on how the game packs and draws it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Metric {
    IdentityBits,
    IdentityBytes,
    Drawing,
}

impl Metric {
    pub(super) const ALL: [Self; 3] = [Self::IdentityBits, Self::IdentityBytes, Self::Drawing];
}

/// A position from which distances are measured.
pub(super) struct Target {
    metric: Metric,
    key: u64,
    identity: Vec<u8>,
    drawing: String,
}

impl Target {
    pub(super) fn new(game: &Position, metric: Metric) -> Self {
        let drawing = if metric == Metric::Drawing { game.to_string() } else { String::new() };
        let mut identity = Vec::new();
        game.visit_identity(&mut |bytes| identity = bytes.to_vec());
        Self { metric, key: game.key(), identity, drawing }
    }

    /// What one distance costs, in moves made.
    pub(super) fn cost(&self) -> usize {
        if self.metric == Metric::Drawing { 8 } else { 1 }
    }

    /// The Hamming distance plus 1, or 0 if `game` has the target's key or identity.
    pub(super) fn distance(&self, game: &Position) -> usize {
        let mut differences = 0;
        game.visit_identity(&mut |bytes| differences = self.differences_from(bytes));
        if differences == 0 || game.key() == self.key {
            return 0;
        }
        if self.metric == Metric::Drawing {
            let mut drawing = String::with_capacity(self.drawing.len());
            write!(drawing, "{}", &**game).expect("the game's Display has failed");
            let letters = drawing.chars().zip(self.drawing.chars());
            differences = letters.filter(|(one, other)| one != other).count();
        }
        1 + differences
    }

    fn differences_from(&self, identity: &[u8]) -> usize {
        let (words, bytes) = identity.as_chunks();
        let (target_words, target_bytes) = self.identity.as_chunks();
        let mut count = 0;
        for (&word, &target) in words.iter().zip(target_words) {
            count += self.weight(u64::from_le_bytes(word) ^ u64::from_le_bytes(target));
        }
        for (byte, target) in bytes.iter().zip(target_bytes) {
            count += self.weight(u64::from(byte ^ target));
        }
        count
    }

    /// How many bits or bytes of `word` are not zero.
    #[inline]
    fn weight(&self, mut word: u64) -> usize {
        if self.metric != Metric::IdentityBits {
            // Fold each byte into its lowest bit.
            word |= word >> 4;
            word |= word >> 2;
            word |= word >> 1;
            word &= 0x0101_0101_0101_0101;
        }
        word.count_ones() as usize
    }
}
