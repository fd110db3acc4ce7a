//! Compact endgame databases of an [`Indexed`](plyward_game::Indexed) game: about a byte a rank.
//!
//! `plan` finds the order in which to solve the slices, in `group`s of those that lead to each
//! other. A group is solved `backward` from the ends of the game, or depth-first if the game's
//! score is `banked`. Only a `worker`, with its `lookahead` and its `deciding`, is compiled for
//! each game.

mod backward;
mod banked;
mod cell;
mod crew;
mod deciding;
mod edges;
mod file;
mod group;
mod level;
mod lookahead;
mod place_set;
mod plan;
mod slice;
#[cfg(test)]
mod tests;
mod worker;

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashTable;
use plyward_game::TwoPlayer;

use self::crew::{Crew, Rules};
use self::lookahead::LONGEST_GAP;
use self::plan::Plan;
use self::slice::Slice;
use self::worker::RulesOf;
use super::Outcome;
use crate::limits::{Budget, Halt, Limits, MemoryCap};

const NO_INDEX: Halt = Halt::Unsuitable("the position has no index");

/// Solved slices. With each one it holds all that it leads to, but for finished games.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slices {
    table: HashTable<Arc<Slice>>,
    /// The greatest name of a slice. Most nodes of a search are in larger slices than any here.
    last_name: u64,
    ranks: u64,
    bytes: usize,
}

#[inline(always)]
fn hash(name: u64) -> u64 {
    let product = name.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

impl Slices {
    /// The outcome of a position without its history, if its slice is here.
    #[inline(always)]
    pub(crate) fn probe<G: TwoPlayer>(&self, game: &G) -> Option<Outcome> {
        let index = G::INDEX?;
        let slice = self.get(index.slice(game)?)?;
        slice.outcome_of(game, index.rank(game))
    }

    /// Solves the position's slice and all that it leads to. `cap` is for all the slices, those
    /// that are here already included. If it halts, the slices that were finished are kept.
    pub(crate) fn build<G: TwoPlayer>(
        &mut self,
        game: &G,
        budget: &Budget,
        threads: usize,
        cap: MemoryCap,
    ) -> Result<(), Halt> {
        if const { G::INDEX.is_none() } {
            return Err(NO_INDEX);
        }
        let name = G::INDEX.and_then(|index| index.slice(game)).ok_or(NO_INDEX)?;
        let crew = Crew { rules: &RulesOf(game), budget, threads };
        Plan::new(&crew, cap, u64::MAX)?.build(self, name)?;
        self.probe(game).map(drop).ok_or(lookahead::NOT_UNRANKED)
    }

    /// Solves the endgames that random play from `game` meets, smallest first, as long as all the
    /// slices here have at most `most_positions` ranks and fit in `cap`.
    pub(crate) fn grow<G: TwoPlayer>(
        &mut self,
        game: &G,
        most_positions: u64,
        budget: &Budget,
        threads: usize,
        cap: MemoryCap,
    ) -> Result<(), Halt> {
        if const { G::INDEX.is_none() } {
            return Ok(());
        }
        let crew = Crew { rules: &RulesOf(game), budget, threads };
        Plan::new(&crew, cap, most_positions)?.grow(self)
    }

    /// How many ranks the position's slice has, if it has an index.
    pub(crate) fn size_of_slice<G: TwoPlayer>(game: &G) -> Option<u64> {
        let index = G::INDEX?;
        Some(index.slice_size(game, index.slice(game)?))
    }

    /// Whether, at some ranks of each slice, what is stored follows from the game's rules.
    pub(crate) fn agrees_with<G: TwoPlayer>(&self, game: &G) -> bool {
        if const { G::INDEX.is_none() } {
            return self.is_empty();
        }
        self.follow_from(&RulesOf(game))
    }

    fn follow_from(&self, rules: &dyn Rules) -> bool {
        let budget = Budget::start(&Limits::new());
        let crew = Crew { rules, budget: &budget, threads: 1 };
        self.table.iter().all(|slice| crew.verify(self, slice).is_ok())
    }

    /// How many positions are solved. Those that share a rank count as one.
    pub(crate) fn positions(&self) -> u64 {
        self.table.iter().map(|slice| slice.positions).sum()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    /// How many plies a loser may add to a distance by losing more heavily, or `u32::MAX` if that
    /// is not known. The margin only ever grows, so the longest line of each is played once at most.
    pub(crate) fn slack(&self) -> u32 {
        let mut longest = BTreeMap::new();
        for outcome in self.table.iter().flat_map(|slice| &slice.outcomes) {
            if outcome.plies == u32::MAX {
                return u32::MAX;
            } else if outcome.value != 0 {
                let plies = longest.entry(outcome.value.abs()).or_insert(0);
                *plies = outcome.plies.max(*plies);
            }
        }
        let has_gaps = self.table.iter().any(|slice| slice.has_margins_in_gaps);
        let gap = if has_gaps { LONGEST_GAP } else { 0 };
        longest.values().skip(1).fold(gap, |slack, &plies| slack.saturating_add(plies + gap))
    }

    #[inline(always)]
    fn get(&self, name: u64) -> Option<&Slice> {
        if name > self.last_name {
            return None;
        }
        self.table.find(hash(name), |slice| slice.name == name).map(|slice| &**slice)
    }

    fn insert(&mut self, slice: Slice) {
        self.last_name = self.last_name.max(slice.name);
        self.ranks += slice.size();
        self.bytes += slice.bytes();
        self.table.insert_unique(hash(slice.name), Arc::new(slice), |slice| hash(slice.name));
    }

    fn remove(&mut self, name: u64) {
        if let Ok(entry) = self.table.find_entry(hash(name), |slice| slice.name == name) {
            let (slice, _) = entry.remove();
            self.ranks -= slice.size();
            self.bytes -= slice.bytes();
        }
    }
}
