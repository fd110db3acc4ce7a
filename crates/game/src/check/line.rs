//! The moves that lead from the start to a position.

use std::rc::Rc;

use super::erased::DynMove;

/// A line of play as a persistent list: a copy takes constant time, and lines with a common
/// beginning share its memory.
#[derive(Clone, Default)]
pub(super) struct Line {
    last: Option<Rc<Node>>,
}

struct Node {
    before: Line,
    mv: DynMove,
    plies: usize,
}

impl Line {
    pub(super) fn len(&self) -> usize {
        self.last.as_ref().map_or(0, |node| node.plies)
    }

    /// This line, followed by `mv`.
    pub(super) fn then(&self, mv: DynMove) -> Self {
        let node = Node { before: self.clone(), mv, plies: self.len() + 1 };
        Self { last: Some(Rc::new(node)) }
    }

    pub(super) fn pop(&mut self) -> Option<DynMove> {
        let node = self.last.take()?;
        *self = node.before.clone();
        Some(node.mv.clone())
    }

    /// The moves that follow the first `plies`.
    pub(super) fn moves_after(&self, plies: usize) -> Vec<DynMove> {
        let mut moves = Vec::new();
        let mut line = self;
        while let Some(node) = &line.last
            && node.plies > plies
        {
            moves.push(node.mv.clone());
            line = &node.before;
        }
        moves.reverse();
        moves
    }

    pub(super) fn to_vec(&self) -> Vec<DynMove> {
        self.moves_after(0)
    }
}

/// Frees the nodes in a loop, since recursion down a long line would overflow the stack.
impl Drop for Line {
    fn drop(&mut self) {
        while let Some(mut node) = self.last.take().and_then(Rc::into_inner) {
            self.last = node.before.last.take();
        }
    }
}
