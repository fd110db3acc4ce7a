//! A*, with reopening.

use std::cmp::Reverse;

use plyward_game::Puzzle;
use tracing::span::EnteredSpan;
use tt::key_of_bits;

use super::open_list::{Candidate, Index, OpenList};
use super::replay::{Trail, moves_along};
use super::{DEAD_END, Progress, Report};
use crate::limits::{Budget, Halt, Limits, MemoryCap, Meter};

/// Best-first search, for moves of any costs. A state that is reached again more cheaply is
/// opened again, so the lower bound need not be consistent.
///
/// ```
/// use plyward_game::Notation;
///
/// let cube = plyward_cube::Cube::parse_position("R U F2", &Default::default())?;
/// let report = search::puzzle::AStar::new().memory(1 << 20).solve(&cube, |_| {});
/// assert_eq!(report.lower_bound, 3);
/// # Ok::<(), plyward_game::TextError>(())
/// ```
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
        self.run(start, &mut progress)
    }

    fn run<P: Puzzle>(&self, start: &P, progress: &mut dyn FnMut(Progress)) -> Report<P::Move> {
        let _span = search_span();
        let budget = Budget::start(&self.limits);
        let mut search = Search {
            puzzle: start.clone(),
            nodes: Vec::new(),
            index: Index::default(),
            open: OpenList::default(),
            lower_bound: 0,
            meter: budget.meter(),
            cap: MemoryCap::chosen_or_default(self.memory),
        };
        let trail = if start.why_unsolvable().is_some() { Ok(None) } else { search.run(progress) };
        drop(search.meter);
        let found = moves_along(start, trail);
        let report = Report::new(start, found, search.lower_bound, budget.stats());
        budget.discard(Box::new((search.nodes, search.index, search.open)));
        report.with_bound_checked(start, &budget)
    }
}

fn search_span() -> EnteredSpan {
    tracing::debug_span!("astar").entered()
}

struct Node<S> {
    state: S,
    cost: u64,
    parent: Option<u32>,
}

struct Search<'s, P: Puzzle> {
    puzzle: P,
    nodes: Vec<Node<P::Identity>>,
    index: Index,
    open: OpenList,
    lower_bound: u64,
    meter: Meter<'s>,
    cap: MemoryCap,
}

impl<P: Puzzle> Search<'_, P> {
    fn run(&mut self, progress: &mut dyn FnMut(Progress)) -> Trail<P> {
        self.reach(0, None)?;
        while let Some((Reverse(total), cost, id)) = self.open.pop() {
            let node = &self.nodes[id as usize];
            // The state has been opened again since, more cheaply.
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
                return Ok(Some(self.trail_to(id)));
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

    fn trail_to(&self, end: u32) -> Vec<P::Identity> {
        let mut trail = Vec::new();
        let mut next = Some(end);
        while let Some(id) = next {
            trail.push(self.nodes[id as usize].state);
            next = self.nodes[id as usize].parent;
        }
        trail.reverse();
        trail
    }

    /// Opens the current state, unless it has been reached as cheaply.
    #[inline]
    fn reach(&mut self, cost: u64, parent: Option<u32>) -> Result<(), Halt> {
        if self.nodes.len() == self.nodes.capacity() || self.open.is_full() {
            self.grow()?;
        }
        let state = self.puzzle.identity();
        let hash = key_of_bits(&state);
        let node = Node { state, cost, parent };
        let nodes = &mut self.nodes;
        let id = match self.index.find(hash, |id| nodes[id as usize].state == state) {
            Some(id) if nodes[id as usize].cost <= cost => return Ok(()),
            Some(id) => {
                nodes[id as usize] = node;
                id
            }
            None => {
                let id = nodes.len() as u32;
                nodes.push(node);
                self.index.insert(hash, id, &|id| key_of_bits(&nodes[id as usize].state));
                id
            }
        };
        let estimate = self.puzzle.lower_bound();
        if estimate != DEAD_END || self.puzzle.is_goal() {
            self.open.push((Reverse(cost + u64::from(estimate)), cost, id));
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Halt> {
        let bytes_each =
            size_of::<Node<P::Identity>>() + size_of::<Candidate>() + Index::BYTES_A_NODE;
        let held = self.nodes.len().max(self.open.len());
        let room = (2 * held + 16).min(self.cap.capacity(bytes_each)).min(u32::MAX as usize);
        let has_grown = room > held
            && self.nodes.try_reserve_exact(room - self.nodes.len()).is_ok()
            && self.open.grow_to(room);
        if !has_grown {
            return Err(Halt::Memory);
        }
        let hash_of = |id| key_of_bits(&self.nodes[id as usize].state);
        self.index.grow_to(room, &hash_of, &mut self.meter)
    }
}
