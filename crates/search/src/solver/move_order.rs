//! The order in which the prover tries moves.

use plyward_game::{Move, Player, TwoPlayer};

use crate::limits::{Interrupted, Meter};

/// One thread's order of moves, for every node on the current line.
pub(super) struct MoveOrder {
    /// The untried moves, as merits and places in their lists, with the best last.
    untried: Vec<(i64, u32)>,
    /// The history heuristic, by player and move code: how much each move has proved.
    history: Vec<u32>,
    /// A helper adds noise to the order, so that it goes down other branches first.
    thread: u64,
}

/// How far one node has got through its moves.
pub(super) struct Picker {
    base: usize,
    stored_place: Option<usize>,
    given: usize,
    /// The place in the order, from 1, of the first move of the same priority as the last given.
    pub(super) rank: usize,
    priority: i64,
}

/// A sort is a great deal of code, which is compiled only once here.
#[inline(never)]
fn sort_by_merit(moves: &mut [(i64, u32)]) {
    moves.sort_unstable_by_key(|&(merit, _)| merit);
}

#[inline(always)]
fn slot(mover: Player, mv: impl Move) -> usize {
    (mover as usize) << 16 | usize::from(mv.encode())
}

impl MoveOrder {
    pub(super) fn new(thread: usize) -> Self {
        Self { untried: Vec::with_capacity(1024), history: vec![0; 2 << 16], thread: thread as u64 }
    }

    /// Starts a node, which is ended by [`finish`](Self::finish).
    #[inline(always)]
    pub(super) fn start<M: Move>(&self, moves: &[M], stored_move: u16) -> Picker {
        let stored_place = moves.iter().position(|mv| mv.encode() == stored_move);
        Picker { base: self.untried.len(), stored_place, given: 0, rank: 1, priority: i64::MAX }
    }

    /// The stored move first. That often settles the node, so only then are the rest sorted.
    #[inline(always)]
    pub(super) fn next<G: TwoPlayer>(
        &mut self,
        picker: &mut Picker,
        game: &G,
        moves: &[G::Move],
        meter: &mut Meter,
    ) -> Result<Option<G::Move>, Interrupted> {
        picker.given += 1;
        match (picker.given, picker.stored_place) {
            (1, Some(place)) => return Ok(Some(moves[place])),
            (1, None) | (2, Some(_)) => self.sort(picker, game, moves, meter)?,
            _ => {}
        }
        let next = if self.untried.len() > picker.base { self.untried.pop() } else { None };
        let Some((merit, place)) = next else { return Ok(None) };
        if merit >> 32 < picker.priority {
            picker.priority = merit >> 32;
            picker.rank = picker.given;
        }
        Ok(Some(moves[place as usize]))
    }

    #[inline(always)]
    fn sort<G: TwoPlayer>(
        &mut self,
        picker: &Picker,
        game: &G,
        moves: &[G::Move],
        meter: &mut Meter,
    ) -> Result<(), Interrupted> {
        for (place, &mv) in moves.iter().enumerate() {
            if Some(place) == picker.stored_place {
                continue;
            }
            meter.poll()?;
            let learnt = self.history[slot(game.mover(), mv)];
            let mut merit = (i64::from(game.proof_priority(mv)) << 32) + i64::from(learnt);
            if self.thread != 0 {
                let noise = tt::key_of_bits(&[self.thread, meter.nodes, mv.encode().into()]);
                merit += (noise >> 31) as i64;
            }
            self.untried.push((merit, place as u32));
        }
        sort_by_merit(&mut self.untried[picker.base..]);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, picker: Picker) {
        self.untried.truncate(picker.base);
    }

    /// Notes that `mv` has won.
    #[inline(always)]
    pub(super) fn reward(&mut self, mover: Player, mv: impl Move, depth: u8) {
        let learnt = &mut self.history[slot(mover, mv)];
        *learnt = learnt.saturating_add(depth.into());
    }
}
