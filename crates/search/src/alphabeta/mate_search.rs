//! A full-width search for short forced wins, which selective search can prune away for ever when
//! they rest on a quiet sacrifice or on zugzwang. [`Settings::sweeps`] turns it on.

use plyward_game::{Score, Scoring};

use super::Settings;
use super::deepening::Deepening;
use super::score::{self, INFINITY};
use super::worker::Frame;
use crate::limits::Interrupted;

const DEEPEST: i32 = 6;
/// The next depth waits until the whole search has taken this many times the nodes of the last.
const NODE_RATIO: u64 = 24;

/// How far the mate search has got.
#[derive(Default)]
pub(super) struct MateSearch {
    depth: i32,
    last_nodes: u64,
    /// Whether it has found a forced end, which no deeper search could improve on.
    pub(super) has_succeeded: bool,
}

impl Deepening<'_, '_> {
    /// The score of the quickest forced end, if the depths that are due find one.
    pub(super) fn search_for_mate(&mut self) -> Result<Option<Score>, Interrupted> {
        let settings = self.state.settings;
        let is_selective = self.plan.root.margins.is_some();
        if !settings.sweeps || !is_selective || self.plan.root.scoring != Scoring::WinOrLose {
            return Ok(None);
        }
        while self.mate_search.depth < DEEPEST
            && self.mate_search.last_nodes * NODE_RATIO <= self.root.meter().nodes
        {
            self.mate_search.depth += 1;
            let nodes_before = self.root.meter().nodes;
            let score = self.search_full_width(self.mate_search.depth)?;
            self.mate_search.last_nodes = self.root.meter().nodes - nodes_before;
            if score::is_decided(score) {
                self.mate_search.has_succeeded = true;
                return Ok(Some(score));
            }
        }
        Ok(None)
    }

    fn search_full_width(&mut self, depth: i32) -> Result<Score, Interrupted> {
        let usual = self.state.settings;
        self.state.settings = Settings {
            history_draws: usual.history_draws,
            history: usual.history,
            ..Settings::minimax()
        };
        self.state.is_mate_search = true;
        let searched = self.root.search(&mut self.state, Frame::root(-INFINITY, INFINITY, depth));
        self.state.is_mate_search = false;
        self.state.settings = usual;
        searched
    }
}
