//! The line that is being searched, with the open children of each position on it.
//!
//! It lives on the heap, so no line can overflow the stack. Each child's numbers are kept here as
//! well as in the table, and every visit to a child either settles it, raises its number or ends
//! the visit to its parent. So the search ends whatever the table forgets, cycles or not.

use super::frame::Frame;
use super::hand::Hand;
use super::node::{Node, Question};
use super::numbers::{GREATEST, INFINITE, Numbers, Side, share, threshold_over};
use super::pending::Pending;
use super::verdict::{Ancestors, Status, Verdict};
use super::visitors::{Visitors, slot};

/// A move that leads to an open position.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) node: Node,
    pub(super) numbers: Numbers,
    /// Where the move is among its position's.
    pub(super) place: u32,
    pub(super) priority: i16,
}

/// What to do next at the end of the line.
pub(super) enum Step {
    Enter { child: Child, thresholds: Numbers },
    Leave(Status),
}

pub(super) struct Line<'s> {
    pub(super) frames: Vec<Frame>,
    children: Vec<Child>,
    /// How many of the line's boards fall in each slot, which spares most searches for a cycle.
    boards: [u16; Line::SLOTS],
    pub(super) pending: Pending,
    pub(super) visitors: &'s Visitors,
}

impl<'s> Line<'s> {
    const SLOTS: usize = 1024;

    pub(super) fn new(visitors: &'s Visitors) -> Self {
        let frames = Vec::with_capacity(64);
        let children = Vec::with_capacity(512);
        Self { frames, children, boards: [0; Line::SLOTS], pending: Pending::default(), visitors }
    }

    #[inline(always)]
    pub(super) fn end(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the line has a root")
    }

