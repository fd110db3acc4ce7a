//! Finds the slices that a slice leads to, and solves them in order.

use std::collections::{BTreeMap, BTreeSet};

use plyward_game::Random;

use super::Slices;
use super::backward::Backward;
use super::crew::{Crew, sample};
use super::group::{BYTES_PER_PLACE, Group, MOST_PLACES};
use super::lookahead::MISSING_SLICE;
use super::slice::Slice;
use crate::limits::{Halt, MemoryCap};
use crate::retrograde::Outcome;

const BANS: Halt =
    Halt::Unsuitable("retrograde analysis does not apply where history bans moves, as by superko");
const ENDLESS: Halt = Halt::Unsuitable("the game's slices lead to new slices without end");

/// Slices that are known to lead to each other, and wait for those that they need.
#[derive(Default)]
struct Waiting {
    /// Names and sizes.
    slices: Vec<(u64, u64)>,
    needs: BTreeSet<u64>,
    /// Whether every rank has been asked for its needs, and not just a sample.
    is_surveyed: bool,
}

/// A depth-first search of the slices, which merges those on a cycle as Gabow's algorithm does.
pub(super) struct Plan<'p> {
    crew: &'p Crew<'p>,
    cap: MemoryCap,
    most_ranks: u64,
    /// Each group needs the next.
    path: Vec<Waiting>,
    /// Where on the path each slice is.
    depths: BTreeMap<u64, usize>,
    waiting_ranks: u64,
}

impl<'p> Plan<'p> {
    pub(super) fn new(crew: &'p Crew<'p>, cap: MemoryCap, most_ranks: u64) -> Result<Self, Halt> {
        if crew.rules.bans_by_history() {
            return Err(BANS);
        }
        let depths = BTreeMap::new();
        Ok(Self { crew, cap, most_ranks, path: Vec::new(), depths, waiting_ranks: 0 })
    }

    pub(super) fn grow(&mut self, solved: &mut Slices) -> Result<(), Halt> {
        const PLAYOUTS: usize = 64;
        let rules = self.crew.rules;
        let mut names = BTreeSet::new();
        let mut random = Random::new(0);
        for _ in 0..PLAYOUTS {
            rules.play_out(&mut random, &mut names, &mut self.crew.budget.meter())?;
        }
        let by_size = BTreeSet::from_iter(names.iter().map(|&name| (rules.slice_size(name), name)));
        for (_, name) in by_size {
            match self.build(solved, name) {
                Ok(()) | Err(Halt::Memory) => {}
                Err(halt) => return Err(halt),
            }
        }
        Ok(())
    }

    pub(super) fn build(&mut self, solved: &mut Slices, name: u64) -> Result<(), Halt> {
        self.path.clear();
        self.depths.clear();
        self.waiting_ranks = 0;
        self.require(solved, name)?;
        while let Some(last) = self.path.last_mut() {
            match last.needs.pop_first() {
                Some(name) => self.require(solved, name)?,
                None => self.solve_last(solved)?,
            }
        }
        Ok(())
    }

    /// Sees to it that a slice is solved before the last group on the path, or with it.
    fn require(&mut self, solved: &Slices, name: u64) -> Result<(), Halt> {
        if solved.get(name).is_some() {
            return Ok(());
        }
        if let Some(&depth) = self.depths.get(&name) {
            self.merge_from(depth);
            return Ok(());
        }
        if self.depths.len() >= 1 << 18 {
            return Err(ENDLESS);
        }
        let size = self.crew.rules.slice_size(name);
        self.spare_memory(solved, size, self.waiting_ranks)?;
        self.waiting_ranks += size;
        if solved.ranks + self.waiting_ranks > self.most_ranks {
            return Err(Halt::Memory);
        }
        // A sample nearly always finds every need, and saves a pass over the slice.
        let no_group = Group::default();
        let mut worker = self.crew.rules.worker(solved, &no_group, self.crew.budget);
        worker.survey(name, &sample(size, 2048))?;
        let needs = std::mem::take(&mut worker.findings().missing);
        self.depths.insert(name, self.path.len());
        self.path.push(Waiting { slices: vec![(name, size)], needs, is_surveyed: false });
        Ok(())
    }

