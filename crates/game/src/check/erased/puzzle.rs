//! [`Puzzle`] as a trait object.

use super::game::{Adapter, DynGame};
use super::moves::{DynMove, DynMoves};
use crate::check::digest::digest_of_identity;
use crate::{Notation, Puzzle};

/// A state of any puzzle. A method without a comment calls the puzzle's method of the same name,
/// or reads its constant.
pub(crate) trait DynPuzzle: DynGame {
    /// A copy, with nothing to unmake.
    fn boxed_clone(&self) -> Box<dyn DynPuzzle>;
    /// Lends `visit` a copy in which `mv` has been played, without allocating one.
    fn visit_child(&self, mv: &DynMove, visit: &mut dyn FnMut(&dyn DynPuzzle));

    fn is_reversible(&self) -> bool;
    fn is_goal(&self) -> bool;
    /// Whether this state has the identity of the goal, if the puzzle names one.
    fn has_goal_identity(&self) -> Option<bool>;
    fn lower_bound(&self) -> u32;
    fn why_unsolvable(&self) -> Option<String>;

    fn cost(&self, mv: &DynMove) -> u32;
    fn generate_after(&self, previous: &DynMove) -> DynMoves;

    /// Restores the state from the identity of `source`.
    fn restore(&mut self, source: &dyn DynGame);
    /// The [digests](DynGame::identity_digest) of the successors of `source`. It may leave `self`
    /// in any state.
    fn successors(&mut self, source: &dyn DynGame) -> Vec<u64>;
}

impl<P: Puzzle + Notation> DynPuzzle for Adapter<P> {
    fn boxed_clone(&self) -> Box<dyn DynPuzzle> {
        Self::boxed(&self.game)
    }

    fn visit_child(&self, mv: &DynMove, visit: &mut dyn FnMut(&dyn DynPuzzle)) {
        let mut child = Self::new(&self.game);
        child.play(mv);
        visit(&child);
    }

    fn is_reversible(&self) -> bool {
        P::IS_REVERSIBLE
    }

    fn is_goal(&self) -> bool {
        self.game.is_goal()
    }

    fn has_goal_identity(&self) -> Option<bool> {
        Some(self.game.goal()? == self.game.identity())
    }

    fn lower_bound(&self) -> u32 {
        self.game.lower_bound()
    }

    fn why_unsolvable(&self) -> Option<String> {
        self.game.why_unsolvable()
    }

    fn cost(&self, mv: &DynMove) -> u32 {
        self.game.cost(mv.downcast())
    }

    fn generate_after(&self, previous: &DynMove) -> DynMoves {
        let mut moves = P::Moves::default();
        self.game.generate_after(previous.downcast(), &mut moves);
        DynMoves::new(&moves)
    }

    fn restore(&mut self, source: &dyn DynGame) {
        self.game_mut().restore(Self::downcast(source).identity());
    }

    fn successors(&mut self, source: &dyn DynGame) -> Vec<u64> {
        let mut digests = Vec::new();
        let from = Self::downcast(source).identity();
        self.game_mut().successors(from, |identity| digests.push(digest_of_identity(identity)));
        digests
    }
}
