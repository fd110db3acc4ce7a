//! The searches on an unbounded table, which favours no policy. They show the working set, the
//! positions that are too hard, and the answers to agree with.

use std::ops::Range;

use search::Halt;

use super::Experiment;
use super::pass::Searched;
use crate::apparatus::TableKind;
use crate::{Baseline, Baselines, Judge, LabError, Measures};

impl Experiment<'_> {
    /// Plays on from each of `games`, and measures their references if those are wanted.
    pub(crate) fn ready(
        &self,
        games: Range<usize>,
        wants_references: bool,
    ) -> Result<(), LabError> {
        let most_nodes = self.budget.unwrap_or(self.hard_limit);
        let games = &self.games[games];
        for &game in games {
            let mut subject = self.engine.apparatus.set_up(TableKind::Unbounded, None)?;
            let search = &mut |position: &_| self.search(&mut *subject, position, most_nodes);
            self.engine.games.play_on(game, self.plies, search)?;
        }
        let is_wanted = |&game: &usize| wants_references && self.references[game].get().is_none();
        let wanted = Vec::from_iter(games.iter().copied().filter(is_wanted));
        let pass = self.usual_pass(TableKind::Unbounded, &wanted, None)?;
        for (game, searched) in wanted.into_iter().zip(pass.games) {
            self.references[game].get_or_init(|| searched);
        }
        Ok(())
    }

    /// Drops those of the first `games` that even an unbounded table cannot finish, and gives
    /// their numbers. A search that answers within a given budget has finished.
    pub(crate) fn drop_hard_games(&mut self, games: usize) -> Vec<usize> {
        let is_hard = |&game: &usize| {
            self.references[game].get().is_some_and(|searched| match self.budget {
                Some(_) => searched.answers.iter().any(|answer| answer.value == Err(Halt::Limit)),
                None => searched.unfinished > 0,
            })
        };
        let hard = Vec::from_iter((0..games).filter(is_hard));
        self.games.retain(|game| !hard.contains(game));
        hard
    }

    fn references_of(&self, games: &[usize]) -> Vec<&Searched> {
        games.iter().filter_map(|&game| self.references[game].get()).collect()
    }

    /// The entries that the first `games` leave in an unbounded table.
    pub(crate) fn working_set(&self, games: usize) -> usize {
        self.working_set_of(&self.references_of(&self.games[..games]))
    }

    fn working_set_of(&self, references: &[&Searched]) -> usize {
        // A position that is settled at a glance says nothing of what a table has to hold.
        let held = references.iter().map(|searched| searched.held).filter(|&held| held > 0);
        match self.keeps_table {
            true => held.max().unwrap_or(0),
            false => held.clone().sum::<usize>().div_ceil(held.count().max(1)),
        }
    }

    pub(super) fn baselines(&self, games: &[usize], judge: Judge) -> Result<Baselines, LabError> {
        let references = self.references_of(games);
        let mut unbounded = Measures::default();
        for searched in &references {
            unbounded.add_position(searched.stats, searched.unfinished);
        }
        let no_table = if self.engine.heeds_limits && judge != Judge::Strength {
            let measures = self.doubtful_pass(TableKind::None, games, &references)?.measures;
            Baseline { complete: measures.unfinished == 0, measures }
        } else {
            let mut measures = Measures::default();
            games.iter().for_each(|_| measures.add_position(Default::default(), 1));
            Baseline { complete: false, measures }
        };
        let most_held = references.iter().map(|searched| searched.held).max().unwrap_or(0);
        Ok(Baselines {
            no_table,
            unbounded: Baseline { complete: unbounded.refusals == 0, measures: unbounded },
            bytes_held: self.engine.geometry.bytes_to_hold(most_held),
            working_set: self.working_set_of(&references),
        })
    }
}
