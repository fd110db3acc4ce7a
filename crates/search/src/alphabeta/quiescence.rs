//! The horizon: noisy moves and answers to threats are followed until the position is calm.

use plyward_game::{Score, TwoPlayer};
use tt::{Cache, Ranked};

use super::entry::Fields;
use super::node::Searched;
use super::picker::Picker;
use super::score::{self, INFINITY};
use super::worker::{Frame, MAX_PLY, Worker};
use super::{Entry, Evaluator, History};
use crate::cpu::Cpu;
use crate::limits::Interrupted;

impl<G: TwoPlayer, T: Cache<Entry>, E: Evaluator<G>> Worker<'_, G, T, E> {
    #[inline(always)]
    pub(super) fn quiesce(&mut self, cpu: impl Cpu, frame: Frame) -> Searched {
        cpu.run(
            #[inline(always)]
            move || {
                let frame = Frame { depth: 0, ..frame };
                self.meter.tick()?;
                self.pv_table[frame.ply].clear();
                if self.is_drawn(frame.ply) {
                    return Ok(0);
                } else if !self.game.has_moves() {
                    return Ok(score::of_finished(&self.game, frame.ply, E::SCORING));
                } else if let Some(score) = self.database_score(frame.ply) {
                    return Ok(score);
                } else if !self.settings.quiescence || frame.ply >= MAX_PLY {
                    return Ok(self.evaluate(None));
                }
                if const { E::MARGINS.is_none() } {
                    let evaluation = self.stand_pat(None);
                    return Ok(self.search_noisy_moves(cpu, frame, evaluation)?.0);
                }
                let key = self.score_key(&frame);
                let uses_table = self.stores_at_horizon();
                let entry = if uses_table { self.stats.table.probe(self.table, key) } else { None };
                if let Some(score) = self.table_cutoff(entry, &frame) {
                    return Ok(score);
                }
                let evaluation = self.stand_pat(entry);
                let corrected = evaluation.map(|raw| self.corrected(raw));
                let (score, best) = self.search_noisy_moves(cpu, frame, corrected)?;
                if uses_table && entry.is_none_or(|entry| entry.depth() == 0) {
                    let fields = Fields {
                        best,
                        score: score::to_stored(score, frame.ply),
                        evaluation,
                        depth: 0,
                        bound: frame.bound_of(score),
                        is_pv: false,
                        work: 0,
                        generation: self.table.generation(),
                    };
                    self.stats.table.store(self.table, key, Entry::new(fields));
                }
                Ok(score)
            },
        )
    }

    /// What the mover gets by declining every noisy move, which is not allowed under a threat.
    #[inline(always)]
    fn stand_pat(&mut self, entry: Option<Entry>) -> Option<Score> {
        if self.game.is_threatened() { None } else { Some(self.evaluate(entry)) }
    }

    /// A selective game has an evaluation worth caching. The careful modes of history use
    /// depth 0 for entries whose scores are not to be believed.
    #[inline(always)]
    fn stores_at_horizon(&self) -> bool {
        self.settings.deeper_cutoffs
            && self.settings.history == History::Ignore
            && !self.hides_clock()
    }

    #[inline(always)]
    fn search_noisy_moves(
        &mut self,
        cpu: impl Cpu,
        mut frame: Frame,
        evaluation: Option<Score>,
    ) -> Result<(Score, Option<G::Move>), Interrupted> {
        let mut best_score = evaluation.unwrap_or(-INFINITY);
        let mut best_move = None;
        let futility_score = match (evaluation, E::MARGINS) {
            (Some(value), Some(margins)) if self.settings.futility => Some(value + margins.over(1)),
            _ => None,
        };
        let mover = self.game.mover();
        let mut picker = Picker::new(None, frame.stack, evaluation.is_none());
        while best_score < frame.beta
            && let Some(mv) = picker.next(self, frame.ply)
        {
            frame.alpha = frame.alpha.max(best_score);
            // Delta pruning: far below the window, an even exchange is no help.
            if let Some(futility_score) = futility_score
                && futility_score <= frame.alpha
                && !self.game.exchange_gains(mv, 1)
            {
                best_score = best_score.max(futility_score);
                continue;
            }
            let undo = self.make(frame.ply, mv);
            let score = self.search_as(cpu, mover, frame.child(picker.end()))?;
            self.game.unmake(mv, undo);
            if score > frame.alpha {
                best_move = Some(mv);
                if frame.is_pv() {
                    self.extend_pv(frame.ply, mv);
                }
            }
            best_score = best_score.max(score);
            // One quiet escape is enough to show that the threat is no forced loss.
            picker.wants_all &= score::is_loss(best_score);
        }
        Ok((best_score, best_move))
    }
}
