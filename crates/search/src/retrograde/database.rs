//! The outcomes that retrograde analysis has found.

use std::any::TypeId;
use std::sync::Arc;

use plyward_game::{Draw, MAX_SCORE, TwoPlayer};

use super::Outcome;
use super::listed::{Listed, Naming};
use super::slices::Slices;
use crate::limits::Halt;

/// The outcome of every state that a [`Retrograde`](super::Retrograde) analysis has reached, in one
/// game under one set of rules. Clones share their memory.
///
/// Every search of a two-player game takes one, and ignores it in any other game.
///
/// ```
/// use search::{AlphaBeta, Database, Retrograde};
///
/// let game = plyward_tictactoe::TicTacToe::default();
/// let mut database = Database::new();
/// Retrograde::new().solve(&game, &mut database);
/// assert_eq!(database.states(), 765);
///
/// let report = AlphaBeta::new(&tt::NoCache).database(&database).search(&game);
/// assert_eq!((report.score, report.depth), (0, 1));
/// ```
#[derive(Clone, Default)]
pub struct Database {
    /// The game's type and its `rules_key`, once there are any states.
    pub(super) owner: Option<(TypeId, u64)>,
    pub(super) listed: Arc<Listed>,
    pub(super) slices: Slices,
}

impl Database {
    /// An empty database, for any game.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many states it holds. Mirror images may be one state, and an index may count some that
    /// cannot occur.
    pub fn states(&self) -> u64 {
        self.listed.len() as u64 + self.slices.positions()
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.listed.bytes() + self.slices.bytes()
    }

    /// Whether it is empty, or holds states of this game under these rules.
    pub fn is_for<G: TwoPlayer>(&self, game: &G) -> bool {
        self.states() == 0 || self.owner == Some(owner_of(game))
    }

    /// The outcome of `game` without its history and its clock, if it is here. To have those count,
    /// [solve](super::Retrograde::solve) it.
    pub fn probe<G: TwoPlayer>(&self, game: &G) -> Option<Outcome> {
        if self.is_for(game) { self.outcome_of(game) } else { None }
    }

    /// Like [`probe`](Self::probe), for a game that it is known to be for.
    #[inline]
    pub(super) fn outcome_of<G: TwoPlayer>(&self, game: &G) -> Option<Outcome> {
        self.listed.probe(game).or_else(|| self.slices.probe(game))
    }

    /// What `mv` is worth to the mover of a position that is here.
    pub(super) fn outcome_of_move<G: TwoPlayer>(
        &self,
        game: &mut G,
        mv: G::Move,
    ) -> Option<Outcome> {
        // An index may leave out passing positions, such as those with a capture en passant.
        const LOOK_AHEAD: u32 = 4;
        self.outcome_within(game, mv, if self.slices.is_empty() { 0 } else { LOOK_AHEAD })
    }

    fn outcome_within<G: TwoPlayer>(
        &self,
        game: &mut G,
        mv: G::Move,
        plies: u32,
    ) -> Option<Outcome> {
        let mover = game.mover();
        let undo = game.make(mv);
        let keeps_turn = game.mover() == mover;
        let outcome = if game.draw(0) == Some(Draw::Dead) {
            Some(Outcome::DRAW)
        } else if !game.has_moves() {
            Some(Outcome { value: game.result().clamp(-MAX_SCORE, MAX_SCORE), plies: 0 })
        } else {
            self.outcome_of(game).or_else(|| self.best_within(game, plies.checked_sub(1)?))
        };
        game.unmake(mv, undo);
        Some(outcome?.a_ply_earlier(keeps_turn))
    }

    fn best_within<G: TwoPlayer>(&self, game: &mut G, plies: u32) -> Option<Outcome> {
        let mut best: Option<Outcome> = None;
        for &mv in game.moves().iter() {
            let outcome = self.outcome_within(game, mv, plies)?;
            if best.is_none_or(|best| outcome.preference(best).is_gt()) {
                best = Some(outcome);
            }
        }
        best
    }

    /// The moves of an unfinished position that achieve its `outcome`. It is an error if the moves
    /// add up to another one, as they may once the rules have been edited.
    pub(super) fn best_moves<G: TwoPlayer>(
        &self,
        game: &mut G,
        outcome: Outcome,
    ) -> Result<Vec<G::Move>, Halt> {
        const DISAGREES: Halt = Halt::Unsuitable(
            "the database disagrees with the game's rules: make it again, or run the checker",
        );
        let mut best = Vec::new();
        for &mv in game.moves().iter() {
            let after = self.outcome_of_move(game, mv).ok_or(DISAGREES)?;
            let lacks_plies = [after.plies, outcome.plies].contains(&Outcome::UNKNOWN_PLIES);
            let preference = if lacks_plies {
                after.value.cmp(&outcome.value)
            } else {
                after.preference(outcome)
            };
            if preference.is_gt() {
                return Err(DISAGREES);
            } else if preference.is_eq() {
                best.push(mv);
            }
        }
        if best.is_empty() { Err(DISAGREES) } else { Ok(best) }
    }

    /// How many plies beyond an outcome's the loser can make a game last.
    pub(super) fn slack(&self) -> u32 {
        self.listed.slack().saturating_add(self.slices.slack())
    }

    /// At most the chance that a state was taken for another in so many look-ups.
    pub(crate) fn collision_risk<G: TwoPlayer>(&self, probes: u64) -> f64 {
        if G::KEY_IS_EXACT || self.listed.naming == Naming::Identity {
            return 0.0;
        }
        let states = self.listed.len() as f64;
        ((states / 2.0 + probes as f64) * states / 2f64.powi(64)).min(1.0)
    }
}

pub(super) fn owner_of<G: TwoPlayer>(game: &G) -> (TypeId, u64) {
    (TypeId::of::<G>(), game.rules_key())
}

impl std::fmt::Debug for Database {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Database").field("states", &self.states()).finish_non_exhaustive()
    }
}
