//! Breadth-first layers from some states. Each is made by hash, or by rank if the puzzle has ranks.

mod by_hash;
mod by_rank;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use by_rank::Ranks;
use plyward_game::Packed;
use tt::VisitedSet;

use super::graph::{GoalTest, Graph};
use super::layer::{Layer, Visitor};
use super::resources::Resources;
use crate::limits::{Halt, Meter};

const IRREVERSIBLE: Halt =
    Halt::Unsuitable("a move cannot be taken back, although the puzzle says that it can");

pub(super) struct LayeredSearch<'r, S: Packed> {
    graph: &'r dyn Graph<S>,
    resources: &'r Resources<'r>,
    /// The layers still held, the newest last.
    layers: Vec<Layer<S>>,
    /// Successors generated so far.
    pub(super) generated: u64,
    /// States expanded so far.
    expanded: u64,
    /// The states of every layer so far, held or not.
    reached: u64,
    ranks: Ranks<'r, S>,
}

impl<S: Packed> Drop for LayeredSearch<'_, S> {
    fn drop(&mut self) {
        let seen = match std::mem::replace(&mut self.ranks, Ranks::Unused) {
            Ranks::InUse(_, seen) => Some(seen),
            _ => None,
        };
        self.resources.budget.discard(Box::new((std::mem::take(&mut self.layers), seen)));
    }
}

impl<'r, S: Packed> LayeredSearch<'r, S> {
    /// A search whose first layer is `origins`, which must all differ.
    pub(super) fn new(
        graph: &'r dyn Graph<S>,
        origins: &[S],
        resources: &'r Resources<'r>,
    ) -> Result<Self, Halt> {
        let first = Layer::gather(origins.len() as u64, &mut |visit| visit(origins), resources)?;
        let reached = first.len as u64;
        let ranks = Ranks::of(graph, resources);
        Ok(Self {
            graph,
            resources,
            layers: vec![first],
            generated: 0,
            expanded: 0,
            reached,
            ranks,
        })
    }

    /// Keeps every layer split by hash, as a [meeting](Self::meeting) needs.
    pub(super) fn without_ranks(mut self) -> Self {
        self.ranks = Ranks::Unused;
        self
    }

    /// Takes as the next layer one that an earlier search made.
    pub(super) fn adopt(&mut self, layer: Layer<S>) -> Result<(), Halt> {
        self.mark(&layer)?;
        self.push(layer);
        self.consider_ranks()
    }

    fn push(&mut self, layer: Layer<S>) {
        self.reached += layer.len as u64;
        self.layers.push(layer);
    }

    /// The newest layer that has any states.
    pub(super) fn farthest(&self) -> &Layer<S> {
        self.layers.iter().rfind(|layer| layer.len > 0).unwrap_or(self.newest())
    }

    pub(super) fn newest(&self) -> &Layer<S> {
        &self.layers[self.layers.len() - 1]
    }

