//! The threads that solve a group, and what they can be asked to do without knowing the game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use plyward_game::Random;

use super::Slices;
use super::backward::Backward;
use super::edges::Edges;
use super::group::{BLOCK, Group};
use super::level::Level;
use super::place_set::PlaceSet;
use super::slice::Slice;
use crate::limits::{Budget, Halt, Meter, on_each_thread};

/// A game, of any type.
pub(super) trait Rules: Sync {
    fn bans_by_history(&self) -> bool;
    fn is_banked(&self) -> bool;
    fn has_unmoves(&self) -> bool;
    fn slice_size(&self, name: u64) -> u64;

    /// Adds the slices of the unfinished positions of one random game to `names`.
    fn play_out(
        &self,
        random: &mut Random,
        names: &mut BTreeSet<u64>,
        meter: &mut Meter,
    ) -> Result<(), Halt>;

    fn worker<'w>(
        &self,
        solved: &'w Slices,
        group: &'w Group,
        budget: &'w Budget,
    ) -> Box<dyn Worker + 'w>;
}

/// One thread's copy of the game. Each call is for many positions.
pub(super) trait Worker {
    /// Looks at every move of these ranks, only to note the slices that are missing.
    fn survey(&mut self, name: u64, ranks: &[u32]) -> Result<(), Halt>;
    /// Fails unless what `slice` says of these ranks follows from their children.
    fn verify(&mut self, slice: &Slice, ranks: &[u32]) -> Result<(), Halt>;
    /// Solves positions of a banked game.
    fn solve_depth_first(&mut self, places: &[u32]) -> Result<(), Halt>;

    /// Passes each move within the group to `edges`.
    fn list_edges(&mut self, edges: &Edges, places: &[u32]) -> Result<(), Halt>;
    /// Sets up the cells, by the ends of the game and the moves that leave the group.
    fn open(&mut self, backward: &Backward, places: &[u32]) -> Result<(), Halt>;
    /// Looks at woken or polled positions, and decides those that belong to the present level.
    fn decide(&mut self, backward: &Backward, places: &[u32]) -> Result<(), Halt>;
    /// Wakes the predecessors of positions that have just been decided.
    fn unmove(&mut self, backward: &Backward, places: &[u32]) -> Result<(), Halt>;

    fn findings(&mut self) -> &mut Findings;
}

/// What a worker has to report, besides what it writes in the cells.
#[derive(Default)]
pub(super) struct Findings {
    /// Slices that moves lead to, and that are neither solved nor in the group.
    pub(super) missing: BTreeSet<u64>,
    /// The places to wake at each level, and for what reason.
    pub(super) agenda: BTreeMap<(Level, u32), Vec<u32>>,
    /// The first level at which a polled position is decided, if nothing else is before it.
    pub(super) due: Option<Level>,
}

impl Findings {
    pub(super) fn note_due(&mut self, level: Level) {
        self.due = Some(self.due.map_or(level, |due| due.min(level)));
    }
}

pub(super) type Job<'j> = dyn Fn(&mut dyn Worker, &[u32]) -> Result<(), Halt> + Sync + 'j;

pub(super) struct Crew<'c> {
    pub(super) rules: &'c dyn Rules,
    pub(super) budget: &'c Budget,
    pub(super) threads: usize,
}

/// All the ranks of a small slice, or else `count` random ones.
pub(super) fn sample(size: u64, count: usize) -> Vec<u32> {
    if size <= count as u64 {
        return (0..size as u32).collect();
    }
    let mut random = Random::new(size);
    (0..count).map(|_| random.below(size as usize) as u32).collect()
}

impl Crew<'_> {
    pub(super) fn verify(&self, solved: &Slices, slice: &Slice) -> Result<(), Halt> {
        if self.rules.slice_size(slice.name) != slice.size() {
            return Err(Halt::Unsuitable("the size of a slice has changed"));
        }
        let no_group = Group::default();
        let mut worker = self.rules.worker(solved, &no_group, self.budget);
        worker.verify(slice, &sample(slice.size(), 1024))
    }

    /// Does `job` for each number below `count`.
    pub(super) fn for_all(
        &self,
        solved: &Slices,
        group: &Group,
        count: u32,
        job: &Job,
    ) -> Result<Vec<Findings>, Halt> {
        let list = |block: usize, places: &mut Vec<u32>| {
            let first = block as u32 * BLOCK;
            places.extend(first..count.min(first + BLOCK));
        };
        self.share(solved, group, count.div_ceil(BLOCK) as usize, &list, job)
    }

    /// Empties `set`, and does `job` for what it held.
    pub(super) fn drain(
        &self,
        solved: &Slices,
        group: &Group,
        set: &PlaceSet,
        job: &Job,
    ) -> Result<Vec<Findings>, Halt> {
        let blocks = set.used_blocks();
        self.share(solved, group, blocks.len(), &|at, places| set.take(blocks[at], places), job)
    }

    fn share(
        &self,
        solved: &Slices,
        group: &Group,
        blocks: usize,
        list: &(dyn Fn(usize, &mut Vec<u32>) + Sync),
        job: &Job,
    ) -> Result<Vec<Findings>, Halt> {
        // Starting a thread costs as much as a few sparse blocks do.
        const BLOCKS_PER_THREAD: usize = if cfg!(test) { 1 } else { 8 };
        let next = AtomicUsize::new(0);
        let has_failed = AtomicBool::new(false);
        let work = |_| {
            let mut worker = self.rules.worker(solved, group, self.budget);
            let mut places = Vec::new();
            loop {
                let block = next.fetch_add(1, Relaxed);
                if block >= blocks || has_failed.load(Relaxed) {
                    return Ok(std::mem::take(worker.findings()));
                }
                places.clear();
                list(block, &mut places);
                job(&mut *worker, &places).inspect_err(|_| has_failed.store(true, Relaxed))?;
            }
        };
        let threads = self.threads.min(blocks / BLOCKS_PER_THREAD);
        on_each_thread(self.budget, threads, &work).into_iter().collect()
    }
}
