//! A node's children: those that the rules or the table settle, and the order of the rest.

use plyward_game::{Score, TwoPlayer};
use tt::{Cache, Ranked};

use super::rehearsal::{bounds, lead_and_key};
use super::{Node, NullWindow, Tested};
use crate::limits::Interrupted;
use crate::registers::on_local;
use crate::solver::Bounds;
use crate::solver::rules::{UNDECLARED_DRAW, for_parent, is_undeclared_draw};

/// A move that the rules alone have not settled.
#[derive(Clone, Copy)]
pub(super) struct Child<M> {
    pub(super) key: u64,
    /// The priority, above 16 bits that favour the earlier in the list.
    pub(super) merit: i32,
    /// What the child's mover has banked.
    pub(super) lead: i16,
    pub(super) mv: M,
    pub(super) keeps_turn: bool,
}

impl<M> Child<M> {
    /// What to ask of the child, when its parent is tested against `threshold`.
    #[inline(always)]
    pub(super) fn node(&self, threshold: Score) -> Node {
        let threshold = if self.keeps_turn { threshold } else { -threshold - 1 };
        Node { key: self.key, threshold, lead: self.lead.into() }
    }
}

impl<G: TwoPlayer, T: Cache<Bounds>> NullWindow<'_, G, T> {
    /// Stacks the children that the rules leave open. Returns what the others show, and the number
    /// of moves.
    #[inline(always)]
    pub(super) fn list_children(
        &mut self,
        threshold: Score,
        known: Bounds,
    ) -> Result<(Tested<G::Move>, usize), Interrupted> {
        let Self { game, table, database, filter, meter, children, is_rehearsal, halt, .. } = self;
        on_local(
            game,
            #[inline(always)]
            |game| {
                let mover = game.mover();
                let base = children.len();
                let mut ceiling = Score::from(i16::MIN);
                let mut moves = G::Moves::default();
                game.generate_promising(&mut moves);
                for (place, &mv) in moves.iter().enumerate() {
                    meter.poll()?;
                    let undo = game.make(mv);
                    if is_undeclared_draw(game, 1) {
                        *halt = UNDECLARED_DRAW;
                        return Err(Interrupted);
                    }
                    let keeps_turn = game.mover() == mover;
                    let (lower, upper) =
                        for_parent(bounds(game, database, *is_rehearsal), keeps_turn);
                    if lower <= threshold && upper > threshold {
                        let (lead, key) = lead_and_key(game, *is_rehearsal);
                        filter.prefetch(key);
                        table.prefetch(key);
                        let merit = (0xffff - place as i32) & 0xffff;
                        children.push(Child { key, merit, lead, mv, keeps_turn });
                    } else {
                        ceiling = ceiling.max(upper);
                    }
                    game.unmake(mv, undo);
                    if lower > threshold {
                        return Ok(((lower, Some(mv)), moves.len()));
                    }
                }
                if children.len() > base + 1 {
                    prioritise(game, &mut children[base..], known);
                }
                Ok(((ceiling, None), moves.len()))
            },
        )
    }

    /// Enhanced transposition cutoffs: drops the children that the table refutes, or finds one
    /// that it proves. `largest` rises to the nodes that any of those dropped had taken.
    #[inline(always)]
    pub(super) fn look_up_children(
        &mut self,
        base: usize,
        threshold: Score,
        mut ceiling: Score,
        largest: &mut u64,
    ) -> Tested<G::Move> {
        for at in (base..self.children.len()).rev() {
            let child = self.children[at];
            let Some(known) = self.probe(child.key) else { continue };
            let lead = self.lead_or_zero(child.lead.into());
            let (lower, upper) = for_parent(known.range(lead), child.keeps_turn);
            if lower > threshold {
                self.stats.table_cutoffs += 1;
                return (lower, Some(child.mv));
            } else if upper <= threshold {
                self.stats.table_cutoffs += 1;
                ceiling = ceiling.max(upper);
                *largest = (*largest).max(1 << known.work());
                self.children.swap_remove(at);
            }
        }
        (ceiling, None)
    }

    #[inline(always)]
    pub(super) fn take_best(&mut self, base: usize) -> Option<Child<G::Move>> {
        if self.children.len() <= base + 1 {
            return if self.children.len() > base { self.children.pop() } else { None };
        }
        let mut best = (self.children[base].merit, base);
        for at in base + 1..self.children.len() {
            let other = (self.children[at].merit, at);
            best = std::hint::select_unpredictable(other.0 > best.0, other, best);
        }
        Some(self.children.swap_remove(best.1))
    }
}

/// This waits until there is a choice to make, and then fills the wait for the table's memory.
#[inline(always)]
fn prioritise<G: TwoPlayer>(game: &G, children: &mut [Child<G::Move>], known: Bounds) {
    for child in children {
        let is_favoured = known.favours(child.mv);
        let priority = if is_favoured { i16::MAX } else { game.proof_priority(child.mv) };
        child.merit |= i32::from(priority) << 16;
    }
}
