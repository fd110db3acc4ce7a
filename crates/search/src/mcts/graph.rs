//! Nodes and edges in one block of atomic words.
//!
//! A node is a header followed by its edges. Threads read and write without locks, and without
//! read-modify-write: now and then one overwrites another's update, which costs a sample and
//! heals, since values are recomputed at every visit.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use tt::{Bucket, ByteSize, Cache, Policy, SharedMemory, SizeError, Table};

use super::tally::Tally;
use crate::limits::MemoryCap;

/// The index of a node's first word. 0 is none.
pub(super) type NodeId = std::num::NonZeroU32;

pub(super) const HEADER_WORDS: usize = 3;
const KEY: usize = 0;
const TALLY: usize = 1;
/// The own estimate, the number of edges and the estimate's weight.
const SHAPE: usize = 2;

/// Losing an entry of the index only loses a transposition.
pub(super) struct FillThenOverwrite;

impl Policy<u64> for FillThenOverwrite {
    #[inline]
    fn choose_slot(&self, _new: &u64, bucket: &impl Bucket<u64>) -> Option<usize> {
        (0..bucket.ways()).find(|&slot| bucket.get(slot).is_none()).or(Some(bucket.home()))
    }
}

/// Kept on a cache line of its own, since every thread writes it.
#[repr(align(128))]
pub(super) struct Used(pub(super) AtomicUsize);

/// Words that one thread has taken for its next nodes, so that it seldom writes [`Used`].
pub(super) struct Room {
    free: Range<usize>,
    /// How many words it takes at a time.
    block: usize,
}

pub(super) struct Graph {
    memory: SharedMemory,
    pub(super) used: Used,
    pub(super) edge_words: usize,
    pub(super) index: Table<u64, FillThenOverwrite>,
    /// The root of the last search.
    pub(super) root: Option<NodeId>,
    /// The [`rules_key`](plyward_game::Game::rules_key) of its game.
    pub(super) rules_key: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Node<'g> {
    pub(super) words: &'g [AtomicU64],
    edge_words: usize,
}

/// Three words: the link (child, move, prior, turn), the tally, and with RAVE its tally.
#[derive(Clone, Copy)]
pub(super) struct Edge<'g>(&'g [AtomicU64]);

const PRIOR_SCALE: f32 = 32_767.0;
pub(super) const PRIOR_STEP: f32 = 1.0 / PRIOR_SCALE;
const KEEPS_TURN: u64 = 1 << 63;
const LEAST_BYTES: usize = 1 << 16;

impl Graph {
    pub(super) fn new(bytes: usize, has_rave: bool) -> Result<Self, SizeError> {
        ByteSize(bytes).ensure_usable(ByteSize(LEAST_BYTES))?;
        let cap = MemoryCap::new(bytes);
        let index = Table::new(cap.share(1, 16).bytes(), FillThenOverwrite)?;
        // Recycling needs three bits a word, and a stack, for a moment.
        let for_recycling = cap.share(1, 16);
        let for_nodes = cap.without(index.bytes()).without(for_recycling.bytes());
        let words = for_nodes.capacity(size_of::<u64>()).min(u32::MAX as usize);
        Ok(Self {
            memory: SharedMemory::zeroed(words)?,
            used: Used(1.into()),
            edge_words: 2 + usize::from(has_rave),
            index,
            root: None,
            rules_key: 0,
        })
    }

    /// The nodes get seven eighths of the bytes.
    pub(super) fn bytes_for(nodes: usize, moves: usize, has_rave: bool) -> usize {
        let words = HEADER_WORDS + moves * (2 + usize::from(has_rave));
        nodes.saturating_mul(words * size_of::<u64>() * 8 / 7).max(LEAST_BYTES)
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[AtomicU64] {
        self.memory.words()
    }

    pub(super) fn reset(&mut self, has_rave: bool) {
        if *self.used.0.get_mut() > 1 {
            self.index.clear();
        }
        self.used = Used(1.into());
        self.edge_words = 2 + usize::from(has_rave);
        self.root = None;
    }

    /// Whether some node has found no room since the last recycling.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.used.0.load(Relaxed) > self.words().len()
    }

