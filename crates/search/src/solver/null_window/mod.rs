//! Depth-first proof of whether a value is above a threshold, for games whose lines all end.

mod rehearsal;

use plyward_game::{Score, TwoPlayer};
use rehearsal::{REHEARSAL_SALT, WORTH_A_HINT};
use tt::Cache;

use super::narrowing::Tester;
use super::rules::{UNDECLARED_DRAW, for_parent, is_undeclared_draw};
use super::{Bounds, Filter};
use crate::cpu::{Cpu, with_best_cpu};
use crate::keys::rules_salt;
use crate::limits::{Budget, Halt, Interrupted, Meter};
use crate::move_ids::{MoveId, MoveIds};
use crate::retrograde::Probe;
use crate::stats::Stats;

/// A line this long is taken to be endless, before it can exhaust the stack.
const LONGEST_LINE: u32 = 500;

/// A move that the rules alone have not settled.
#[derive(Clone, Copy)]
struct Child<M> {
    key: u64,
    merit: i32,
    /// What the child's mover has banked.
    lead: i16,
    mv: M,
    keeps_turn: bool,
}

pub(super) struct NullWindow<'s, G: TwoPlayer, T> {
    game: G,
    table: &'s T,
    database: &'s Probe,
    ids: &'s MoveIds<G::Move>,
    filter: Filter,
    meter: Meter<'s>,
    stats: Stats,
    /// The children of every node on the current line, so that no node allocates.
    children: Vec<Child<G::Move>>,
    /// Nonzero on helper threads, which it sends down other branches first.
    order_salt: u64,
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
        filter: Filter,
        budget: &'s Budget,
        ids: &'s MoveIds<G::Move>,
        thread: usize,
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
            order_salt: (thread as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15),
            longest_line: budget.depth_limit().unwrap_or(u32::MAX).min(LONGEST_LINE),
            is_rehearsal: false,
            rehearsed: None,
            deepest_ply: 0,
            halt: Halt::Limit,
        }
    }

    fn test_root(&mut self, threshold: Score, known: Bounds) -> Result<Tested<G::Move>, Halt> {
        self.meter.tick()?;
        let tested = with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || self.expand(cpu, threshold, known, 0)
        ));
        tested.map_err(|Interrupted| self.halt.clone())
    }

    /// What the present position has banked, and its key in the table.
    #[inline(always)]
    fn lead_and_key(&self) -> (i16, u64) {
        let (lead, key) = self.game.banked().unwrap_or_else(|| (0, self.game.symmetric_key()));
        let salt = if self.is_rehearsal() { REHEARSAL_SALT } else { 0 };
        (lead as i16, key ^ salt ^ rules_salt(&self.game))
    }

    /// A child's lead, as a constant in a game that banks nothing.
    #[inline(always)]
    fn lead_of(&self, child: Child<G::Move>) -> Score {
        if self.game.banked().is_some() { child.lead.into() } else { 0 }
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
    fn test_child(
        &mut self,
        cpu: impl Cpu,
        key: u64,
        threshold: Score,
        ply: u32,
    ) -> Result<Score, Interrupted> {
        cpu.run(
            #[inline(always)]
            move || {
                self.meter.tick()?;
                let known = self.probe(key).unwrap_or(Bounds::UNKNOWN);
                let lead = self.game.banked().map_or(0, |(lead, _)| lead);
                let (lower, upper) = known.range(lead);
                if lower > threshold || upper <= threshold {
                    self.stats.table_cutoffs += 1;
                    return Ok(if lower > threshold { lower } else { upper });
                }
                let nodes_before = self.meter.nodes;
                let deepest_before = std::mem::replace(&mut self.deepest_ply, ply);
                let tested = self.expand(cpu, threshold, known, ply)?;
                let work = crate::stats::work(self.meter.nodes - nodes_before);
                let proved = known.narrowed(threshold, tested, lead).ranked(
                    self.deepest_ply - ply,
                    work,
                    self.table.generation(),
                );
                self.stats.table.store(self.table, key, proved);
                self.filter.insert(key);
                if self.is_rehearsal()
                    && self.meter.nodes - nodes_before >= WORTH_A_HINT
                    && let Some(best) = tested.1
                {
                    self.leave_hint(key, best, work);
                }
                self.deepest_ply = self.deepest_ply.max(deepest_before);
                Ok(tested.0)
            },
        )
    }

    #[inline(always)]
    fn expand(
        &mut self,
        cpu: impl Cpu,
        threshold: Score,
        known: Bounds,
        ply: u32,
    ) -> Result<Tested<G::Move>, Interrupted> {
        if ply >= self.longest_line {
            return Err(self.give_up(Halt::Depth));
        }
        let base = self.children.len();
        let mut tested = self.list_children(threshold)?;
        if tested.1.is_none() && self.children.len() > base + 1 {
            self.prioritise(base, known);
            tested = self.look_up_children(base, threshold, tested.0);
        }
        while tested.1.is_none()
            && let Some(child) = self.take_best(base)
        {
            let undo = self.game.make(child.mv);
            debug_assert_eq!(self.game.key(), self.game.recomputed_key(), "the key drifted");
            let sign = if child.keeps_turn { 1 } else { -1 };
            let child_threshold = if child.keeps_turn { threshold } else { -threshold - 1 };
            let bound = sign * self.test_child(cpu, child.key, child_threshold, ply + 1)?;
            self.game.unmake(child.mv, undo);
            tested = (tested.0.max(bound), (bound > threshold).then_some(child.mv));
        }
        self.children.truncate(base);
        if let Some(best) = tested.1 {
            self.stats.move_cutoffs += 1;
            self.stats.stored_move_cutoffs += u64::from(known.favours(best));
        }
        Ok(tested)
    }

    /// Stacks the children that the rules leave open, and returns what the others show.
    #[inline(always)]
    fn list_children(&mut self, threshold: Score) -> Result<Tested<G::Move>, Interrupted> {
        let mover = self.game.mover();
        let mut ceiling = Score::from(i16::MIN);
        let mut moves = G::Moves::default();
        self.game.generate_promising(&mut moves);
        for (place, &mv) in moves.iter().enumerate() {
            self.meter.poll()?;
            let undo = self.game.make(mv);
            if is_undeclared_draw(&self.game, 1) {
                return Err(self.give_up(UNDECLARED_DRAW));
            }
            let keeps_turn = self.game.mover() == mover;
            let (lower, upper) = for_parent(self.bounds(), keeps_turn);
            if lower <= threshold && upper > threshold {
                let (lead, key) = self.lead_and_key();
                self.table.prefetch(key);
                self.children.push(Child {
                    key,
                    merit: (0xffff - place as i32) & 0xffff,
                    lead,
                    mv,
                    keeps_turn,
                });
            } else {
                ceiling = ceiling.max(upper);
            }
            self.game.unmake(mv, undo);
            if lower > threshold {
                return Ok((lower, Some(mv)));
            }
        }
        Ok((ceiling, None))
    }

    /// This waits until there is a choice to make, and then fills the wait for the table's memory.
    #[inline(always)]
    fn prioritise(&mut self, base: usize, known: Bounds) {
        for child in &mut self.children[base..] {
            let is_favoured = known.favours(child.mv);
            let priority = if is_favoured { i16::MAX } else { self.game.proof_priority(child.mv) };
            child.merit |= i32::from(priority) << 16;
        }
    }

    /// Enhanced transposition cutoffs: drops the children that the table refutes, or finds one
    /// that it proves.
    #[inline(always)]
    fn look_up_children(
        &mut self,
        base: usize,
        threshold: Score,
        mut ceiling: Score,
    ) -> Tested<G::Move> {
        for at in (base..self.children.len()).rev() {
            let child = self.children[at];
            let Some(known) = self.probe(child.key) else { continue };
            let (lower, upper) = for_parent(known.range(self.lead_of(child)), child.keeps_turn);
            if lower > threshold {
                self.stats.table_cutoffs += 1;
                return (lower, Some(child.mv));
            } else if upper <= threshold {
                self.stats.table_cutoffs += 1;
                ceiling = ceiling.max(upper);
                self.children.swap_remove(at);
            }
        }
        (ceiling, None)
    }

    #[inline(always)]
    fn take_best(&mut self, base: usize) -> Option<Child<G::Move>> {
        let order_salt = self.order_salt;
        // A helper passes over one child in eight at first.
        let merit = |child: &Child<G::Move>| {
            let is_passed_over =
                order_salt != 0 && child.key.wrapping_mul(order_salt | 1) >> 61 == 0;
            if is_passed_over { i32::MIN } else { child.merit }
        };
        if self.children.len() <= base + 1 {
            return if self.children.len() > base { self.children.pop() } else { None };
        }
        let mut best = (merit(&self.children[base]), base);
        for at in base + 1..self.children.len() {
            let other = (merit(&self.children[at]), at);
            best = std::hint::select_unpredictable(other.0 > best.0, other, best);
        }
        Some(self.children.swap_remove(best.1))
    }
}
