//! One solved slice.

use std::fmt;

use plyward_game::TwoPlayer;

use crate::retrograde::Outcome;

/// The outcome of each rank, as a code into a list of the outcomes that occur.
pub(super) struct Slice {
    pub(super) name: u64,
    /// How many of the ranks are positions.
    pub(super) positions: u64,
    /// Whether it leads to a position with no index that is won by more than 1.
    pub(super) has_margins_in_gaps: bool,
    /// In a game that banks its score, the values are what is still to gain.
    pub(super) outcomes: Vec<Outcome>,
    /// For each rank, 0 if it is no position, and else its outcome's place in the list, from 1.
    /// A code has [`width`](Self::width) bytes, least significant first.
    pub(super) codes: Vec<u8>,
}

impl Slice {
    /// What a slice takes besides its outcomes and codes, with its share of the table of slices.
    pub(super) const OVERHEAD: usize = 160;

    /// The bytes in a code, if there are that many outcomes.
    #[inline(always)]
    pub(super) fn width(outcomes: usize) -> usize {
        match outcomes {
            0..0x100 => 1,
            0x100..0x1_0000 => 2,
            _ => 4,
        }
    }

    pub(super) fn size(&self) -> u64 {
        (self.codes.len() / Self::width(self.outcomes.len())) as u64
    }

    pub(super) fn bytes(&self) -> usize {
        Self::OVERHEAD + size_of_val(&self.outcomes[..]) + self.codes.len()
    }

    #[inline(always)]
    pub(super) fn outcome(&self, rank: u64) -> Option<Outcome> {
        let rank = usize::try_from(rank).ok()?;
        let code = match Self::width(self.outcomes.len()) {
            1 => usize::from(*self.codes.get(rank)?),
            2 => usize::from(u16::from_le_bytes(*self.codes.as_chunks().0.get(rank)?)),
            _ => u32::from_le_bytes(*self.codes.as_chunks().0.get(rank)?) as usize,
        };
        self.outcomes.get(code.wrapping_sub(1)).copied()
    }

    /// The outcome of `game`, which has that rank, with what it has banked.
    #[inline(always)]
    pub(super) fn outcome_of<G: TwoPlayer>(&self, game: &G, rank: u64) -> Option<Outcome> {
        let outcome = self.outcome(rank)?;
        let lead = game.banked().map_or(0, |(lead, _)| lead);
        Some(Outcome { value: outcome.value.saturating_add(lead), ..outcome })
    }
}

impl fmt::Debug for Slice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "slice {} of {} positions", self.name, self.positions)
    }
}
