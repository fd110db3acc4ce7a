//! The position that the rest of the checker works with.

use std::ops::{Deref, DerefMut};

use super::game::{Adapter, DynGame};
use super::moves::DynMove;
use super::puzzle::DynPuzzle;
use super::two_player::DynTwoPlayer;
use crate::{Notation, Puzzle, Score, TwoPlayer};

/// A position of either kind of game. It dereferences to the methods that both kinds have.
pub(crate) enum Position {
    TwoPlayer(Box<dyn DynTwoPlayer>),
    Puzzle(Box<dyn DynPuzzle>),
}

impl Position {
    pub(crate) fn of_two_player<G: TwoPlayer + Notation>(game: &G) -> Self {
        Self::TwoPlayer(Adapter::boxed(game))
    }

    pub(crate) fn of_puzzle<P: Puzzle + Notation>(puzzle: &P) -> Self {
        Self::Puzzle(Adapter::boxed(puzzle))
    }

    /// The methods of a two-player game, for code that is never run on a puzzle.
    #[inline]
    pub(crate) fn as_two_player(&self) -> &dyn DynTwoPlayer {
        match self {
            Self::TwoPlayer(game) => &**game,
            Self::Puzzle(_) => unreachable!("a puzzle is taken for a two-player game"),
        }
    }

    /// The methods of a puzzle, for code that is never run on a two-player game.
    #[inline]
    pub(crate) fn as_puzzle(&self) -> &dyn DynPuzzle {
        match self {
            Self::Puzzle(puzzle) => &**puzzle,
            Self::TwoPlayer(_) => unreachable!("a two-player game is taken for a puzzle"),
        }
    }

    /// A copy in which `mv` has been played.
    pub(crate) fn after(&self, mv: &DynMove) -> Self {
        let mut child = self.clone();
        child.play(mv);
        child
    }

    /// Plays `mv` if it is among the generated moves, and says whether it is.
    pub(crate) fn play_if_legal(&mut self, mv: &DynMove) -> bool {
        let is_legal = self.moves().contains(mv);
        if is_legal {
            self.play(mv);
        }
        is_legal
    }

    /// Whether a rule has ended the game, although moves may remain.
    pub(crate) fn is_drawn(&self) -> bool {
        match self {
            Self::TwoPlayer(game) => game.draw(0).is_some(),
            Self::Puzzle(_) => false,
        }
    }

    /// The result, if this is a two-player game with no moves left.
    pub(crate) fn final_result(&self) -> Option<Score> {
        match self {
            Self::TwoPlayer(game) if !game.has_moves() => Some(game.result()),
            _ => None,
        }
    }
}

impl Clone for Position {
    fn clone(&self) -> Self {
        match self {
            Self::TwoPlayer(game) => Self::TwoPlayer(game.boxed_clone()),
            Self::Puzzle(puzzle) => Self::Puzzle(puzzle.boxed_clone()),
        }
    }
}

impl Deref for Position {
    type Target = dyn DynGame;

    #[inline]
    fn deref(&self) -> &Self::Target {
        match self {
            Self::TwoPlayer(game) => &**game,
            Self::Puzzle(puzzle) => &**puzzle,
        }
    }
}

impl DerefMut for Position {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::TwoPlayer(game) => &mut **game,
            Self::Puzzle(puzzle) => &mut **puzzle,
        }
    }
}
