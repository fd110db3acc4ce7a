//! Solves the slices of a game that banks its score. Its lines all end, so depth-first search with
//! the cells as its memory visits each position once.

use plyward_game::{MAX_SCORE, Score, TwoPlayer};

use super::cell::Cell;
use super::lookahead::{Child, Lookahead, MISSING_SLICE};
use crate::limits::Halt;

/// A line this long within one group is taken to be endless, before it can exhaust the stack.
const LONGEST_LINE: u32 = 500;

const ENDLESS: Halt =
    Halt::Unsuitable("a game that banks its score must end, but a line goes on for 500 plies");
const NO_LEAD: Halt = Halt::Unsuitable(
    "banked must give every position a lead within the range of scores; `check` says more",
);

impl<G: TwoPlayer> Lookahead<'_, G> {
    pub(super) fn solve_banked(&mut self, places: &[u32]) -> Result<(), Halt> {
        // This also leaves the code out of the build of a game that banks nothing.
        self.lead()?;
        for &place in places {
            if self.group.cell(place) == Cell::ABSENT && self.set_up(self.group.locate(place))? {
                self.solve_at(place, 0)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn lead(&self) -> Result<Score, Halt> {
        match self.game.banked() {
            Some((lead, _)) if (-MAX_SCORE..=MAX_SCORE).contains(&lead) => Ok(lead),
            _ => Err(NO_LEAD),
        }
    }

    /// Solves the present position, which is at `place`. Two threads may both do so, and agree.
    fn solve_at(&mut self, place: u32, ply: u32) -> Result<Score, Halt> {
        self.meter.tick()?;
        let gap_left = self.reset_gap(None);
        let value = self.minimax(ply, 0)?;
        self.reset_gap(Some(gap_left));
        let gain = value.saturating_sub(self.lead()?);
        if gain.unsigned_abs() > 2 * MAX_SCORE as u32 {
            return Err(NO_LEAD);
        }
        self.group.set(place, Cell::decided(gain.unsigned_abs(), gain > 0));
        Ok(value)
    }

    fn minimax(&mut self, ply: u32, gap: u32) -> Result<Score, Halt> {
        if ply >= LONGEST_LINE {
            return Err(ENDLESS);
        }
        let mover = self.game.mover();
        let mut best = None;
        let mut moves = G::Moves::default();
        self.game.generate(&mut moves);
        for &mv in moves.iter() {
            let undo = self.game.make(mv);
            let keeps_turn = self.game.mover() == mover;
            let sign = if keeps_turn { 1 } else { -1 };
            let value = match self.as_child(keeps_turn, true)? {
                Child::Known(outcome) => outcome.value,
                Child::Inside { place, .. } => match self.group.cell(place).decision() {
                    Some((gain, true)) => sign * (self.lead()? + gain as Score),
                    Some((loss, false)) => sign * (self.lead()? - loss as Score),
                    None => sign * self.solve_at(place, ply + 1)?,
                },
                Child::Missing(_) => return Err(MISSING_SLICE),
                Child::Gap => {
                    self.enter_gap(gap)?;
                    self.minimax(ply + 1, gap + 1)?.saturating_mul(sign)
                }
            };
            self.game.unmake(mv, undo);
            best = best.max(Some(value));
        }
        Ok(best.unwrap_or_else(|| self.game.result().clamp(-MAX_SCORE, MAX_SCORE)))
    }
}