    fn merge_from(&mut self, depth: usize) {
        for later in self.path.split_off(depth + 1) {
            self.depths.extend(later.slices.iter().map(|&(name, _)| (name, depth)));
            let group = &mut self.path[depth];
            group.slices.extend(later.slices);
            group.needs.extend(later.needs);
            group.is_surveyed &= later.is_surveyed;
        }
    }

    /// What is free while `places` are solved and `other_ranks` are stored, if they fit.
    fn spare_memory(
        &self,
        solved: &Slices,
        places: u64,
        other_ranks: u64,
    ) -> Result<MemoryCap, Halt> {
        if places > MOST_PLACES {
            return Err(Halt::Memory);
        }
        let overhead = Slice::OVERHEAD * (self.depths.len() + 1);
        let held = solved.bytes as u64 + overhead as u64 + other_ranks;
        let spare = (self.cap.bytes() as u64).checked_sub(held + places * BYTES_PER_PLACE);
        Ok(MemoryCap::new(spare.ok_or(Halt::Memory)? as usize))
    }

    fn solve_last(&mut self, solved: &mut Slices) -> Result<(), Halt> {
        let Some(mut last) = self.path.pop() else { return Ok(()) };
        let places = last.slices.iter().map(|&(_, size)| size).sum();
        let spare = self.spare_memory(solved, places, 0)?;
        match self.solve(solved, &Group::new(&last.slices)?, spare) {
            Ok(slices) => {
                for (name, size) in &last.slices {
                    self.depths.remove(name);
                    self.waiting_ranks -= size;
                }
                self.keep_if_sound(solved, slices)
            }
            Err(halt) if halt == MISSING_SLICE && !last.is_surveyed => {
                last.needs = self.all_needs(solved, &last.slices)?;
                last.is_surveyed = true;
                self.path.push(last);
                Ok(())
            }
            Err(halt) => Err(halt),
        }
    }

    fn all_needs(&self, solved: &Slices, slices: &[(u64, u64)]) -> Result<BTreeSet<u64>, Halt> {
        let mut needs = BTreeSet::new();
        for &(name, size) in slices {
            let findings =
                self.crew.for_all(solved, &Group::default(), size as u32, &|worker, ranks| {
                    worker.survey(name, ranks)
                })?;
            needs.extend(findings.into_iter().flat_map(|findings| findings.missing));
        }
        Ok(needs)
    }

    fn solve(&self, solved: &Slices, group: &Group, spare: MemoryCap) -> Result<Vec<Slice>, Halt> {
        let _span = tracing::debug_span!("slice", places = group.places()).entered();
        let crew = self.crew;
        if !crew.rules.is_banked() {
            let levels = Backward::solve(crew, solved, group, spare)?;
            let outcome_of = |level: u32, is_win| levels[level as usize].outcome(is_win);
            return group.finish(&outcome_of, spare, &mut crew.budget.meter());
        }
        crew.for_all(solved, group, group.places(), &|worker, places| {
            worker.solve_depth_first(places)
        })?;
        let outcome_of = |amount: u32, is_gain| Outcome {
            value: if is_gain { amount as i32 } else { -(amount as i32) },
            plies: u32::MAX,
        };
        group.finish(&outcome_of, spare, &mut crew.budget.meter())
    }

    /// Wrong un-moves or a false symmetry would spoil many outcomes, which a sample then shows.
    fn keep_if_sound(&self, solved: &mut Slices, slices: Vec<Slice>) -> Result<(), Halt> {
        let names = Vec::from_iter(slices.iter().map(|slice| slice.name));
        slices.into_iter().for_each(|slice| solved.insert(slice));
        let verdict = names
            .iter()
            .filter_map(|&name| solved.get(name))
            .try_for_each(|slice| self.crew.verify(solved, slice));
        if verdict.is_err() {
            names.into_iter().for_each(|name| solved.remove(name));
        }
        verdict
    }
}
