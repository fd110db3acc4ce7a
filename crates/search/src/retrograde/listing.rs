//! The forward pass: lists the states breadth-first, and keeps their edges. It knows no game.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Outcome;
use super::names::{Names, hash_of};
use crate::limits::{Budget, Halt, MemoryCap, Meter, locked, with_helpers};
use crate::stats::Stats;

/// Beside its name, a state takes this much at the peak: its arrival, its outcome, the ends of its
/// edges in both directions, its count of open moves, and a place in a frontier.
const BYTES_A_STATE: usize = 40;
const BYTES_AN_EDGE: usize = 8;

/// How a state was first reached: by the move at `place` in the list of `parent`.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) parent: u32,
    pub(super) place: u32,
}

/// What the rules say of some states.
#[derive(Default)]
pub(super) struct Expansion {
    /// For each state, its outcome if that needs no look at its moves, and else a draw for now.
    pub(super) outcomes: Vec<Outcome>,
    /// For each state, how many children follow.
    pub(super) degrees: Vec<u32>,
    /// The words of the children's names.
    pub(super) names: Vec<u64>,
    /// For each child, whether the same player moves again.
    pub(super) keeps_turn: Vec<bool>,
}

/// The rules of a game, for the states of one listing.
pub(super) trait Expander: Sync {
    fn root_name(&self) -> Vec<u64>;

    /// Appends `states` to `expansion`.
    fn expand(
        &self,
        tree: &[Arrival],
        states: Range<usize>,
        expansion: &mut Expansion,
        meter: &mut Meter,
    ) -> Result<(), Halt>;

    /// Hears that `layer`, at `depth`, is the next to be expanded. It may keep up to `bytes`.
    fn begin_layer(
        &mut self,
        tree: &[Arrival],
        layer: Range<usize>,
        depth: usize,
        bytes: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt>;
}

/// Every state that the root leads to. The root is state 0.
#[derive(Default)]
pub(super) struct Graph {
    pub(super) names: Names,
    /// A state without edges has its outcome here from the start.
    pub(super) outcomes: Vec<Outcome>,
    /// Where each state's edges start, and at last where all of them end.
    pub(super) starts: Vec<u32>,
    /// Twice the child's number, plus 1 if the same player moves again.
    pub(super) edges: Vec<u32>,
}

/// A child that had no number when it was looked up.
struct Newcomer {
    edge: usize,
    hash: u32,
    arrival: Arrival,
}

/// One thread's share of a round, which it works out while the names stand still.
#[derive(Default)]
struct Share {
    states: Range<usize>,
    expansion: Expansion,
    hashes: Vec<u32>,
    edges: Vec<u32>,
    newcomers: Vec<Newcomer>,
    newcomers_names: Vec<u64>,
    halt: Option<Halt>,
}

impl Share {
    fn work(&mut self, listing: &Listing, meter: &mut Meter) -> Result<(), Halt> {
        self.expansion.outcomes.clear();
        self.expansion.degrees.clear();
        self.edges.clear();
        self.newcomers.clear();
        self.newcomers_names.clear();
        // The children of a few states stay in the cache until they have been looked up.
        let step = listing.states_with(4096);
        for first in self.states.clone().step_by(step) {
            let states = first..self.states.end.min(first + step);
            self.expansion.names.clear();
            self.expansion.keeps_turn.clear();
            listing.expander.expand(&listing.tree, states.clone(), &mut self.expansion, meter)?;
            self.look_up_children(states, &listing.graph.names);
        }
        Ok(())
    }

    fn look_up_children(&mut self, states: Range<usize>, known: &Names) {
        const WARMED: usize = 32;
        let Expansion { degrees, names, keeps_turn, .. } = &self.expansion;
        let name_of = |child: usize| &names[child * known.width()..][..known.width()];
        self.hashes.clear();
        self.hashes.extend((0..keeps_turn.len()).map(|at| hash_of(name_of(at).iter().copied())));
        let mut child = 0;
        for parent in states {
            for place in 0..degrees[parent - self.states.start] {
                if child % WARMED == 0 {
                    known.warm(&self.hashes[child..self.hashes.len().min(child + WARMED)]);
                }
                let hash = self.hashes[child];
                let number = known.find(hash, name_of(child).iter().copied());
                if number.is_none() {
                    let arrival = Arrival { parent: parent as u32, place };
                    self.newcomers.push(Newcomer { edge: self.edges.len(), hash, arrival });
                    self.newcomers_names.extend_from_slice(name_of(child));
                }
                self.edges.push((number.unwrap_or(0) as u32) << 1 | u32::from(keeps_turn[child]));
                child += 1;
            }
        }
    }
}

struct Listing<'l> {
    expander: &'l mut dyn Expander,
    graph: Graph,
    tree: Vec<Arrival>,
    cap: MemoryCap,
}

