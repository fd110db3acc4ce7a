//! What a proof needs of history, and whether another history gives it that.
//!
//! In general that is a [`Footprint`]: the histories must agree on all that the proof tested. A
//! filter of keys fills up in a large proof, though, and then only the same history will do.
//!
//! Under [`Superko`] a proof needs less. The loser always has a move, so more bans on the loser do
//! no harm, and nor do fewer on the winner. It is enough that
//!
//! - each earlier position that banned a move of the loser's is still there, and
//! - no move of the winner's leads to an earlier position.
//!
//! The first are few, and are known by how far back they lie. For the second, the proof keeps the
//! stones that the winner has after every move, and the numbers of stones that occur. Most earlier
//! positions lack one of those stones or have other numbers. The rest are *suspects*, which did no
//! harm when the proof was found, so the same suspects do none now.

use plyward_game::{Placement, Player, Points, Score, Superko, TwoPlayer};
use tt::key_of_bits;

use crate::footprint::Footprint;

/// A game's [`Superko`], unless history can also draw, which is beyond what that describes.
#[inline(always)]
pub(super) fn superko_of<G: TwoPlayer>(game: &G) -> Option<impl Superko<G::Move>> {
    if G::HISTORY_DRAWS { None } else { game.superko() }
}

/// A proof that `winner` secures `bound`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Win {
    pub(super) winner: Player,
    pub(super) bound: Score,
    pub(super) grounds: Grounds,
}

impl Win {
    /// The proof that holds if the loser may choose between the two.
    #[inline(always)]
    pub(super) fn and(mut self, other: &Self) -> Self {
        self.bound = self.bound.min(other.bound);
        self.grounds.absorb(&other.grounds);
        self
    }

    /// Extends the proof back over the move that `mover` has just made from the placement `before`,
    /// which had `earlier` positions in its history.
    #[inline(always)]
    pub(super) fn step_back<M>(
        &mut self,
        superko: &impl Superko<M>,
        mover: Player,
        before: &Placement,
        earlier: usize,
    ) {
        // The position that the move left is now part of the proof, and always there to ban.
        self.grounds.bans >>= u32::from(superko.earlier().len() > earlier);
        let after = superko.placement();
        let is_pass = [mover, !mover].iter().all(|&side| after.stones(side) == before.stones(side));
        if self.winner == mover && !is_pass {
            self.grounds.absorb(&Grounds::new(after.stones(mover), tally(&after, mover), 0));
        }
    }
}

/// What a proof rests on. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Grounds {
    /// A footprint, or under superko two sets of 128 bits: the points that are not the winner's
    /// after some move of theirs, and the [`tally`] of each such position.
    pub(super) footprint: Footprint,
    /// The earlier positions that must ban the loser's moves, as bits from the newest back. The
    /// sign stands for all that are further back.
    pub(super) bans: i32,
}

/// A bit for the numbers of stones. More stones of the winner's never give a lower row of eight.
#[inline(always)]
fn tally(placement: &Placement, winner: Player) -> u128 {
    1 << (row_of(placement.stones(winner).count_ones())
        + placement.stones(!winner).count_ones() % 8)
}

#[inline(always)]
fn row_of(stones: u32) -> u32 {
    8 * stones.min(15)
}

#[inline(always)]
fn halves(bits: u128) -> [u64; 2] {
    [bits as u64, (bits >> 64) as u64]
}

impl Grounds {
    #[inline(always)]
    fn new(kept: Points, tallies: u128, bans: i32) -> Self {
        let [lost_low, lost_high] = halves(!kept);
        let [tallies_low, tallies_high] = halves(tallies);
        Self { footprint: Footprint([lost_low, lost_high, tallies_low, tallies_high]), bans }
    }

    /// The stones that the winner has after each of their moves.
    #[inline(always)]
    fn kept(&self) -> Points {
        !(u128::from(self.footprint.0[0]) | u128::from(self.footprint.0[1]) << 64)
    }

    #[inline(always)]
    fn tallies(&self) -> u128 {
        u128::from(self.footprint.0[2]) | u128::from(self.footprint.0[3]) << 64
    }

    /// Those of a [guarantee](Superko::guarantee) that rests on `stones`.
    #[inline(always)]
    pub(super) fn of_guarantee(stones: Points) -> Self {
        if stones == 0 {
            return Self::default();
        }
        Self::new(stones, u128::MAX << row_of(stones.count_ones() + 1), 0)
    }

    /// Those of having looked at a position, where every footprint starts as `least`.
    #[inline(always)]
    pub(super) fn of_position<G: TwoPlayer>(game: &G, least: Footprint) -> Self {
        let mut grounds = Self::default();
        if superko_of(game).is_none() {
            grounds.footprint = least;
            grounds.footprint.add(game.repetition_key());
        }
        grounds
    }

    #[inline(always)]
    pub(super) fn absorb(&mut self, other: &Self) {
        self.footprint.absorb(&other.footprint);
        self.bans |= other.bans;
    }

    /// Adds the bans on the mover here, who has no better move among the rest.
    #[inline]
    pub(super) fn add_bans<G: TwoPlayer>(&mut self, game: &G) {
        if superko_of(game).is_none() {
            return game.for_each_ban(|key| self.footprint.add(key));
        }
        let history = game.history().unwrap_or_default();
        game.for_each_ban(|key| {
            self.bans |= match history.iter().rev().position(|&earlier| earlier == key) {
                Some(back) => 1 << back.min(31),
                None => -1,
            };
        });
    }

    /// The same for the mirror image under `symmetry`.
    #[inline]
    pub(super) fn image<G: TwoPlayer>(&self, game: &G, symmetry: Option<u8>) -> Self {
        match superko_of(game).zip(symmetry) {
            // If the winner makes no move, all points count as kept, even those off the board.
            Some((superko, symmetry)) if self.tallies() != 0 => {
                Self::new(superko.image(self.kept(), symmetry), self.tallies(), self.bans)
            }
            _ => *self,
        }
    }

    /// A key of the earlier positions that are needed as bans or are suspects, as they look under
    /// `symmetry`. It is 0 if there are none.
    #[inline]
    pub(super) fn signature<M>(
        &self,
        superko: &impl Superko<M>,
        winner: Player,
        symmetry: Option<u8>,
    ) -> u64 {
        let kept = self.kept();
        let mut signature = 0u64;
        let mut bans = self.bans;
        for placement in superko.earlier().iter().rev() {
            let is_ban = bans & 1 != 0;
            bans >>= 1;
            let is_suspect = placement.stones(winner) & kept == kept
                && tally(placement, winner) & self.tallies() != 0;
            if is_ban || is_suspect {
                let [own, other] = [winner, !winner].map(|player| {
                    let stones = placement.stones(player);
                    halves(symmetry.map_or(stones, |symmetry| superko.image(stones, symmetry)))
                });
                let mover = placement.mover().map_or(1, |mover| 2 + mover as u64);
                let role = mover << 1 | u64::from(is_ban);
                let term = key_of_bits(&[role, own[0], own[1], other[0], other[1]]);
                signature = signature.wrapping_add(term);
            }
        }
        signature
    }
}
