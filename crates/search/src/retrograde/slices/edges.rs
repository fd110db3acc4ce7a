//! The moves within a group, stored backwards, for a game that has no un-moves.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::Slices;
use super::crew::{Crew, Worker};
use super::group::{BLOCK, Group, zeroed};
use crate::limits::{Halt, MemoryCap};

/// It is filled in two passes: one counts the edges into each place, and the other lists them.
pub(super) struct Edges {
    /// In the end, where the edges into each place start. There is one more for the last's end.
    starts: Vec<AtomicU32>,
    /// A parent's place, doubled, plus 1 if its move keeps the turn. It is empty in the first pass.
    parents: Vec<AtomicU32>,
}

impl Edges {
    /// The edges, unless they take more than `cap`.
    pub(super) fn of(
        crew: &Crew,
        solved: &Slices,
        group: &Group,
        cap: MemoryCap,
    ) -> Result<Option<Self>, Halt> {
        let starts = group.places() as usize + 1;
        let Some(room) = cap.capacity(4).checked_sub(starts) else { return Ok(None) };
        let mut edges = Self { starts: zeroed(starts)?, parents: Vec::new() };
        edges.pass(crew, solved, group)?;
        let mut total: u64 = 0;
        let mut meter = crew.budget.meter();
        for block in edges.starts.chunks_mut(BLOCK as usize) {
            meter.poll()?;
            for count in block {
                total += u64::from(*count.get_mut());
                *count.get_mut() = total as u32;
            }
        }
        if total > room.min(u32::MAX as usize) as u64 {
            return Ok(None);
        } else if total > 0 {
            edges.parents = zeroed(total as usize)?;
            edges.pass(crew, solved, group)?;
        }
        Ok(Some(edges))
    }

    fn pass(&self, crew: &Crew, solved: &Slices, group: &Group) -> Result<(), Halt> {
        let job = |worker: &mut dyn Worker, places: &[u32]| worker.list_edges(self, places);
        crew.for_all(solved, group, group.places(), &job).map(drop)
    }

    pub(super) fn bytes(&self) -> usize {
        4 * (self.starts.len() + self.parents.len())
    }

    #[inline(always)]
    pub(super) fn add(&self, parent: u32, child: u32, keeps_turn: bool) {
        let start = &self.starts[child as usize];
        if self.parents.is_empty() {
            start.fetch_add(1, Relaxed);
        } else if let Some(slot) =
            self.parents.get(start.fetch_sub(1, Relaxed).wrapping_sub(1) as usize)
        {
            slot.store(parent << 1 | u32::from(keeps_turn), Relaxed);
        }
    }

    /// Each parent's place, and whether its move keeps the turn.
    pub(super) fn parents(&self, child: u32) -> impl Iterator<Item = (u32, bool)> {
        let start = |place: u32| self.starts[place as usize].load(Relaxed) as usize;
        let edges = self.parents.get(start(child)..start(child + 1)).unwrap_or_default();
        edges.iter().map(|edge| edge.load(Relaxed)).map(|edge| (edge >> 1, edge & 1 == 1))
    }
}
