//! Breadth-first layers from some states. Each is made by hash, or by rank if the puzzle has ranks.

mod by_hash;
mod by_rank;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use by_rank::Ranks;
use plyward_game::Packed;
use tt::VisitedSet;

use super::graph::{GoalTest, Graph};
use super::layer::Layer;
use crate::layers::Visitor;
use crate::layers::hash::{owner_of, quick_hash};
use crate::layers::resources::Resources;
use crate::limits::{Halt, Meter};

const IRREVERSIBLE: Halt =
    Halt::Unsuitable("a move cannot be taken back, although the puzzle says that it can");

/// Finds in a layer a state that has a move to the given one.
type StepBack<'s, S> = dyn Fn(&Layer<S>, S) -> Result<Option<S>, Halt> + 's;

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
    /// A search whose first layer is `origins`, which must all differ. On a cluster, it holds only
    /// the states that this rank owns.
    pub(super) fn new(
        graph: &'r dyn Graph<S>,
        origins: &[S],
        resources: &'r Resources<'r>,
    ) -> Result<Self, Halt> {
        let team = &resources.team;
        let is_own = |state: &&S| owner_of(quick_hash(*state), team.size()) == team.rank();
        let own = Vec::from_iter(origins.iter().filter(is_own).copied());
        let first = Layer::gather::<Halt>(own.len() as u64, &mut |visit| visit(&own), resources)?;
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

    /// The layer that is `steps` before the newest. One step is always possible after an advance.
    pub(super) fn layer_back(&self, steps: usize) -> &Layer<S> {
        &self.layers[self.layers.len() - 1 - steps]
    }

    pub(super) fn newest(&self) -> &Layer<S> {
        self.layer_back(0)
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

    /// Adds the next layer, and returns how many of its states this rank has.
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
        self.trail_by(end, &|layer, later| self.find_predecessor(layer, later, &mut |_| true))
    }

    /// The same by the least predecessor at each step, and so the same whatever the threads, the
    /// memory and the cluster. It reads all of each layer.
    pub(super) fn least_trail_from(&self, end: S) -> Result<Vec<S>, Halt> {
        self.trail_by(end, &|layer, later| {
            let mut all = Vec::new();
            self.find_predecessor(layer, later, &mut |state| {
                all.push(state);
                false
            })?;
            Ok(self.resources.team.gather(&all)?.into_iter().min())
        })
    }

    fn trail_by(&self, end: S, step_back: &StepBack<S>) -> Result<Vec<S>, Halt> {
        let mut trail = vec![end];
        for layer in self.layers.iter().rev().skip(1) {
            trail.push(step_back(layer, trail[trail.len() - 1])?.ok_or(IRREVERSIBLE)?);
        }
        Ok(trail)
    }

    /// The first state of `layer` that has a move to `later` and is `accepted`.
    fn find_predecessor(
        &self,
        layer: &Layer<S>,
        later: S,
        is_accepted: &mut dyn FnMut(S) -> bool,
    ) -> Result<Option<S>, Halt> {
        let mut meter = self.meter();
        let mut neighbours = Vec::new();
        if self.graph.is_reversible() {
            self.graph.successors(&[later], &mut neighbours, &mut meter)?;
            return layer.find(&mut |states| {
                meter.poll()?;
                Ok(states.iter().copied().find(|&it| neighbours.contains(&it) && is_accepted(it)))
            });
        }
        let mut leads_on = |states: &[S]| -> Result<bool, Halt> {
            self.graph.successors(states, &mut neighbours, &mut meter)?;
            Ok(neighbours.contains(&later))
        };
        layer.find(&mut |states| {
            if leads_on(states)? {
                for &state in states {
                    if leads_on(&[state])? && is_accepted(state) {
                        return Ok(Some(state));
                    }
                }
            }
            Ok(None)
        })
    }
}
