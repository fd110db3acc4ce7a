//! Guesses how far apart two positions are, knowing nothing of the game.

use crate::Notation;

/// What to compare. Which of them follows the board depends on how the game packs and draws it.
#[derive(Clone, Copy)]
pub(super) enum Measure {
    IdentityBits,
    IdentityBytes,
    Drawing,
}

impl Measure {
    pub(super) const ALL: [Self; 3] = [Self::IdentityBits, Self::IdentityBytes, Self::Drawing];
}

/// A position from which distances are measured.
pub(super) struct Target<G: Notation> {
    measure: Measure,
    key: u64,
    identity: G::Identity,
    drawing: String,
}

impl<G: Notation> Target<G> {
    pub(super) fn new(game: &G, measure: Measure) -> Self {
        let drawing =
            if matches!(measure, Measure::Drawing) { game.to_string() } else { String::new() };
        Self { measure, key: game.key(), identity: game.identity(), drawing }
    }

    /// What one distance costs, in moves made.
    pub(super) fn cost(&self) -> usize {
        if matches!(self.measure, Measure::Drawing) { 8 } else { 1 }
    }

    /// The Hamming distance plus 1, or 0 if `game` has the target's key or identity.
    pub(super) fn distance(&self, game: &G) -> usize {
        let identity = game.identity();
        if game.key() == self.key || identity == self.identity {
            return 0;
        }
        let bytes = bytemuck::bytes_of(&identity).iter().zip(bytemuck::bytes_of(&self.identity));
        1 + match self.measure {
            Measure::IdentityBits => {
                bytes.map(|(one, other)| (one ^ other).count_ones() as usize).sum()
            }
            Measure::IdentityBytes => bytes.filter(|(one, other)| one != other).count(),
            Measure::Drawing => {
                let drawing = game.to_string();
                let letters = drawing.chars().zip(self.drawing.chars());
                letters.filter(|(one, other)| one != other).count()
            }
        }
    }
}