    /// Whether a node with so many edges could ever be made: recycling frees half of the words.
    #[inline(always)]
    pub(super) fn can_hold(&self, edges: usize) -> bool {
        edges <= u16::MAX.into() && HEADER_WORDS + edges * self.edge_words < self.words().len() / 4
    }

    #[inline(always)]
    pub(super) fn node(&self, id: NodeId) -> Node<'_> {
        let words = &self.words()[id.get() as usize..];
        let edges = usize::from((words[SHAPE].load(Relaxed) >> 32) as u16);
        Node {
            words: &words[..HEADER_WORDS + edges * self.edge_words],
            edge_words: self.edge_words,
        }
    }

    #[inline(always)]
    pub(super) fn tally(&self, id: NodeId) -> Tally {
        Tally::load(&self.words()[id.get() as usize + TALLY])
    }

    #[inline(always)]
    pub(super) fn set_tally(&self, id: NodeId, tally: Tally) {
        tally.store(&self.words()[id.get() as usize + TALLY]);
    }

    #[inline(always)]
    pub(super) fn find(&self, key: u64) -> Option<NodeId> {
        let id = NodeId::new(self.index.probe(key)? as u32)?;
        (self.words()[id.get() as usize + KEY].load(Relaxed) == key).then_some(id)
    }

    /// Lets other paths to the position with `key` find its node.
    pub(super) fn register(&self, key: u64, id: NodeId) {
        self.index.store(key, id.get().into());
    }

    /// Room for one of so many `threads`. What they leave unused is at most a 64th of the graph.
    pub(super) fn room_for(&self, threads: usize) -> Room {
        /// A huge page, so that each thread waits for the system to clear pages of its own.
        const LARGEST_BLOCK: usize = 1 << 18;
        let block = (self.words().len() / 64 / threads).min(LARGEST_BLOCK);
        Room { free: 0..0, block: if threads > 1 { block } else { 0 } }
    }

    /// Where `length` words start that no other node has. They may lie beyond the graph's end.
    #[inline(always)]
    fn allocate(&self, room: &mut Room, length: usize) -> usize {
        if room.free.len() < length {
            let taken = length.max(room.block);
            let start = self.used.0.fetch_add(taken, Relaxed);
            room.free = start..start + taken;
        }
        room.free.start += length;
        room.free.start - length
    }

    /// Writes a node that nothing links to yet, with an edge for each of `weights`, whose prior is
    /// its share of them. The edges have no codes yet.
    pub(super) fn add(
        &self,
        room: &mut Room,
        key: u64,
        weights: &mut [f32],
    ) -> Option<(NodeId, Node<'_>)> {
        let mut scale = weights.iter().sum::<f32>().recip();
        // One NaN or infinity, or no weight at all, would leave every move with a prior of 0.
        if !(scale.is_finite() && scale > 0.0) {
            weights.fill(1.0);
            scale = (weights.len() as f32).recip();
        }
        let length = HEADER_WORDS + weights.len() * self.edge_words;
        let start = self.allocate(room, length);
        let words = self.words().get(start..start + length)?;
        words.iter().for_each(|word| word.store(0, Relaxed));
        words[KEY].store(key, Relaxed);
        words[SHAPE].store((weights.len() as u64) << 32, Relaxed);
        let node = Node { words, edge_words: self.edge_words };
        for (edge, weight) in node.edges().zip(weights) {
            // Without SSE 4.1, `ceil` would be a call into the C library.
            let steps = (*weight * scale * PRIOR_SCALE).min(PRIOR_SCALE + 1.0);
            let rounded_up = steps as u16 + u16::from(f32::from(steps as u16) < steps);
            edge.0[0].store(u64::from(rounded_up.min(PRIOR_SCALE as u16)) << 48, Relaxed);
        }
        Some((NodeId::new(start as u32)?, node))
    }

    /// An edge's value for the player who takes it: its child's, or else the mean of its leaves.
    #[inline(always)]
    pub(super) fn value_of(&self, edge: Edge) -> f32 {
        let link = edge.0[0].load(Acquire);
        let own = edge.tally().value;
        // Word 1 exists, so the child can be read before asking if there is one.
        let child = Tally::load(&self.words()[link as u32 as usize + TALLY]).value;
        let child = f32::from_bits(child.to_bits() ^ ((!link >> 63) as u32) << 31);
        std::hint::select_unpredictable(link as u32 == 0, own, child)
    }
}

