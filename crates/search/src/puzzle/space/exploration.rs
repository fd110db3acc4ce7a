//! Going through a whole state space, layer by layer.

use std::collections::BinaryHeap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use plyward_game::{Notation, Packed, Puzzle, TextError};

use super::backward::from_goals;
use super::saved_layers::{LoadError, SavedLayers};
use super::signature::{digest, drawing, rules_of};
use crate::census::Layers;
use crate::limits::{Budget, Halt};
use crate::puzzle::bfs::{Bfs, count_layer};
use crate::puzzle::graph::{Forward, Graph, distinct};
use crate::puzzle::layer::Layer;
use crate::puzzle::layered::LayeredSearch;
use crate::puzzle::report::Progress;
use crate::puzzle::resources::Resources;

/// A breadth-first walk through every state, from [`Bfs::explore`]. Distances are in moves,
/// whatever those cost.
///
/// ```
/// use plyward_game::Notation;
/// use search::puzzle::Bfs;
///
/// let puzzle = plyward_fifteen::Fifteen::start(&"size=3".parse()?)?;
/// let explored = Bfs::new().explore(&puzzle).from_goals().farthest(10).count(|_| {})?;
/// assert_eq!(explored.counted.layers.len(), 32);
/// assert_eq!(explored.farthest.len(), 2); // the two hardest positions
/// # Ok::<(), plyward_game::TextError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Exploration<P: Puzzle> {
    bfs: Bfs,
    puzzle: P,
    starts: Vec<P::Identity>,
    is_backward: bool,
    farthest: usize,
    /// The folder, and what the puzzle says of its rules and its level.
    saving: Option<(PathBuf, String)>,
}

/// What an [`Exploration`] found, which has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explored<P> {
    /// How many states each layer has.
    pub counted: Layers,
    /// As many states of the last layer as were [asked for](Exploration::farthest). They are the
    /// same ones in every run. There are none if the walk was halted.
    pub farthest: Vec<P>,
}

impl Bfs {
    /// A walk through the states that `start` can reach, under these limits and settings.
    pub fn explore<P: Puzzle>(&self, start: &P) -> Exploration<P> {
        Exploration {
            bfs: self.clone(),
            puzzle: start.clone(),
            starts: vec![start.identity()],
            is_backward: false,
            farthest: 0,
            saving: None,
        }
    }
}

/// Sees the states at a distance, a run at a time, and may end the walk.
type Visit<'v, S> = dyn FnMut(&[S], usize) -> Result<(), Halt> + 'v;

impl<P: Puzzle> Exploration<P> {
    /// Adds another start, under the same rules. A state's distance is from the nearest of them.
    pub fn also_from(mut self, start: &P) -> Self {
        self.starts.push(start.identity());
        self
    }

    /// Walks backwards, so that a state's distance is the length of its shortest solution.
    ///
    /// A puzzle that names its [goals](Puzzle::goals), and is reversible or knows its
    /// [predecessors](Puzzle::predecessors), yields every state that has a solution. Any other
    /// yields those of them that the starts can reach, which must all fit in memory.
    pub fn from_goals(self) -> Self {
        Self { is_backward: true, ..self }
    }

    /// Keeps up to `count` of the states in the last layer.
    pub fn farthest(self, count: usize) -> Self {
        Self { farthest: count, ..self }
    }

    /// Saves each layer in `folder`, and goes on from the layers that are there already.
    pub fn saved_in(self, folder: &Path) -> Self
    where
        P: Notation,
    {
        let level = drawing(&self.puzzle, self.puzzle.identity());
        let rules = format!("{}\n{level}", rules_of(&self.puzzle));
        Self { saving: Some((folder.to_owned(), rules)), ..self }
    }

    /// Counts the layers, calling `progress` after each. The error is for a folder that cannot be
    /// saved in or resumed from.
    pub fn count(&self, mut progress: impl FnMut(Progress)) -> Result<Explored<P>, TextError> {
        self.run(None, &mut progress)
    }

    /// Like [`count`](Self::count), and calls `visit` once with each state and its distance, nearest
    /// first, on this thread. If it breaks off, the walk ends with [`Halt::Limit`].
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use plyward_game::Puzzle;
    /// use search::{Limits, puzzle::Bfs};
    ///
    /// let cube = plyward_cube::Cube::default();
    /// let mut exact = 0;
    /// Bfs::new().limits(Limits::new().depth(2)).explore(&cube).visit(|state, distance| {
    ///     exact += usize::from(state.lower_bound() as usize == distance);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(exact, 1 + 9 + 54);
    /// # Ok::<(), plyward_game::TextError>(())
    /// ```
    pub fn visit(
        &self,
        mut visit: impl FnMut(&P, usize) -> ControlFlow<()>,
    ) -> Result<Explored<P>, TextError> {
        let mut puzzle = self.puzzle.clone();
        let mut each = |states: &[P::Identity], distance| {
            for &state in states {
                puzzle.restore(state);
                if visit(&puzzle, distance).is_break() {
                    return Err(Halt::Limit);
                }
            }
            Ok(())
        };
        self.run(Some(&mut each), &mut |_| {})
    }

