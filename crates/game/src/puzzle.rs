use crate::{Game, TextError};

/// A game of one player, who must reach a goal at the least cost. Its rules may not depend on
/// history.
///
/// Only [`is_goal`](Self::is_goal) and [`restore`](Self::restore) are required.
pub trait Puzzle: Game {
    /// Whether every move can be taken back by one move of the same cost. Breadth-first search
    /// then needs only its last layers, and can run from both ends.
    const IS_REVERSIBLE: bool = false;

    /// The names that [`prepare`](Self::prepare) understands.
    const HEURISTICS: &'static [&'static str] = &[];

    /// Whether the puzzle is solved. Moves may go on from here.
    fn is_goal(&self) -> bool;

    /// Becomes the state whose [`identity`](Game::identity) this is, under the same rules.
    /// If mirror images share an identity, it may become any of them.
    fn restore(&mut self, identity: Self::Identity);

    /// At most the cost of the best solution from here, or `u32::MAX` if there is none. The
    /// higher, the faster the search.
    #[inline(always)]
    fn lower_bound(&self) -> u32 {
        0
    }

    /// What a legal move costs: at least 1.
    #[inline(always)]
    fn cost(&self, _mv: Self::Move) -> u32 {
        1
    }

    /// Appends the moves for a depth-first search that has just played `previous`. It may leave
    /// out any that only undoes that, or with it reaches what one cheaper move would have.
    #[inline(always)]
    fn generate_after(&self, _previous: Self::Move, moves: &mut Self::Moves) {
        self.generate(moves);
    }

    /// The goal, if there is exactly one. Bidirectional search needs it.
    fn goal(&self) -> Option<Self::Identity> {
        None
    }

    /// Why no goal can be reached from here, if that is known without a search.
    fn why_unsolvable(&self) -> Option<String> {
        None
    }

    /// Calls `visit` with the state after each move from the state `from`, in the order of
    /// generation. It may leave `self` in any state, and can be made faster by skipping the key
    /// and the bound.
    #[inline(always)]
    fn successors(&mut self, from: Self::Identity, mut visit: impl FnMut(Self::Identity)) {
        self.restore(from);
        for &mv in self.moves().iter() {
            let undo = self.make(mv);
            visit(self.identity());
            self.unmake(mv, undo);
        }
    }

    /// Switches to one of the [`HEURISTICS`](Self::HEURISTICS), or to the best default, building
    /// whatever tables it needs.
    fn prepare(
        &mut self,
        _heuristic: Option<&str>,
        _report: &mut dyn FnMut(Preparation),
    ) -> Result<(), TextError> {
        Ok(())
    }
}

/// News from a puzzle that is building its tables.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Preparation {
    /// The steps done, and the steps in all.
    Progress(u64, u64),
    /// Something that the user should know.
    Notice(String),
}
