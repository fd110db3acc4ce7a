//! Where a score depends on the path to the position.

use plyward_game::{Draw, TwoPlayer};
use tt::{Cache, Ranked};

use super::worker::{Node, Worker};
use super::{Entry, History};
use crate::footprint::Footprint;

impl<G: TwoPlayer, T: Cache<Entry>> Worker<'_, G, T> {
    #[inline(always)]
    fn is_in_mode(&self, mode: History) -> bool {
        (G::HISTORY_BANS_MOVES || G::HISTORY_DRAWS) && self.settings.history == mode
    }

    #[inline(always)]
    pub(super) fn is_drawn(&mut self, ply: usize) -> bool {
        match self.game.draw(ply).filter(|_| ply > 0) {
            None => false,
            Some(Draw::Dead) => true,
            Some(_) => {
                self.path_effects += 1;
                self.settings.history_draws
            }
        }
    }

    /// The key for this node's score. The sound mode adds the history to it; a dense entry has
    /// no room to say which part of the history mattered.
    #[inline(always)]
    pub(super) fn score_key(&self, ply: usize) -> u64 {
        let signature = || Footprint::EVERYTHING.signature(&self.game, ply).unwrap_or(0);
        let key = self.game.key() ^ if self.sweeps.is_running { 0x9e37_79b9_7f4a_7c15 } else { 0 };
        if self.is_in_mode(History::Sound) { !key ^ signature() } else { key }
    }

    /// The move that another history found here.
    #[inline(always)]
    pub(super) fn shared_move(&self) -> Option<G::Move> {
        self.is_in_mode(History::Sound).then(|| self.table.probe(self.game.key())?.best()).flatten()
    }

    #[inline(always)]
    pub(super) fn share_move(&self, entry: Entry) {
        if self.is_in_mode(History::Sound) && !self.sweeps.is_running {
            self.table.store(self.game.key(), entry.shallower(entry.depth()));
        }
    }

    /// Whether the score that a node has just got must stay out of the table.
    #[inline(always)]
    pub(super) fn withholds(&mut self, node: &Node<G::Move>) -> bool {
        if self.is_in_mode(History::Withhold) {
            self.game.for_each_ban(|_| self.path_effects += 1);
            return self.path_effects != node.path_effects_before;
        }
        self.is_in_mode(History::Sound) && self.game.history().is_none()
    }
}
