//! How threads divide a proof between them.
//!
//! All of them search a node's first child, since that usually settles it. Once a child has been
//! refuted, the rest probably will be too, and each thread takes one that no other is on. A thread
//! abandons a node when it finds that another has settled it.

use std::ops::ControlFlow::{self, Break, Continue};

use plyward_game::{Score, TwoPlayer};
use tt::Cache;

use super::children::Child;
use super::{LONGEST_LINE, Node, NullWindow, Tested};
use crate::busy::{BusyMark, BusyMarks};
use crate::limits::Interrupted;
use crate::solver::Bounds;

/// Children of fewer nodes than this are not worth the traffic between cores.
const WORTH_DIVIDING: u64 = 32;
/// How often a thread looks its line up again.
const NODES_A_LOOK: u64 = 128;
/// The merit of a child that another thread is on. It is searched last, whoever is on it then.
const DEFERRED: i32 = i32::MIN;

pub(super) struct Sharing<'s> {
    marks: &'s BusyMarks,
    /// The nodes from the root to the present one.
    line: Box<[Node]>,
    /// The first ply of `line` that may be abandoned.
    first_watched: usize,
    /// The ply and the bound of a node that another thread has settled, on the way back up to it.
    abandoned: Option<(u32, Score)>,
}

impl<'s> Sharing<'s> {
    pub(super) fn new(marks: &'s BusyMarks) -> Self {
        let line = vec![Node::default(); LONGEST_LINE as usize + 1].into();
        Self { marks, line, first_watched: 0, abandoned: None }
    }
}

impl<'s, G: TwoPlayer, T: Cache<Bounds>> NullWindow<'s, G, T> {
    /// Takes `child` for this thread, or else puts it back. `largest` is the most nodes that one of
    /// its siblings has taken.
    #[inline(always)]
    pub(super) fn claim(
        &mut self,
        child: Child<G::Move>,
        largest: u64,
    ) -> ControlFlow<(), Option<BusyMark<'s>>> {
        let Some(sharing) = &self.sharing else { return Continue(None) };
        if largest < WORTH_DIVIDING {
            return Continue(None);
        }
        let mark = sharing.marks.mark([child.key, 0]);
        if mark.is_some() || child.merit == DEFERRED {
            return Continue(mark);
        }
        self.children.push(Child { merit: DEFERRED, ..child });
        Break(())
    }

    /// Sets the root that another thread may settle first. With `None` it is never abandoned.
    pub(super) fn watch_root(&mut self, root: Option<Node>) {
        if let Some(sharing) = &mut self.sharing {
            sharing.line[0] = root.unwrap_or_default();
            sharing.first_watched = usize::from(root.is_none());
        }
    }

    /// Lets the other threads know that the root has been tested.
    pub(super) fn announce(&mut self, root: Node, tested: Tested<G::Move>) {
        if self.sharing.is_some() {
            let known = self.probe(root.key).unwrap_or(Bounds::UNKNOWN);
            self.store(root, known, tested, self.meter.nodes, 0);
        }
    }

    /// Adds `node` to the line. It fails if the line is to be abandoned.
    #[inline(always)]
    pub(super) fn enter_shared(&mut self, node: Node, ply: u32) -> Result<(), Interrupted> {
        if let Some(sharing) = &mut self.sharing {
            sharing.line[ply as usize] = node;
            if self.meter.nodes.is_multiple_of(NODES_A_LOOK) {
                return look_up_line(sharing, self.table, ply);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn is_abandoning(&self) -> bool {
        self.sharing.as_ref().is_some_and(|sharing| sharing.abandoned.is_some())
    }

    /// The bound of the abandoned node, if it is the one at `ply`. The stack of children is then
    /// cut back to `end`.
    #[cold]
    pub(super) fn resume_at(&mut self, ply: u32, end: usize) -> Result<Score, Interrupted> {
        let sharing = self.sharing.as_mut().ok_or(Interrupted)?;
        let (_, bound) = sharing.abandoned.take_if(|(at, _)| *at == ply).ok_or(Interrupted)?;
        self.children.truncate(end);
        Ok(bound)
    }
}

/// Fails if the table now settles a node above `ply`.
#[cold]
fn look_up_line(
    sharing: &mut Sharing,
    table: &impl Cache<Bounds>,
    ply: u32,
) -> Result<(), Interrupted> {
    for at in sharing.first_watched..ply as usize {
        let node = sharing.line[at];
        if let Some(bound) = table.probe(node.key).and_then(|known| node.settled_by(known)) {
            sharing.abandoned = Some((at as u32, bound));
            return Err(Interrupted);
        }
    }
    Ok(())
}
