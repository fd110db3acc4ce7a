//! The searches of a puzzle.

use plyward_game::check::{self, Checker};
use plyward_game::{Notation, Preparation, Puzzle, TextError};
use plyward_lab::workload::IdaStarSolution;
use search::census::Layers;
use search::puzzle::{AStar, Bfs, IdaStar, Outcome, Progress, Visit};
use search::{Limits, Stats};
use tt::Wide;

use super::searches::{Typed, work};
use super::state::{AnyMove, AnyState, erase_move};
use super::tables::{DynTable, Holds, Work};
use crate::error::Result;
use crate::policies::SearchPolicy;

pub(crate) enum PuzzleSearch<'s> {
    IdaStar { table: Option<&'s dyn DynTable>, limits: Limits, threads: usize },
    AStar(AStar),
    Bfs(Bfs),
    Bidirectional(Bfs),
}

/// A [`Report`](search::puzzle::Report) with its moves as text.
pub(crate) struct Attempt {
    pub(crate) outcome: Outcome<String>,
    /// The moves of a solution.
    pub(crate) moves: Vec<AnyMove>,
    pub(crate) lower_bound: u64,
    pub(crate) is_proven: bool,
    pub(crate) stats: Stats,
}

pub(crate) trait PuzzleSearches: Send + Sync {
    fn why_unsolvable(&self, state: &AnyState) -> Option<String>;
    fn lower_bound(&self, state: &AnyState) -> u32;
    fn prepare(
        &self,
        state: &mut AnyState,
        heuristic: Option<&str>,
        report: &mut dyn FnMut(Preparation),
    ) -> std::result::Result<(), TextError>;
    fn solve(
        &self,
        state: &AnyState,
        search: PuzzleSearch,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Attempt>;
    fn count(&self, state: &AnyState, bfs: &Bfs, progress: &mut dyn FnMut(Progress)) -> Layers;
    fn check(&self, state: &AnyState, checker: &Checker) -> check::Report;
    fn idastar_work(&self) -> Work;
}

impl<P: Puzzle + Notation, R: SearchPolicy> PuzzleSearches for Typed<P, R> {
    fn why_unsolvable(&self, state: &AnyState) -> Option<String> {
        state.typed::<P>().why_unsolvable()
    }

    fn lower_bound(&self, state: &AnyState) -> u32 {
        state.typed::<P>().lower_bound()
    }

    fn prepare(
        &self,
        state: &mut AnyState,
        heuristic: Option<&str>,
        report: &mut dyn FnMut(Preparation),
    ) -> std::result::Result<(), TextError> {
        state.typed_mut::<P>().prepare(heuristic, report)
    }

    fn solve(
        &self,
        state: &AnyState,
        search: PuzzleSearch,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Attempt> {
        let start = state.typed::<P>();
        let report = match search {
            PuzzleSearch::IdaStar { table: Some(table), limits, threads } => {
                let search = IdaStar::with_table(table.typed::<Visit, R, Wide>())?;
                search.limits(limits).threads(threads).solve(start, progress)
            }
            PuzzleSearch::IdaStar { table: None, limits, threads } => {
                IdaStar::new().limits(limits).threads(threads).solve(start, progress)
            }
            PuzzleSearch::AStar(search) => search.solve(start, progress),
            PuzzleSearch::Bfs(search) => search.solve(start, progress),
            PuzzleSearch::Bidirectional(search) => search.solve_from_both_ends(start, progress),
        };
        let is_proven = report.is_proven();
        let mut moves = Vec::new();
        let outcome = match report.outcome {
            Outcome::Solved(line) => {
                let mut puzzle = start.clone();
                for &mv in &line {
                    moves.extend(erase_move(&puzzle, mv));
                    puzzle.make(mv);
                }
                Outcome::Solved(start.line_text(&line))
            }
            Outcome::Unsolvable => Outcome::Unsolvable,
            Outcome::Halted(halt) => Outcome::Halted(halt),
        };
        Ok(Attempt {
            outcome,
            moves,
            lower_bound: report.lower_bound,
            is_proven,
            stats: report.stats,
        })
    }

    fn count(&self, state: &AnyState, bfs: &Bfs, progress: &mut dyn FnMut(Progress)) -> Layers {
        bfs.count(state.typed::<P>(), progress)
    }

    fn check(&self, state: &AnyState, checker: &Checker) -> check::Report {
        checker.puzzle(state.typed::<P>())
    }

    fn idastar_work(&self) -> Work {
        work::<P, R, _>(IdaStarSolution::default(), Holds::Visits)
    }
}
