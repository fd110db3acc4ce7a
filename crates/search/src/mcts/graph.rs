//! Nodes and edges in one block of atomic words.
//!
//! A node is a header followed by its edges. Threads read and write without locks, and without
//! read-modify-write: now and then one overwrites another's update, which costs a sample and
//! heals, since values are recomputed at every visit.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use tt::{Bucket, ByteSize, Cache, Policy, SharedMemory, SizeError, Table};

use crate::limits::MemoryCap;

/// The index of a node's first word. 0 is none.
pub(super) type NodeId = std::num::NonZeroU32;

pub(super) const HEADER_WORDS: usize = 3;
const KEY: usize = 0;
const STANDING: usize = 1;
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

/// A mean and how many samples are in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) value: f32,
    pub(super) count: u32,
}

impl Tally {
    #[inline(always)]
    fn load(word: &AtomicU64) -> Self {
        let bits = word.load(Relaxed);
        Self { value: f32::from_bits(bits as u32), count: (bits >> 32) as u32 }
    }

    #[inline(always)]
    fn store(self, word: &AtomicU64) {
        word.store(u64::from(self.value.to_bits()) | u64::from(self.count) << 32, Relaxed);
    }

    #[inline(always)]
    pub(super) fn with(self, sample: f32) -> Self {
        let count = (self.count + 1).min(MOST_VISITS);
        Self { value: self.value + (sample - self.value) / count as f32, count }
    }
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
/// Counts stop here, so that they convert to floats as signed numbers, which is quicker.
pub(super) const MOST_VISITS: u32 = i32::MAX as u32;
const KEEPS_TURN: u64 = 1 << 63;

impl Graph {
    pub(super) fn new(bytes: usize, has_rave: bool) -> Result<Self, SizeError> {
        const LEAST: usize = 1 << 16;
        ByteSize(bytes).ensure_usable(ByteSize(LEAST))?;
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

    #[inline(always)]
    pub(super) fn words(&self) -> &[AtomicU64] {
        self.memory.words()
    }

    pub(super) fn reset(&mut self, has_rave: bool) {
        if *self.used.0.get_mut() > 1 {
            self.index.clear();
        }
        (self.used, self.edge_words, self.root) = (Used(1.into()), 2 + usize::from(has_rave), None);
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
    pub(super) fn standing(&self, id: NodeId) -> Tally {
        Tally::load(&self.words()[id.get() as usize + STANDING])
    }

    #[inline(always)]
    pub(super) fn find(&self, key: u64) -> Option<NodeId> {
        let id = NodeId::new(self.index.probe(key)? as u32)?;
        (self.words()[id.get() as usize + KEY].load(Relaxed) == key).then_some(id)
    }

    /// Writes a node that nothing links to yet, from each move's code and share of the priors.
    #[inline(always)]
    pub(super) fn add(
        &self,
        key: u64,
        moves: impl ExactSizeIterator<Item = (u16, f32)>,
    ) -> Option<NodeId> {
        let (edges, length) = (moves.len(), HEADER_WORDS + moves.len() * self.edge_words);
        let start = self.used.0.fetch_add(length, Relaxed);
        let words = self.words().get(start..start + length)?;
        words.iter().for_each(|word| word.store(0, Relaxed));
        words[KEY].store(key, Relaxed);
        words[SHAPE].store((edges as u64) << 32, Relaxed);
        for (edge, (code, prior)) in words[HEADER_WORDS..].chunks_exact(self.edge_words).zip(moves)
        {
            let prior = ((prior * PRIOR_SCALE).ceil() as u64).min(PRIOR_SCALE as u64);
            edge[0].store(u64::from(code) << 32 | prior << 48, Relaxed);
        }
        NodeId::new(start as u32)
    }

    /// An edge's value for the player who takes it: its child's, or else the mean of its leaves.
    #[inline(always)]
    pub(super) fn value_of(&self, edge: Edge) -> f32 {
        let (link, own) = (edge.0[0].load(Acquire), edge.tally().value);
        // Word 1 exists, so the child can be read before asking if there is one.
        let child = Tally::load(&self.words()[link as u32 as usize + STANDING]).value;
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
    pub(super) fn standing(self) -> Tally {
        Tally::load(&self.words[STANDING])
    }

    #[inline(always)]
    pub(super) fn set_standing(self, standing: Tally) {
        standing.store(&self.words[STANDING]);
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
        self.set_standing(estimate);
    }

    /// The edges, which must be of `WORDS` words each.
    #[inline(always)]
    pub(super) fn edge_arrays<const WORDS: usize>(self) -> &'g [[AtomicU64; WORDS]] {
        self.words[HEADER_WORDS..].as_chunks().0
    }

    #[inline(always)]
    pub(super) fn edges(self) -> impl Iterator<Item = Edge<'g>> {
        let (mut rest, edge_words) = (&self.words[HEADER_WORDS..], self.edge_words);
        std::iter::from_fn(move || rest.split_off(..edge_words).map(Edge))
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
