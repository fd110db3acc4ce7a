//! Life that rests on miai: pairs of liberties, of which the player takes one whenever the
//! opponent takes the other. It is seen several moves before the stones are unconditionally alive.
//!
//! A *group* is a set of chains that pairs connect. A region round it is *closed* if each of its
//! points touches the group, or both points of a pair. No point is in two pairs, so the player gets
//! one of each. The group is then one chain, and its closed regions lie wholly along it. If two
//! parts of them are sure to be left, it is unconditionally alive, and can be
//! [extended](crate::life) over those regions.
//!
//! Until then nothing can be captured. After each move of the player's, a chain that is not yet
//! connected has a pair of liberties, and the whole group has a liberty for each of the two parts.
//! Every such move is an extension, so superko can ban it only as it can any other.

use plyward_game::ArrayVec;

use crate::bitboard::{Bits, Grid};
use crate::life::{Claim, Side};

/// Pairs of empty points, with no point in two of them.
struct Pairs<B> {
    /// No board of 128 bits has room for more.
    each: ArrayVec<B, 64>,
    points: B,
}

impl<B: Bits> Pairs<B> {
    /// Pairs two of `candidates`, if two are still free.
    #[inline(always)]
    fn add_from(&mut self, candidates: B) -> bool {
        let free = candidates & !self.points;
        let second = (free & !free.first()).first();
        if second != B::NONE {
            self.each.push(free.first() | second);
            self.points = self.points | free.first() | second;
        }
        second != B::NONE
    }

    #[inline(always)]
    fn count_within(&self, points: B) -> i32 {
        self.each.iter().filter(|&&pair| pair & !points == B::NONE).count() as i32
    }

    #[inline(always)]
    fn truncate(&mut self, length: usize) {
        for pair in self.each.drain(length..) {
            self.points = self.points & !pair;
        }
    }
}

/// The regions that could be closed if there were liberties enough for all pairs.
#[inline(always)]
pub(crate) fn closable<B: Bits>(grid: Grid<B>, own: B, empty: B) -> B {
    let others = grid.all & !own;
    let around = grid.beside(own) & others;
    let out_of_reach = others & !around & !grid.beside_two(around & empty);
    others & !grid.flood(out_of_reach, others)
}

impl<B: Bits> Side<B> {
    /// What the first group that lives by miai secures, if one does.
    #[inline(always)]
    pub(crate) fn life_by_miai(&self) -> Option<Claim> {
        let grid = self.grid;
        let closable = closable(grid, self.own, self.empty);
        if closable == closable.first() {
            return None;
        }
        let mut rest = self.own;
        while rest & grid.beside(closable) != B::NONE {
            let mut pairs = Pairs { each: ArrayVec::new(), points: B::NONE };
            let group = self.group((rest & grid.beside(closable)).first(), rest, &mut pairs);
            if let Some(claim) = self.claim_of(group, closable, &mut pairs) {
                return Some(claim);
            }
            rest = rest & !group;
        }
        None
    }

    /// The chains among `stones` that pairs connect to the chain of `seed`.
    #[inline(always)]
    fn group(&self, seed: B, stones: B, pairs: &mut Pairs<B>) -> B {
        let grid = self.grid;
        let mut group = grid.flood(seed, stones);
        loop {
            let before = group;
            for chain in grid.parts(stones & !group) {
                if pairs.add_from(grid.beside(group) & grid.beside(chain) & self.empty) {
                    group = group | chain;
                }
            }
            if group == before {
                return group;
            }
        }
    }

    #[inline(always)]
    fn claim_of(&self, group: B, closable: B, pairs: &mut Pairs<B>) -> Option<Claim> {
        let grid = self.grid;
        let around = grid.beside(group) & !group;
        let liberties = around & self.empty;
        let mut cleared = B::NONE;
        let mut eyes = 0;
        let mut last_eye = B::NONE;
        let beside_strays = grid.flood(grid.beside(self.own & !group) & closable, closable);
        for region in grid.parts(closable & !beside_strays) {
            let length = pairs.each.len();
            if self.cover(region & !around, liberties, pairs) != B::NONE {
                pairs.truncate(length);
                continue;
            }
            cleared = cleared | region;
            if region & !pairs.points != B::NONE {
                eyes += 1;
                last_eye = region;
            }
        }
        if eyes == 0 || eyes == 1 && !self.divide(last_eye, liberties, pairs) {
            return None;
        }
        // The group needs no eye in the other regions, so some of their points may stay uncovered.
        for region in grid.parts(grid.all & !group & !cleared) {
            let length = pairs.each.len();
            let interior = self.cover(region & !around, liberties, pairs);
            if region & self.own == B::NONE && self.can_clear(region, interior) {
                cleared = cleared | region;
            } else {
                pairs.truncate(length);
            }
        }
        let unpaired = (liberties & !cleared & !pairs.points).count();
        let shared = pairs.count_within(!cleared) + (unpaired + i32::from(self.is_to_move)) / 2;
        Some(Claim {
            stones: group.into(),
            extensions: (cleared | liberties).into(),
            lead: 2 * (group.count() + cleared.count() + shared) - grid.all.count(),
        })
    }

    /// Gives each point of `interior` a pair of `liberties` beside it, and returns those left over.
    #[inline(always)]
    fn cover(&self, mut interior: B, liberties: B, pairs: &mut Pairs<B>) -> B {
        let mut uncovered = B::NONE;
        while interior != B::NONE {
            let point = interior.first();
            interior = interior & !point;
            let approaches = self.grid.beside(point) & liberties;
            if pairs.count_within(approaches) == 0 && !pairs.add_from(approaches) {
                uncovered = uncovered | point;
            }
        }
        uncovered
    }

    /// Whether either point of some pair, old or new, divides a closed `region` into two eyes.
    #[inline(always)]
    fn divide(&self, region: B, liberties: B, pairs: &mut Pairs<B>) -> bool {
        let grid = self.grid;
        let mut candidates = liberties & grid.beside_two(region) & region;
        let mut dividers = B::NONE;
        while candidates != B::NONE {
            let point = candidates.first();
            candidates = candidates & !point;
            // A part is sure to be left only if it has a point that the player need not take.
            let spare = region & !point & !pairs.points;
            if spare & !grid.flood(spare.first(), region & !point) != B::NONE {
                dividers = dividers | point;
            }
        }
        pairs.count_within(dividers) > 0 || pairs.add_from(dividers)
    }
}
