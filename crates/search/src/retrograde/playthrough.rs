//! Playing a database's win through under the real rules, against every defence.

use plyward_game::TwoPlayer;

use super::names::{Names, hash_of, push_name};
use super::past::Past;
use super::{Database, Outcome};
use crate::limits::{Halt, MemoryCap, Meter};

/// A longer line could exhaust the stack.
const LONGEST_LINE: usize = 500;

pub(super) struct Playthrough<'p, 'b, G> {
    game: G,
    database: &'p Database,
    past: &'p Past,
    meter: Meter<'b>,
    cap: MemoryCap,
    /// The states that have been played through, each with its clock. Where the game hides its
    /// clock or its history, nothing found on one line holds for another, and this stays empty.
    seen: Names,
    verdicts: Vec<bool>,
    name: Vec<u64>,
}

impl<'p, 'b, G: TwoPlayer> Playthrough<'p, 'b, G> {
    pub(super) fn new(
        root: &G,
        database: &'p Database,
        past: &'p Past,
        meter: Meter<'b>,
        cap: MemoryCap,
    ) -> Self {
        let seen = Names::new(size_of::<G::Identity>().div_ceil(8) + 1);
        let game = root.clone();
        Self { game, database, past, meter, cap, seen, verdicts: Vec::new(), name: Vec::new() }
    }

    /// A best move, if the winner can keep to the database without ever meeting a draw.
    pub(super) fn best_move(&mut self, outcome: Outcome) -> Result<Option<G::Move>, Halt> {
        self.move_that_holds(outcome, 0)
    }

    fn move_that_holds(&mut self, outcome: Outcome, ply: usize) -> Result<Option<G::Move>, Halt> {
        let is_winner = outcome.value > 0;
        let mut best = None;
        for &mv in self.game.moves().iter() {
            self.meter.poll()?;
            let Some(after) = self.database.outcome_of_move(&mut self.game, mv) else {
                return Ok(None);
            };
            if is_winner && after != outcome {
                continue;
            }
            let mover = self.game.mover();
            let undo = self.game.make(mv);
            let value = if self.game.mover() == mover { after.value } else { -after.value };
            let plies = after.plies.saturating_sub(1);
            let holds = value != 0 && self.holds(Outcome { value, plies }, ply + 1)?;
            self.game.unmake(mv, undo);
            if holds == is_winner {
                return Ok(holds.then_some(mv));
            }
            best = best.or((holds && after == outcome).then_some(mv));
        }
        Ok(best)
    }

    fn holds(&mut self, outcome: Outcome, ply: usize) -> Result<bool, Halt> {
        self.meter.tick()?;
        if self.game.draw(0).is_some() || ply >= LONGEST_LINE {
            return Ok(false);
        }
        if !self.game.has_moves() || self.past.leaves_alone(outcome, &self.game) {
            return Ok(true);
        }
        let hash = self.name_state();
        if let Some(number) = self.seen.find(hash, self.name.iter().copied()) {
            return Ok(self.verdicts[number]);
        }
        let holds = self.move_that_holds(outcome, ply)?.is_some();
        if self.past.is_known() && self.seen.bytes_with(1) < self.cap.bytes() {
            let hash = self.name_state();
            self.seen.make_room(1, &mut || Ok(self.meter.poll()?))?;
            if self.seen.insert(hash, &self.name) == self.verdicts.len() {
                self.verdicts.push(holds);
            }
        }
        Ok(holds)
    }

    /// Puts the state's name in `name`, and returns its hash.
    fn name_state(&mut self) -> u32 {
        self.name.clear();
        push_name(&self.game.identity(), &mut self.name);
        self.name.push(self.game.plies_until_draw().unwrap_or(0).into());
        hash_of(self.name.iter().copied())
    }
}
