//! A puzzle's layers as a walk sees them: to be saved, loaded, shown and picked from.

use std::collections::BinaryHeap;

use plyward_game::Packed;

use super::signature::digest_of_edges;
use crate::census::Observer;
use crate::layers::Visitor;
use crate::layers::folder::{LayerFolder, RulesDigest, SavedLayer};
use crate::layers::resources::Resources;
use crate::layers::router::Router;
use crate::layers::team::Failure;
use crate::layers::walk::{End, Layered};
use crate::limits::{Halt, Meter};
use crate::puzzle::graph::Graph;
use crate::puzzle::layer::Layer;
use crate::puzzle::layered::LayeredSearch;

pub(super) const FORMAT: &str = "plyward-layer";
/// A file has a digest of the moves from this many of its first states, to notice an edit of the
/// rules. A large layer is in the order of its hashes, so they are a fair sample.
const SAMPLE: usize = 1 << 16;

/// Sees the states at a distance, a run at a time, and may end the walk.
pub(super) type Visit<'v, S> = dyn FnMut(&[S], usize) -> Result<(), Halt> + 'v;

pub(super) struct PuzzleLayers<'r, 'v, S: Packed> {
    pub(super) search: LayeredSearch<'r, S>,
    pub(super) graph: &'r dyn Graph<S>,
    pub(super) resources: &'r Resources<'r>,
    pub(super) visit: Option<&'r mut Visit<'v, S>>,
}

impl<S: Packed> Layered for PuzzleLayers<'_, '_, S> {
    fn len(&self) -> usize {
        self.search.newest().len
    }

    fn advance(&mut self) -> Result<(), Halt> {
        self.search.forget_old_layers();
        self.search.advance().map(drop)
    }

    fn load(&mut self, saved: &SavedLayer) -> Result<(), Failure> {
        self.search.forget_old_layers();
        let mut router = Router::new(self.resources);
        let mut source = |keep: &mut Visitor<S>| -> Result<(), Failure> {
            self.read(saved, &mut |states| router.route(states, keep))?;
            Ok(router.drain(keep)?)
        };
        let states = saved.bytes_a_rank / size_of::<S>() as u64;
        let layer = Layer::gather(states, &mut source, self.resources)?;
        Ok(self.search.adopt(layer)?)
    }

    fn verify(&self, saved: &SavedLayer) -> Result<(), Failure> {
        self.read(saved, &mut |_| Ok(()))
    }

    fn save(&self, folder: &LayerFolder, depth: usize) -> Result<(), Halt> {
        let layer = self.search.newest();
        let mut meter = self.resources.budget.meter();
        let mut sample = Vec::new();
        layer.find(&mut |states| {
            Ok(states.first().copied().filter(|_| !add_to(&mut sample, states)))
        })?;
        let rules = self.digest_of(&sample, &mut meter)?;
        folder.save(depth, layer.len as u64, rules, &mut |write| {
            layer.read(&mut |states| {
                meter.poll()?;
                write(bytemuck::cast_slice(states))
            })
        })
    }

    fn show(&mut self, depth: usize, observer: Option<&dyn Observer>) -> Result<(), Halt> {
        let layer = self.search.newest();
        let budget = self.resources.budget;
        if let Some(observer) = observer {
            self.resources.share(layer.parts.len(), &|take| {
                let mut meter = budget.meter();
                while let Some(part) = take() {
                    layer.read_part(part, layer.parts.len(), &mut |states| {
                        observer.observe(depth, bytemuck::cast_slice(states), size_of::<S>());
                        Ok(meter.poll()?)
                    })?;
                }
                Ok(())
            })?;
        }
        let Some(visit) = &mut self.visit else { return Ok(()) };
        let mut meter = budget.meter();
        layer.read(&mut |states| {
            meter.poll()?;
            visit(states, depth)
        })
    }
}

impl<S: Packed> PuzzleLayers<'_, '_, S> {
    /// Up to `count` states of the last layer. The order within a layer varies with the threads, the
    /// ranks and the memory, but its least states do not.
    pub(super) fn farthest(&self, end: End, count: usize) -> Result<Vec<S>, Halt> {
        let mut least = BinaryHeap::new();
        let mut meter = self.resources.budget.meter();
        if count > 0 {
            self.search.layer_back(usize::from(end == End::Exhausted)).read(&mut |states| {
                for &state in states {
                    if least.len() < count {
                        least.push(state);
                    } else if let Some(mut greatest) = least.peek_mut().filter(|it| state < **it) {
                        *greatest = state;
                    }
                }
                Ok(meter.poll()?)
            })?;
        }
        let mut least =
            BinaryHeap::from(self.resources.team.gather(least.as_slice())?).into_sorted_vec();
        least.truncate(count);
        Ok(least)
    }

    fn read(&self, saved: &SavedLayer, visit: &mut Visitor<S>) -> Result<(), Failure> {
        let mut meter = self.resources.budget.meter();
        for file in &saved.files {
            let mut sample = Vec::new();
            let rules = file.read(&mut meter, &mut |states| {
                add_to(&mut sample, states);
                visit(states)
            })?;
            if self.digest_of(&sample, &mut meter)? != rules {
                return Err(file.of_another_count());
            }
        }
        Ok(())
    }

    fn digest_of(&self, sample: &[S], meter: &mut Meter) -> Result<RulesDigest, Halt> {
        let mut digest = 0u64;
        for batch in sample.chunks(256) {
            digest = digest.wrapping_add(digest_of_edges(self.graph, batch, meter)?);
        }
        Ok(digest.to_le_bytes())
    }
}

/// Adds as many of `states` as `sample` has room for, and says whether it has room for more.
fn add_to<S: Packed>(sample: &mut Vec<S>, states: &[S]) -> bool {
    sample.extend(states.iter().take(SAMPLE - sample.len()));
    sample.len() < SAMPLE
}
