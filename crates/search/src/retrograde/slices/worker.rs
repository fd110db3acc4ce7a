//! The steps of solving a group that need the game's rules.

use std::collections::BTreeSet;

use plyward_game::{Random, TwoPlayer};

use super::Slices;
use super::backward::Backward;
use super::cell::Cell;
use super::crew::{Findings, Rules, Worker};
use super::deciding::CONTRADICTION;
use super::edges::Edges;
use super::group::Group;
use super::level::Level;
use super::lookahead::{Child, Lookahead, index};
use super::slice::Slice;
use crate::limits::{Budget, Halt, Meter};

pub(super) struct RulesOf<'g, G>(pub(super) &'g G);

impl<G: TwoPlayer> Rules for RulesOf<'_, G> {
    fn bans_by_history(&self) -> bool {
        G::HISTORY_BANS_MOVES
    }

    fn is_banked(&self) -> bool {
        self.0.banked().is_some()
    }

    fn has_unmoves(&self) -> bool {
        index::<G>().has_unmoves()
    }

    fn slice_size(&self, name: u64) -> u64 {
        index().slice_size(self.0, name)
    }

    fn play_out(
        &self,
        random: &mut Random,
        names: &mut BTreeSet<u64>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        const LONGEST_PLAYOUT: usize = 1000;
        let mut game = self.0.clone();
        for _ in 0..LONGEST_PLAYOUT {
            meter.poll()?;
            match random.choose(&game.moves()) {
                Some(mv) if game.draw(0).is_none() => {
                    names.extend(index().slice(&game));
                    game.make(mv);
                }
                _ => break,
            }
        }
        Ok(())
    }

    fn worker<'w>(
        &self,
        solved: &'w Slices,
        group: &'w Group,
        budget: &'w Budget,
    ) -> Box<dyn Worker + 'w> {
        Box::new(Lookahead::new(self.0, solved, group, budget))
    }
}

impl<G: TwoPlayer> Worker for Lookahead<'_, G> {
    fn survey(&mut self, name: u64, ranks: &[u32]) -> Result<(), Halt> {
        for &rank in ranks {
            if self.set_up((name, rank.into()))? && self.ending().is_none() {
                self.outcome(&[], Level::FIRST, 0)?;
            }
        }
        Ok(())
    }

    fn verify(&mut self, slice: &Slice, ranks: &[u32]) -> Result<(), Halt> {
        for rank in ranks.iter().map(|&rank| u64::from(rank)) {
            let agrees = if self.set_up((slice.name, rank))? {
                let stored = slice.outcome_of(&self.game, rank).ok_or(CONTRADICTION)?;
                let derived = match self.ending() {
                    Some(outcome) => outcome,
                    None => self.outcome(&[], Level::FIRST, 0)?.ok_or(CONTRADICTION)?,
                };
                let plies = if self.game.banked().is_some() { u32::MAX } else { derived.plies };
                stored.value == derived.value && stored.plies == plies
            } else {
                slice.outcome(rank).is_none()
            };
            if !agrees {
                return Err(CONTRADICTION);
            }
        }
        Ok(())
    }

    fn solve_depth_first(&mut self, places: &[u32]) -> Result<(), Halt> {
        self.solve_banked(places)
    }

    fn list_edges(&mut self, edges: &Edges, places: &[u32]) -> Result<(), Halt> {
        for &parent in places {
            if !self.set_up(self.group.locate(parent))? {
                continue;
            }
            for &mv in self.game.moves().iter() {
                if let Child::Inside { place, keeps_turn } = self.child(mv)? {
                    edges.add(parent, place, keeps_turn);
                }
            }
        }
        Ok(())
    }

    fn open(&mut self, backward: &Backward, places: &[u32]) -> Result<(), Halt> {
        for &place in places {
            if self.set_up(self.group.locate(place))? {
                self.meter.tick()?;
                let cell = self.first_cell(backward, place)?;
                self.group.set(place, cell);
            }
        }
        Ok(())
    }

    fn decide(&mut self, backward: &Backward, places: &[u32]) -> Result<(), Halt> {
        for &place in places {
            let cell = self.group.cell(place);
            if cell.is_woken_for(Cell::WINS) {
                backward.settle(place, true);
                continue;
            }
            self.return_to(place)?;
            if cell == Cell::POLLED {
                self.poll(backward, place)?;
            } else {
                self.examine(backward, place, cell)?;
            }
        }
        Ok(())
    }

    fn unmove(&mut self, backward: &Backward, places: &[u32]) -> Result<(), Halt> {
        if !index::<G>().has_unmoves() {
            return Ok(());
        }
        let group = self.group;
        let mut parents = Vec::new();
        for &child in places {
            self.return_to(child)?;
            let mover = self.game.mover();
            index().for_each_predecessor(
                &self.game,
                #[inline(always)]
                |before: &G| {
                    // What is visited may be no position at all, and then has no rank to trust.
                    if let Some(member) = index().slice(before).and_then(|name| group.member(name))
                        && let Ok(parent) = member.place(index().rank(before))
                    {
                        parents.push((parent, before.mover() == mover));
                    }
                },
            );
            // In a tight loop of their own, the waits for the parents' cells overlap.
            backward.notify(parents.drain(..), child);
        }
        Ok(())
    }

    fn findings(&mut self) -> &mut Findings {
        &mut self.findings
    }
}
