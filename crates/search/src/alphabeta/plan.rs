//! What the threads of one search have in common, besides the table.

use std::sync::Mutex;

use plyward_game::{Margins, Move, Scoring};

use super::abdada::BusyMoves;
use super::deepening::Deepening;
use super::experience::HistoryTables;
use super::root::RootSearch;
use super::{Experience, MAX_DEPTH, Report, Settings};
use crate::draws::RootDraw;
use crate::limits::{Budget, Limits, with_helpers};
use crate::move_ids::MoveId;
use crate::retrograde::Database;

/// What the caller has asked for.
#[derive(Debug)]
pub(super) struct Request<'e> {
    pub(super) limits: Limits,
    /// `None` for those that suit the game.
    pub(super) settings: Option<Settings>,
    pub(super) threads: usize,
    pub(super) variations: usize,
    pub(super) only: Vec<MoveName>,
    pub(super) experience: Option<&'e Experience>,
    pub(super) database: Database,
}

/// A move of any type: its code, and where other moves may have that too, how it prints.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct MoveName(u16, Option<String>);

impl MoveName {
    pub(super) fn of<M: Move>(mv: &M) -> Self {
        Self::new(mv.encode(), M::IS_WIDE, mv)
    }

    fn new(code: u16, is_wide: bool, mv: &dyn std::fmt::Debug) -> Self {
        Self(code, (is_wide || code == u16::MAX).then(|| format!("{mv:?}")))
    }
}

/// What iterative deepening needs to know of the game and the position.
pub(super) struct RootFacts {
    /// How many moves there are. Their ids are the numbers below this.
    pub(super) moves: usize,
    pub(super) draw: Option<RootDraw>,
    pub(super) margins: Option<Margins>,
    pub(super) scoring: Scoring,
    pub(super) settings: Settings,
}

pub(super) struct Plan<'s> {
    pub(super) request: &'s Request<'s>,
    pub(super) budget: &'s Budget,
    pub(super) root: RootFacts,
    /// The root's moves to choose among.
    pub(super) candidates: Vec<MoveId>,
    /// The root's other moves.
    pub(super) unwanted: Vec<MoveId>,
    pub(super) last_depth: u32,
    /// What is learnt by a search that was given no experience.
    own_experience: Experience,
    /// `None` on a single thread.
    pub(super) busy: Option<BusyMoves>,
    /// The deepest iteration that any thread has completed. It is locked once an iteration.
    pub(super) deepest: Mutex<Option<Report<MoveId>>>,
}

type NewSearch<'f, 's> = dyn Fn(HistoryTables<'s>) -> Box<dyn RootSearch<'s> + 's> + Sync + 'f;

impl<'s> Plan<'s> {
    pub(super) fn new(
        request: &'s Request<'s>,
        budget: &'s Budget,
        root: RootFacts,
        name_of: &dyn Fn(MoveId) -> MoveName,
    ) -> Self {
        let is_wanted = |&id: &MoveId| request.only.iter().any(|name| *name == name_of(id));
        let (mut candidates, mut unwanted): (Vec<_>, _) = (0..root.moves).partition(is_wanted);
        if candidates.is_empty() {
            std::mem::swap(&mut candidates, &mut unwanted);
        }
        // A drawn game needs no search, but a caller that plays on still needs a move.
        let most = if root.draw == Some(RootDraw::Final) { 1 } else { MAX_DEPTH };
        Self {
            request,
            budget,
            root,
            candidates,
            unwanted,
            last_depth: budget.depth_limit().map_or(most, |depth| depth.min(most)),
            own_experience: Experience::new(),
            busy: (request.threads > 1).then(BusyMoves::new),
            deepest: Mutex::new(None),
        }
    }

    /// Deepens on each thread, with a search that `new_search` makes for it.
    pub(super) fn run(
        &'s self,
        new_search: &NewSearch<'_, 's>,
        progress: &mut dyn FnMut(&Report<MoveId>),
    ) -> Report<MoveId> {
        let Request { threads, experience, .. } = *self.request;
        let experience = experience.unwrap_or(&self.own_experience);
        let _span = tracing::debug_span!("alphabeta", threads).entered();
        let work = |thread, progress: &mut dyn FnMut(&Report<MoveId>)| {
            let mut search = new_search(experience.lend());
            let report = Deepening::new(self, &mut *search, thread).run(progress);
            self.budget.record(search.stats());
            experience.take_back(search.into_corrections());
            report
        };
        let mut report = Report::new(0, Vec::new(), 0);
        with_helpers(self.budget, threads, &|thread| drop(work(thread, &mut |_| {})), &mut || {
            report = work(0, &mut |report| progress(&report.clone().under(self.root.draw)));
        });
        report.stats = self.budget.stats();
        report.under(self.root.draw)
    }
}
