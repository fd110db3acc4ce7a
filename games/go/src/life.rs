//! Unconditional life, by Benson's algorithm, and the area that it secures.
//!
//! A *region* is a connected set of points without the player's stones. It is *vital* to a chain
//! if all its empty points are liberties of that chain. The living chains are the largest set in
//! which each has two vital regions that no chain outside the set touches. The opponent cannot
//! fill the last point of either, so the chains stand even if the player only passes. Where
//! suicide is allowed, the opponent could empty a point that is no liberty, so there a vital region
//! must touch the chain with its occupied points too.
//!
//! Dead stones count at the end, and superko may ban their capture, so there are two bounds.
//!
//! - By *passing*, which is always legal, the player keeps the living stones and their eyes of one
//!   point. In each larger vital region a liberty stays empty, which is not the opponent's.
//! - By *extending* the living chains, the player gets more. First come the liberties that both
//!   players could take, every second one at least. Then, in a region that lies wholly along the
//!   living chains, the player fills the liberties of any stone that is or comes there. Each such
//!   move leaves a part of the region, which is vital to the same chains, so the chains live on and
//!   the rest of the region ends as territory.
//!
//! An extension is never suicide, since its chain lives, nor the retaking of a ko, since it
//! touches a friend. It is never captured, so it brings back no position from now on. It could
//! only bring back an earlier one that had all the living stones and that extension, and the
//! second bound is given only if the history has none.
//!
//! A region that no chain needs may also have lone *interior* points, which touch no living stone,
//! if the opponent cannot make two eyes of them. Suppose that the opponent fills all the rest. A
//! chain with just one eye can then be captured there, or else fills it and joins its neighbours.
//! If that uses up the eyes one after another, then whenever the player has no extension left,
//! the first of them that is still empty is the last liberty of a chain. The player captures there
//! and next connects, which is an extension. The opponent can prevent that only by taking back a
//! stone that has captured several, and then there is another extension. So the living stones grow
//! between any two captures on one point, and again no position comes back.

use plyward_game::{ArrayVec, Points};

use crate::bitboard::{Bits, Grid};

/// What a player secures by extending living stones. A lead is the player's least area less the
/// most that the opponent can have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    pub(crate) stones: Points,
    /// The points on which the player may have to play.
    pub(crate) extensions: Points,
    pub(crate) lead: i32,
}

/// What a player's unconditionally alive stones secure.
#[derive(Clone, Copy, Debug)]
struct Life {
    lead_by_passing: i32,
    by_extending: Claim,
}

/// One player's view of a board.
pub(crate) struct Side<B> {
    pub(crate) grid: Grid<B>,
    pub(crate) own: B,
    pub(crate) empty: B,
    pub(crate) is_to_move: bool,
    /// Whether a point is banned as a ko, which might be the one to capture on.
    pub(crate) has_ko: bool,
    pub(crate) allows_suicide: bool,
}

/// No board of 128 bits has more regions.
type Regions<B> = ArrayVec<B, 64>;

impl<B: Bits> Side<B> {
    /// The lead by passing, if any stones are unconditionally alive, and the best claim.
    #[inline(always)]
    pub(crate) fn secured(&self) -> (Option<i32>, Option<Claim>) {
        let life = self.life();
        let miai = self.life_by_miai();
        let claims = [miai, life.map(|life| life.by_extending)];
        let best = claims.into_iter().flatten().max_by_key(|claim| claim.lead);
        (life.map(|life| life.lead_by_passing), best)
    }

    /// `None` if no chain is unconditionally alive.
    #[inline(always)]
    fn life(&self) -> Option<Life> {
        let grid = self.grid;
        let others = grid.all & !self.own;
        let out_of_reach = self.must_touch(others) & !grid.beside(self.own);
        let enclosed = others & !grid.flood(out_of_reach, others);
        // Most positions end here: there must be two regions.
        if grid.flood(enclosed.first(), enclosed) == enclosed {
            return None;
        }
        self.life_among(enclosed)
    }

    #[inline(always)]
    fn life_among(&self, enclosed: B) -> Option<Life> {
        let grid = self.grid;
        let mut regions = Regions::new();
        for region in grid.parts(enclosed) {
            regions.push(region);
        }
        let mut alive = self.own;
        while regions.len() >= 2 {
            let mut survivors = B::NONE;
            for chain in grid.parts(alive) {
                let around = grid.beside(chain);
                let vital = regions.iter().filter(|&&region| self.is_vital(region, around));
                if vital.count() >= 2 {
                    survivors = survivors | chain;
                }
            }
            alive = survivors;
            let exposed = grid.beside(self.own & !alive);
            let before = regions.len();
            regions.retain(|region| *region & exposed == B::NONE);
            if regions.len() == before {
                return (alive != B::NONE).then(|| self.count(alive, &regions));
            }
        }
        None
    }

    /// The points of a region that must touch a chain to which it is vital.
    #[inline(always)]
    fn must_touch(&self, region: B) -> B {
        if self.allows_suicide { region } else { region & self.empty }
    }

    #[inline(always)]
    fn is_vital(&self, region: B, around_chain: B) -> bool {
        self.must_touch(region) & !around_chain == B::NONE
    }

    #[inline(always)]
    fn count(&self, alive: B, regions: &[B]) -> Life {
        let grid = self.grid;
        let mut vital = B::NONE;
        // A capture could spoil these regions, and a chain needs them, so the player stays out.
        let mut reserved = B::NONE;
        for chain in grid.parts(alive) {
            let around = grid.beside(chain);
            let along = regions.iter().filter(|&&region| region & !around == B::NONE).count();
            for &region in regions.iter().filter(|&&region| self.is_vital(region, around)) {
                vital = vital | region;
                if along < 2 && region & !around != B::NONE {
                    reserved = reserved | region;
                }
            }
        }
        // Each point that the player gets is also one that the opponent does not.
        let stones_alone = 2 * alive.count() - grid.all.count();
        let mut lead_by_passing = stones_alone;
        let mut lead_by_extending = stones_alone;
        let around_alive = grid.beside(alive) & !alive;
        let mut cleared = B::NONE;
        for region in grid.parts(grid.all & !alive) {
            if region & vital != B::NONE {
                lead_by_passing += if region.count() == 1 { 2 } else { 1 };
            }
            if region & reserved != B::NONE {
                lead_by_extending += 1;
            } else if self.can_clear(region, region & !around_alive) {
                cleared = cleared | region;
            }
        }
        let shared = around_alive & self.empty & !reserved & !cleared;
        lead_by_extending +=
            2 * (cleared.count() + (shared.count() + i32::from(self.is_to_move)) / 2);
        let extensions = (cleared | shared).into();
        let by_extending = Claim { stones: alive.into(), extensions, lead: lead_by_extending };
        Life { lead_by_passing, by_extending }
    }

    /// Whether the opponent can keep no stone in a region whose points all touch living stones,
    /// but for `interior`.
    #[inline(always)]
    pub(crate) fn can_clear(&self, region: B, interior: B) -> bool {
        let grid = self.grid;
        // An interior point must have two neighbours or more, and none like itself.
        let unfit = self.own | grid.beside(interior) | !grid.beside_two(grid.all);
        if interior & unfit != B::NONE || self.has_ko && interior != B::NONE {
            return false;
        }
        let mut eyes = interior;
        while eyes != B::NONE {
            let before = eyes;
            for wall in grid.parts(region & !before) {
                let touched = grid.beside(wall) & before;
                if touched == touched.first() {
                    eyes = eyes & !touched;
                }
            }
            if eyes == before {
                return false;
            }
        }
        true
    }
}
