//! The horizon: noisy moves and answers to threats are followed until the position is calm.

use plyward_game::TwoPlayer;
use tt::Cache;

use super::Entry;
use super::node::Searched;
use super::picker::Picker;
use super::score::{self, INFINITY};
use super::worker::{Frame, MAX_PLY, Worker};
use crate::cpu::Cpu;

impl<G: TwoPlayer, T: Cache<Entry>> Worker<'_, G, T> {
    #[inline(always)]
    pub(super) fn quiesce(&mut self, cpu: impl Cpu, frame: Frame) -> Searched {
        cpu.run(
            #[inline(always)]
            move || {
                let mut frame = frame;
                self.meter.tick()?;
                self.lines[frame.ply].clear();
                if self.is_drawn(frame.ply) {
                    return Ok(0);
                } else if !self.game.has_moves() {
                    return Ok(score::of_finished(&self.game, frame.ply));
                } else if !self.settings.quiescence || frame.ply >= MAX_PLY {
                    return Ok(self.evaluate(None));
                }
                // Unless threatened, the mover may decline every noisy move.
                let is_threatened = self.game.is_threatened();
                let mut best = if is_threatened { -INFINITY } else { self.evaluate(None) };
                let (mover, mut picker) =
                    (self.game.mover(), Picker::new(None, frame.stack, is_threatened));
                while best < frame.beta
                    && let Some(mv) = picker.next(self, frame.ply)
                {
                    frame.alpha = frame.alpha.max(best);
                    let undo = self.game.make(mv);
                    let score = self.search_as(cpu, mover, frame.child(picker.end()))?;
                    self.game.unmake(mv, undo);
                    if score > frame.alpha && frame.is_pv() {
                        self.extend_line(frame.ply, mv);
                    }
                    best = best.max(score);
                    // One quiet escape is enough to show that the threat is no forced loss.
                    picker.wants_all &= score::is_loss(best);
                }
                Ok(best)
            },
        )
    }
}
