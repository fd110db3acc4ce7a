//! A puzzle whose lower bound also asks its pattern databases.

use std::sync::Arc;

use plyward_game::{Fact, Game, Hashed, Puzzle};

use super::perfect_hash::PerfectHash;
use crate::puzzle::hooks::DEAD_END;

/// Each look-up waits for memory, and later ones seldom raise the bound.
const MOST_IMAGES: usize = 7;

/// A puzzle with its [pattern databases](super::PatternDatabases), for any solver. It plays as the
/// puzzle does. Its lower bound is the greatest of the puzzle's own, that of the databases, and
/// theirs for the first few of the state's [images](Puzzle::images).
///
/// It is for the start that it was made for, and for the states that can be reached from there.
///
/// ```
/// use plyward_game::{Notation, Puzzle};
/// use search::puzzle::{Auto, PatternDatabases, Report};
///
/// fn solve<P: Puzzle + Notation>(start: &P) -> Result<Report<P::Move>, plyward_game::TextError> {
///     let guided = PatternDatabases::new().guide(start, &mut |news| eprintln!("{news:?}"))?;
///     Ok(Auto::new().solve(&guided, |_| {}))
/// }
/// # assert!(solve(&plyward_cube::Cube::default()).unwrap().is_proven());
/// ```
#[derive(Clone, Debug)]
pub struct Guided<P> {
    puzzle: P,
    tables: Arc<[Arc<PerfectHash>]>,
}

impl<P: Puzzle> Guided<P> {
    pub(super) fn new(puzzle: P, tables: Vec<Arc<PerfectHash>>) -> Self {
        Self { puzzle, tables: tables.into() }
    }

    /// `puzzle` with no databases, and so with only its own bound.
    pub fn bare(puzzle: P) -> Self {
        Self::new(puzzle, Vec::new())
    }

    /// The puzzle in its present state.
    pub fn puzzle(&self) -> &P {
        &self.puzzle
    }

    #[inline(always)]
    fn look_up(&self, state: P::Identity) -> u32 {
        let mut bound = 0u32;
        for (pattern, table) in self.tables.iter().enumerate() {
            let distance = table.get(&self.puzzle.abstracted(state, pattern));
            bound = if P::PATTERNS.is_sum() {
                bound.saturating_add(distance)
            } else {
                bound.max(distance)
            };
        }
        bound
    }
}

impl<P: Puzzle> Hashed for Guided<P> {
    #[inline(always)]
    fn key(&self) -> u64 {
        self.puzzle.key()
    }

    fn recomputed_key(&self) -> u64 {
        self.puzzle.recomputed_key()
    }
}

impl<P: Puzzle> Game for Guided<P> {
    type Move = P::Move;
    type Moves = P::Moves;
    type Undo = P::Undo;
    type Identity = P::Identity;

    const KEY_IS_EXACT: bool = P::KEY_IS_EXACT;

    #[inline(always)]
    fn generate(&self, moves: &mut P::Moves) {
        self.puzzle.generate(moves);
    }

    #[inline(always)]
    fn make(&mut self, mv: P::Move) -> P::Undo {
        self.puzzle.make(mv)
    }

    #[inline(always)]
    fn unmake(&mut self, mv: P::Move, undo: P::Undo) {
        self.puzzle.unmake(mv, undo);
    }

    #[inline(always)]
    fn identity(&self) -> P::Identity {
        self.puzzle.identity()
    }

    fn rules_key(&self) -> u64 {
        self.puzzle.rules_key()
    }
}

impl<P: Puzzle> Puzzle for Guided<P> {
    const IS_REVERSIBLE: bool = P::IS_REVERSIBLE;

    #[inline(always)]
    fn lower_bound(&self) -> u32 {
        let mut bound = self.puzzle.lower_bound();
        if bound == DEAD_END || self.tables.is_empty() {
            return bound;
        }
        let state = self.puzzle.identity();
        bound = bound.max(self.look_up(state));
        let mut images = 0;
        self.puzzle.images(state, |image| {
            if images < MOST_IMAGES && image != state {
                images += 1;
                bound = bound.max(self.look_up(image));
            }
        });
        bound
    }

    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.puzzle.is_goal()
    }

    #[inline(always)]
    fn restore(&mut self, identity: P::Identity) {
        self.puzzle.restore(identity);
    }

    #[inline(always)]
    fn is_dead(&self) -> bool {
        self.puzzle.is_dead()
    }

    #[inline(always)]
    fn images(&self, state: P::Identity, visit: impl FnMut(P::Identity)) {
        self.puzzle.images(state, visit);
    }

    #[inline(always)]
    fn cost(&self, mv: P::Move) -> u32 {
        self.puzzle.cost(mv)
    }

    #[inline(always)]
    fn generate_after(&self, previous: P::Move, moves: &mut P::Moves) {
        self.puzzle.generate_after(previous, moves);
    }

    #[inline(always)]
    fn cut_off(&self, budget: u32, moves: &mut P::Moves) -> u32 {
        self.puzzle.cut_off(budget, moves)
    }

    #[inline(always)]
    fn successors(&mut self, from: P::Identity, visit: impl FnMut(P::Identity)) {
        self.puzzle.successors(from, visit);
    }

    /// The puzzle's own bounds are the whole of it only where there are no databases.
    #[inline(always)]
    fn bounded_successors(
        &self,
        from: P::Identity,
        bound: u32,
        previous: Option<P::Move>,
        visit: impl FnMut(P::Move, u32, P::Identity, u32),
    ) -> bool {
        self.tables.is_empty() && self.puzzle.bounded_successors(from, bound, previous, visit)
    }

    fn rank_count(&self) -> Option<u64> {
        self.puzzle.rank_count()
    }

    #[inline(always)]
    fn rank_of(&self, state: P::Identity) -> u64 {
        self.puzzle.rank_of(state)
    }

    #[inline(always)]
    fn state_of_rank(&self, rank: u64) -> Option<P::Identity> {
        self.puzzle.state_of_rank(rank)
    }

    #[inline(always)]
    fn predecessors(&mut self, to: P::Identity, visit: impl FnMut(P::Identity, u32)) -> bool {
        self.puzzle.predecessors(to, visit)
    }

    fn goal(&self) -> Option<P::Identity> {
        self.puzzle.goal()
    }

    fn goals(&self) -> Vec<P::Identity> {
        self.puzzle.goals()
    }

    fn why_unsolvable(&self) -> Option<String> {
        self.puzzle.why_unsolvable()
    }

    fn solution_facts(&self, solution: &[P::Move]) -> Vec<(&'static str, Fact)> {
        self.puzzle.solution_facts(solution)
    }
}
