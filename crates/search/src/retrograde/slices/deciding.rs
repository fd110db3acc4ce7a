//! Whether one position is decided on the present level.

use plyward_game::TwoPlayer;

use super::backward::Backward;
use super::cell::Cell;
use super::level::{Level, keep_best};
use super::lookahead::{Child, Lookahead, MISSING_SLICE, NOT_UNRANKED};
use crate::limits::Halt;

pub(super) const CONTRADICTION: Halt =
    Halt::Unsuitable("the game's ranks or un-moves do not agree with its moves; `check` says more");

impl<G: TwoPlayer> Lookahead<'_, G> {
    /// The cell of the present position before any level. It also puts the position on the agenda
    /// for the level of its best way out of the group.
    #[inline(always)]
    pub(super) fn first_cell(&mut self, backward: &Backward, place: u32) -> Result<Cell, Halt> {
        let mut moves = G::Moves::default();
        self.game.generate(&mut moves);
        let may_be_over = moves.is_empty() || self.game.draw(0).is_some();
        let mut best_exit = if may_be_over { self.ending() } else { None };
        let mut watch = None;
        let mut is_polled = false;
        if best_exit.is_none() {
            for (number, &mv) in moves.iter().enumerate() {
                match self.peek(mv, watch.is_none())? {
                    Child::Known(outcome) => keep_best(&mut best_exit, outcome),
                    Child::Inside { place, .. } => {
                        watch.get_or_insert(Cell::watching(number, place));
                    }
                    Child::Missing(_) => return Err(MISSING_SLICE),
                    Child::Gap => match self.cross_gap(mv, &[], Level::FIRST, 0)? {
                        Some(outcome) => keep_best(&mut best_exit, outcome),
                        None if self.findings.missing.is_empty() => is_polled = true,
                        None => return Err(MISSING_SLICE),
                    },
                }
            }
        }
        if is_polled || backward.polls_all && watch.is_some() {
            backward.woken.insert(place);
            return Ok(Cell::POLLED);
        }
        let Some(exit) = best_exit else { return watch.ok_or(CONTRADICTION) };
        if exit.value == 0 {
            return Ok(if watch.is_some() { Cell::OPEN } else { Cell::DRAWN });
        }
        let reason = if exit.value > 0 { Cell::WINS } else { Cell::MAY_LOSE };
        let places = self.findings.agenda.entry((Level::of(exit), reason)).or_default();
        if places.len() == places.capacity() {
            let more = places.len() / 2 + 32;
            backward.reserve(more * size_of::<u32>())?;
            places.try_reserve_exact(more).map_err(|_| Halt::Memory)?;
        }
        places.push(place);
        Ok(Cell::OPEN)
    }

    /// Looks at a woken position's moves within the group. Those that leave it are on the agenda.
    #[inline(always)]
    pub(super) fn examine(
        &mut self,
        backward: &Backward,
        place: u32,
        cell: Cell,
    ) -> Result<(), Halt> {
        let may_win = cell.is_woken_for(Cell::MAY_WIN);
        let first = if may_win { 0 } else { cell.moves_refuted() };
        let mut watch = None;
        let mut moves = G::Moves::default();
        self.game.generate(&mut moves);
        for (number, &mv) in moves.iter().enumerate().skip(first) {
            let Child::Inside { place: child, keeps_turn } = self.peek(mv, true)? else { continue };
            let child_cell = self.group.cell(child);
            match child_cell.decision() {
                Some((level, is_win)) if (level as usize) < backward.levels.len() => {
                    if is_win != keeps_turn {
                        continue;
                    } else if backward.levels[level as usize].next() != backward.now {
                        return Err(CONTRADICTION);
                    }
                    backward.settle(place, true);
                    return Ok(());
                }
                _ if child_cell == Cell::ABSENT => return Err(NOT_UNRANKED),
                _ => watch = watch.or(Some(Cell::watching(number, child))),
            }
            if !may_win {
                break;
            }
        }
        match watch {
            _ if !cell.is_woken_for(Cell::MAY_LOSE) => self.group.set(place, cell.asleep()),
            Some(watch) => self.group.set(place, watch),
            None => backward.settle(place, false),
        }
        Ok(())
    }

    /// Works a polled position out from all of its moves.
    pub(super) fn poll(&mut self, backward: &Backward, place: u32) -> Result<(), Halt> {
        match self.outcome(&backward.levels, backward.now, 0)? {
            Some(outcome) if outcome.value == 0 => self.group.set(place, Cell::DRAWN),
            Some(outcome) if Level::of(outcome) <= backward.now => {
                backward.settle(place, outcome.value > 0);
            }
            outcome => {
                if let Some(later) = outcome {
                    self.findings.note_due(Level::of(later));
                }
                backward.woken.insert(place);
            }
        }
        Ok(())
    }
}
