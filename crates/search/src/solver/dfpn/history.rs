//! How verdicts are kept sound under a game's history.

use std::hash::{BuildHasher, RandomState};

use plyward_game::{Player, Score, TwoPlayer};
use tt::key_of_bits;

use crate::draws::{has_history, may_hide_clock};
use crate::footprint::Footprint;
use crate::keys::rules_salt;

/// What a verdict must record of the way to its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// History can only end the game as endless play would, which is against the attacker. An
    /// attacker who can win can do so without repeating, so a cycle counts as a disproof, and a
    /// proof holds by whatever line it is reached. Only the clock, the ancestors to which a
    /// disproof came back, and the positions before the root need care.
    Cycles,
    /// History may do anything, so a verdict holds where the history agrees on its footprint.
    Footprints,
}

/// What the history means to the searches of one root.
pub(super) struct History {
    pub(super) method: Method,
    /// What endless play is worth to the root's mover.
    pub(super) endless: Score,
    /// The keys of the positions before the root, sorted.
    earlier: Vec<u64>,
    /// Whether a verdict carries over to other hands.
    pub(super) compares_hands: bool,
    pub(super) has_clock: bool,
    /// What every footprint starts as.
    pub(super) least_footprint: Footprint,
    /// Stands for the root with its history. If the game hides some of that, no other has the same.
    pub(super) root_signature: u64,
    rules_salt: u64,
    /// Whether the rules look at earlier positions at all.
    matters: bool,
}

impl History {
    pub(super) fn of<G: TwoPlayer>(game: &G) -> Self {
        let clock = clock(game);
        let endless = game.repetition_result().filter(|_| has_history::<G>() && clock == u32::MAX);
        let is_shown = game.history().is_some() && !may_hide_clock(game);
        let least_footprint =
            if endless.is_some() { Footprint::EVERYTHING } else { Footprint::least_for(game) };
        let has_plain_draws = game.draw_rule().is_some() || least_footprint == Footprint::default();
        let only_ends_cycles = endless.is_some() || !G::HISTORY_BANS_MOVES && has_plain_draws;
        let uses_cycles = !has_history::<G>() || is_shown && only_ends_cycles;
        let earlier = game.history().filter(|_| has_history::<G>()).unwrap_or_default();
        let mut history = Self {
            method: if uses_cycles { Method::Cycles } else { Method::Footprints },
            endless: endless.unwrap_or(0),
            earlier: earlier.to_vec(),
            compares_hands: game.hands().is_some() && clock == u32::MAX,
            has_clock: clock != u32::MAX,
            least_footprint,
            root_signature: key_of_bits(&[game.key(), clock.into()]),
            rules_salt: rules_salt(game),
            matters: has_history::<G>(),
        };
        history.digest(game.key(), is_shown);
        history
    }

    /// The part of [`of`](Self::of) that need not be compiled for each game.
    fn digest(&mut self, root: u64, is_shown: bool) {
        for &key in &self.earlier {
            self.root_signature = key_of_bits(&[self.root_signature, key]);
        }
        if self.matters && !is_shown {
            self.root_signature ^= RandomState::new().hash_one(root);
        }
        self.earlier.sort_unstable();
        // With other hands a proof passes through other positions. It does so once each, which
        // cannot end the game unless they have been repeated already.
        let has_repeated = self.earlier.windows(2).any(|pair| pair[0] == pair[1]);
        self.compares_hands &= !has_repeated && !self.has_seen(root);
    }

    /// Whether the position with `key` occurred before the root.
    #[inline(always)]
    pub(super) fn has_seen(&self, key: u64) -> bool {
        self.earlier.binary_search(&key).is_ok()
    }

    /// Whether no position before the root can matter.
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.earlier.is_empty()
    }

    /// What to XOR into keys. A proof by [`Method::Cycles`] is known to avoid only its own root and
    /// what came before that, so where history matters it serves no other root.
    pub(super) fn salt(&self, method: Method, attacker: Player) -> u64 {
        let root = if self.matters && method == Method::Cycles { self.root_signature } else { 0 };
        key_of_bits(&[self.rules_salt, root, 1 + attacker as u64, method as u64])
    }
}

/// The plies until a draw by the clock, which are `u32::MAX` if it has none or hides it.
#[inline(always)]
pub(super) fn clock<G: TwoPlayer>(game: &G) -> u32 {
    if G::HISTORY_DRAWS { game.plies_until_draw().unwrap_or(u32::MAX) } else { u32::MAX }
}
