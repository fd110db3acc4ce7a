//! Storing what is found of positions, and judging whether it holds where they are met again.

use plyward_game::Score;
use tt::{Cache, Counters, Ranked, key_of_bits};

use super::entry::ProofNumbers;
use super::frame::Frame;
use super::history::Method;
use super::line::Line;
use super::node::{Node, Question};
use super::numbers::{GREATEST, Side};
use super::verdict::{Ancestors, Status, Verdict};
use crate::footprint::Footprint;

/// Stored with a verdict whose history is unknown. It cannot be 0, which an empty history has.
const NO_SIGNATURE: u64 = u64::MAX;

/// How much harder the side that lost a position under another history is thought to have it.
const LOST_BEFORE: u32 = 16;

/// One thread's use of the table. A position may have entries under three keys: its own, its
/// board's, which lists the hands that win there, and its path's, which no other history displaces.
pub(super) struct Memory<'s, T> {
    table: &'s T,
    pub(super) counters: Counters,
}

impl<'s, T: Cache<ProofNumbers>> Memory<'s, T> {
    pub(super) fn new(table: &'s T) -> Self {
        Self { table, counters: Counters::default() }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, question: &Question, node: &Node) {
        self.table.prefetch(node.key ^ question.salt);
        if question.compares_hands {
            self.table.prefetch(board_key(question, node));
        } else if question.method == Method::Footprints {
            self.table.prefetch(node.path ^ question.salt);
        }
    }

    #[inline(always)]
    fn probe(&mut self, key: u64) -> Option<ProofNumbers> {
        self.counters.probe(self.table, key)
    }

    /// What is known of `node`, which lies below `line`. `sign` gives the signature of its history
    /// within a footprint, if that is known.
    #[inline(always)]
    pub(super) fn recall(
        &mut self,
        question: &Question,
        line: &[Frame],
        node: &Node,
        sign: impl FnOnce(&Footprint) -> Option<u64>,
    ) -> Option<Status> {
        if let Some(verdict) = self.verdict_by_board_or_path(question, node) {
            return Some(Status::Settled(verdict));
        }
        let entry = self.probe(node.key ^ question.salt)?;
        if let Some([proof, disproof]) = entry.numbers(question.target) {
            return Some(Status::Open([proof.clamp(1, GREATEST), disproof.clamp(1, GREATEST)]));
        }
        let (verdict, signature) = entry.verdict()?;
        if !applies(question, node, &verdict) {
            return None;
        }
        let holds = match question.method {
            Method::Cycles => holds_below(line, node, &verdict, signature),
            Method::Footprints => sign(&verdict.footprint) == Some(signature),
        };
        Some(match holds {
            true => Status::Settled(verdict),
            false => Status::Open(verdict.winner.numbers(1, LOST_BEFORE)),
        })
    }

    /// The same without the game at hand, and so without the verdicts of other histories.
    #[inline(never)]
    fn recall_afar(&mut self, question: &Question, line: &Line, node: &Node) -> Option<Status> {
        self.recall(question, &line.frames[..node.ply.into()], node, |_| None)
    }

    /// The first ply of `line` that another thread has settled.
    pub(super) fn first_settled(
        &mut self,
        question: &Question,
        line: &Line,
    ) -> Option<(usize, Status)> {
        line.frames.iter().enumerate().skip(1).find_map(|(ply, frame)| {
            let status = self.recall_afar(question, line, &frame.node)?;
            matches!(status, Status::Settled(_)).then_some((ply, status))
        })
    }

    /// Takes in what other threads have found of the children of the last position of `line`.
    pub(super) fn refresh_children(&mut self, question: &Question, line: &mut Line) {
        let mover = line.end().node.mover as usize;
        for index in (0..line.children().len()).rev() {
            let child = line.children()[index];
            match self.recall_afar(question, line, &child.node) {
                // Only a rise is taken, so that the search is still sure to end.
                Some(Status::Open(numbers)) if numbers[mover] <= child.numbers[mover] => {}
                Some(status) => line.update(index, &status),
                None => {}
            }
        }
    }

