//! Compares lists of moves without comparing every move with every other.

use super::digest::{digest, digest_of_set};
use super::erased::{DynMove, DynMoves};

/// What [`Move::encode`](crate::Move::encode) gives for a move that has no code.
pub(super) const NO_CODE: u16 = u16::MAX;

/// A number that equal moves share and others almost never do. Moves need not implement `Hash`.
pub(super) fn move_hash(mv: &DynMove) -> u64 {
    match mv.encode() {
        NO_CODE => digest(format!("{mv:?}")),
        code => code.into(),
    }
}

/// A digest of `moves` that ignores their order.
pub(super) fn digest_of_moves(moves: &DynMoves) -> u64 {
    digest_of_set(moves.iter().map(|mv| move_hash(&mv)))
}

/// Moves, sorted by their hashes.
pub(super) struct MoveSet(Vec<(u64, DynMove)>);

impl MoveSet {
    pub(super) fn new(moves: impl Iterator<Item = DynMove>) -> Self {
        let mut entries = Vec::from_iter(moves.map(|mv| (move_hash(&mv), mv)));
        entries.sort_unstable_by_key(|&(hash, _)| hash);
        Self(entries)
    }

    pub(super) fn contains(&self, mv: &DynMove) -> bool {
        let wanted = move_hash(mv);
        let first = self.0.partition_point(|&(hash, _)| hash < wanted);
        let mut bucket = self.0[first..].iter().take_while(|&&(hash, _)| hash == wanted);
        bucket.any(|(_, other)| other == mv)
    }

    /// A move that is in the set twice.
    pub(super) fn duplicate(&self) -> Option<&DynMove> {
        for bucket in self.0.chunk_by(|one, other| one.0 == other.0) {
            for (at, entry) in bucket.iter().enumerate().skip(1) {
                if bucket[..at].contains(entry) {
                    return Some(&entry.1);
                }
            }
        }
        None
    }
}

/// Whether the lists hold the same moves, in any order.
pub(super) fn are_same_moves(one: &[DynMove], other: &[DynMove]) -> bool {
    one == other || one.len() == other.len() && covers(one, other) && covers(other, one)
}

fn covers(all: &[DynMove], some: &[DynMove]) -> bool {
    let all = MoveSet::new(all.iter().cloned());
    some.iter().all(|mv| all.contains(mv))
}
