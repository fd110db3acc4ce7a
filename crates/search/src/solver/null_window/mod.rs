//! Depth-first proof of whether a value is above a threshold, for games whose lines all end.

mod children;
mod rehearsal;
mod sharing;

use std::ops::ControlFlow::Continue;

use children::Child;
use plyward_game::{Score, TwoPlayer};
use rehearsal::{WORTH_A_HINT, lead_and_key};
use sharing::Sharing;
use tt::Cache;

use super::narrowing::Tester;
use super::{Bounds, Filter};
use crate::busy::BusyMarks;
use crate::cpu::{Cpu, with_best_cpu};
use crate::limits::{Budget, Halt, Interrupted, Meter};
use crate::move_ids::{MoveId, MoveIds};
use crate::retrograde::Probe;
use crate::stats::Stats;

/// A line this long is taken to be endless, before it can exhaust the stack.
const LONGEST_LINE: u32 = 500;

/// A question: whether the position with `key` is worth more than `threshold`.
#[derive(Clone, Copy, Default)]
struct Node {
    key: u64,
    threshold: Score,
    /// What its mover has banked.
    lead: Score,
}

impl Node {
    /// The bound among `known` that answers the question, if one does.
    #[inline(always)]
    fn settled_by(self, known: Bounds) -> Option<Score> {
        let (lower, upper) = known.range(self.lead);
        if lower > self.threshold {
            Some(lower)
        } else {
            (upper <= self.threshold).then_some(upper)
        }
    }
}

pub(super) struct NullWindow<'s, G: TwoPlayer, T> {
    game: G,
    table: &'s T,
    database: &'s Probe,
    ids: &'s MoveIds<G::Move>,
    filter: Filter<'s>,
    meter: Meter<'s>,
    stats: Stats,
    /// The children of every node on the current line, so that no node allocates.
    children: Vec<Child<G::Move>>,
    /// A search on one thread has none.
    sharing: Option<Sharing<'s>>,
    longest_line: u32,
    is_rehearsal: bool,
    /// The move that the rehearsal favours at the root, once it is over.
    rehearsed: Option<Bounds>,
    /// The greatest ply reached below the current node.
    deepest_ply: u32,
    /// Why the search has ended, if it is interrupted.
    halt: Halt,
}

/// A bound on the far side of the threshold, with the move that achieves it if it is above.
type Tested<M> = (Score, Option<M>);

impl<G: TwoPlayer, T: Cache<Bounds>> Tester for NullWindow<'_, G, T> {
    /// The root is always expanded, since the table cannot be trusted for a move: it may be a
    /// mirror image's.
    fn test(&mut self, threshold: Score) -> Result<Tested<MoveId>, Halt> {
        let known = match self.rehearsed {
            Some(known) => known,
            None => self.rehearse()?,
        };
        self.rehearsed = Some(known);
        let (bound, best) = self.test_root(threshold, known)?;
        Ok((bound, best.map(|mv| self.ids.id_of(mv))))
    }

    fn stats(&self) -> Stats {
        Stats { nodes: self.meter.nodes, ..self.stats }
    }
}

impl<'s, G: TwoPlayer, T: Cache<Bounds>> NullWindow<'s, G, T> {
    pub(super) fn new(
        game: &G,
        table: &'s T,
        database: &'s Probe,
        filter: Filter<'s>,
        budget: &'s Budget,
        ids: &'s MoveIds<G::Move>,
        marks: Option<&'s BusyMarks>,
    ) -> Self {
        Self {
            game: game.clone(),
            table,
            database,
            ids,
            filter,
            meter: budget.meter(),
            stats: Stats::default(),
            children: Vec::with_capacity(512),
            sharing: marks.map(Sharing::new),
            longest_line: budget.depth_limit().unwrap_or(u32::MAX).min(LONGEST_LINE),
            is_rehearsal: false,
            rehearsed: None,
            deepest_ply: 0,
            halt: Halt::Limit,
        }
    }

