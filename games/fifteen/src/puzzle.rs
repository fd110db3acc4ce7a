//! The rules.

use plyward_game::{ArrayVec, Game, Hashed, Move, Preparation, Puzzle, TextError};

use crate::estimate::Estimate;
use crate::geometry::Geometry;
use crate::heuristic::Heuristic;
use crate::packing::Packing;
use crate::patterns::{Databases, SEVEN_EIGHT, SIX_SIX_THREE};

/// Where the blank goes, on the board as it would stand for the blank-first goal. For text, use
/// [`move_text`](plyward_game::Notation::move_text), which allows for the other goal.
///
/// ```
/// use plyward_fifteen::{Fifteen, Slide};
/// use plyward_game::{Game, Notation};
///
/// let puzzle = Fifteen::start(&"goal=blank-first".parse().unwrap()).unwrap();
/// assert_eq!(puzzle.moves()[..], [Slide::Right, Slide::Down]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Slide {
    Up,
    Left,
    Right,
    Down,
}

impl Slide {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    pub(crate) fn reversed(self) -> Self {
        Self::ALL[3 - self as usize]
    }
}

impl Move for Slide {
    #[inline]
    fn encode(self) -> u16 {
        self as u16
    }

    #[inline]
    fn decode(code: u16) -> Option<Self> {
        Self::ALL.get(usize::from(code)).copied()
    }
}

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
    pub(crate) state: Undo<T>,
    pub(crate) geometry: &'static Geometry,
    heuristic: Heuristic,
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
    pub(crate) tiles: T,
    estimate: Estimate,
    pub(crate) blank: usize,
}

impl<T: Packing> Sliding<T> {
    pub(crate) fn solved(geometry: &'static Geometry, is_blank_last: bool) -> Self {
        let goal =
            (0..geometry.cells()).fold(T::default(), |tiles, cell| tiles.toggled(cell, cell));
        Self {
            state: Undo { tiles: goal, ..Undo::default() },
            geometry,
            heuristic: Heuristic::LinearConflict,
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
        (inversions + usize::from(self.geometry.distances[0][self.state.blank])).is_multiple_of(2)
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
        let blank = usize::from(self.geometry.targets[before.blank & 31][slide as usize]);
        let tile = before.tiles.get(blank);
        let tiles = before.tiles.toggled(blank, tile).toggled(before.blank, tile);
        let estimate = self.heuristic.updated(
            self.geometry,
            before.estimate,
            [before.tiles, tiles],
            tile,
            [blank, before.blank],
        );
        self.state = Undo { tiles, estimate, blank };
        before
    }

    #[inline(always)]
    fn unmake(&mut self, _slide: Slide, before: Undo<T>) {
        self.state = before;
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
        self.state = Undo {
            tiles,
            estimate: self.heuristic.estimate(self.geometry, tiles),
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
        for &slide in self.geometry.moves[blank][4].as_slice() {
            let cell = usize::from(self.geometry.targets[blank][slide as usize]);
            visit(tiles.toggled(cell, tiles.get(cell)).toggled(blank, tiles.get(cell)));
        }
    }

    fn prepare(
        &mut self,
        heuristic: Option<&str>,
        report: &mut dyn FnMut(Preparation),
    ) -> Result<(), TextError> {
        let is_four_by_four = (self.geometry.columns, self.geometry.rows) == (4, 4);
        self.heuristic = match heuristic.unwrap_or(if is_four_by_four { "pdb" } else { "conflict" })
        {
            "manhattan" => Heuristic::Manhattan,
            "conflict" => Heuristic::LinearConflict,
            "pdb" if is_four_by_four => Heuristic::Patterns(Databases::of(&SIX_SIX_THREE, report)?),
            "pdb78" if is_four_by_four => Heuristic::Patterns(Databases::of(&SEVEN_EIGHT, report)?),
            "pdb" | "pdb78" => {
                return Err(TextError::new("the pattern databases are for the 4x4 board only"));
            }
            other => return Err(TextError::new(format!("unknown heuristic `{other}`"))),
        };
        self.restore(self.state.tiles);
        Ok(())
    }
}
