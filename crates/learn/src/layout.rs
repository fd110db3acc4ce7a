//! What each byte of a game's list of features means, and the number of each feature.

use std::ops::Range;

use plyward_game::{FeatureList, Features};

/// A byte of the list is a slot. One that holds a value has a feature for each value but 0, which
/// needs none, since a bias can stand for it. One that holds flags has a feature for each bit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    meanings: Vec<u16>,
    /// The number of each slot's first feature, and at the end the count of all.
    starts: Vec<usize>,
}

impl Layout {
    pub(crate) fn of(state: &dyn Features) -> Self {
        let meanings = FeatureList::meanings(state);
        let mut starts = vec![0];
        let mut features = 0;
        for &meaning in &meanings {
            features += if meaning == FeatureList::FLAGS { 8 } else { usize::from(meaning) - 1 };
            starts.push(features);
        }
        Self { meanings, starts }
    }

    pub(crate) fn slots(&self) -> usize {
        self.meanings.len()
    }

    pub(crate) fn features(&self) -> usize {
        self.starts[self.slots()]
    }

    pub(crate) fn holds_flags(&self, slot: usize) -> bool {
        self.meanings[slot] == FeatureList::FLAGS
    }

    pub(crate) fn features_of(&self, slot: usize) -> Range<usize> {
        self.starts[slot]..self.starts[slot + 1]
    }

    /// Appends the features that a list has.
    pub(crate) fn append_active(&self, list: &[u8], active: &mut Vec<u32>) {
        for (slot, &byte) in list[..self.slots()].iter().enumerate() {
            if byte == 0 {
                continue;
            }
            let features = self.features_of(slot);
            if self.holds_flags(slot) {
                let mut bits = byte;
                while bits != 0 {
                    active.push(features.start as u32 + bits.trailing_zeros());
                    bits &= bits - 1;
                }
            } else {
                active.push((features.start + usize::from(byte).min(features.len()) - 1) as u32);
            }
        }
    }
}
