//! Fourfold repetition (sennichite), which draws unless one side has checked with every move.

use plyward_game::{Hashed, Player};

use crate::position::Shogi;

const OCCURRENCES: usize = 4;
/// A position cannot recur until each side has moved twice.
const SHORTEST_CYCLE: usize = 4;
const FEWEST_PERPETUAL_CHECKS: u32 = ((OCCURRENCES - 1) * SHORTEST_CYCLE / 2) as u32;

impl Shogi {
    /// How many times this position has occurred: 1 the first time.
    ///
    /// ```
    /// use plyward_game::Notation;
    ///
    /// let mut game = plyward_shogi::Shogi::default();
    /// game.play_text("5i5h 5a5b 5h5i 5b5a")?;
    /// assert_eq!(game.repetitions(), 2);
    /// # Ok::<(), plyward_game::TextError>(())
    /// ```
    #[inline]
    pub fn repetitions(&self) -> usize {
        self.occurrences_within(usize::MAX)
    }

    /// Counts the present position too.
    #[inline(always)]
    fn occurrences_within(&self, plies: usize) -> usize {
        // Captured pieces come back, so no move rules out the positions before it.
        let earlier = self.earlier_keys();
        let recent = &earlier[earlier.len().saturating_sub(plies)..];
        1 + recent.iter().filter(|&&key| key == self.key()).count()
    }

    #[inline(always)]
    pub(crate) fn earlier_keys(&self) -> &[u64] {
        &self.history.as_slice()[self.state.history_start as usize..]
    }

    /// Whether neither player's last move gave check. No perpetual check can span such a position.
    #[inline(always)]
    pub(crate) fn is_calm(&self) -> bool {
        self.state.checks_given == 0 && !self.is_check()
    }

    /// The player who has lost by checking with every move since the first of four occurrences.
    /// Either player's move may have brought about the fourth.
    #[inline(always)]
    pub(crate) fn perpetual_checker(&self) -> Option<Player> {
        if self.state.checks_given.max(self.state.checks_received) < FEWEST_PERPETUAL_CHECKS {
            return None;
        }
        self.find_perpetual_checker()
    }

    #[cold]
    fn find_perpetual_checker(&self) -> Option<Player> {
        let spans_four = |checks: u32| self.occurrences_within(2 * checks as usize) >= OCCURRENCES;
        match (spans_four(self.state.checks_given), spans_four(self.state.checks_received)) {
            (true, false) => Some(self.turn),
            (false, true) => Some(!self.turn),
            // The attacker of a mating problem loses even if the defender has been checking too.
            (true, true) => self.attacker,
            (false, false) => None,
        }
    }

    /// Within a search one repetition is enough, since whoever repeated can do so again. That holds
    /// only in a calm position: amid checks, repeating again might lose.
    #[inline(always)]
    pub(crate) fn is_drawn_by_repetition(&self, plies_searched: usize) -> bool {
        if self.attacker.is_some() {
            return false;
        }
        match self.repetitions() {
            1 => false,
            OCCURRENCES.. => self.perpetual_checker().is_none(),
            _ => self.is_calm() && self.occurrences_within(plies_searched.saturating_sub(1)) > 1,
        }
    }
}