    #[inline]
    pub(super) fn push(&mut self, node: Node, thresholds: Numbers, nodes_before: u64) {
        self.boards[slot(node.board, Self::SLOTS)] += 1;
        self.visitors.enter(node.key);
        self.frames.push(Frame {
            node,
            thresholds,
            base: self.children.len(),
            chosen: 0,
            verdict: Verdict::vacuous(node.mover.other()),
            best: None,
            nodes_before,
            pending_before: self.pending.len(),
        });
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Frame {
        let frame = self.frames.pop().expect("the line has a root");
        self.boards[slot(frame.node.board, Self::SLOTS)] -= 1;
        self.visitors.leave(frame.node.key);
        self.children.truncate(frame.base);
        frame
    }

    /// The ply of a position on the line that is `node`, or is `node` with more for the attacker
    /// in hand or on the clock. The attacker has then gained nothing by the moves since.
    #[inline(always)]
    pub(super) fn cycle_to(&self, node: &Node) -> Option<usize> {
        if self.boards[slot(node.board, Self::SLOTS)] == 0 {
            return None;
        }
        self.frames.iter().position(|Frame { node: earlier, .. }| {
            earlier.board == node.board
                && earlier.hands[0].covers(node.hands[0])
                && earlier.clock >= node.clock
        })
    }

    /// The disproof of a position that is [`Pending`]. It is part of the verdict so far of the last
    /// position of the line that was entered before it, and so rests on no more than that does.
    #[inline(always)]
    pub(super) fn pending_verdict(&self, node: &Node) -> Option<Verdict> {
        let place = self.pending.place_of(node.key)?;
        let ply = self.frames.partition_point(|frame| frame.pending_before <= place) - 1;
        let verdict = &self.frames[ply].verdict;
        let ancestors = verdict.ancestors.with(Ancestors::at(ply));
        verdict.is_timeless_disproof().then_some(Verdict {
            ancestors,
            spare: Hand::EMPTY,
            ..*verdict
        })
    }

    #[inline(always)]
    pub(super) fn add_child(&mut self, child: Child) {
        self.children.push(child);
    }

    /// The open children of the last position.
    #[inline(always)]
    pub(super) fn children(&self) -> &[Child] {
        &self.children[self.frames.last().map_or(0, |frame| frame.base)..]
    }

    /// Takes in the verdict on the last position's move at `place`.
    #[inline(always)]
    pub(super) fn add_verdict(&mut self, place: u32, verdict: &Verdict) {
        let frame = self.end();
        if frame.best.is_some() {
            return;
        }
        if verdict.winner == frame.node.mover {
            // One move settles the position, so what the others rest on does not matter.
            frame.verdict = *verdict;
            frame.best = Some(place);
        } else {
            frame.verdict.absorb(verdict);
        }
    }

    /// Takes in news of one of the [`children`](Self::children), whose place the last takes if it
    /// is settled.
    #[inline]
    pub(super) fn update(&mut self, index: usize, status: &Status) {
        let index = self.end().base + index;
        match status {
            Status::Open(numbers) => self.children[index].numbers = *numbers,
            Status::Settled(verdict) => {
                let place = self.children.swap_remove(index).place;
                self.add_verdict(place, verdict);
            }
        }
    }

    /// Takes in what became of the child that was last entered.
    #[inline]
    pub(super) fn update_chosen(&mut self, status: &Status) {
        let chosen = self.end().chosen;
        self.update(chosen, status);
    }

    /// What is known of the last position, all of whose moves have been added.
    ///
    /// The mover needs one child. The opponent needs them all: the hardest in full, and a
    /// [`share`] of each other.
    #[inline]
    pub(super) fn status(&self, question: &Question) -> Status {
        let frame = self.frames.last().expect("the line has a root");
        let children = self.children();
        if frame.best.is_some() || children.is_empty() {
            return Status::Settled(frame.conclusion(question));
        }
        let mover = frame.node.mover;
        let mut least = GREATEST;
        let mut greatest = 1;
        for child in children {
            least = least.min(child.numbers[mover as usize]);
            greatest = greatest.max(child.numbers[mover.other() as usize]);
        }
        let all =
            greatest.saturating_add(self.shares(mover.other()) - share(greatest)).min(GREATEST);
        Status::Open(mover.numbers(least, all))
    }

    #[inline(always)]
    fn shares(&self, side: Side) -> u32 {
        let shares = self.children().iter().map(|child| share(child.numbers[side as usize]));
        shares.fold(0, u32::saturating_add)
    }

    pub(super) fn next_step(&mut self, question: &Question) -> Step {
        let status = self.status(question);
        let Frame { thresholds, node: Node { mover, .. }, .. } = *self.end();
        if !matches!(status, Status::Open([pn, dn]) if pn < thresholds[0] && dn < thresholds[1]) {
            return Step::Leave(status);
        }
        let limit = thresholds[mover as usize];
        let (chosen, rival) = self.most_proving(mover, limit);
        self.end().chosen = chosen;
        let child = self.children()[chosen];
        let own = limit.min(threshold_over(rival.max(child.numbers[mover as usize])));
        let opponent = mover.other();
        let siblings = self.shares(opponent) - share(child.numbers[opponent as usize]);
        let other = match thresholds[opponent as usize] {
            INFINITE => INFINITE,
            threshold => threshold - siblings,
        };
        Step::Enter { child, thresholds: mover.numbers(own, other) }
    }

    /// The child under `limit` that seems easiest for `mover` to win, and the next best's number.
    /// A child seems harder for each other thread that is in it.
    #[inline]
    fn most_proving(&self, mover: Side, limit: u32) -> (usize, u32) {
        let mut chosen = 0;
        let mut best = (u32::MAX, i32::MAX);
        let mut rival = u32::MAX;
        for (index, child) in self.children().iter().enumerate() {
            let number = child.numbers[mover as usize];
            let crowd = 1 + self.visitors.at(child.node.key);
            let cost = (number.saturating_mul(crowd), -i32::from(child.priority));
            if number < limit && cost < best {
                rival = rival.min(best.0);
                best = cost;
                chosen = index;
            } else {
                rival = rival.min(cost.0);
            }
        }
        (chosen, rival)
    }
}
