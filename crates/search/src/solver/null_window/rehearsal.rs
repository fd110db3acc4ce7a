//! A wrong move near the root can cost more than the whole proof. So where a banked lead says
//! roughly who wins, a smaller search that trusts the lead finds a value and its moves first.

use plyward_game::{MAX_SCORE, Score, TwoPlayer};
use tt::Cache;

use super::NullWindow;
use crate::keys::rules_salt;
use crate::limits::Halt;
use crate::retrograde::Probe;
use crate::solver::Bounds;
use crate::solver::rules::known_bounds;

/// Keeps what a rehearsal stores, which proves nothing, apart from the proofs.
const REHEARSAL_SALT: u64 = 0x6a09_e667_f3bc_c909;
/// A rehearsal supposes that a lead changes by no more than this part of what the bounds allow.
const REHEARSAL_SHARE: Score = 6;
/// The nodes below a move from which a rehearsal passes it on to the proof.
pub(super) const WORTH_A_HINT: u64 = 32;

impl<G: TwoPlayer, T: Cache<Bounds>> NullWindow<'_, G, T> {
    /// Returns no bounds, but the move that the rehearsal favours at the root.
    pub(super) fn rehearse(&mut self) -> Result<Bounds, Halt> {
        let mut known = Bounds::UNKNOWN;
        let (mut lower, mut upper) = self.game.score_bounds();
        if self.game.banked().is_none() || lower <= -MAX_SCORE || upper >= MAX_SCORE {
            return Ok(known);
        }
        while lower < upper {
            let threshold = 0.clamp(lower, upper - 1);
            self.is_rehearsal = true;
            let tested = self.test_root(threshold, known);
            self.is_rehearsal = false;
            match tested? {
                (bound, Some(best)) => {
                    lower = bound;
                    known = known.favouring(best);
                }
                (bound, None) => upper = bound,
            }
        }
        Ok(known)
    }

    /// A constant in a game that banks nothing.
    #[inline(always)]
    pub(super) fn is_rehearsal(&self) -> bool {
        self.game.banked().is_some() && self.is_rehearsal
    }

    /// Has the proof try `mv` first in the position that a rehearsal knows by `key`.
    #[cold]
    pub(super) fn leave_hint(&mut self, key: u64, mv: G::Move, work: u8) {
        let key = key ^ REHEARSAL_SALT;
        let known = self.probe(key).unwrap_or(Bounds::UNKNOWN);
        let hint = known.favouring(mv).ranked(0, work, self.table.generation());
        self.stats.table.store(self.table, key, hint);
        self.filter.insert(key);
    }
}

/// What is known of `game` without a search, or in a rehearsal, supposed.
#[inline(always)]
pub(super) fn bounds<G: TwoPlayer>(
    game: &G,
    database: &Probe,
    is_rehearsal: bool,
) -> (Score, Score) {
    let (lower, upper) = known_bounds(game, 1, database);
    match game.banked() {
        Some((lead, _)) if is_rehearsal => {
            let lead = lead.max(lower).min(upper);
            let reach = |to: Score| (to - lead) / REHEARSAL_SHARE + (to - lead).signum();
            (lead + reach(lower), lead + reach(upper))
        }
        _ => (lower, upper),
    }
}

/// What `game` has banked, and its key in the table.
#[inline(always)]
pub(super) fn lead_and_key<G: TwoPlayer>(game: &G, is_rehearsal: bool) -> (i16, u64) {
    let (lead, key) = match game.banked() {
        Some((lead, key)) if is_rehearsal => (lead, key ^ REHEARSAL_SALT),
        Some(banked) => banked,
        None => (0, game.symmetric_key()),
    };
    (lead as i16, key ^ rules_salt(game))
}