impl<'g> Node<'g> {
    #[inline(always)]
    pub(super) fn key(self) -> u64 {
        self.words[KEY].load(Relaxed)
    }

    /// The value for the mover, and the visits.
    #[inline(always)]
    pub(super) fn tally(self) -> Tally {
        Tally::load(&self.words[TALLY])
    }

    #[inline(always)]
    pub(super) fn set_tally(self, tally: Tally) {
        tally.store(&self.words[TALLY]);
    }

    /// What the evaluator made of the position itself.
    #[inline(always)]
    pub(super) fn estimate(self) -> Tally {
        let tally = Tally::load(&self.words[SHAPE]);
        Tally { count: tally.count >> 16, ..tally }
    }

    #[inline(always)]
    pub(super) fn set_estimate(self, estimate: Tally) {
        let count = estimate.count.min(u16::MAX.into()) << 16
            | Tally::load(&self.words[SHAPE]).count & 0xffff;
        Tally { count, ..estimate }.store(&self.words[SHAPE]);
        self.set_tally(estimate);
    }

    /// The edges, which must be of `WORDS` words each.
    #[inline(always)]
    pub(super) fn edge_arrays<const WORDS: usize>(self) -> &'g [[AtomicU64; WORDS]] {
        self.words[HEADER_WORDS..].as_chunks().0
    }

    #[inline(always)]
    pub(super) fn edges(self) -> impl Iterator<Item = Edge<'g>> {
        let mut rest = &self.words[HEADER_WORDS..];
        std::iter::from_fn(move || rest.split_off(..self.edge_words).map(Edge))
    }
}

impl<'g> Edge<'g> {
    #[inline(always)]
    pub(super) fn of(words: &'g [AtomicU64]) -> Self {
        Self(words)
    }

    #[inline(always)]
    pub(super) fn child(self) -> Option<NodeId> {
        NodeId::new(self.0[0].load(Acquire) as u32)
    }

    #[inline(always)]
    pub(super) fn keeps_turn(self) -> bool {
        self.0[0].load(Relaxed) & KEEPS_TURN != 0
    }

    /// Publishes the child: whoever sees the link sees the whole node.
    #[inline(always)]
    pub(super) fn link(self, child: Option<NodeId>, keeps_turn: bool) {
        let fixed = self.0[0].load(Relaxed) & !KEEPS_TURN & !u64::from(u32::MAX);
        self.0[0].store(
            fixed | u64::from(child.map_or(0, NodeId::get)) | (u64::from(keeps_turn) * KEEPS_TURN),
            Release,
        );
    }

    #[inline(always)]
    pub(super) fn code(self) -> u16 {
        (self.0[0].load(Relaxed) >> 32) as u16
    }

    /// Only for an edge that has no code yet, in a node that no other thread can see.
    #[inline(always)]
    pub(super) fn set_code(self, code: u16) {
        self.0[0].store(self.0[0].load(Relaxed) | u64::from(code) << 32, Relaxed);
    }

    #[inline(always)]
    pub(super) fn prior_steps(self) -> i32 {
        (self.0[0].load(Relaxed) >> 48) as i32 & 0x7fff
    }

    #[inline(always)]
    pub(super) fn tally(self) -> Tally {
        Tally::load(&self.0[1])
    }

    #[inline(always)]
    pub(super) fn set_tally(self, tally: Tally) {
        tally.store(&self.0[1]);
    }

    #[inline(always)]
    pub(super) fn rave(self) -> Tally {
        Tally::load(&self.0[2])
    }

    #[inline(always)]
    pub(super) fn set_rave(self, tally: Tally) {
        tally.store(&self.0[2]);
    }
}