    #[inline(always)]
    fn verdict_by_board_or_path(&mut self, question: &Question, node: &Node) -> Option<Verdict> {
        let verdict = if question.compares_hands {
            self.probe(board_key(question, node))?.verdict_for(node.hands)?
        } else if question.method == Method::Footprints {
            self.probe(node.path ^ question.salt)?.verdict()?.0
        } else {
            return None;
        };
        applies(question, node, &verdict).then_some(verdict)
    }

    /// Stores the `status` of `node`, which lies below `line`, after a visit that took `nodes`.
    /// `signature` is that of its history within a verdict's footprint, if it is known.
    pub(super) fn record(
        &mut self,
        question: &Question,
        line: &[Frame],
        node: &Node,
        status: &Status,
        signature: Option<u64>,
        nodes: u64,
    ) {
        let key = node.key ^ question.salt;
        let earlier_work = self.table.probe(key).map_or(0, |entry| entry.work() as u8);
        let work = crate::stats::work(nodes).max(earlier_work);
        let entry = match status {
            Status::Open(numbers) => ProofNumbers::open(question.target, *numbers),
            Status::Settled(verdict) if question.method == Method::Footprints => {
                let signature = signature.unwrap_or(NO_SIGNATURE);
                let entry = ProofNumbers::settled_with_footprint(verdict, signature);
                self.store(node.path ^ question.salt, entry, work);
                entry
            }
            Status::Settled(verdict) if verdict.ancestors == Ancestors::NONE => {
                if question.compares_hands && !verdict.is_guess {
                    self.record_hand(question, node, verdict, work);
                }
                ProofNumbers::settled(verdict, 0)
            }
            Status::Settled(verdict) => {
                ProofNumbers::settled(verdict, line[usize::from(verdict.ancestors.last)].node.path)
            }
        };
        self.store(key, entry, work);
    }

    /// Stores that the positions with `keys` share a disproof of `nodes` that rests on nothing.
    pub(super) fn record_component(
        &mut self,
        question: &Question,
        keys: &[u64],
        bound: Score,
        nodes: u64,
    ) {
        let entry = ProofNumbers::settled(&Verdict::new(Side::Defender, bound), 0);
        for key in keys {
            self.store(key ^ question.salt, entry, crate::stats::work(nodes / keys.len() as u64));
        }
    }

    fn record_hand(&mut self, question: &Question, node: &Node, verdict: &Verdict, work: u8) {
        let key = board_key(question, node);
        let old = self.table.probe(key).unwrap_or(ProofNumbers::EMPTY_BOARD);
        let needed = node.hands[verdict.winner as usize].without(verdict.spare);
        let entry = old.with_hand(verdict.winner, verdict.bound, needed);
        self.store(key, entry, work.max(old.work() as u8));
    }

    #[inline(never)]
    fn store(&mut self, key: u64, entry: ProofNumbers, work: u8) {
        self.counters.store(self.table, key, entry.stamped(work, self.table.generation()));
    }
}

/// The hands on a board share their bounds, so each target has an entry of its own.
#[inline(always)]
fn board_key(question: &Question, node: &Node) -> u64 {
    node.board ^ question.salt ^ key_of_bits(&(1 << 32 | u64::from(question.target as u32)))
}

/// Whether a stored verdict would answer the question, history aside.
#[inline(always)]
fn applies(question: &Question, node: &Node, verdict: &Verdict) -> bool {
    let plies_left = (question.horizon - usize::from(node.ply)) as u32;
    let is_fair_guess = verdict.winner == question.favoured && plies_left <= verdict.clock;
    question.is_answered_by(verdict) && (!verdict.is_guess || is_fair_guess)
}

/// Whether a verdict by [`Method::Cycles`] holds with the clock and the ancestors of `node`.
#[inline(always)]
fn holds_below(line: &[Frame], node: &Node, verdict: &Verdict, signature: u64) -> bool {
    let suits_clock = match verdict.winner {
        _ if verdict.is_guess => true,
        Side::Attacker => node.clock >= verdict.clock,
        Side::Defender => verdict.clock == 0 || node.clock <= verdict.clock,
    };
    let last = line.get(usize::from(verdict.ancestors.last));
    let suits_line = verdict.ancestors == Ancestors::NONE
        || last.is_some_and(|frame| frame.node.path == signature);
    suits_clock && suits_line
}
