//! Positions with the values that the network is to learn for them.

use std::ops::Range;

use plyward_game::Player;

use crate::layout::Layout;

#[derive(Clone, Copy)]
pub(super) struct Sample<'s> {
    pub(super) features: &'s [u32],
    pub(super) mover: Player,
    /// The mover's expected share of the points.
    pub(super) target: f32,
}

#[derive(Default)]
pub(super) struct Samples {
    /// Those of every sample, end to end.
    pub(super) features: Vec<u32>,
    entries: Vec<Entry>,
}

struct Entry {
    features: Range<usize>,
    mover: Player,
    target: f32,
}

impl Samples {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Adds the position whose features are in `list`, and gives its number.
    pub(super) fn push(&mut self, layout: &Layout, list: &[u8], mover: Player) -> usize {
        let start = self.features.len();
        layout.append_active(list, &mut self.features);
        self.entries.push(Entry { features: start..self.features.len(), mover, target: 0.5 });
        self.len() - 1
    }

    pub(super) fn set_target(&mut self, number: usize, target: f32) {
        self.entries[number].target = target;
    }

    pub(super) fn get(&self, number: usize) -> Sample<'_> {
        let Entry { features, mover, target } = &self.entries[number];
        Sample { features: &self.features[features.clone()], mover: *mover, target: *target }
    }
}
