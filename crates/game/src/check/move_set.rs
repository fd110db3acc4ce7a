//! Compares lists of moves without comparing every move with every other.

use super::digest::{digest, digest_of_set};
use crate::Move;

/// What [`Move::encode`] gives for a move that has no code.
pub(super) const NO_CODE: u16 = u16::MAX;

/// A number that equal moves share and others almost never do.
pub(super) fn label<M: Move>(mv: M) -> u64 {
    match mv.encode() {
        NO_CODE => digest(format!("{mv:?}")),
        code => code.into(),
    }
}

/// A digest of `moves` that ignores their order.
pub(super) fn digest_of_moves<M: Move>(moves: &[M]) -> u64 {
    digest_of_set(moves.iter().map(|&mv| label(mv)))
}

/// Moves, sorted by their labels.
pub(super) struct MoveSet<M>(Vec<(u64, M)>);

impl<M: Move> MoveSet<M> {
    pub(super) fn new(moves: &[M]) -> Self {
        let mut labelled = Vec::from_iter(moves.iter().map(|&mv| (label(mv), mv)));
        labelled.sort_unstable_by_key(|entry| entry.0);
        Self(labelled)
    }

    pub(super) fn contains(&self, mv: M) -> bool {
        let wanted = label(mv);
        let first = self.0.partition_point(|entry| entry.0 < wanted);
        self.0[first..].iter().take_while(|entry| entry.0 == wanted).any(|entry| entry.1 == mv)
    }

    /// A move that is in the set twice.
    pub(super) fn duplicate(&self) -> Option<M> {
        self.0.chunk_by(|one, other| one.0 == other.0).find_map(|alike| {
            (1..alike.len()).find(|&at| alike[..at].contains(&alike[at])).map(|at| alike[at].1)
        })
    }
}

/// Whether the lists hold the same moves, in any order.
pub(super) fn are_same_moves<M: Move>(one: &[M], other: &[M]) -> bool {
    let covers = |all: &[M], some: &[M]| {
        let all = MoveSet::new(all);
        some.iter().all(|&mv| all.contains(mv))
    };
    one == other || one.len() == other.len() && covers(one, other) && covers(other, one)
}
