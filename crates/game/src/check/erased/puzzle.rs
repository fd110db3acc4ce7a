//! [`Puzzle`] as a trait object.

use super::game::{Adapter, DynGame};
use super::moves::{DynMove, DynMoves};
use crate::check::digest::digest_of_identity;
use crate::{Notation, Patterns, Puzzle};

type Claim = (u32, u64, u32);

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
    /// The first few of the goals that the puzzle lists.
    fn some_goals(&self) -> Vec<Box<dyn DynPuzzle>>;
    /// Whether this state is among the goals, if the puzzle lists them.
    fn is_listed_goal(&self) -> Option<bool>;
    fn is_dead(&self) -> bool;
    /// The bound as the solvers see it, which is `u32::MAX` in a dead state.
    fn lower_bound(&self) -> u32;
    fn why_unsolvable(&self) -> Option<String>;

    fn cost(&self, mv: &DynMove) -> u32;
    fn generate_after(&self, previous: &DynMove) -> DynMoves;
    /// The legal moves that are left, and what it returns.
    fn cut_off(&self, budget: u32) -> (DynMoves, u32);

    /// Restores the state from the identity of `source`.
    fn restore(&mut self, source: &dyn DynGame);
    /// The [digests](DynGame::identity_digest) of the successors of `source`. It may leave `self`
    /// in any state.
    fn successors(&mut self, source: &dyn DynGame) -> Vec<u64>;
    /// The moves, and for each its cost, the digest of where it leads and the bound there.
    fn bounded_successors(&self, previous: Option<&DynMove>) -> Option<(DynMoves, Vec<Claim>)>;
    /// The digests of the predecessors, with the costs of their moves, if the puzzle knows them.
    fn predecessors(&self) -> Option<Vec<(u64, u32)>>;
    fn predecessor(&self, number: usize) -> Option<Box<dyn DynPuzzle>>;

    fn rank_count(&self) -> Option<u64>;
    fn rank(&self) -> u64;
    fn of_rank(&self, rank: u64) -> Option<Box<dyn DynPuzzle>>;

    /// The digests of the images.
    fn images(&self) -> Vec<u64>;
    fn image(&self, number: usize) -> Option<Box<dyn DynPuzzle>>;

    fn patterns(&self) -> Patterns;
    /// The digest of the abstract state under `pattern`.
    fn abstract_digest(&self, pattern: usize) -> u64;
    fn abstracted(&self, pattern: usize) -> Box<dyn DynPuzzle>;
    fn is_charged(&self, mv: &DynMove, pattern: usize) -> bool;
}

impl<P: Puzzle + Notation> Adapter<P> {
    /// Another state under the same rules.
    fn restored(&self, state: P::Identity) -> Box<dyn DynPuzzle> {
        let mut other = Self::boxed(&self.game);
        other.game_mut().restore(state);
        other
    }

    fn predecessor_list(&self) -> Option<Vec<(P::Identity, u32)>> {
        let mut all = Vec::new();
        let note = |before, cost| all.push((before, cost));
        self.game.clone().predecessors(self.game.identity(), note).then_some(all)
    }

    fn image_list(&self) -> Vec<P::Identity> {
        let mut all = Vec::new();
        self.game.images(self.game.identity(), |image| all.push(image));
        all
    }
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

    fn some_goals(&self) -> Vec<Box<dyn DynPuzzle>> {
        self.game.goals().into_iter().take(16).map(|goal| self.restored(goal)).collect()
    }

    fn is_listed_goal(&self) -> Option<bool> {
        let goals = self.game.goals();
        (!goals.is_empty()).then(|| goals.contains(&self.game.identity()))
    }

    fn is_dead(&self) -> bool {
        self.game.is_dead()
    }

    fn lower_bound(&self) -> u32 {
        if self.game.is_dead() { u32::MAX } else { self.game.lower_bound() }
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

    fn cut_off(&self, budget: u32) -> (DynMoves, u32) {
        let mut moves = self.game.moves();
        let least = self.game.cut_off(budget, &mut moves);
        (DynMoves::new(&moves), least)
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

    fn bounded_successors(&self, previous: Option<&DynMove>) -> Option<(DynMoves, Vec<Claim>)> {
        let mut moves = Vec::new();
        let mut claims = Vec::new();
        let note = |mv, cost, state, bound| {
            moves.push(mv);
            claims.push((cost, digest_of_identity(state), bound));
        };
        let game = &self.game;
        let previous = previous.map(DynMove::downcast);
        let is_known = game.bounded_successors(game.identity(), game.lower_bound(), previous, note);
        is_known.then(|| (DynMoves::new(&moves), claims))
    }

    fn rank_count(&self) -> Option<u64> {
        self.game.rank_count()
    }

    fn rank(&self) -> u64 {
        self.game.rank_of(self.game.identity())
    }

    fn of_rank(&self, rank: u64) -> Option<Box<dyn DynPuzzle>> {
        Some(self.restored(self.game.state_of_rank(rank)?))
    }

    fn predecessors(&self) -> Option<Vec<(u64, u32)>> {
        let all = self.predecessor_list()?.into_iter();
        Some(all.map(|(before, cost)| (digest_of_identity(before), cost)).collect())
    }

    fn predecessor(&self, number: usize) -> Option<Box<dyn DynPuzzle>> {
        Some(self.restored(self.predecessor_list()?.get(number)?.0))
    }

    fn images(&self) -> Vec<u64> {
        self.image_list().into_iter().map(digest_of_identity).collect()
    }

    fn image(&self, number: usize) -> Option<Box<dyn DynPuzzle>> {
        Some(self.restored(*self.image_list().get(number)?))
    }

    fn patterns(&self) -> Patterns {
        P::PATTERNS
    }

    fn abstract_digest(&self, pattern: usize) -> u64 {
        digest_of_identity(self.game.abstracted(self.game.identity(), pattern))
    }

    fn abstracted(&self, pattern: usize) -> Box<dyn DynPuzzle> {
        self.restored(self.game.abstracted(self.game.identity(), pattern))
    }

    fn is_charged(&self, mv: &DynMove, pattern: usize) -> bool {
        self.game.is_charged(mv.downcast(), pattern)
    }
}
