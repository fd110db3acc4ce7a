//! What a position's moves lead to, and what follows from that.

use std::sync::atomic::Ordering::Relaxed;

use plyward_game::{Draw, Index, MAX_SCORE, TwoPlayer};

use super::Slices;
use super::cell::Cell;
use super::crew::Findings;
use super::group::Group;
use super::level::{DRAWN, Level, before_move, keep_best};
use crate::limits::{Budget, Halt, Meter};
use crate::retrograde::Outcome;

/// The most positions with no index that a line may pass through in a row. They are a *gap*.
pub(super) const LONGEST_GAP: u32 = 32;
/// The most of them that may lie below one position.
const LARGEST_GAP: u32 = 10_000;

pub(super) const WIDE_GAP: Halt =
    Halt::Unsuitable("a slice leads to too many unfinished positions that have no index");
pub(super) const NOT_UNRANKED: Halt =
    Halt::Unsuitable("unrank does not give a position that has that rank; `check` says more");
/// The plan answers this by looking for the slice. A caller sees it only if none is found.
pub(super) const MISSING_SLICE: Halt =
    Halt::Unsuitable("the slices that a slice leads to keep changing; `check` says more");

/// What a move leads to.
pub(super) enum Child {
    /// A finished game or a solved slice. The outcome is for the player who made the move.
    Known(Outcome),
    Inside {
        place: u32,
        keeps_turn: bool,
    },
    /// A slice that has yet to be solved.
    Missing(u64),
    /// An unfinished position with no index.
    Gap,
}

/// One thread's position, and all that it can look up.
pub(super) struct Lookahead<'w, G> {
    pub(super) game: G,
    pub(super) solved: &'w Slices,
    pub(super) group: &'w Group,
    pub(super) meter: Meter<'w>,
    pub(super) findings: Findings,
    gap_left: u32,
}

#[inline(always)]
pub(super) fn index<G: TwoPlayer>() -> Index<G> {
    G::INDEX.expect("only a game with an index has slices")
}

impl<'w, G: TwoPlayer> Lookahead<'w, G> {
    pub(super) fn new(game: &G, solved: &'w Slices, group: &'w Group, budget: &'w Budget) -> Self {
        let findings = Findings::default();
        Self { game: game.clone(), solved, group, meter: budget.meter(), findings, gap_left: 0 }
    }

    /// Sets up the position of a rank, and says whether there is one.
    #[inline(never)]
    pub(super) fn set_up(&mut self, (name, rank): (u64, u64)) -> Result<bool, Halt> {
        self.meter.poll()?;
        self.gap_left = LARGEST_GAP;
        let index = index::<G>();
        Ok(index.unrank(&mut self.game, name, rank)
            && index.slice(&self.game) == Some(name)
            && index.rank(&self.game) == rank)
    }

    /// Sets up the position of a place that is known to have one.
    #[inline(always)]
    pub(super) fn return_to(&mut self, place: u32) -> Result<(), Halt> {
        if self.set_up(self.group.locate(place))? { Ok(()) } else { Err(NOT_UNRANKED) }
    }

    /// The outcome, if the game is over whatever its history.
    #[inline(never)]
    pub(super) fn ending(&self) -> Option<Outcome> {
        if self.game.draw(0) == Some(Draw::Dead) {
            Some(DRAWN)
        } else if self.game.has_moves() {
            None
        } else {
            Some(Outcome { value: self.game.result().clamp(-MAX_SCORE, MAX_SCORE), plies: 0 })
        }
    }

    /// What `mv` leads to. Ranking takes time, so unless `wants_place`, the place is left at 0.
    #[inline(always)]
    pub(super) fn peek(&mut self, mv: G::Move, wants_place: bool) -> Result<Child, Halt> {
        let mover = self.game.mover();
        let undo = self.game.make(mv);
        let child = self.as_child(self.game.mover() == mover, wants_place);
        self.game.unmake(mv, undo);
        child
    }

    /// The same as [`peek`](Self::peek), out of line.
    #[inline(never)]
    pub(super) fn child(&mut self, mv: G::Move) -> Result<Child, Halt> {
        self.peek(mv, true)
    }

