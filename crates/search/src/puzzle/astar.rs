//! A*, with reopening.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashTable;
use plyward_game::Puzzle;
use tt::key_of_bits;

use super::replay::moves_along;
use super::{DEAD_END, Progress, Report};
use crate::limits::{Budget, Halt, Limits, MemoryCap, Meter};
use crate::stats::Stats;

/// Best-first search, for moves of any costs. A state that is reached again more cheaply is
/// opened again, so the lower bound need not be consistent.
#[derive(Clone, Debug)]
#[must_use]
pub struct AStar {
    limits: Limits,
    memory: Option<usize>,
}

impl Default for AStar {
    fn default() -> Self {
        Self { limits: Limits::new(), memory: None }
    }
}

impl AStar {
    /// A search with no limits, in up to half of the available memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets when to give up. Depth is the greatest cost to try.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Caps the memory, in bytes.
    pub fn memory(self, memory: usize) -> Self {
        Self { memory: Some(memory), ..self }
    }

    /// Finds a cheapest solution, calling `progress` as the lower bound rises.
    pub fn solve<P: Puzzle>(
        &self,
        start: &P,
        mut progress: impl FnMut(Progress),
    ) -> Report<P::Move> {
        let _span = tracing::debug_span!("astar").entered();
        let budget = Budget::start(&self.limits);
        let (nodes, index, open) = Default::default();
        let mut search = Search {
            puzzle: start.clone(),
            nodes,
            index,
            open,
            lower_bound: 0,
            meter: budget.meter(),
            cap: MemoryCap::chosen_or_default(self.memory),
        };
        let found =
            if start.why_unsolvable().is_some() { Ok(None) } else { search.run(&mut progress) };
        let stats = Stats { nodes: search.meter.nodes, ..Stats::default() };
        let found =
            found.and_then(|trail| trail.map(|trail| moves_along(start, &trail)).transpose());
        let report = Report::new(start, found, search.lower_bound, stats);
        budget.discard(Box::new((search.nodes, search.index, search.open)));
        report.with_bound_checked(start, &budget)
    }
}

struct Node<P: Puzzle> {
    state: P::Identity,
    cost: u64,
    parent: Option<u32>,
}

/// The least total first; among those the furthest along, and then the newest.
type Candidate = (Reverse<u64>, u64, u32);

struct Search<'s, P: Puzzle> {
    puzzle: P,
    nodes: Vec<Node<P>>,
    index: HashTable<u32>,
    open: BinaryHeap<Candidate>,
    lower_bound: u64,
    meter: Meter<'s>,
    cap: MemoryCap,
}

impl<P: Puzzle> Search<'_, P> {
    /// The states of a solution, from the start.
    fn run(
        &mut self,
        progress: &mut impl FnMut(Progress),
    ) -> Result<Option<Vec<P::Identity>>, Halt> {
        self.reach(0, None)?;
        while let Some((Reverse(total), cost, id)) = self.open.pop() {
            let node = &self.nodes[id as usize];
            if cost > node.cost {
                continue;
            }
            if total > self.lower_bound {
                self.lower_bound = total;
                progress(Progress { lower_bound: total, nodes: self.meter.nodes });
            }
            if self.meter.budget.is_too_deep(total) {
                return Err(Halt::Depth);
            }
            self.puzzle.restore(node.state);
            if self.puzzle.is_goal() {
                let parent = |node: &&Node<P>| Some(&self.nodes[node.parent? as usize]);
                let steps = std::iter::successors(Some(node), parent);
                let mut trail = Vec::from_iter(steps.map(|node| node.state));
                trail.reverse();
                return Ok(Some(trail));
            }
            self.meter.poll()?;
            for &mv in self.puzzle.moves().iter() {
                self.meter.tick()?;
                let cost = cost + u64::from(self.puzzle.cost(mv));
                let undo = self.puzzle.make(mv);
                self.reach(cost, Some(id))?;
                self.puzzle.unmake(mv, undo);
            }
        }
        Ok(None)
    }

    /// Opens the current state, unless it has been reached as cheaply.
    #[inline]
    fn reach(&mut self, cost: u64, parent: Option<u32>) -> Result<(), Halt> {
        if self.nodes.len() == self.nodes.capacity() || self.open.len() == self.open.capacity() {
            self.grow()?;
        }
        let (state, nodes) = (self.puzzle.identity(), &mut self.nodes);
        let (hash, node) = (key_of_bits(&state), Node { state, cost, parent });
        let id = match self.index.find(hash, |&id| nodes[id as usize].state == state) {
            Some(&id) if nodes[id as usize].cost <= cost => return Ok(()),
            Some(&id) => {
                nodes[id as usize] = node;
                id
            }
            None => {
                nodes.push(node);
                *self
                    .index
                    .insert_unique(hash, nodes.len() as u32 - 1, |&id| {
                        key_of_bits(&nodes[id as usize].state)
                    })
                    .get()
            }
        };
        match self.puzzle.lower_bound() {
            DEAD_END if !self.puzzle.is_goal() => {}
            estimate => self.open.push((Reverse(cost + u64::from(estimate)), cost, id)),
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Halt> {
        // The index takes 5 bytes a slot, at 44% load or more, and half as much again to grow.
        let bytes_each = size_of::<Node<P>>() + size_of::<Candidate>() + 18;
        let held = self.nodes.len().max(self.open.len());
        let room = (2 * held + 16).min(self.cap.capacity(bytes_each)).min(u32::MAX as usize);
        let has_grown = room > held
            && self.nodes.try_reserve_exact(room - self.nodes.len()).is_ok()
            && self.open.try_reserve_exact(room - self.open.len()).is_ok();
        if !has_grown {
            return Err(Halt::Memory);
        }
        if room > self.index.capacity() { self.rebuild_index(room) } else { Ok(()) }
    }

    /// The index could grow by itself, but would not stop for a limit meanwhile.
    fn rebuild_index(&mut self, room: usize) -> Result<(), Halt> {
        let hash = |&id: &u32| key_of_bits(&self.nodes[id as usize].state);
        let mut larger = HashTable::new();
        larger.try_reserve(room, hash).map_err(|_| Halt::Memory)?;
        for id in 0..self.nodes.len() as u32 {
            self.meter.poll()?;
            larger.insert_unique(hash(&id), id, hash);
        }
        self.index = larger;
        Ok(())
    }
}
