//! The rules.

use plyward_game::{ArrayVec, Game, Hashed, Preparation, Puzzle, TextError};

use crate::estimate::Estimate;
use crate::geometry::Geometry;
use crate::heuristic::Heuristic;
use crate::packing::Packing;
use crate::patterns::{Term, Terms};
use crate::slide::Slide;

/// A sliding-tile puzzle; see [`Fifteen`](crate::Fifteen) and [`TwentyFour`](crate::TwentyFour).
/// Its bound is linear conflict until [`prepare`](Puzzle::prepare) chooses another.
///
/// ```
/// use plyward_fifteen::Sliding;
/// use plyward_game::{Notation, Puzzle};
///
/// let options = "size=2".parse().unwrap();
/// let swapped = Sliding::<u64>::parse_position("2 1 3 0", &options).unwrap();
/// assert!(swapped.why_unsolvable().is_some());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sliding<T> {
    pub(crate) state: State<T>,
    pub(crate) geometry: &'static Geometry,
    pub(crate) heuristic: Heuristic,
    /// Outside `state`, so that the other heuristics do not pay for copying it.
    terms: Terms,
    goal: T,
    pub(crate) is_blank_last: bool,
}

/// What a move changes.
///
/// ```
/// use plyward_game::{Game, Puzzle};
///
/// let mut puzzle = plyward_fifteen::Fifteen::default();
/// let slide = puzzle.moves()[0];
/// let undo = puzzle.make(slide);
/// puzzle.unmake(slide, undo);
/// assert!(puzzle.is_goal());
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Undo<T> {
    state: State<T>,
    replaced: [Term; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct State<T> {
    pub(crate) tiles: T,
    estimate: Estimate,
    pub(crate) blank: usize,
}

impl<T: Packing> Sliding<T> {
    pub(crate) fn solved(geometry: &'static Geometry, is_blank_last: bool) -> Self {
        let goal =
            (0..geometry.cells()).fold(T::default(), |tiles, cell| tiles.toggled(cell, cell));
        Self {
            state: State { tiles: goal, ..State::default() },
            geometry,
            heuristic: Heuristic::LinearConflict,
            terms: Terms::default(),
            goal,
            is_blank_last,
        }
    }

    /// A slide swaps two cells and moves the blank a step, so the two parities stay in step. In a
    /// single row or column, tiles cannot pass at all.
    pub(crate) fn is_solvable(&self) -> bool {
        let order =
            Vec::from_iter((0..self.geometry.cells()).map(|cell| self.state.tiles.get(cell)));
        if self.geometry.columns.min(self.geometry.rows) == 1 {
            return order.iter().filter(|&&tile| tile != 0).is_sorted();
        }
        let inversions: usize = (0..order.len())
            .map(|cell| order[..cell].iter().filter(|&&tile| tile > order[cell]).count())
            .sum();
        let blank = self.state.blank;
        (inversions + self.geometry.row_of(blank) + self.geometry.column_of(blank))
            .is_multiple_of(2)
    }
}

impl<T: Packing> Hashed for Sliding<T> {
    #[inline(always)]
    fn key(&self) -> u64 {
        self.state.tiles.key()
    }

    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl<T: Packing> Game for Sliding<T> {
    type Move = Slide;
    type Moves = ArrayVec<Slide, 4>;
    type Undo = Undo<T>;
    type Identity = T;

    const KEY_IS_EXACT: bool = T::CELLS <= 16;

    #[inline(always)]
    fn generate(&self, moves: &mut Self::Moves) {
        self.geometry.moves[self.state.blank & 31][4].append_to(moves);
    }

    #[inline(always)]
    fn make(&mut self, slide: Slide) -> Undo<T> {
        let before = self.state;
        let step = &self.geometry.steps[before.blank & 31][slide as usize];
        let blank = usize::from(step.target);
        let tile = before.tiles.get(blank);
        let tiles = before.tiles.slid(tile, &step.cells);
        let (estimate, replaced) = self.heuristic.updated(
            self.geometry,
            before.estimate,
            [before.tiles, tiles],
            tile,
            (step, before.blank),
            &mut self.terms,
        );
        self.state = State { tiles, estimate, blank };
        Undo { state: before, replaced }
    }

    #[inline(always)]
    fn unmake(&mut self, _slide: Slide, undo: Undo<T>) {
        if let Heuristic::Patterns(databases) = self.heuristic {
            let tile = undo.state.tiles.get(self.state.blank);
            databases.revert(tile, undo.replaced, &mut self.terms);
        }
        self.state = undo.state;
    }

    #[inline(always)]
    fn identity(&self) -> T {
        self.state.tiles
    }

    /// The tiles alone do not tell 2x3 from 3x2.
    #[inline]
    fn rules_key(&self) -> u64 {
        (self.geometry.columns << 8 | self.geometry.rows) as u64
    }
}

impl<T: Packing> Puzzle for Sliding<T> {
    const IS_REVERSIBLE: bool = true;
    const HEURISTICS: &'static [&'static str] = &["manhattan", "conflict", "pdb", "pdb78"];

    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.state.tiles == self.goal
    }

    #[inline]
    fn restore(&mut self, tiles: T) {
        self.state = State {
            tiles,
            estimate: self.heuristic.estimate(self.geometry, tiles, &mut self.terms),
            blank: tiles.blank(),
        };
    }

    #[inline(always)]
    fn lower_bound(&self) -> u32 {
        (self.state.estimate as u8).into()
    }

    #[inline(always)]
    fn generate_after(&self, previous: Slide, moves: &mut Self::Moves) {
        self.geometry.moves[self.state.blank & 31][previous as usize].append_to(moves);
    }

    #[inline]
    fn images(&self, tiles: T, mut visit: impl FnMut(T)) {
        let geometry = self.geometry;
        if geometry.is_square() {
            visit((0..geometry.cells()).fold(T::default(), |image, cell| {
                image.toggled(geometry.reflected(cell), geometry.reflected(tiles.get(cell)))
            }));
        }
    }

    fn goal(&self) -> Option<T> {
        Some(self.goal)
    }

    fn why_unsolvable(&self) -> Option<String> {
        if self.is_solvable() {
            return None;
        }
        let mut reason = "no slides lead from this order of tiles to the goal".to_owned();
        if self.for_other_goal().is_solvable() {
            let other = if self.is_blank_last { "blank-first" } else { "blank-last" };
            reason += &format!("; it could be solved with goal={other}");
        }
        Some(reason)
    }

    #[inline(always)]
    fn successors(&mut self, tiles: T, mut visit: impl FnMut(T)) {
        let blank = tiles.blank() & 31;
        let steps = &self.geometry.steps[blank];
        for &slide in self.geometry.moves[blank][4].as_slice() {
            let step = &steps[slide as usize];
            visit(tiles.slid(tiles.get(step.target.into()), &step.cells));
        }
    }

    /// The other bounds take so long that batches gain nothing.
    #[inline(always)]
    fn bounded_successors(
        &self,
        tiles: T,
        bound: u32,
        previous: Option<Slide>,
        mut visit: impl FnMut(Slide, u32, T, u32),
    ) -> bool {
        if !matches!(self.heuristic, Heuristic::Manhattan) {
            return false;
        }
        let blank = tiles.blank() & 31;
        let steps = &self.geometry.steps[blank];
        for &slide in
            self.geometry.moves[blank][previous.map_or(4, |slide| slide as usize)].as_slice()
        {
            let step = &steps[slide as usize];
            let tile = tiles.get(step.target.into());
            let bound = (bound as u8).wrapping_add_signed(step.changes[tile & 31]);
            visit(slide, 1, tiles.slid(tile, &step.cells), bound.into());
        }
        true
    }

    fn prepare(
        &mut self,
        heuristic: Option<&str>,
        report: &mut dyn FnMut(Preparation),
    ) -> Result<(), TextError> {
        self.heuristic = Heuristic::named(heuristic, self.geometry, report)?;
        self.restore(self.state.tiles);
        Ok(())
    }

    fn stronger_heuristic(&self) -> Option<&'static str> {
        (!matches!(self.heuristic, Heuristic::Patterns(_))).then_some("pdb")
    }
}
