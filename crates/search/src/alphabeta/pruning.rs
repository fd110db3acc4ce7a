//! The selective refinements: where to search less, and where more.

use plyward_game::{Score, TwoPlayer};
use tt::Cache;

use super::Entry;
use super::score;
use super::worker::{Frame, Node, Worker};
use crate::cpu::Cpu;
use crate::limits::Interrupted;

/// Futility looks no further from the horizon than this.
const FUTILITY_DEPTH: i32 = 6;

impl<G: TwoPlayer, T: Cache<Entry>> Worker<'_, G, T> {
    /// A line may outgrow the iteration only a little, or endless threats would swamp the search.
    #[inline(always)]
    pub(super) fn extension(&self, is_threatened: bool, frame: &Frame) -> i32 {
        (is_threatened
            && self.settings.extensions
            && frame.ply as i32 + frame.depth < self.iteration + 2)
            .into()
    }

    /// A score for a node that looks so good that its moves need no search.
    #[inline(always)]
    pub(super) fn prune_node(
        &mut self,
        cpu: impl Cpu,
        node: &Node<G::Move>,
        frame: &Frame,
    ) -> Result<Option<Score>, Interrupted> {
        let Some(evaluation) = node.evaluation.filter(|_| node.is_selective) else {
            return Ok(None);
        };
        if node.is_pv
            || evaluation < frame.beta
            || score::is_decided(frame.beta)
            || !self.game.has_moves()
        {
            return Ok(None);
        }
        if let Some(margins) = G::MARGINS
            && self.settings.futility
            && frame.depth <= FUTILITY_DEPTH
            && evaluation - margins.over(frame.depth) >= frame.beta
        {
            return Ok(Some(evaluation));
        }
        self.try_null_move(cpu, frame)
    }

    #[inline(always)]
    fn try_null_move(
        &mut self,
        cpu: impl Cpu,
        frame: &Frame,
    ) -> Result<Option<Score>, Interrupted> {
        if !self.settings.null_move || frame.after_null || frame.depth < 3 {
            return Ok(None);
        }
        let mover = self.game.mover();
        let Some(undo) = self.game.make_null() else { return Ok(None) };
        self.table.prefetch(self.game.key());
        let depth = frame.depth - 4 - frame.depth / 4;
        let score = self.search_as(
            cpu,
            mover,
            Frame { depth, after_null: true, ..frame.child(frame.stack) },
        )?;
        self.game.unmake_null(undo);
        // A win that follows an illegal pass proves nothing.
        Ok((score >= frame.beta).then_some(if score::is_decided(score) {
            frame.beta
        } else {
            score
        }))
    }

    /// Whether a move near the horizon has no real prospect of reaching the window.
    #[inline(always)]
    pub(super) fn is_futile(
        &self,
        node: &Node<G::Move>,
        frame: &Frame,
        mv: G::Move,
        is_quiet: bool,
        tried: i32,
    ) -> bool {
        let (Some(margins), Some(evaluation)) = (G::MARGINS, node.evaluation) else { return false };
        if frame.depth > FUTILITY_DEPTH {
            return false;
        }
        let is_late = tried >= 4 + frame.depth * frame.depth;
        let is_hopeless = evaluation + margins.over(frame.depth + 1) <= frame.alpha;
        self.settings.futility && is_quiet && (is_late || is_hopeless)
            || self.settings.exchanges && !self.game.exchange_gains(mv, -margins.over(frame.depth))
    }

    /// How many plies to take off a quiet move that comes after `tried` others.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        node: &Node<G::Move>,
        frame: &Frame,
        mv: G::Move,
        tried: i32,
    ) -> i32 {
        if G::MARGINS.is_none()
            || !self.settings.reductions
            || !node.is_selective
            || frame.depth < 3
            || tried < 2
        {
            return 0;
        }
        let lateness = 768 + log2_sixteenths(frame.depth) * log2_sixteenths(tried) * 7 / 8;
        let record = self.ordering.history(self.game.mover(), mv) / 6;
        ((lateness - record) / 1024 - i32::from(node.is_pv)).clamp(0, frame.depth - 2)
    }
}

/// Roughly 16 log2 of a positive number, in integers so that every platform searches alike.
#[inline(always)]
fn log2_sixteenths(number: i32) -> i32 {
    let whole = number.ilog2() as i32;
    16 * whole + (number << 4 >> whole) - 16
}
