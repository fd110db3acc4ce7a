//! One thread's search state, and its dealings with the table.

use arrayvec::ArrayVec;
use plyward_game::{MAX_SCORE, Score, TwoPlayer};
use tt::{Bound, Cache, Ranked, Stored};

use super::abdada::BusyMoves;
use super::correction::STRUCTURES;
use super::entry::Fields;
use super::experience::HistoryTables;
use super::ordering::Ordering;
use super::picker::ScoredMove;
use super::{Entry, Evaluator, Settings, score};
use crate::limits::{Budget, Meter};
use crate::retrograde::Probe;
use crate::stats::Stats;

/// The longest line, extensions and quiescence included.
pub(super) const MAX_PLY: usize = 128;

pub(super) struct Worker<'s, G: TwoPlayer, T, E> {
    pub(super) game: G,
    pub(super) table: &'s T,
    evaluator: E,
    pub(super) database: Probe,
    pub(super) settings: Settings,
    pub(super) meter: Meter<'s>,
    pub(super) stats: Stats,
    /// `None` on a single thread.
    pub(super) busy: Option<&'s BusyMoves>,
    /// The depth of the current iteration.
    pub(super) iteration: i32,
    pub(super) ordering: Ordering<'s, G::Move>,
    /// The evaluation at each ply of the current line, for the first player.
    pub(super) evaluations: [Option<Score>; MAX_PLY],
    pub(super) corrections: Box<[i32; STRUCTURES]>,
    pub(super) move_stack: Vec<ScoredMove<G::Move>>,
    /// The best line found from each ply.
    pub(super) pv_table: Vec<ArrayVec<G::Move, MAX_PLY>>,
    /// The best root move so far and its score, which outlive an interrupted iteration.
    pub(super) root_best: Option<(G::Move, Score)>,
    /// While this is set, every unfinished position is worth 0 and has another key.
    pub(super) is_mate_search: bool,
    /// Root moves to leave out.
    pub(super) excluded: Vec<G::Move>,
    /// How often a score has depended on the path in a way that keeps it out of the table.
    pub(super) path_effects: u64,
    /// Whether the policy wants a node that the table settled to count as its whole subtree.
    counts_transposed_work: bool,
    /// The nodes of those subtrees.
    transposed_nodes: u64,
}

/// Where a node stands in the search.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// The first free place on the move stack.
    pub(super) stack: usize,
    pub(super) after_null: bool,
    /// Whether some move here is expected to reach beta.
    pub(super) expects_cutoff: bool,
    /// Whether this is the singular search of the node, which leaves out its stored move.
    pub(super) skips_stored: bool,
}

/// What is known of a node before its moves are searched.
pub(super) struct Node<M> {
    pub(super) key: u64,
    pub(super) entry: Option<Entry>,
    pub(super) stored_move: Option<M>,
    /// `None` when the mover is threatened, or nothing needs it.
    pub(super) raw_evaluation: Option<Score>,
    /// The same, corrected.
    pub(super) evaluation: Option<Score>,
    /// Whether the node may be pruned or its moves reduced.
    pub(super) is_selective: bool,
    /// Whether the evaluation is better than it was two plies earlier.
    pub(super) is_improving: bool,
    pub(super) is_pv: bool,
    pub(super) nodes_before: u64,
    pub(super) path_effects_before: u64,
}

impl Frame {
    pub(super) fn root(alpha: Score, beta: Score, depth: i32) -> Self {
        Self {
            alpha,
            beta,
            depth,
            ply: 0,
            stack: 0,
            after_null: false,
            expects_cutoff: false,
            skips_stored: false,
        }
    }

