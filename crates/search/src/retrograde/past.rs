//! What history and a clock can do to an outcome that was found without them.
//!
//! They only ever turn a line into a draw. So a draw stands, and a win stands or shrinks towards 0.
//! A winner who always takes the shortest way never repeats a position, so the only repetitions
//! that matter are those of positions from before the root.

use plyward_game::{Draw, Random, TwoPlayer};

use super::{Database, Outcome};

/// The history of a root.
#[derive(Clone, Debug)]
pub(super) struct Past {
    /// The positions before the root, or `None` if the game's hooks do not show how it draws.
    earlier: Option<Vec<u64>>,
    heeds_clock: bool,
    /// The [database's](Database::slack).
    slack: u32,
}

impl Past {
    pub(super) fn of<G: TwoPlayer>(root: &G, database: &Database) -> Self {
        let earlier = match root.history() {
            _ if !G::HISTORY_DRAWS => Some(Vec::new()),
            Some(history) if shows_its_draws(root) => Some(history.to_vec()),
            _ => None,
        };
        Self { earlier, heeds_clock: true, slack: database.slack() }
    }

    /// For when no earlier position can come back.
    pub(super) fn forgotten(self) -> Self {
        Self { earlier: self.earlier.map(|_| Vec::new()), ..self }
    }

    /// For judging the root's moves, after which the root too is an earlier position.
    pub(super) fn with_root(mut self, root: &impl TwoPlayer) -> Self {
        if let Some(earlier) = &mut self.earlier {
            earlier.push(root.repetition_key());
        }
        self
    }

    pub(super) fn without_clock(self) -> Self {
        Self { heeds_clock: false, ..self }
    }

    pub(super) fn is_known(&self) -> bool {
        self.earlier.is_some()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.earlier.as_ref().is_some_and(Vec::is_empty)
    }

    pub(super) fn heeds_clock(&self) -> bool {
        self.heeds_clock
    }

    /// Whether `outcome` is what `game`, which comes after the root, is really worth.
    #[inline]
    pub(super) fn leaves_alone<G: TwoPlayer>(&self, outcome: Outcome, game: &G) -> bool {
        if !G::HISTORY_DRAWS || outcome.value == 0 {
            return true;
        }
        let (Some(earlier), Some(history)) = (&self.earlier, game.history()) else { return false };
        let is_within_reach = earlier.last().is_some_and(|newest| history.contains(newest));
        let longest_line = outcome.plies.saturating_add(self.slack);
        !is_within_reach && (!self.heeds_clock || beats_clock(longest_line, game))
    }

    /// Whether `draw`, which holds in `game`, is the doing of this past or of the clock. A
    /// repetition within the line that happened to reach `game` is neither.
    pub(super) fn brings_about<G: TwoPlayer>(&self, draw: Draw, game: &G) -> bool {
        if draw == Draw::Clock {
            return self.heeds_clock;
        }
        let key = game.repetition_key();
        let count = |keys: &[u64]| keys.iter().filter(|&&earlier| earlier == key).count();
        let before_root = self.earlier.as_deref().map_or(0, count);
        before_root > 0 && game.history().map(count) == Some(before_root)
            || self.heeds_clock && game.plies_until_draw() == Some(0)
    }
}

/// Whether a game that ends within `plies` ends before its clock can.
pub(super) fn beats_clock<G: TwoPlayer>(plies: u32, game: &G) -> bool {
    game.plies_until_draw().is_some_and(|left| left == u32::MAX || plies < left)
}

/// Whether, along random lines, the game shows its clock, keeps every key since its last progress,
/// and takes only the very same state for a repetition.
fn shows_its_draws<G: TwoPlayer>(root: &G) -> bool {
    const LINES: u64 = 8;
    const PLIES: usize = 128;
    for seed in 0..LINES {
        let mut random = Random::new(seed);
        let mut game = root.clone();
        for _ in 0..PLIES {
            let key = game.key();
            let Some(before) = game.history() else { return false };
            let (length, newest) = (before.len(), before.last().copied());
            if game.plies_until_draw().is_none() || game.repetition_key() != key {
                return false;
            }
            let Some(mv) = random.choose(&game.moves()) else { break };
            game.make(mv);
            let Some(after) = game.history() else { return false };
            let has_grown = after.len() == length + 1 && after.last() == Some(&key);
            let is_unchanged = after.len() == length && after.last().copied() == newest;
            if !(has_grown || is_unchanged || after.is_empty()) {
                return false;
            }
            if game.draw(0).is_some() {
                break;
            }
        }
    }
    true
}
