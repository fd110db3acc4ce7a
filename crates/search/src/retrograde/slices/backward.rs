//! Solves a group backwards, a [`Level`] at a time. What is left undecided is drawn.
//!
//! A position that is decided wakes its predecessors, which then look at their own moves to see
//! whether they are decided too. So an un-move is only a hint, and too many of them do no harm.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Slices;
use super::cell::Cell;
use super::crew::{Crew, Worker};
use super::edges::Edges;
use super::group::Group;
use super::level::Level;
use super::place_set::PlaceSet;
use crate::limits::{Halt, MemoryCap};

/// What the threads share.
pub(super) struct Backward<'b> {
    group: &'b Group,
    edges: Option<Edges>,
    /// Whether there are neither un-moves nor edges, so that every position has to be polled.
    pub(super) polls_all: bool,
    /// The levels at which something has been decided. A cell names one by its number here.
    pub(super) levels: Vec<Level>,
    pub(super) now: Level,
    /// The places to look at on this level.
    pub(super) woken: PlaceSet,
    /// Those that were decided on it.
    decided: PlaceSet,
    spare_bytes: AtomicUsize,
}

impl<'b> Backward<'b> {
    /// Fills the group's cells, and returns the levels that they name.
    pub(super) fn solve(
        crew: &Crew,
        solved: &Slices,
        group: &'b Group,
        spare: MemoryCap,
    ) -> Result<Vec<Level>, Halt> {
        let has_unmoves = crew.rules.has_unmoves();
        // The agenda must have its room, since there is no doing without it.
        let for_edges = spare.without(8 * group.places() as usize);
        let edges = if has_unmoves { None } else { Edges::of(crew, solved, group, for_edges)? };
        let mut backward = Self {
            group,
            polls_all: !has_unmoves && edges.is_none(),
            levels: Vec::new(),
            now: Level::FIRST,
            woken: PlaceSet::new(group.places())?,
            decided: PlaceSet::new(group.places())?,
            spare_bytes: spare.without(edges.as_ref().map_or(0, Edges::bytes)).bytes().into(),
            edges,
        };
        backward.run(crew, solved)?;
        Ok(backward.levels)
    }

    fn run(&mut self, crew: &Crew, solved: &Slices) -> Result<(), Halt> {
        let mut agenda = self.open(crew, solved)?;
        let mut meter = crew.budget.meter();
        loop {
            while let Some(entry) = agenda.first_entry()
                && entry.key().0 == self.now
            {
                let ((_, reason), lists) = entry.remove_entry();
                for place in lists.into_iter().flatten() {
                    meter.poll()?;
                    self.wake(place, reason);
                }
            }
            let next = self.solve_level(crew, solved)?;
            let next_on_agenda = agenda.first_key_value().map(|(&(level, _), _)| level);
            match next.into_iter().chain(next_on_agenda).min() {
                Some(level) => self.now = level,
                None => return Ok(()),
            }
        }
    }

    /// Sets up the cells. Returns, for each level and reason, the threads' lists of places to wake.
    fn open(&self, crew: &Crew, solved: &Slices) -> Result<Agenda, Halt> {
        let job = |worker: &mut dyn Worker, places: &[u32]| worker.open(self, places);
        let mut agenda = Agenda::new();
        for findings in crew.for_all(solved, self.group, self.group.places(), &job)? {
            for (when, places) in findings.agenda {
                agenda.entry(when).or_default().push(places);
            }
        }
        Ok(agenda)
    }

    /// Returns the next level that has to be looked at, the agenda aside.
    fn solve_level(&mut self, crew: &Crew, solved: &Slices) -> Result<Option<Level>, Halt> {
        let decide = |worker: &mut dyn Worker, places: &[u32]| worker.decide(self, places);
        let findings = crew.drain(solved, self.group, &self.woken, &decide)?;
        if self.decided.used_blocks().is_empty() {
            return Ok(findings.iter().filter_map(|findings| findings.due).min());
        }
        crew.drain(solved, self.group, &self.decided, &|worker, places| match &self.edges {
            Some(edges) => {
                places.iter().for_each(|&child| self.notify(edges.parents(child), child));
                Ok(crew.budget.meter().poll()?)
            }
            None => worker.unmove(self, places),
        })?;
        self.reserve(4 * size_of::<Level>())?;
        self.levels.push(self.now);
        Ok(Some(self.now.next()))
    }

    /// Counts memory against the cap.
    pub(super) fn reserve(&self, bytes: usize) -> Result<(), Halt> {
        let taken = self.spare_bytes.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(bytes));
        taken.map(drop).map_err(|_| Halt::Memory)
    }

    /// Tells `parents` that their child has been decided. Each comes with whether it has the same
    /// mover as the child.
    #[inline(always)]
    pub(super) fn notify(&self, parents: impl Iterator<Item = (u32, bool)>, child: u32) {
        let is_win = self.group.cell(child).decision().is_some_and(|(_, is_win)| is_win);
        for (parent, keeps_turn) in parents {
            if is_win == keeps_turn {
                self.wake(parent, Cell::MAY_WIN);
            } else if self.group.cell(parent).watches(child) {
                self.wake(parent, Cell::MAY_LOSE);
            }
        }
    }

    #[inline(always)]
    fn wake(&self, place: u32, reason: u32) {
        let cell = self.group.cell(place);
        if cell.is_open() && !cell.is_woken_for(reason) {
            self.group.add_reason(place, reason);
            self.woken.insert(place);
        }
    }

    /// Decides a position on the present level.
    #[inline(always)]
    pub(super) fn settle(&self, place: u32, is_win: bool) {
        self.group.set(place, Cell::decided(self.levels.len() as u32, is_win));
        self.decided.insert(place);
    }
}

type Agenda = BTreeMap<(Level, u32), Vec<Vec<u32>>>;