    #[inline(always)]
    pub(super) fn is_pv(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The frame of a child a ply shallower, still from the parent's point of view.
    #[inline(always)]
    pub(super) fn child(self, stack: usize) -> Self {
        Self {
            depth: self.depth - 1,
            ply: self.ply + 1,
            stack,
            after_null: false,
            expects_cutoff: !self.expects_cutoff && !self.is_pv(),
            skips_stored: false,
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha, ..self }
    }

    #[inline(always)]
    pub(super) fn bound_of(&self, score: Score) -> Bound {
        match score {
            _ if score >= self.beta => Bound::Lower,
            _ if score <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

impl<'s, G: TwoPlayer, T: Cache<Entry>, E: Evaluator<G>> Worker<'s, G, T, E> {
    pub(super) fn new(
        game: &G,
        table: &'s T,
        evaluator: E,
        settings: Settings,
        budget: &'s Budget,
        busy: Option<&'s BusyMoves>,
        tables: HistoryTables<'s>,
    ) -> Self {
        Self {
            game: game.clone(),
            table,
            evaluator,
            database: Probe::default(),
            settings,
            meter: budget.meter(),
            stats: Stats::default(),
            busy,
            iteration: 0,
            ordering: Ordering::new(tables.moves),
            corrections: tables.corrections,
            evaluations: [None; MAX_PLY],
            move_stack: Vec::with_capacity(4096),
            pv_table: vec![ArrayVec::new(); MAX_PLY + 1],
            root_best: None,
            excluded: Vec::new(),
            is_mate_search: false,
            path_effects: 0,
            counts_transposed_work: table.counts_transposed_work(),
            transposed_nodes: 0,
        }
    }

    /// The cached evaluation, or else the evaluator's.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, entry: Option<Entry>) -> Score {
        match entry.and_then(Entry::evaluation) {
            Some(cached) => cached,
            None if E::MARGINS.is_some() && self.is_mate_search => 0,
            None => match self.database.find(&self.game) {
                Some(found) => {
                    score::of_doubtful(found.outcome.value, found.outcome.plies, E::SCORING)
                }
                None => self.evaluator.evaluate(&self.game).clamp(-MAX_SCORE, MAX_SCORE),
            },
        }
    }

    /// The score of a position below the root whose outcome in the database stands.
    #[inline(always)]
    pub(super) fn database_score(&self, ply: usize) -> Option<Score> {
        let outcome = self.database.outcome(&self.game).filter(|_| ply > 0)?;
        // Where the game plays for a margin, the plies are not those of the quickest win.
        let plies = if G::SCORING == E::SCORING { outcome.plies } else { u32::MAX };
        Some(score::of_proven(outcome.value, plies.saturating_add(ply as u32), E::SCORING))
    }

    /// The entry's score, if it settles the node. Principal variations are searched in full.
    #[inline(always)]
    pub(super) fn table_cutoff(&mut self, entry: Option<Entry>, frame: &Frame) -> Option<Score> {
        let entry = entry?;
        if frame.is_pv() || frame.skips_stored {
            return None;
        }
        let depth = entry.depth() as i32;
        let score = score::from_stored(entry.score(), frame.ply);
        let is_deep_enough =
            depth == frame.depth || self.settings.deeper_cutoffs && depth > frame.depth;
        let settles = entry.bound() == Bound::Exact || entry.bound() == frame.bound_of(score);
        if !is_deep_enough || !settles || self.clock_could_overtake(entry) {
            return None;
        }
        self.stats.table_cutoffs += 1;
        if self.counts_transposed_work {
            // The entry has only the logarithm, so this is the middle of what that stands for.
            self.transposed_nodes = self.transposed_nodes.wrapping_add(3 << entry.work() >> 1);
        }
        Some(score)
    }

    /// The count by which subtrees are measured.
    #[inline(always)]
    pub(super) fn nodes_of_work(&self) -> u64 {
        self.meter.nodes.wrapping_add(self.transposed_nodes)
    }

    #[inline(always)]
    pub(super) fn store(
        &mut self,
        node: &Node<G::Move>,
        frame: &Frame,
        score: Score,
        best: Option<G::Move>,
    ) {
        let entry = Entry::new(Fields {
            best,
            score: score::to_stored(score, frame.ply),
            evaluation: node.raw_evaluation,
            // An entry of depth 0 settles no node, and still gives its move.
            depth: if self.withholds(node) { 0 } else { frame.depth },
            bound: frame.bound_of(score),
            is_pv: node.is_pv,
            work: crate::stats::work(self.nodes_of_work().wrapping_sub(node.nodes_before)),
            generation: self.table.generation(),
        });
        self.share_move(entry);
        let stored = self.stats.table.store(self.table, node.key, entry);
        if stored == Stored::Kept && self.settings.deeper_cutoffs {
            demote(self.table, node.key);
        }
    }

    #[inline(always)]
    pub(super) fn make(&mut self, ply: usize, mv: G::Move) -> G::Undo {
        self.ordering.follow(ply, Some(mv));
        let undo = self.game.make(mv);
        debug_assert_eq!(self.game.key(), self.game.recomputed_key(), "the key drifted on {mv:?}");
        self.table.prefetch(self.position_key());
        undo
    }

    /// Makes `mv`, followed by the child's line, the line from `ply`.
    #[inline]
    pub(super) fn extend_pv(&mut self, ply: usize, mv: G::Move) {
        let [line, child, ..] = &mut self.pv_table[ply..] else { return };
        line.clear();
        line.push(mv);
        for &mv in child.iter() {
            line.push(mv);
        }
    }
}

/// A deep entry that settled nothing and yet keeps a result out would have its node searched
/// again on every visit, so it gives up depth until it yields.
#[inline(never)]
fn demote(table: &impl Cache<Entry>, key: u64) {
    if let Some(entry) = table.probe(key) {
        table.store(key, entry.shallower(2));
    }
}
