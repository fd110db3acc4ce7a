use std::time::Duration;

/// The mover's game clock, from which a search takes its own time.
///
/// ```
/// use std::time::Duration;
/// use search::{Clock, Limits};
///
/// let clock = Clock::new(Duration::from_secs(60)).moves_to_go(10);
/// assert_eq!(clock.usual(), Duration::from_secs(6));
/// let limits = Limits::new().clock(clock);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Clock {
    left: Duration,
    increment: Duration,
    moves_to_go: u32,
}

impl Clock {
    const ASSUMED_MOVES_TO_GO: u32 = 20;

    /// `left` for the rest of the game. Take off whatever the connection needs first.
    pub fn new(left: Duration) -> Self {
        Self { left, increment: Duration::ZERO, moves_to_go: Self::ASSUMED_MOVES_TO_GO }
    }

    /// Time that is added after each move.
    pub fn increment(self, increment: Duration) -> Self {
        Self { increment, ..self }
    }

    /// More time comes after this many moves.
    pub fn moves_to_go(self, moves: u32) -> Self {
        Self { moves_to_go: moves.clamp(1, Self::ASSUMED_MOVES_TO_GO), ..self }
    }

    /// About what a move should take.
    pub fn usual(self) -> Duration {
        (self.left / self.moves_to_go).saturating_add(self.increment / 4 * 3).min(self.left / 2)
    }

    /// What no move may exceed.
    pub(crate) fn most(self) -> Duration {
        self.usual().saturating_mul(3).min(self.left / 4 * 3)
    }
}
