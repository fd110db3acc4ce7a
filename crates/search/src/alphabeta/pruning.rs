//! The selective refinements: where to search less, and where more. The main loop takes the steps
//! that gamble on the evaluation only for an evaluator that has margins.

use std::ops::ControlFlow::{self, Break, Continue};

use plyward_game::{Player, Score, TwoPlayer};
use tt::{Bound, Cache, Ranked};

use super::score;
use super::worker::{Frame, Node, Worker};
use super::{Entry, Evaluator};
use crate::cpu::Cpu;
use crate::limits::Interrupted;

/// Futility looks no further from the horizon than this.
const FUTILITY_DEPTH: i32 = 6;
/// Nearer to the horizon than this, testing whether a move is the only good one costs too much.
const SINGULAR_DEPTH: i32 = 6;

impl<G: TwoPlayer, T: Cache<Entry>, E: Evaluator<G>> Worker<'_, G, T, E> {
    /// A line may outgrow the iteration only a little, or endless threats would swamp the search.
    #[inline(always)]
    pub(super) fn extension(&self, is_threatened: bool, frame: &Frame) -> i32 {
        (is_threatened
            && self.settings.extensions
            && frame.ply as i32 + frame.depth < self.iteration + 2)
            .into()
    }

    /// The singular extension: searches a node without its stored move, less deeply and against a
    /// lower bar. If nothing clears that, the stored move earns a ply. If something clears beta,
    /// two moves would, which is a multi-cut.
    #[inline(always)]
    pub(super) fn try_singular(
        &mut self,
        cpu: impl Cpu,
        node: &Node<G::Move>,
        frame: &Frame,
    ) -> Result<ControlFlow<Score, i32>, Interrupted> {
        let (Some(margins), Some(entry)) = (E::MARGINS, node.entry) else { return Ok(Continue(0)) };
        if !self.settings.table_guidance
            || frame.depth < SINGULAR_DEPTH
            || frame.skips_stored
            || !(1..self.iteration as usize).contains(&frame.ply)
            || node.stored_move.is_none()
            || entry.bound() == Bound::Upper
            || entry.depth() as i32 + 3 < frame.depth
            || score::is_decided(entry.score())
            || self.game.risks_zugzwang()
        {
            return Ok(Continue(0));
        }
        let beta = entry.score() - margins.over(frame.depth) / 40;
        let depth = (frame.depth - 1) / 2;
        let others =
            self.search(cpu, Frame { alpha: beta - 1, beta, depth, skips_stored: true, ..*frame })?;
        Ok(if others >= beta && beta >= frame.beta {
            Break(beta)
        } else {
            Continue((others < beta).into())
        })
    }

    /// Whether `evaluation` is better for the mover than the one two plies earlier.
    #[inline(always)]
    pub(super) fn note_evaluation(&mut self, ply: usize, evaluation: Option<Score>) -> bool {
        let sign = if self.game.mover() == Player::First { 1 } else { -1 };
        self.evaluations[ply] = evaluation.map(|value| sign * value);
        let Some(now) = evaluation else { return false };
        match if ply >= 2 { self.evaluations[ply - 2] } else { None } {
            Some(earlier) => now > sign * earlier,
            None => true,
        }
    }

    /// A score for a node that looks so good that its moves need no search, by reverse futility
    /// pruning or a null move.
    #[inline(always)]
    pub(super) fn prune_node(
        &mut self,
        cpu: impl Cpu,
        node: &Node<G::Move>,
        frame: &Frame,
    ) -> Result<Option<Score>, Interrupted> {
        let Some(evaluation) = node.evaluation else { return Ok(None) };
        let evaluation = match node.entry {
            Some(entry) if const { E::MARGINS.is_some() } => refined(evaluation, entry),
            _ => evaluation,
        };
        if !node.is_selective
            || node.is_pv
            || frame.skips_stored
            || evaluation < frame.beta
            || score::is_decided(frame.beta)
            || !self.game.has_moves()
        {
            return Ok(None);
        }
        if let Some(margins) = E::MARGINS
            && self.settings.futility
            && frame.depth <= FUTILITY_DEPTH
            && evaluation - margins.over(4 * frame.depth - 3 * i32::from(node.is_improving)) / 5
                >= frame.beta
        {
            return Ok(Some(evaluation));
        }
        self.try_null_move(cpu, frame, evaluation - frame.beta)
    }

    #[inline(always)]
    fn try_null_move(
        &mut self,
        cpu: impl Cpu,
        frame: &Frame,
        surplus: Score,
    ) -> Result<Option<Score>, Interrupted> {
        if !self.settings.null_move || frame.after_null || frame.depth < 3 {
            return Ok(None);
        }
        let mover = self.game.mover();
        let Some(undo) = self.game.make_null() else { return Ok(None) };
        self.table.prefetch(self.position_key());
        self.ordering.follow(frame.ply, None);
        let extra = E::MARGINS.map_or(0, |margins| (surplus / margins.over(2).max(1)).min(3));
        let depth = frame.depth - 4 - frame.depth / 4 - extra;
        let child = Frame { depth, after_null: true, ..frame.child(frame.stack) };
        let score = self.search_as(cpu, mover, child)?;
        self.game.unmake_null(undo);
        if score < frame.beta {
            return Ok(None);
        }
        // A win that follows an illegal pass proves nothing.
        Ok(Some(if score::is_decided(score) { frame.beta } else { score }))
    }

    /// Late move pruning: whether so many moves have failed near the horizon that the quiet rest
    /// will too.
    #[inline(always)]
    pub(super) fn is_late_move(&self, node: &Node<G::Move>, frame: &Frame, seen: i32) -> bool {
        let move_count_limit =
            2 + ((3 + frame.depth * frame.depth) >> u32::from(!node.is_improving));
        self.settings.futility && frame.depth <= FUTILITY_DEPTH && seen > move_count_limit
    }

    /// Whether a move near the horizon has no real prospect of reaching the window.
    #[inline(always)]
    pub(super) fn is_futile(
        &self,
        node: &Node<G::Move>,
        frame: &Frame,
        mv: G::Move,
        is_quiet: bool,
    ) -> bool {
        let (Some(margins), Some(evaluation)) = (E::MARGINS, node.evaluation) else { return false };
        if frame.depth > FUTILITY_DEPTH {
            return false;
        }

        let is_hopeless = evaluation + margins.over(frame.depth + 1) <= frame.alpha;
        self.settings.futility && is_quiet && is_hopeless
            || self.settings.exchanges && self.loses_too_much(mv, frame.depth)
    }

    /// An exchange is counted in the game's own unit, whatever the evaluator's is.
    #[inline(always)]
    fn loses_too_much(&self, mv: G::Move, depth: i32) -> bool {
        G::MARGINS.is_some_and(|margins| !self.game.exchange_gains(mv, -margins.over(depth)))
    }

    /// A node that no earlier iteration has found a move for is probably not important.
    #[inline(always)]
    pub(super) fn internal_iterative_reduction(&self, node: &Node<G::Move>, frame: &Frame) -> i32 {
        let is_allowed = self.settings.table_guidance && node.is_selective;
        (is_allowed
            && frame.depth >= 4
            && node.stored_move.is_none()
            && (node.is_pv || frame.expects_cutoff))
            .into()
    }

    /// Late move reductions: the plies to take off a quiet move that comes after `tried` others.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        node: &Node<G::Move>,
        frame: &Frame,
        mv: G::Move,
        tried: i32,
    ) -> i32 {
        if !self.settings.reductions || !node.is_selective || frame.depth < 3 || tried < 2 {
            return 0;
        }
        // These terms are in 1,024ths of a ply.
        let base = 768 + log2_sixteenths(frame.depth) * log2_sixteenths(tried) * 7 / 8;
        let history =
            self.ordering.history(self.ordering.context(self.game.mover(), frame.ply), mv) / 5;
        let expectation =
            1024 * i32::from(frame.expects_cutoff) + 512 * i32::from(!node.is_improving);
        ((base + expectation - history) / 1024 - i32::from(node.is_pv)).clamp(0, frame.depth - 2)
    }
}

/// A stored bound on the right side of the evaluation is the better guess.
#[inline(always)]
fn refined(evaluation: Score, entry: Entry) -> Score {
    let useless = if entry.score() > evaluation { Bound::Upper } else { Bound::Lower };
    let is_better =
        entry.bound() != useless && entry.depth() > 0 && !score::is_decided(entry.score());
    if is_better { entry.score() } else { evaluation }
}

/// Roughly 16 log2 of a positive number, in integers so that every platform searches alike.
#[inline(always)]
fn log2_sixteenths(number: i32) -> i32 {
    let whole = number.ilog2() as i32;
    16 * whole + (number << 4 >> whole) - 16
}