    /// What the present position is to its parent.
    #[inline(always)]
    pub(super) fn as_child(&self, keeps_turn: bool, wants_place: bool) -> Result<Child, Halt> {
        let index = index::<G>();
        let name = index.slice(&self.game);
        if let Some(name) = name {
            if let Some(member) = self.group.member(name) {
                let place = if wants_place { member.place(index.rank(&self.game))? } else { 0 };
                return Ok(Child::Inside { place, keeps_turn });
            }
            if let Some(slice) = self.solved.get(name)
                && let Some(outcome) = slice.outcome_of(&self.game, index.rank(&self.game))
            {
                return Ok(Child::Known(before_move(outcome, keeps_turn)));
            }
        }
        match (self.ending(), name) {
            (Some(outcome), _) => Ok(Child::Known(before_move(outcome, keeps_turn))),
            (None, Some(name)) if self.solved.get(name).is_some() => Err(NOT_UNRANKED),
            (None, Some(name)) => Ok(Child::Missing(name)),
            (None, None) => Ok(Child::Gap),
        }
    }

    /// The outcome of an unfinished position, if it is certain once `levels` are done and it is
    /// `now`. Missing slices, and the level at which a win would become certain, go in the findings.
    pub(super) fn outcome(
        &mut self,
        levels: &[Level],
        now: Level,
        gap: u32,
    ) -> Result<Option<Outcome>, Halt> {
        let mut best = None;
        let mut is_complete = true;
        for &mv in self.game.moves().iter() {
            let known = match self.child(mv)? {
                Child::Known(outcome) => Some(outcome),
                Child::Inside { place, keeps_turn } => {
                    self.outcome_at(place, levels).map(|child| before_move(child, keeps_turn))
                }
                Child::Missing(name) => {
                    self.findings.missing.insert(name);
                    None
                }
                Child::Gap => self.cross_gap(mv, levels, now, gap)?,
            };
            match known {
                Some(outcome) => keep_best(&mut best, outcome),
                None => is_complete = false,
            }
        }
        Ok(match best {
            _ if is_complete => best,
            Some(win) if win.value > 0 && Level::of(win) <= now => best,
            Some(win) if win.value > 0 => {
                self.findings.note_due(Level::of(win));
                None
            }
            _ => None,
        })
    }

    /// What other threads decide on the present level does not count yet.
    #[inline(always)]
    pub(super) fn outcome_at(&self, place: u32, levels: &[Level]) -> Option<Outcome> {
        let cell = self.group.cell(place);
        match cell.decision() {
            Some((level, is_win)) => Some(levels.get(level as usize)?.outcome(is_win)),
            None => (cell == Cell::DRAWN).then_some(DRAWN),
        }
    }

    /// What a move into a gap is worth, if that is certain.
    #[cold]
    pub(super) fn cross_gap(
        &mut self,
        mv: G::Move,
        levels: &[Level],
        now: Level,
        gap: u32,
    ) -> Result<Option<Outcome>, Halt> {
        self.enter_gap(gap)?;
        let mover = self.game.mover();
        let undo = self.game.make(mv);
        let keeps_turn = self.game.mover() == mover;
        let outcome = self.outcome(levels, now, gap + 1)?;
        self.game.unmake(mv, undo);
        if outcome.is_some_and(|outcome| outcome.value.unsigned_abs() > 1) {
            self.group.has_margins_in_gaps.store(true, Relaxed);
        }
        Ok(outcome.map(|outcome| before_move(outcome, keeps_turn)))
    }

    /// Counts a position with no index, which follows `gap` others.
    pub(super) fn enter_gap(&mut self, gap: u32) -> Result<(), Halt> {
        self.meter.poll()?;
        self.gap_left = self.gap_left.checked_sub(1).ok_or(WIDE_GAP)?;
        if gap < LONGEST_GAP { Ok(()) } else { Err(WIDE_GAP) }
    }

    /// Starts the count of positions with no index anew, and returns what was left of it.
    #[inline(always)]
    pub(super) fn reset_gap(&mut self, left: Option<u32>) -> u32 {
        std::mem::replace(&mut self.gap_left, left.unwrap_or(LARGEST_GAP))
    }
}