    fn run(
        &self,
        visit: Option<&mut Visit<P::Identity>>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Explored<P>, TextError> {
        let is_symmetric = self.bfs.is_symmetric;
        let starts = distinct(&self.puzzle, self.starts.clone(), is_symmetric);
        let forward = Forward { puzzle: &self.puzzle, is_symmetric, skips_dead: false };
        let saved = match &self.saving {
            Some((folder, rules)) => {
                let direction = if self.is_backward { "backward" } else { "forward" };
                let moves = digest(&forward, &starts);
                let signature =
                    format!("{direction}, symmetry {is_symmetric}, {moves:016x}, {rules}");
                Some(SavedLayers::open(folder, signature)?)
            }
            None => None,
        };
        let budget = Budget::start(&self.bfs.limits);
        let resources = self.bfs.resources(&budget);
        let mut walk = Walk { resources: &resources, saved, layers: Vec::new(), visit, progress };
        let ended = if self.is_backward {
            let walked = from_goals(&self.puzzle, &starts, is_symmetric, &resources, |turned| {
                drop(turned.reached);
                Ok(walk.run(&*turned.graph, &turned.goals, self.farthest))
            });
            walked.unwrap_or_else(|halt| Err(halt.into()))
        } else {
            walk.run(&forward, &starts, self.farthest)
        };
        let (farthest, halt) = match ended {
            Ok(farthest) => (farthest, None),
            Err(LoadError::Halted(halt)) => (Vec::new(), Some(halt)),
            Err(LoadError::Refused(error)) => return Err(error),
        };
        let restored = |state| {
            let mut puzzle = self.puzzle.clone();
            puzzle.restore(state);
            puzzle
        };
        Ok(Explored {
            counted: Layers { layers: walk.layers, halt, stats: budget.stats() },
            farthest: farthest.into_iter().map(restored).collect(),
        })
    }
}

struct Walk<'w, 'v, S> {
    resources: &'w Resources<'w>,
    saved: Option<SavedLayers>,
    layers: Vec<u64>,
    visit: Option<&'w mut Visit<'v, S>>,
    progress: &'w mut dyn FnMut(Progress),
}

impl<S: Packed> Walk<'_, '_, S> {
    /// Goes through every layer, and returns up to `farthest` states of the last.
    fn run(
        &mut self,
        graph: &dyn Graph<S>,
        origins: &[S],
        farthest: usize,
    ) -> Result<Vec<S>, LoadError> {
        if origins.is_empty() {
            return Ok(Vec::new());
        }
        self.layers.push(origins.len() as u64);
        let mut search = LayeredSearch::new(graph, origins, self.resources)?;
        // The first layer's file claims the folder for this count.
        if let Some(saved) = &mut self.saved {
            saved.begin_at(origins);
            if saved.load(0, graph, self.resources)?.is_none() {
                saved.save(0, search.newest(), graph, self.resources)?;
            }
        }
        loop {
            self.show(search.newest())?;
            if !self.next_layer(&mut search, graph)? {
                return Ok(self.least_of(search.farthest(), farthest)?);
            }
        }
    }

    /// Loads or makes the next layer, and says whether there is one.
    fn next_layer(
        &mut self,
        search: &mut LayeredSearch<S>,
        graph: &dyn Graph<S>,
    ) -> Result<bool, LoadError> {
        let depth = self.layers.len();
        let budget = self.resources.budget;
        let Some(saved) = self.saved.as_ref().filter(|_| !budget.is_too_deep(depth as u64)) else {
            return Ok(count_layer(search, &mut self.layers, budget, self.progress)?);
        };
        search.forget_old_layers();
        let Some(layer) = saved.load(depth, graph, self.resources)? else {
            let has_more = count_layer(search, &mut self.layers, budget, self.progress)?;
            // An empty layer is saved too, and says that the count is complete.
            saved.save(depth, search.newest(), graph, self.resources)?;
            return Ok(has_more);
        };
        let len = layer.len as u64;
        search.adopt(layer)?;
        if len > 0 {
            self.layers.push(len);
            (self.progress)(Progress::new(self.layers.len() as u64, 0));
        }
        Ok(len > 0)
    }

    fn show(&mut self, layer: &Layer<S>) -> Result<(), Halt> {
        let Some(visit) = &mut self.visit else { return Ok(()) };
        let mut meter = self.resources.budget.meter();
        layer.read(&mut |states| {
            meter.poll()?;
            visit(states, self.layers.len() - 1)
        })
    }

    /// The order within a layer varies with the threads and the memory, but its least states do not.
    fn least_of(&self, layer: &Layer<S>, count: usize) -> Result<Vec<S>, Halt> {
        let mut least = BinaryHeap::new();
        let mut meter = self.resources.budget.meter();
        if count > 0 {
            layer.read(&mut |states| {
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
        Ok(least.into_sorted_vec())
    }
}