    /// Nodes are granted a run at a time, so a meter serves only to notice an interruption.
    fn meter(&self) -> Meter<'r> {
        self.resources.budget.meter()
    }

    /// In a reversible puzzle a successor can lie no further back than the last two layers.
    fn reachable_again(&self) -> &[Layer<S>] {
        let kept = if self.graph.is_reversible() { 2 } else { usize::MAX };
        &self.layers[self.layers.len().saturating_sub(kept)..]
    }

    pub(super) fn forget_old_layers(&mut self) {
        let budget = self.resources.budget;
        let kept = match self.ranks {
            Ranks::Unused => self.reachable_again().len(),
            Ranks::Awaited(_) => return,
            Ranks::InUse(..) => 1,
        };
        while self.layers.len() > kept {
            let mut layer = self.layers.remove(0);
            // Freeing a whole layer takes too long to go unchecked.
            while !budget.is_interrupted() && layer.parts.pop().is_some() {}
            budget.discard(Box::new(layer));
        }
    }

    /// Adds the next layer, and returns its size.
    pub(super) fn advance(&mut self) -> Result<usize, Halt> {
        self.consider_ranks()?;
        let layer = if let Ranks::InUse(ranking, seen) = &self.ranks {
            let (layer, generated) = self.layer_by_rank(*ranking, seen)?;
            self.generated += generated;
            layer
        } else {
            self.layer_by_hash()?
        };
        self.push(layer);
        Ok(self.newest().len)
    }

    /// Counts and visits the successors of those parts of the newest layer that it can `take`.
    fn expand(
        &self,
        take: &dyn Fn() -> Option<usize>,
        generated: &AtomicU64,
        visit: &mut Visitor<S>,
    ) -> Result<(), Halt> {
        let mut meter = self.meter();
        let mut successors = Vec::new();
        while let Some(source) = take() {
            self.newest().read_part(source, self.newest().parts.len(), &mut |states| {
                self.graph.successors(states, &mut successors, &mut meter)?;
                self.charge(successors.len() as u64, generated)?;
                visit(&successors)
            })?;
        }
        Ok(())
    }

    /// Counts `nodes` against the budget, and in `generated`.
    fn charge(&self, nodes: u64, generated: &AtomicU64) -> Result<(), Halt> {
        let granted = self.resources.budget.grant(nodes);
        generated.fetch_add(granted, Relaxed);
        if granted < nodes { Err(Halt::Limit) } else { Ok(()) }
    }

    /// A goal in the newest layer.
    pub(super) fn find_goal(&self, test: &GoalTest<S>) -> Result<Option<S>, Halt> {
        let mut meter = self.meter();
        let mut goals = Vec::new();
        self.newest().find(&mut |states| {
            test(states, &mut goals, &mut meter)?;
            Ok(goals.first().copied())
        })
    }

    /// A state that the newest layer shares with `other`'s.
    pub(super) fn meeting(&self, other: &Self) -> Result<Option<S>, Halt> {
        let parts = self.newest().parts.len().max(other.newest().parts.len());
        let mut seen = VisitedSet::new(self.resources.working_bytes);
        let mut meter = self.meter();
        let mut met = None;
        for part in 0..parts {
            meter.poll()?;
            seen.clear();
            self.newest().add_part_to(&mut seen, part, parts, &mut meter)?;
            other.newest().read_part(part, parts, &mut |states| {
                for state in states {
                    if met.is_none() && seen.contains(state) {
                        met = Some(*state);
                    }
                }
                Ok(())
            })?;
        }
        Ok(met)
    }

    /// The states from `end`, which is in the newest layer, back to the origin.
    pub(super) fn trail_from(&self, end: S) -> Result<Vec<S>, Halt> {
        let mut trail = vec![end];
        for layer in self.layers.iter().rev().skip(1) {
            let earlier = self.predecessor_in(layer, trail[trail.len() - 1])?;
            trail.push(earlier.ok_or(IRREVERSIBLE)?);
        }
        Ok(trail)
    }

    fn predecessor_in(&self, layer: &Layer<S>, later: S) -> Result<Option<S>, Halt> {
        let mut meter = self.meter();
        let mut neighbours = Vec::new();
        if self.graph.is_reversible() {
            self.graph.successors(&[later], &mut neighbours, &mut meter)?;
            return layer.find(&mut |states| {
                meter.poll()?;
                Ok(states.iter().copied().find(|state| neighbours.contains(state)))
            });
        }
        let mut leads_on = |states: &[S]| -> Result<bool, Halt> {
            self.graph.successors(states, &mut neighbours, &mut meter)?;
            Ok(neighbours.contains(&later))
        };
        layer.find(&mut |states| {
            if leads_on(states)? {
                for &state in states {
                    if leads_on(&[state])? {
                        return Ok(Some(state));
                    }
                }
            }
            Ok(None)
        })
    }
}
