//! The border between iterative deepening, which knows no game and is compiled once, and the
//! search of nodes, which is compiled for each game.

use plyward_game::{Score, TwoPlayer};
use tt::Cache;

use super::experience::Corrections;
use super::node::Searched;
use super::worker::{Frame, Worker};
use super::{Entry, Evaluator, Settings, score};
use crate::cpu::with_best_cpu;
use crate::limits::Meter;
use crate::move_ids::{MoveId, MoveIds};
use crate::stats::Stats;

/// What one thread carries from one search of the root to the next.
pub(super) struct RootState {
    pub(super) settings: Settings,
    /// The depth of the current iteration.
    pub(super) iteration: i32,
    pub(super) is_mate_search: bool,
    /// The moves to leave out.
    pub(super) excluded: Vec<MoveId>,
    /// The move to try first, and its score. A search puts its best so far here, even if it is
    /// then interrupted.
    pub(super) best: Option<(MoveId, Score)>,
    /// The line that the last search found.
    pub(super) pv: Vec<MoveId>,
}

/// One thread's search of one position.
pub(super) trait RootSearch<'s> {
    fn search(&mut self, state: &mut RootState, frame: Frame) -> Searched;

    /// The evaluation, or a finished game's result.
    fn static_score(&mut self) -> Score;

    fn priority(&self, mv: MoveId) -> i16;

    /// The score of a move with no look at the replies, unless that needs an evaluation and the
    /// time is up.
    fn score_move(&mut self, mv: MoveId) -> Option<Score>;

    fn meter(&mut self) -> &mut Meter<'s>;

    fn stats(&self) -> &Stats;

    fn into_corrections(self: Box<Self>) -> Corrections;
}

pub(super) struct Root<'s, G: TwoPlayer, T, E> {
    pub(super) position: &'s G,
    pub(super) ids: &'s MoveIds<G::Move>,
    pub(super) worker: Worker<'s, G, T, E>,
}

impl<'s, G: TwoPlayer, T: Cache<Entry>, E: Evaluator<G>> RootSearch<'s> for Root<'s, G, T, E> {
    fn search(&mut self, state: &mut RootState, frame: Frame) -> Searched {
        let worker = &mut self.worker;
        worker.settings = state.settings;
        worker.iteration = state.iteration;
        worker.is_mate_search = state.is_mate_search;
        worker.excluded = self.ids.moves_of(&state.excluded);
        worker.root_best = state.best.map(|(id, score)| (self.ids.move_of(id), score));

        let searched = with_best_cpu!(|cpu| worker.search(cpu, frame));

        worker.is_mate_search = false;
        state.best = worker.root_best.map(|(mv, score)| (self.ids.id_of(mv), score));
        state.pv.clear();
        for &mv in &worker.pv_table[0] {
            state.pv.push(self.ids.id_of(mv));
        }
        // An interrupted search leaves the position wherever it had got to.
        worker.game.clone_from(self.position);
        searched
    }

    fn static_score(&mut self) -> Score {
        if self.position.has_moves() {
            self.worker.evaluate(None)
        } else {
            score::of_finished(self.position, 0, E::SCORING)
        }
    }

    fn priority(&self, mv: MoveId) -> i16 {
        self.position.priority(self.ids.move_of(mv))
    }

    fn score_move(&mut self, mv: MoveId) -> Option<Score> {
        let worker = &mut self.worker;
        let mv = self.ids.move_of(mv);
        let undo = worker.game.make(mv);
        let sign = if worker.game.mover() == self.position.mover() { 1 } else { -1 };
        let score = if worker.is_drawn(1) {
            Some(0)
        } else if !worker.game.has_moves() {
            Some(sign * score::of_finished(&worker.game, 1, E::SCORING))
        } else if worker.meter.poll().is_ok() {
            Some(sign * worker.evaluate(None))
        } else {
            None
        };
        worker.game.unmake(mv, undo);
        score
    }

    fn meter(&mut self) -> &mut Meter<'s> {
        &mut self.worker.meter
    }

    fn stats(&self) -> &Stats {
        &self.worker.stats
    }

    fn into_corrections(self: Box<Self>) -> Corrections {
        self.worker.corrections
    }
}
