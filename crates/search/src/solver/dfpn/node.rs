//! A position as the search sees it, whatever the game.

use plyward_game::{Player, Score};

use super::hand::Hand;
use super::history::{History, Method};
use super::numbers::Side;
use super::verdict::{Ancestors, Verdict};

/// What one search of the root is to settle, and how.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) attacker: Player,
    /// The least that the attacker must get. All scores are the attacker's.
    pub(super) target: Score,
    /// What endless play is worth, which is less than the target.
    pub(super) endless: Score,
    pub(super) method: Method,
    pub(super) compares_hands: bool,
    /// What is XORed into keys, to keep other questions' entries apart.
    pub(super) salt: u64,
    /// The ply at which lines are cut short.
    pub(super) horizon: usize,
    /// Who is taken to have won there.
    pub(super) favoured: Side,
}

impl Question {
    /// Whether the root's `mover` gets more than `threshold`. The attacker is whichever player
    /// endless play would disappoint.
    pub(super) fn new(
        history: &History,
        method: Method,
        mover: Player,
        threshold: Score,
        depth_limit: Option<u32>,
    ) -> Self {
        let (attacker, target, endless) = if threshold >= history.endless {
            (mover, threshold + 1, history.endless)
        } else {
            (!mover, -threshold, -history.endless)
        };
        // Under footprints each position costs a look at the whole history.
        let longest = if method == Method::Cycles { 4000 } else { 255 };
        Self {
            attacker,
            target,
            endless,
            method,
            compares_hands: history.compares_hands && method == Method::Cycles,
            salt: history.salt(method, attacker),
            horizon: depth_limit.unwrap_or(longest).clamp(1, longest) as usize,
            favoured: Side::Defender,
        }
    }

    /// Whether the bound is good enough for the winner.
    #[inline(always)]
    pub(super) fn is_answered_by(&self, verdict: &Verdict) -> bool {
        (verdict.bound >= self.target) == (verdict.winner == Side::Attacker)
    }

    /// The verdict on a position that is back where the line was at `ply`.
    #[inline]
    pub(super) fn cycle_to(&self, ply: usize) -> Verdict {
        Verdict { ancestors: Ancestors::at(ply), ..Verdict::new(Side::Defender, self.endless) }
    }

    /// The verdict at the horizon.
    #[inline]
    pub(super) fn guess(&self) -> Verdict {
        let bound = self.target - Score::from(self.favoured == Side::Defender);
        Verdict { is_guess: true, ..Verdict::new(self.favoured, bound) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) key: u64,
    /// The key without regard to who holds what, if hands are compared, and otherwise the key.
    pub(super) board: u64,
    /// Stands for the root and the moves from it.
    pub(super) path: u64,
    /// By side. They are empty unless hands are compared.
    pub(super) hands: [Hand; 2],
    /// The plies until a draw by the clock.
    pub(super) clock: u32,
    pub(super) ply: u16,
    pub(super) mover: Side,
    pub(super) allows_drops: bool,
    /// Whether it occurred before the root, so that the game may end it by one line and not by another.
    pub(super) is_in_history: bool,
}

impl Node {
    /// What `winner` can spare here, if they can spare `below` after the moves that matter.
    #[inline(always)]
    pub(super) fn spare(&self, winner: Side, below: Hand) -> Hand {
        let spare = below.least(self.hands[winner as usize]);
        // A kind that the loser lacks would give them moves that have not been refuted.
        if self.mover != winner && self.allows_drops {
            spare.of_kinds_in(self.hands[self.mover as usize])
        } else {
            spare
        }
    }
}
