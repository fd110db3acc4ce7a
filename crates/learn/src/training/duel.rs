//! Matches between two generations, each of which looks ahead as self-play does.

use std::sync::Arc;

use plyward_game::{Player, Random};
use search::limits::{Interrupted, Meter};

use super::any_game::{AnyGame, Sight};
use super::self_play::MOST_PLIES;
use super::survey::Survey;
use crate::sums::Sums;
use crate::weights::Weights;

/// The score of a match so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) games: u64,
    /// The challenger's wins less its losses.
    lead: i64,
}

impl Tally {
    pub(super) fn plus(self, other: Self) -> Self {
        Self { games: self.games + other.games, lead: self.lead + other.lead }
    }

    /// The challenger's share of the points.
    pub(super) fn share(self) -> f64 {
        0.5 + 0.5 * self.lead as f64 / self.games as f64
    }

    /// One more game, a draw, keeps it finite. It is rounded because logarithms differ by platform.
    pub(super) fn elo(self) -> f64 {
        let games = (self.games + 1) as f64;
        let lead = self.lead as f64;
        (400.0 * ((games + lead) / (games - lead)).log10()).round()
    }
}

pub(super) struct Duel {
    /// The challenger is first.
    sides: [Sums; 2],
    sight: Sight,
    pub(super) tally: Tally,
    pub(super) nodes: u64,
}

impl Duel {
    pub(super) fn new(sides: [&Arc<Weights>; 2], survey: Survey) -> Self {
        Self {
            sides: sides.map(|weights| Sums::new(Arc::clone(weights))),
            sight: Sight { replies: survey.is_narrow, draws: true },
            tally: Tally::default(),
            nodes: 0,
        }
    }

    /// Plays an opening of 2 to 8 random moves twice, with the challenger in each seat.
    pub(super) fn play_pair(
        &mut self,
        start: &dyn AnyGame,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<(), Interrupted> {
        let mut opening = start.copy();
        for _ in 0..2 + random.below(7) {
            if opening.result().is_none() {
                opening.play(random.below(opening.count_moves()));
            }
        }
        for seat in [Player::First, Player::Second] {
            self.play(&mut *opening.copy(), seat, meter)?;
        }
        Ok(())
    }

    fn play(
        &mut self,
        game: &mut dyn AnyGame,
        seat: Player,
        meter: &mut Meter,
    ) -> Result<(), Interrupted> {
        self.tally.games += 1;
        for _ in 0..MOST_PLIES {
            let is_challenger = game.mover() == seat;
            if let Some(result) = game.result() {
                self.tally.lead += i64::from(if is_challenger { result } else { -result });
                break;
            }
            let sums = &mut self.sides[usize::from(!is_challenger)];
            let choice = game.choose(sums, self.sight, meter)?;
            self.nodes += choice.nodes;
            game.play(choice.place);
        }
        Ok(())
    }
}
