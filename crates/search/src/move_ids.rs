//! Numbers that stand for moves, so that the code around a search is compiled once for all games.

use std::sync::Mutex;

use crate::limits::locked;

/// A move of any game, as its place among the [`MoveIds`].
pub(crate) type MoveId = usize;

/// The moves that one search has had to name. Its threads share them, and come here only between
/// searches of the root.
pub(crate) struct MoveIds<M>(Mutex<Vec<M>>);

impl<M: Copy + PartialEq> MoveIds<M> {
    /// Each of `first` has its place in that list for its id.
    pub(crate) fn new(first: &[M]) -> Self {
        Self(Mutex::new(first.to_vec()))
    }

    pub(crate) fn id_of(&self, mv: M) -> MoveId {
        let mut moves = locked(&self.0);
        let mut id = 0;
        while id < moves.len() && moves[id] != mv {
            id += 1;
        }
        if id == moves.len() {
            moves.push(mv);
        }
        id
    }

    pub(crate) fn move_of(&self, id: MoveId) -> M {
        locked(&self.0)[id]
    }

    pub(crate) fn moves_of(&self, ids: &[MoveId]) -> Vec<M> {
        let mut moves = Vec::new();
        for &id in ids {
            moves.push(self.move_of(id));
        }
        moves
    }
}
