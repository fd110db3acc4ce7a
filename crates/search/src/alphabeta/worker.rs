//! One thread's search state, and its dealings with the table.

use arrayvec::ArrayVec;
use plyward_game::{MAX_SCORE, Score, TwoPlayer};
use tt::{Bound, Cache, Ranked, Stored};

use super::claims::Claims;
use super::correction::STRUCTURES;
use super::entry::Finding;
use super::experience::Lessons;
use super::ordering::Ordering;
use super::picker::Waiting;
use super::sweep::Sweeps;
use super::{Entry, Settings, score};
use crate::limits::{Budget, Meter};
use crate::stats::Stats;

/// The longest line, extensions and quiescence included.
pub(super) const MAX_PLY: usize = 128;

pub(super) struct Worker<'s, G: TwoPlayer, T> {
    pub(super) game: G,
    pub(super) table: &'s T,
    pub(super) settings: Settings,
    pub(super) meter: Meter<'s>,
    pub(super) stats: Stats,
    /// 0 for the thread whose result is reported.
    pub(super) number: usize,
    /// `None` on a single thread.
    pub(super) claims: Option<&'s Claims>,
    /// The depth of the current iteration.
    pub(super) iteration: i32,
    pub(super) ordering: Ordering<G::Move>,
    /// The evaluation at each ply of the current line, for the first player.
    pub(super) evaluations: [Option<Score>; MAX_PLY],
    pub(super) biases: Box<[i32; STRUCTURES]>,
    pub(super) waiting: Vec<Waiting<G::Move>>,
    /// The best line found from each ply.
    pub(super) lines: Vec<ArrayVec<G::Move, MAX_PLY>>,
    /// The best root move so far and its score, which outlive an interrupted iteration.
    pub(super) root_best: Option<(G::Move, Score)>,
    pub(super) sweeps: Sweeps,
    /// Root moves to leave out.
    pub(super) barred: Vec<G::Move>,
    /// How often a score has depended on the path in a way that keeps it out of the table.
    pub(super) path_effects: u64,
}

/// Where a node stands in the search.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// The first free place on the stack of waiting moves.
    pub(super) stack: usize,
    pub(super) after_null: bool,
    /// Whether some move here is expected to reach beta.
    pub(super) expects_cutoff: bool,
    /// Whether this is a trial of the node without its stored move.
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
        let [after_null, expects_cutoff, skips_stored] = [false; 3];
        Self { alpha, beta, depth, ply: 0, stack: 0, after_null, expects_cutoff, skips_stored }
    }

    #[inline(always)]
    pub(super) fn is_pv(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The frame of a child a ply shallower, still from the parent's point of view.
    #[inline(always)]
    pub(super) fn child(self, stack: usize) -> Self {
        let (depth, ply, expects_cutoff) =
            (self.depth - 1, self.ply + 1, !self.expects_cutoff && !self.is_pv());
        Self { depth, ply, stack, after_null: false, expects_cutoff, skips_stored: false, ..self }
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

impl<'s, G: TwoPlayer, T: Cache<Entry>> Worker<'s, G, T> {
    pub(super) fn new(
        game: &G,
        table: &'s T,
        settings: Settings,
        budget: &'s Budget,
        number: usize,
        lessons: Lessons,
    ) -> Self {
        Self {
            game: game.clone(),
            table,
            settings,
            meter: budget.meter(),
            stats: Stats::default(),
            number,
            claims: None,
            iteration: 0,
            ordering: Ordering::new(lessons.records),
            biases: lessons.biases,
            evaluations: [None; MAX_PLY],
            waiting: Vec::with_capacity(4096),
            lines: vec![ArrayVec::new(); MAX_PLY + 1],
            root_best: None,
            barred: Vec::new(),
            sweeps: Sweeps::default(),
            path_effects: 0,
        }
    }

    pub(super) fn into_lessons(self) -> Lessons {
        Lessons { records: self.ordering.records, biases: self.biases }
    }

    /// The cached evaluation, or else the game's.
    #[inline(always)]
    pub(super) fn evaluate(&self, entry: Option<Entry>) -> Score {
        match entry.and_then(Entry::evaluation) {
            Some(cached) => cached,
            None if G::MARGINS.is_some() && self.sweeps.is_running => 0,
            None => self.game.evaluate().clamp(-MAX_SCORE, MAX_SCORE),
        }
    }

    /// The entry's score, if it settles the node. Principal variations are searched in full.
    #[inline(always)]
    pub(super) fn table_cutoff(&mut self, entry: Option<Entry>, frame: &Frame) -> Option<Score> {
        let entry = entry.filter(|_| !frame.is_pv() && !frame.skips_stored)?;
        let (depth, score) = (entry.depth() as i32, score::from_stored(entry.score(), frame.ply));
        let is_deep_enough =
            depth == frame.depth || self.settings.deeper_cutoffs && depth > frame.depth;
        let settles = entry.bound() == Bound::Exact || entry.bound() == frame.bound_of(score);
        if !is_deep_enough || !settles || self.clock_could_overtake(entry) {
            return None;
        }
        self.stats.table_cutoffs += 1;
        Some(score)
    }

    #[inline(always)]
    pub(super) fn store(
        &mut self,
        node: &Node<G::Move>,
        frame: &Frame,
        score: Score,
        best: Option<G::Move>,
    ) {
        let entry = Entry::new(Finding {
            best,
            score: score::to_stored(score, frame.ply),
            evaluation: node.raw_evaluation,
            // An entry of depth 0 settles no node, and still gives its move.
            depth: if self.withholds(node) { 0 } else { frame.depth },
            bound: frame.bound_of(score),
            is_pv: node.is_pv,
            work: crate::stats::work(self.meter.nodes - node.nodes_before),
            generation: self.table.generation(),
        });
        self.share_move(entry);
        // A deep entry that settled nothing and yet keeps this result out would have the node
        // searched again on every visit, so it gives up depth until it yields.
        if self.stats.table.store(self.table, node.key, entry) == Stored::Kept
            && self.settings.deeper_cutoffs
            && let Some(obstacle) = self.table.probe(node.key)
        {
            self.table.store(node.key, obstacle.shallower(2));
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
    pub(super) fn extend_line(&mut self, ply: usize, mv: G::Move) {
        let [line, child, ..] = &mut self.lines[ply..] else { return };
        line.clear();
        line.push(mv);
        line.extend(child.iter().copied());
    }
}
