use crate::{Fact, Game, Patterns, TextError};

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

    /// How many [abstractions](Self::abstracted) there are, and how their distances combine.
    const PATTERNS: Patterns = Patterns::NONE;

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

    /// Whether no goal can be reached from here. Solvers do not go on from such a state, and ask
    /// for no bound in it. It is always safe to say no.
    #[inline(always)]
    fn is_dead(&self) -> bool {
        false
    }

    /// Calls `visit` with `state` under each symmetry of the rules, such as a rotation or a
    /// reflection. The one that changes nothing may be left out.
    ///
    /// A symmetry takes goals to goals, and moves to moves of the same cost. The images of an image
    /// must be the same states again, so a puzzle that gives one rotation gives them all.
    #[inline(always)]
    fn images(&self, _state: Self::Identity, _visit: impl FnMut(Self::Identity)) {}

    /// `state` without what the pattern of this number, from 0, forgets: some pieces are taken
    /// away, or made alike. A pattern database holds the cost of solving each such abstract state.
    ///
    /// Abstract states are [restored](Self::restore) and played under the same rules, and must
    /// allow whatever the real ones do. Abstracting a state twice must change nothing more.
    #[inline(always)]
    fn abstracted(&self, state: Self::Identity, _pattern: usize) -> Self::Identity {
        state
    }

    /// Under [`Patterns::sum`], whether `pattern` pays for `mv`. It is asked of that pattern's
    /// abstract states, and at most one pattern may pay for any real move. By default a pattern
    /// pays for every move that changes its state, which suits patterns that share no piece.
    #[inline(always)]
    fn is_charged(&self, _mv: Self::Move, _pattern: usize) -> bool {
        true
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

    /// May remove from `moves` any whose cost and the [bound](Self::lower_bound) after it come to
    /// more than `budget`, and keeps the others in order. It returns at most the least such total
    /// among those removed, and at least `budget + 1`.
    ///
    /// IDA* asks before it tries the moves. That suits a bound of several slow look-ups, of which
    /// the first is often enough. A* asks with a very large budget, so a puzzle that can tell a
    /// move into a dead end without making it may remove that, and return `u32::MAX`.
    #[inline(always)]
    fn cut_off(&self, _budget: u32, _moves: &mut Self::Moves) -> u32 {
        u32::MAX
    }

    /// The goal, if there is exactly one. For several, see [`goals`](Self::goals).
    fn goal(&self) -> Option<Self::Identity> {
        None
    }

    /// Every goal, or none if they are not known. Without them, a backward search first has to
    /// find those that can be reached from the start.
    fn goals(&self) -> Vec<Self::Identity> {
        Vec::from_iter(self.goal())
    }

    /// Calls `visit` with the state before each move that leads to the state `to`, and that move's
    /// cost, and returns true. It may leave `self` in any state.
    ///
    /// It lets a puzzle that is not [reversible](Self::IS_REVERSIBLE) be searched backwards from its
    /// goals. The default returns false, which means that they are not known.
    #[inline(always)]
    fn predecessors(
        &mut self,
        _to: Self::Identity,
        _visit: impl FnMut(Self::Identity, u32),
    ) -> bool {
        false
    }

    /// Further facts for `solve` to give about `solution`, which starts here, such as the same
    /// moves in another notation.
    fn solution_facts(&self, _solution: &[Self::Move]) -> Vec<(&'static str, Fact)> {
        Vec::new()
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

    /// Calls `visit` for each move from the state `from`, and returns true. It passes the move, its
    /// cost, the state after it and that state's [bound](Self::lower_bound), which is `u32::MAX` if
    /// the state is dead. `bound` is the bound of `from`. If `previous` led there, the moves are
    /// those of [`generate_after`](Self::generate_after). They come in the order of generation.
    ///
    /// It suits a bound that follows from the one before in a few instructions. IDA* then expands
    /// packed states in batches, and makes no moves. The default returns false, which means that it
    /// cannot be done. The answer may depend on the heuristic in use, but not on the state.
    #[inline(always)]
    fn bounded_successors(
        &self,
        _from: Self::Identity,
        _bound: u32,
        _previous: Option<Self::Move>,
        _visit: impl FnMut(Self::Move, u32, Self::Identity, u32),
    ) -> bool {
        false
    }

    /// A number above every [rank](Self::rank_of), if the states are ranked. Breadth-first search
    /// then needs one bit for each rank to know where it has been, and no hashing.
    ///
    /// A puzzle that gives it must also give `rank_of` and [`state_of_rank`](Self::state_of_rank).
    fn rank_count(&self) -> Option<u64> {
        None
    }

    /// A number for `state` that no other state has. Ranks may be left unused.
    #[inline(always)]
    fn rank_of(&self, _state: Self::Identity) -> u64 {
        0
    }

    /// The state that has `rank`, which is below the [count](Self::rank_count), if any has it. It
    /// may be a state that cannot be reached, provided that the rules hold there too.
    #[inline(always)]
    fn state_of_rank(&self, _rank: u64) -> Option<Self::Identity> {
        None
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

    /// One of the [`HEURISTICS`](Self::HEURISTICS) that is stronger than the one in use, but slow to
    /// prepare. Unless it was told which to use, `solve` turns to that when a search proves long.
    fn stronger_heuristic(&self) -> Option<&'static str> {
        None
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
