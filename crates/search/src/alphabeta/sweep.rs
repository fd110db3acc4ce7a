//! A full-width search for short forced wins, which selective search can prune away for ever when
//! they rest on a quiet sacrifice or on zugzwang.

use plyward_game::{Scoring, TwoPlayer};
use tt::Cache;

use super::score::{self, INFINITY};
use super::worker::{Frame, Worker};
use super::{Entry, Settings, Variation};
use crate::cpu::with_best_cpu;
use crate::limits::Interrupted;

const DEEPEST: i32 = 6;
/// A sweep waits until the search has taken this many times the nodes of the one before.
const PATIENCE: u64 = 24;

#[derive(Default)]
pub(super) struct Sweeps {
    depth: i32,
    last_nodes: u64,
    /// While one runs, every unfinished position is worth 0 and has another key.
    pub(super) is_running: bool,
    /// Whether one has found a forced end, which no deeper search could improve on.
    pub(super) has_settled: bool,
}

impl<G: TwoPlayer, T: Cache<Entry>> Worker<'_, G, T> {
    /// The quickest forced end, if the sweeps that are due find one.
    pub(super) fn sweep(&mut self) -> Result<Option<Variation<G::Move>>, Interrupted> {
        let is_wanted =
            self.settings.sweeps && G::MARGINS.is_some() && G::SCORING == Scoring::WinOrLose;
        while is_wanted
            && self.sweeps.depth < DEEPEST
            && self.sweeps.last_nodes * PATIENCE <= self.meter.nodes
        {
            let exact = Settings {
                history_draws: self.settings.history_draws,
                history: self.settings.history,
                ..Settings::minimax()
            };
            let (settings, nodes_before) =
                (std::mem::replace(&mut self.settings, exact), self.meter.nodes);
            (self.sweeps.depth, self.sweeps.is_running) = (self.sweeps.depth + 1, true);
            let frame = Frame::root(-INFINITY, INFINITY, self.sweeps.depth);
            let score = with_best_cpu!(|cpu| self.search(cpu, frame));
            (self.settings, self.sweeps.is_running, self.sweeps.last_nodes) =
                (settings, false, self.meter.nodes - nodes_before);
            let score = score?;
            if score::is_decided(score) {
                return Ok(Some(Variation { score, pv: self.lines[0].to_vec() }));
            }
        }
        Ok(None)
    }
}
