use std::ops::Not;

/// One of two players; `!player` is the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The one who moves first from the start.
    #[default]
    First,
    /// The other one.
    Second,
}

impl Not for Player {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl zobrist::Feature for Player {
    const COUNT: usize = 2;

    #[inline(always)]
    fn index(self) -> usize {
        self as usize
    }
}
