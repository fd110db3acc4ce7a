//! Where a score depends on the path to the position: graph history interaction.

use plyward_game::{Draw, TwoPlayer};
use tt::{Cache, Ranked, key_of_bits};

use super::worker::{Frame, Node, Worker};
use super::{Entry, Evaluator, History, score};
use crate::draws::{has_history, may_hide_clock};
use crate::footprint::Footprint;
use crate::keys::rules_salt;

/// A draw clock with this many plies left matters at any depth. Scores pass from entry to entry,
/// so a search can see much further than its depth.
const NEAR_CLOCK: i32 = 32;

impl<G: TwoPlayer, T: Cache<Entry>, E: Evaluator<G>> Worker<'_, G, T, E> {
    #[inline(always)]
    fn is_in_mode(&self, mode: History) -> bool {
        has_history::<G>() && self.settings.history == mode
    }

    #[inline(always)]
    pub(super) fn is_drawn(&mut self, ply: usize) -> bool {
        match self.game.draw(ply) {
            None => false,
            Some(_) if ply == 0 => false,
            Some(Draw::Dead) => true,
            Some(draw) => {
                let is_hidden = draw == Draw::Clock && self.hides_clock();
                self.path_effects += u64::from(is_hidden || self.is_in_mode(History::Withhold));
                self.settings.history_draws
            }
        }
    }

    /// The position's key in the table, which tells the game's variants apart.
    #[inline(always)]
    pub(super) fn position_key(&self) -> u64 {
        self.game.key() ^ rules_salt(&self.game)
    }

    /// The key for this node's score. The sound mode adds the history to it; a dense entry has
    /// no room to say which part of the history mattered.
    #[inline(always)]
    pub(super) fn score_key(&self, frame: &Frame) -> u64 {
        let mate_search_salt = if self.is_mate_search { 0x9e37_79b9_7f4a_7c15 } else { 0 };
        let key = self.position_key() ^ mate_search_salt;
        if const { has_history::<G>() } && self.is_in_mode(History::Sound) {
            !key ^ Footprint::EVERYTHING.signature(&self.game, frame.ply).unwrap_or(0)
        } else {
            key ^ self.clock_salt(frame)
        }
    }

    /// The plies until a draw by the clock, if this search scores such draws.
    #[inline(always)]
    fn draw_clock(&self) -> Option<u32> {
        if self.settings.history_draws { self.game.plies_until_draw() } else { None }
    }

    /// Once a draw clock is within reach of the search, it is part of the position.
    #[inline(always)]
    fn clock_salt(&self, frame: &Frame) -> u64 {
        match self.draw_clock() {
            Some(left) if left <= frame.depth.max(NEAR_CLOCK) as u32 => {
                key_of_bits(&[2, u64::from(left)])
            }
            _ => 0,
        }
    }

    /// Whether the entry may have been found with more time in hand than there is now.
    #[inline(always)]
    pub(super) fn clock_could_overtake(&self, entry: Entry) -> bool {
        let plies_to_end = score::plies_to_end(entry.score());
        let reach = plies_to_end.map_or(entry.depth(), |plies| plies as u32);
        match self.draw_clock() {
            // A near clock is in the key, so the entry's own search has met it.
            Some(left) if left <= NEAR_CLOCK as u32 && plies_to_end.is_none() => false,
            Some(left) => left < reach,
            None => self.hides_clock() && plies_to_end.is_some(),
        }
    }

    #[inline(always)]
    pub(super) fn hides_clock(&self) -> bool {
        self.settings.history_draws && may_hide_clock(&self.game)
    }

    /// The code of the move that another history found here.
    #[inline(always)]
    pub(super) fn shared_move(&self) -> Option<u16> {
        if const { has_history::<G>() } && self.is_in_mode(History::Sound) {
            return probe_shared(self.table, self.position_key())?.best();
        }
        None
    }

    #[inline(always)]
    pub(super) fn share_move(&self, entry: Entry) {
        if const { has_history::<G>() } && self.is_in_mode(History::Sound) && !self.is_mate_search {
            store_shared(self.table, self.position_key(), entry);
        }
    }

    /// Whether the score that a node has just got must stay out of the table.
    #[inline(always)]
    pub(super) fn withholds(&mut self, node: &Node<G::Move>) -> bool {
        if const { !has_history::<G>() } {
            return false;
        }
        if self.is_in_mode(History::Withhold) {
            self.game.for_each_ban(|_| self.path_effects += 1);
        }
        let may_rest_on_path = self.is_in_mode(History::Withhold) || self.hides_clock();
        let lacks_hook = || self.game.history().is_none() || self.hides_clock();
        may_rest_on_path && self.path_effects != node.path_effects_before
            || self.is_in_mode(History::Sound) && lacks_hook()
    }
}

// Only the sound mode needs these two, so they stay out of every node's code.

#[inline(never)]
fn probe_shared(table: &impl Cache<Entry>, key: u64) -> Option<Entry> {
    table.probe(key)
}

#[inline(never)]
fn store_shared(table: &impl Cache<Entry>, key: u64, entry: Entry) {
    table.store(key, entry.shallower(entry.depth()));
}
