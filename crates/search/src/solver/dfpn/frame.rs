//! A position that is being searched.

use super::node::{Node, Question};
use super::numbers::{Numbers, Side};
use super::verdict::{Ancestors, Verdict};

/// A position on the line.
pub(super) struct Frame {
    pub(super) node: Node,
    /// It is left when either of its numbers reaches its threshold.
    pub(super) thresholds: Numbers,
    /// Where its children start.
    pub(super) base: usize,
    /// Which child is being searched.
    pub(super) chosen: usize,
    /// The verdict on a move that wins if there is one, and otherwise on all that are settled.
    pub(super) verdict: Verdict,
    /// The place of a move that wins.
    pub(super) best: Option<u32>,
    /// How many nodes had been counted, and how many disproofs were pending, when it was entered.
    pub(super) nodes_before: u64,
    pub(super) pending_before: usize,
}

impl Frame {
    /// The verdict on a settled position, from that on its moves.
    #[inline]
    pub(super) fn conclusion(&self, question: &Question) -> Verdict {
        let node = &self.node;
        let ply = usize::from(node.ply);
        let mut verdict = self.verdict;
        verdict.clock = match verdict.winner {
            _ if verdict.is_guess => (question.horizon - ply) as u32,
            Side::Attacker => verdict.clock.saturating_add(1).min(node.clock),
            Side::Defender if verdict.clock == 0 => 0,
            Side::Defender => node.clock,
        };
        let ancestors = if node.is_in_history { Ancestors::ALL } else { verdict.ancestors };
        verdict.ancestors = ancestors.above(ply);
        verdict.spare = node.spare(verdict.winner, verdict.spare);
        verdict
    }
}