    fn test_root(&mut self, threshold: Score, known: Bounds) -> Result<Tested<G::Move>, Halt> {
        self.meter.tick()?;
        let (lead, key) = lead_and_key(&self.game, self.is_rehearsal);
        let root = Node { key, threshold, lead: lead.into() };
        self.watch_root(Some(root));
        loop {
            let expanded = with_best_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || self.expand(cpu, threshold, known, 0)
            ));
            if let Ok((tested, _)) = expanded {
                self.announce(root, tested);
                return Ok(tested);
            }
            self.resume_at(0, 0).map_err(|Interrupted| self.halt.clone())?;
            // Another thread has the answer. A second try finds its move among the stored children.
            self.watch_root(None);
        }
    }

    /// A lead, as a constant in a game that banks nothing.
    #[inline(always)]
    fn lead_or_zero(&self, lead: Score) -> Score {
        if self.game.banked().is_some() { lead } else { 0 }
    }

    #[cold]
    fn give_up(&mut self, halt: Halt) -> Interrupted {
        self.halt = halt;
        Interrupted
    }

    #[inline(always)]
    fn probe(&mut self, key: u64) -> Option<Bounds> {
        if self.filter.may_hold(key) {
            return self.stats.table.probe(self.table, key);
        }
        self.stats.table.probes += 1;
        None
    }

    /// Tests an unfinished position that its own bounds do not settle.
    #[inline(always)]
    fn test_child(&mut self, cpu: impl Cpu, node: Node, ply: u32) -> Result<Score, Interrupted> {
        cpu.run(
            #[inline(always)]
            move || {
                self.meter.tick()?;
                let node = Node { lead: self.lead_or_zero(node.lead), ..node };
                let known = self.probe(node.key).unwrap_or(Bounds::UNKNOWN);
                if let Some(bound) = node.settled_by(known) {
                    self.stats.table_cutoffs += 1;
                    return Ok(bound);
                }
                self.enter_shared(node, ply)?;
                let nodes_before = self.meter.nodes;
                let deepest_before = std::mem::replace(&mut self.deepest_ply, ply);
                let (tested, listed) = self.expand(cpu, node.threshold, known, ply)?;
                let nodes = self.meter.nodes - nodes_before;
                if is_worth_storing(listed, nodes) {
                    self.store(node, known, tested, nodes, ply);
                }
                self.deepest_ply = self.deepest_ply.max(deepest_before);
                Ok(tested.0)
            },
        )
    }

    /// Adds to what was `known` of `node` the result of a search of `nodes` below it.
    #[inline(always)]
    fn store(&mut self, node: Node, known: Bounds, tested: Tested<G::Move>, nodes: u64, ply: u32) {
        let work = crate::stats::work(nodes);
        let proved = known.narrowed(node.threshold, tested, node.lead);
        let proved = proved.ranked(self.deepest_ply - ply, work, self.table.generation());
        self.stats.table.store(self.table, node.key, proved);
        self.filter.insert(node.key);
        if self.is_rehearsal()
            && nodes >= WORTH_A_HINT
            && let Some(best) = tested.1
        {
            self.leave_hint(node.key, best, work);
        }
    }

    /// Tests the present position by its children, and also says how many moves it has.
    #[inline(always)]
    fn expand(
        &mut self,
        cpu: impl Cpu,
        threshold: Score,
        known: Bounds,
        ply: u32,
    ) -> Result<(Tested<G::Move>, usize), Interrupted> {
        if ply >= self.longest_line {
            return Err(self.give_up(Halt::Depth));
        }
        let base = self.children.len();
        let (mut tested, listed) = self.list_children(threshold, known)?;
        // The most nodes that any child has taken to refute.
        let mut largest = 0;
        if tested.1.is_none() && self.children.len() > base + 1 {
            tested = self.look_up_children(base, threshold, tested.0, &mut largest);
        }
        while tested.1.is_none()
            && let Some(child) = self.take_best(base)
        {
            let Continue(_mark) = self.claim(child, largest) else { continue };
            let nodes_before = self.meter.nodes;
            let end = self.children.len();
            let undo = self.game.make(child.mv);
            debug_assert_eq!(self.game.key(), self.game.recomputed_key(), "the key drifted");
            let searched = self.test_child(cpu, child.node(threshold), ply + 1);
            if searched.is_err() && !self.is_abandoning() {
                return Err(Interrupted);
            }
            self.game.unmake(child.mv, undo);
            let bound = match searched {
                Ok(bound) => bound,
                Err(Interrupted) => self.resume_at(ply + 1, end)?,
            };
            let bound = if child.keeps_turn { bound } else { -bound };
            tested = (tested.0.max(bound), (bound > threshold).then_some(child.mv));
            largest = largest.max(self.meter.nodes - nodes_before);
        }
        self.children.truncate(base);
        if let Some(best) = tested.1 {
            self.stats.move_cutoffs += 1;
            self.stats.stored_move_cutoffs += u64::from(known.favours(best));
        }
        Ok((tested, listed))
    }
}

/// A store waits for memory and evicts something. That is not worth it for a node whose few
/// `moves` the rules settle, nor for a forced move into a small subtree.
#[inline(always)]
fn is_worth_storing(moves: usize, nodes: u64) -> bool {
    const FEW_MOVES: usize = 8;
    const FEW_NODES: u64 = 8;
    if moves == 1 { nodes >= FEW_NODES } else { nodes > 0 || moves > FEW_MOVES }
}
