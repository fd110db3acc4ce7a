//! What a search has found.

use plyward_game::{Score, Scoring};

use super::score;
use crate::draws::RootDraw;
use crate::move_ids::{MoveId, MoveIds};
use crate::solution::Solution;
use crate::stats::Stats;

/// What a search has found.
///
/// ```
/// use search::AlphaBeta;
///
/// let report = AlphaBeta::new(&tt::NoCache).search(&plyward_tictactoe::TicTacToe::default());
/// assert_eq!((report.score, report.win_in()), (0, None));
/// assert_eq!(report.best(), Some(report.pv[0]));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<M> {
    /// The value for the side to move. Forced wins and losses lie beyond
    /// [`MAX_SCORE`](plyward_game::MAX_SCORE); read them with [`win_in`](Self::win_in). It is 0
    /// in a game that is drawn already, and at least 0 where the mover can claim a draw.
    pub score: Score,
    /// The principal variation: legal moves, best first. Empty only if the game is over.
    pub pv: Vec<M>,
    /// The deepest iteration completed. It is 0 only if there is no move, or the depth limit is 0.
    pub depth: u32,
    /// What it took.
    pub stats: Stats,
    pub(super) others: Vec<Variation<M>>,
}

/// One of the best lines.
///
/// ```
/// use search::{AlphaBeta, Limits};
///
/// let search = AlphaBeta::new(&tt::NoCache).limits(Limits::new().depth(3)).variations(2);
/// let lines = search.search(&plyward_tictactoe::TicTacToe::default()).variations();
/// assert!(lines[0].score >= lines[1].score && lines[0].pv[0] != lines[1].pv[0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variation<M> {
    /// As [`Report::score`].
    pub score: Score,
    /// As [`Report::pv`].
    pub pv: Vec<M>,
}

impl<M> Variation<M> {
    /// As [`Report::win_in`].
    pub fn win_in(&self) -> Option<i32> {
        score::win_in(self.score)
    }
}

impl<M: Copy> Report<M> {
    /// What a database has proven, with no search.
    pub(super) fn of_answer(answer: &Solution<M>, pv: Vec<M>, scoring: Scoring) -> Self {
        let plies = answer.win_in.map_or(u32::MAX, i32::unsigned_abs);
        let score = score::of_proven(answer.lower, plies, scoring);
        Self { score, pv, depth: 1, stats: answer.stats, others: Vec::new() }
    }

    /// The move to play, or `None` if there is no legal move. A game that a rule has drawn may
    /// still have one, so ask `is_over` to know when to stop.
    pub fn best(&self) -> Option<M> {
        self.pv.first().copied()
    }

    /// Plies to a forced win, or minus the plies to a forced loss.
    pub fn win_in(&self) -> Option<i32> {
        score::win_in(self.score)
    }

    /// The principal variation and then the next best, as many as were
    /// [asked for](super::AlphaBeta::variations).
    pub fn variations(&self) -> Vec<Variation<M>> {
        let mut variations = vec![Variation { score: self.score, pv: self.pv.clone() }];
        for other in &self.others {
            variations.push(other.clone());
        }
        variations
    }
}

impl Report<MoveId> {
    pub(super) fn new(score: Score, pv: Vec<MoveId>, depth: u32) -> Self {
        Self { score, pv, depth, stats: Stats::default(), others: Vec::new() }
    }

    /// What the search's findings come to where a draw holds at the root.
    pub(super) fn under(mut self, draw: Option<RootDraw>) -> Self {
        match draw {
            None => {}
            Some(RootDraw::Claimable) => self.score = self.score.max(0),
            Some(RootDraw::Final) => {
                self.score = 0;
                for line in &mut self.others {
                    line.score = 0;
                }
            }
        }
        self
    }

    pub(super) fn with_moves<M: Copy + PartialEq>(&self, ids: &MoveIds<M>) -> Report<M> {
        let mut others = Vec::new();
        for line in &self.others {
            others.push(Variation { score: line.score, pv: ids.moves_of(&line.pv) });
        }
        let pv = ids.moves_of(&self.pv);
        Report { score: self.score, pv, depth: self.depth, stats: self.stats, others }
    }
}
