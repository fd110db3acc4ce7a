//! Frees at least half of a full graph in place, by dropping its least visited nodes or those that
//! a table's policy gives up.

use std::sync::atomic::Ordering::Relaxed;

use tt::Cache;

use super::graph::{Graph, NodeId};
use super::tally::Tally;
use crate::alphabeta::Entry;
use crate::limits::{Interrupted, Meter};

/// Visits on a scale of four steps to a doubling.
fn visit_class(visits: u32) -> usize {
    (4.0 * (visits.max(1) as f32).log2()) as usize
}

impl Graph {
    /// Keeps the most visited nodes that `root` leads to, and returns where it is now. An edge
    /// whose child is dropped keeps its visits and its value. An interruption leaves the graph
    /// without a root, so that the next search starts afresh.
    pub(super) fn recycle(
        &mut self,
        root: NodeId,
        has_index: bool,
        sieve: Option<&dyn Cache<Entry>>,
        meter: &mut Meter,
    ) -> Result<NodeId, Interrupted> {
        let kept = match sieve {
            Some(table) => {
                self.offer(root, table, meter)?;
                self.survivors(root, &|id| table.probe(self.node(id).key()).is_some(), meter)?
            }
            None => self.survivors(root, &|_| true, meter)?,
        };
        self.root = None;
        self.index.clear();
        for id in kept.ids() {
            meter.poll()?;
            for edge in self.node(id).edges() {
                edge.set_tally(Tally { value: self.value_of(edge), ..edge.tally() });
                edge.link(edge.child().filter(|&child| kept.contains(child)), edge.keeps_turn());
            }
        }
        let root = kept.destination(root);
        let mut used = 1;
        for id in kept.ids() {
            meter.poll()?;
            let node = self.node(id);
            node.edges().for_each(|edge| {
                edge.link(edge.child().map(|child| kept.destination(child)), edge.keeps_turn())
            });
            if has_index {
                self.index.store(node.key(), used as u64);
            }
            // Nodes only move down, so nothing is overwritten before it has been read.
            self.words()[used..]
                .iter()
                .zip(node.words)
                .for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
            used += node.words.len();
        }
        *self.used.0.get_mut() = used;
        self.root = Some(root);
        tracing::debug!(playouts = meter.budget.granted(), "recycled");
        Ok(root)
    }

    /// Stores in `table` each node that `root` leads to, from the root outwards. A node's depth is
    /// how much nearer to the root it is than the farthest one, and its subtree is its visits.
    pub(super) fn offer(
        &self,
        root: NodeId,
        table: &dyn Cache<Entry>,
        meter: &mut Meter,
    ) -> Result<(), Interrupted> {
        let mut seen = Survivors::none_of(self);
        seen.insert(root);
        let mut queue = vec![(root, 0)];
        let mut next = 0;
        while let Some(&(id, ply)) = queue.get(next) {
            meter.poll()?;
            for child in self.node(id).edges().filter_map(|edge| edge.child()) {
                if !seen.contains(child) {
                    seen.insert(child);
                    queue.push((child, ply + 1));
                }
            }
            next += 1;
        }
        let farthest = queue[queue.len() - 1].1;
        for &(id, ply) in &queue[1..] {
            let visits = self.tally(id).count.into();
            let entry = Entry::of_subtree(farthest - ply, visits, table.generation());
            table.store(self.node(id).key(), entry);
        }
        Ok(())
    }

    /// The most visited of the nodes that `may_stay`, as many as fill a quarter of the graph.
    fn survivors(
        &self,
        root: NodeId,
        may_stay: &dyn Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<Survivors, Interrupted> {
        let mut words_by_class = [0; 130];
        let mut kept = self.reachable(root, may_stay, meter)?;
        for id in kept.ids() {
            meter.poll()?;
            words_by_class[visit_class(self.tally(id).count)] += self.node(id).words.len();
        }
        let mut room = self.words().len() / 4;
        for (class, &words) in words_by_class.iter().enumerate().rev() {
            if words > room {
                let is_popular =
                    |id| kept.contains(id) && visit_class(self.tally(id).count) > class;
                kept = self.reachable(root, &is_popular, meter)?;
                break;
            }
            room -= words;
        }
        kept.plan_moves(self, meter)?;
        Ok(kept)
    }

    fn reachable(
        &self,
        root: NodeId,
        may_stay: &dyn Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<Survivors, Interrupted> {
        let mut kept = Survivors::none_of(self);
        let mut pending = vec![root];
        kept.insert(root);
        while let Some(id) = pending.pop() {
            meter.poll()?;
            for child in self.node(id).edges().filter_map(|edge| edge.child()) {
                if !kept.contains(child) && may_stay(child) {
                    kept.insert(child);
                    pending.push(child);
                }
            }
        }
        Ok(kept)
    }
}

/// The nodes to keep, as bits over the graph's words.
struct Survivors {
    starts: Vec<u64>,
    /// For each block of 64 words: which of them are kept, and how many before it are.
    covered: Vec<(u64, u32)>,
}

impl Survivors {
    fn none_of(graph: &Graph) -> Self {
        Self { starts: vec![0; graph.words().len().div_ceil(64)], covered: Vec::new() }
    }

    fn insert(&mut self, id: NodeId) {
        self.starts[id.get() as usize / 64] |= 1 << (id.get() % 64);
    }

    fn contains(&self, id: NodeId) -> bool {
        self.starts[id.get() as usize / 64] >> (id.get() % 64) & 1 != 0
    }

    /// In order of address.
    fn ids(&self) -> impl Iterator<Item = NodeId> {
        (0..).zip(&self.starts).flat_map(|(block, &bits): (u32, _)| {
            let rest = std::iter::successors(Some(bits), |&bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|&bits| bits != 0)
                .filter_map(move |bits| NodeId::new(block * 64 + bits.trailing_zeros()))
        })
    }

    fn plan_moves(&mut self, graph: &Graph, meter: &mut Meter) -> Result<(), Interrupted> {
        let mut covered = vec![(0u64, 0); self.starts.len()];
        for id in self.ids() {
            meter.poll()?;
            let start = id.get() as usize;
            (start..start + graph.node(id).words.len())
                .for_each(|word| covered[word / 64].0 |= 1 << (word % 64));
        }
        let mut before = 0;
        for block in &mut covered {
            block.1 = before;
            before += block.0.count_ones();
        }
        self.covered = covered;
        Ok(())
    }

    fn destination(&self, id: NodeId) -> NodeId {
        let (bits, before) = self.covered[id.get() as usize / 64];
        NodeId::MIN.saturating_add(before + (bits & ((1 << (id.get() % 64)) - 1)).count_ones())
    }
}
