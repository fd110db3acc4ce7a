//! The part of a listing that is compiled for each game.

use std::ops::Range;
use std::sync::Mutex;

use plyward_game::{Draw, MAX_SCORE, TwoPlayer};

use super::cursor::{Anchors, Cursor};
use super::listed::Naming;
use super::listing::{Arrival, Expander, Expansion};
use super::names::push_name;
use super::past::Past;
use super::{Database, Outcome};
use crate::draws::{UNDECLARED_DRAW, has_history};
use crate::limits::{Halt, Meter, locked};

/// In a deep and narrow graph, neighbours in a layer can have their common ancestor far above. So
/// from this depth on, every few layers are kept as anchors.
const LEAST_ANCHORED_DEPTH: usize = 32;
const LAYERS_AN_ANCHOR: usize = 8;

/// Lists a game's states, and stops at those that a database has settled.
pub(super) struct Rules<'r, G> {
    anchors: Anchors<G>,
    naming: Naming,
    known: &'r Database,
    /// With `None`, the game is listed without its history and its clock.
    past: Option<&'r Past>,
    /// Whether to give up at a state whose slice could be built instead.
    seeks_slices: bool,
    /// The state at which it did so.
    indexed: Mutex<Option<G>>,
}

impl<'r, G: TwoPlayer> Rules<'r, G> {
    pub(super) fn new(root: &G, naming: Naming, known: &'r Database) -> Self {
        let anchors = Anchors { first: 0, games: vec![root.clone()] };
        Self { anchors, naming, known, past: None, seeks_slices: false, indexed: Mutex::new(None) }
    }

    pub(super) fn after(self, past: &'r Past) -> Self {
        Self { past: Some(past), ..self }
    }

    pub(super) fn seeking_slices(self, seeks_slices: bool) -> Self {
        Self { seeks_slices, ..self }
    }

    /// The indexed state that ended the listing, if one did.
    pub(super) fn take_indexed(&self) -> Option<G> {
        locked(&self.indexed).take()
    }

    #[inline(always)]
    fn push_name(&self, game: &G, words: &mut Vec<u64>) {
        match self.naming {
            // Only a clock is in doubt, and mirror images run it down alike.
            _ if let Some(index) = G::INDEX.filter(|_| self.past.is_some_and(Past::is_empty)) => {
                words.extend(match index.slice(game) {
                    Some(slice) => [slice, index.rank(game)],
                    None => [game.key(), u64::MAX],
                });
            }
            Naming::Identity => push_name(&game.identity(), words),
            Naming::SymmetricKey => words.push(game.symmetric_key()),
        }
        if const { G::HISTORY_DRAWS } && self.past.is_some_and(Past::heeds_clock) {
            words.push(game.plies_until_draw().unwrap_or(u32::MAX).into());
        }
    }

    /// The outcome of a state below the root, if it needs no look at the moves.
    #[inline(always)]
    fn settled(&self, game: &G, has_moves: bool) -> Result<Option<Outcome>, Halt> {
        match game.draw(0) {
            Some(Draw::Dead) => return Ok(Some(Outcome::DRAW)),
            Some(_) if !G::HISTORY_DRAWS => return Err(UNDECLARED_DRAW),
            Some(draw) if self.past.is_some_and(|past| past.brings_about(draw, game)) => {
                return Ok(Some(Outcome::DRAW));
            }
            _ => {}
        }
        if !has_moves {
            let value = game.result().clamp(-MAX_SCORE, MAX_SCORE);
            return Ok(Some(Outcome { value, plies: 0 }));
        }
        let known = self.known.outcome_of(game);
        if known.is_none() && self.seeks_slices && super::slice_size(game).is_some() {
            *locked(&self.indexed) = Some(game.clone());
            return Err(Halt::Limit);
        }
        Ok(known.filter(|&outcome| match self.past {
            Some(past) => past.leaves_alone(outcome, game),
            None => outcome.plies != Outcome::UNKNOWN_PLIES,
        }))
    }
}

impl<G: TwoPlayer> Expander for Rules<'_, G> {
    fn root_name(&self) -> Vec<u64> {
        let mut words = Vec::new();
        self.push_name(&self.anchors.games[0], &mut words);
        words
    }

    fn expand(
        &self,
        tree: &[Arrival],
        states: Range<usize>,
        expansion: &mut Expansion,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let mut cursor = Cursor::new(&self.anchors, tree);
        for state in states {
            meter.tick()?;
            let (game, moves) = cursor.go_to(state);
            let settled = if state == 0 { None } else { self.settled(game, !moves.is_empty())? };
            let moves = if settled.is_some() { &[] } else { moves };
            expansion.outcomes.push(settled.unwrap_or(Outcome::DRAW));
            expansion.degrees.push(moves.len() as u32);
            let mover = game.mover();
            for &mv in moves {
                meter.poll()?;
                let undo = game.make(mv);
                self.push_name(game, &mut expansion.names);
                expansion.keeps_turn.push(game.mover() == mover);
                game.unmake(mv, undo);
            }
        }
        Ok(())
    }

    fn begin_layer(
        &mut self,
        tree: &[Arrival],
        layer: Range<usize>,
        depth: usize,
        bytes: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let history_bytes = if has_history::<G>() { 32 * depth } else { 0 };
        let copies = layer.len() + self.anchors.games.len();
        let fits = copies.saturating_mul(size_of::<G>() + history_bytes) <= bytes;
        if fits && depth >= LEAST_ANCHORED_DEPTH && depth.is_multiple_of(LAYERS_AN_ANCHOR) {
            let mut anchors = Anchors { first: layer.start, games: Vec::new() };
            let mut cursor = Cursor::new(&self.anchors, tree);
            for state in layer {
                meter.poll()?;
                anchors.games.push(cursor.go_to(state).0.clone());
            }
            drop(cursor);
            self.anchors = anchors;
        }
        Ok(())
    }
}