/// Lists the states on `threads` threads. Their numbers do not depend on how many there are.
pub(super) fn list(
    expander: &mut dyn Expander,
    budget: &Budget,
    threads: usize,
    cap: MemoryCap,
) -> Result<Graph, Halt> {
    let root = expander.root_name();
    let mut names = Names::new(root.len());
    names.insert(hash_of(root.iter().copied()), &root);
    let graph = Graph { names, starts: vec![0], ..Graph::default() };
    let tree = vec![Arrival { parent: 0, place: 0 }];
    let mut listing = Listing { expander, graph, tree, cap };
    let listed = listing.run(budget, threads);
    let Listing { graph, tree, .. } = listing;

    let mut stats = Stats::default();
    stats.table.probes = graph.edges.len() as u64;
    stats.table.hits = stats.table.probes.saturating_sub(graph.names.len() as u64 - 1);
    budget.record(&stats);
    if let Err(halt) = listed {
        budget.discard(Box::new((graph, tree)));
        return Err(halt);
    }
    Ok(graph)
}

impl Listing<'_> {
    /// How many states have about so many `edges` among them.
    fn states_with(&self, edges: usize) -> usize {
        let degree = self.graph.edges.len() / self.graph.outcomes.len().max(1);
        (edges / (degree + 1)).max(1)
    }

    fn run(&mut self, budget: &Budget, threads: usize) -> Result<(), Halt> {
        let mut meter = budget.meter();
        let mut shares = Vec::from_iter((0..threads).map(|_| Mutex::<Share>::default()));
        // Each round starts the helpers anew, so with them it must be longer. Until its end the
        // newcomers are not counted against the cap, so under a small one it must be short.
        let bytes_an_edge = 8 * self.graph.names.width() + size_of::<Newcomer>();
        let most_edges = self.cap.share(1, 16 * threads).capacity(bytes_an_edge);
        let edges_a_share = most_edges.min(if threads > 1 { 1 << 16 } else { 1 << 12 });
        for depth in 0.. {
            let mut layer = self.graph.outcomes.len()..self.tree.len();
            if layer.is_empty() {
                break;
            }
            let spare = self.cap.share(1, 16).bytes();
            self.expander.begin_layer(&self.tree, layer.clone(), depth, spare, &mut meter)?;
            while !layer.is_empty() {
                let size = self.states_with(edges_a_share);
                let used = layer.len().div_ceil(size).min(threads);
                for share in &shares[..used] {
                    let end = layer.end.min(layer.start + size);
                    locked(share).states = layer.start..end;
                    layer.start = end;
                }
                self.expand(&shares[..used], &mut meter);
                for share in &mut shares[..used] {
                    self.take_in(&mut locked(share), &mut meter)?;
                }
            }
        }
        Ok(())
    }

    fn expand(&self, shares: &[Mutex<Share>], meter: &mut Meter) {
        let next = AtomicUsize::new(0);
        let work = |meter: &mut Meter| {
            while let Some(share) = shares.get(next.fetch_add(1, Relaxed)) {
                let mut share = locked(share);
                share.halt = share.work(self, meter).err();
            }
        };
        let budget = meter.budget;
        with_helpers(budget, shares.len(), &|_| work(&mut budget.meter()), &mut || work(meter));
    }

    /// Numbers the newcomers of `share`, and adds its edges to the graph.
    fn take_in(&mut self, share: &mut Share, meter: &mut Meter) -> Result<(), Halt> {
        if let Some(halt) = share.halt.take() {
            return Err(halt);
        }
        let Graph { names, outcomes, starts, edges } = &mut self.graph;
        let more = share.newcomers.len();
        let all_edges = edges.len() + share.edges.len();
        let bytes = names.bytes_with(more)
            + BYTES_A_STATE * (names.len() + more)
            + BYTES_AN_EDGE.saturating_mul(all_edges);
        let fits = bytes <= self.cap.share(7, 8).bytes() && u32::try_from(all_edges).is_ok();
        if !fits || edges.try_reserve(share.edges.len()).is_err() {
            return Err(Halt::Memory);
        }
        names.make_room(more, &mut || Ok(meter.poll()?))?;
        let width = names.width();
        for (at, newcomer) in share.newcomers.iter().enumerate() {
            let number = names.insert(newcomer.hash, &share.newcomers_names[at * width..][..width]);
            if number == self.tree.len() {
                self.tree.push(newcomer.arrival);
            }
            share.edges[newcomer.edge] |= (number as u32) << 1;
        }
        let mut end = edges.len() as u32;
        for degree in &share.expansion.degrees {
            end += degree;
            starts.push(end);
        }
        edges.extend_from_slice(&share.edges);
        outcomes.extend_from_slice(&share.expansion.outcomes);
        Ok(())
    }
}
