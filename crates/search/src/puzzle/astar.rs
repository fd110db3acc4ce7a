//! A*, with reopening.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashTable;
use plyward_game::Puzzle;
use tt::key_of_bits;

use super::{Progress, Report};
use crate::limits::{Budget, Meter, default_memory};
use crate::{Halt, Limits, Stats};

/// Best-first search, for moves of any costs. A state that is reached again more cheaply is
/// opened again, so the lower bound need not be consistent.
#[derive(Clone, Debug)]
#[must_use]
pub struct AStar {
    limits: Limits,
    memory: usize,
}

impl Default for AStar {
    fn default() -> Self {
        Self { limits: Limits::new(), memory: default_memory() }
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
        Self { memory, ..self }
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
            settings: self,
        };
        let found =
            if start.why_unsolvable().is_some() { Ok(None) } else { search.run(&mut progress) };
        Report::new(
            found,
            search.lower_bound,
            Stats { nodes: search.meter.nodes, elapsed: budget.elapsed(), ..Stats::default() },
        )
    }
}

struct Node<P: Puzzle> {
    state: P::Identity,
    cost: u64,
    /// The node before, and the move from it.
    arrival: Option<(u32, P::Move)>,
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
    settings: &'s AStar,
}

impl<P: Puzzle> Search<'_, P> {
    fn run(&mut self, progress: &mut impl FnMut(Progress)) -> Result<Option<Vec<P::Move>>, Halt> {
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
            if self.settings.limits.depth.is_some_and(|depth| total > depth.into()) {
                return Err(Halt::Depth);
            }
            self.puzzle.restore(node.state);
            if self.puzzle.is_goal() {
                let steps = std::iter::successors(node.arrival, |&(parent, _)| {
                    self.nodes[parent as usize].arrival
                });
                return Ok(Some(
                    Vec::from_iter(steps.map(|step| step.1)).into_iter().rev().collect(),
                ));
            }
            for &mv in self.puzzle.moves().iter() {
                self.meter.tick().map_err(|_| Halt::Limit)?;
                let cost = cost + u64::from(self.puzzle.cost(mv));
                let undo = self.puzzle.make(mv);
                self.reach(cost, Some((id, mv)))?;
                self.puzzle.unmake(mv, undo);
            }
        }
        Ok(None)
    }

    /// Opens the current state, unless it has been reached as cheaply.
    #[inline]
    fn reach(&mut self, cost: u64, arrival: Option<(u32, P::Move)>) -> Result<(), Halt> {
        if self.nodes.len() == self.nodes.capacity() || self.open.len() == self.open.capacity() {
            self.grow()?;
        }
        let (state, nodes) = (self.puzzle.identity(), &mut self.nodes);
        let (hash, node) = (key_of_bits(&state), Node { state, cost, arrival });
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
        self.open.push((Reverse(cost + u64::from(self.puzzle.lower_bound())), cost, id));
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Halt> {
        // The index takes 5 bytes a slot, at 44% load or more, and half as much again to grow.
        let bytes_each = size_of::<Node<P>>() + size_of::<Candidate>() + 18;
        let held = self.nodes.len().max(self.open.len());
        let room = (2 * held + 16).min(self.settings.memory / bytes_each).min(u32::MAX as usize);
        let nodes = &mut self.nodes;
        let has_grown = room > held
            && nodes.try_reserve_exact(room - nodes.len()).is_ok()
            && self.open.try_reserve_exact(room - self.open.len()).is_ok()
            && self
                .index
                .try_reserve(room - nodes.len(), |&id| key_of_bits(&nodes[id as usize].state))
                .is_ok();
        if has_grown { Ok(()) } else { Err(Halt::Memory) }
    }
}
