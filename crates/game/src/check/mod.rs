//! Tests a game against the laws of its traits, by seeded play.
//!
//! In a test, call [`assert_two_player`] or [`assert_puzzle`] with the starting position. A broken
//! law is reported in plain words, with a short sequence of moves that shows it.

mod determinism;
mod digest;
mod distance;
mod exploration;
mod failures;
mod game_laws;
mod history_laws;
mod move_set;
mod noisy_moves;
mod pair_laws;
mod panics;
mod puzzle_laws;
mod scout;
mod scrutiny;
mod shrink;
mod stalling;
mod transpositions;
mod two_player_laws;

use std::fmt;

use self::scrutiny::Scrutiny;
use crate::{Game, Notation, Puzzle, TwoPlayer};

/// Panics, saying what is wrong, unless the game keeps every law.
#[track_caller]
pub fn assert_two_player<G: TwoPlayer + Notation>(start: &G) {
    let report = Checker::new().two_player(start);
    assert!(report.is_ok(), "{report}");
}

/// Panics, saying what is wrong, unless the puzzle keeps every law.
#[track_caller]
pub fn assert_puzzle<P: Puzzle + Notation>(start: &P) {
    let report = Checker::new().puzzle(start);
    assert!(report.is_ok(), "{report}");
}

/// A law that a game can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Law {
    /// The rules do not panic on legal play.
    NoPanic,
    /// The incremental key equals the recomputed one.
    KeyDoesNotDrift,
    /// Unmake restores everything.
    UnmakeRestores,
    /// States that differ have different keys.
    OneStateAKey,
    /// A state has the same key however it is reached.
    OneKeyAState,
    /// A move that has a code decodes from it.
    EncodingRoundTrips,
    /// Moves and positions are read back from their text.
    NotationRoundTrips,
    /// Every way of asking about moves agrees with the generator.
    LegalityAgrees,
    /// The true value lies within the score bounds, and results within range.
    BoundsHold,
    /// Positions with one symmetric key are the same game.
    SymmetryHolds,
    /// A best move is among the promising ones.
    PromisingMovesSuffice,
    /// A game that draws by history says so, and its history holds the earlier positions.
    HistoryIsDeclared,
    /// A puzzle's state is restored from its identity.
    RestoreRoundTrips,
    /// A puzzle's lower bound is never above the cost of a solution.
    HeuristicIsAdmissible,
    /// A puzzle's costs, goal, successors and claims about pairs of moves are as its moves show.
    PuzzleHooksAgree,
    /// The same moves always give the same position. No other law is judged if this one is broken.
    Deterministic,
    /// A game that draws by a clock counts down to the draw.
    ClockIsDeclared,
    /// Every run of noisy moves ends.
    NoisyMovesEnd,
    /// A legal move's prior is a finite number above zero.
    PriorsArePositive,
}

impl Law {
    /// A short name for scripts.
    pub const fn name(self) -> &'static str {
        match self {
            Self::NoPanic => "panic",
            Self::KeyDoesNotDrift => "key-drift",
            Self::UnmakeRestores => "unmake",
            Self::OneStateAKey => "shared-key",
            Self::OneKeyAState => "split-key",
            Self::EncodingRoundTrips => "encoding",
            Self::NotationRoundTrips => "notation",
            Self::LegalityAgrees => "legality",
            Self::BoundsHold => "bounds",
            Self::SymmetryHolds => "symmetry",
            Self::PromisingMovesSuffice => "promising-moves",
            Self::HistoryIsDeclared => "history",
            Self::RestoreRoundTrips => "restore",
            Self::HeuristicIsAdmissible => "heuristic",
            Self::PuzzleHooksAgree => "puzzle-hooks",
            Self::Deterministic => "determinism",
            Self::ClockIsDeclared => "clock",
            Self::NoisyMovesEnd => "noisy-moves",
            Self::PriorsArePositive => "prior",
        }
    }
}

/// A broken law, and how to see it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// Which law.
    pub law: Law,
    /// What is wrong, in plain words.
    pub message: String,
    /// Moves from the start to the position where it shows.
    pub moves: Vec<String>,
    /// Moves to the second position, for a law about two.
    pub other_moves: Option<Vec<String>>,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |moves: &[String]| match moves {
            [] => "at the start".to_owned(),
            _ => format!("after `{}`", moves.join(" ")),
        };
        let second = self
            .other_moves
            .as_deref()
            .map_or(String::new(), |moves| format!(" and {}", place(moves)));
        write!(out, "{}: {}{second}, {}", self.law.name(), place(&self.moves), self.message)
    }
}

/// What a [`Checker`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// How many positions were examined.
    pub positions: usize,
    /// One for each law that was seen broken, the most basic first: fixing it may fix the rest.
    /// The check stops soon after the first, so a later check may find more.
    pub failures: Vec<Failure>,
}

impl Report {
    /// Whether every law held.
    pub fn is_ok(&self) -> bool {
        self.failures.is_empty()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_ok() {
            return write!(out, "Every law held in {} positions.", self.positions);
        }
        out.write_str("The game breaks the laws of its traits:")?;
        self.failures.iter().try_for_each(|failure| write!(out, "\n- {failure}"))
    }
}

/// The settings of a check.
#[derive(Clone, Debug)]
#[must_use]
pub struct Checker {
    seed: u64,
    effort: u64,
}

impl Default for Checker {
    fn default() -> Self {
        Self { seed: 0, effort: 200_000 }
    }
}

impl Checker {
    /// A check that takes a second or so.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays other random games.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Goes on until it has tried the laws on about this many moves; the default is 200,000. It
    /// plays a few times as many on the way to positions that random play would miss.
    pub fn effort(self, moves: u64) -> Self {
        Self { effort: moves, ..self }
    }

    /// Checks a two-player game from `start`.
    pub fn two_player<G: TwoPlayer + Notation>(&self, start: &G) -> Report {
        exploration::explore(self, start, &two_player_laws::laws())
    }

    /// Checks a puzzle from `start`. A bound is best tested from a state near a goal.
    pub fn puzzle<P: Puzzle + Notation>(&self, start: &P) -> Report {
        let mut report = exploration::explore(self, start, &puzzle_laws::laws());
        puzzle_laws::drop_effects_of_canonical_form(&mut report.failures);
        report
    }
}

/// `Err` says what is wrong.
type Finding = Result<(), String>;

type PositionLaw<G> = (Law, fn(&G, Scrutiny) -> Finding);

/// The laws of one kind of game.
struct Laws<G: Game> {
    of_positions: Vec<PositionLaw<G>>,
    of_pairs: Vec<pair_laws::PairLaw<G>>,
    /// What a scout looks for, each with its budget as a percentage of the effort.
    trips: Vec<(scout::Trip<G>, u64)>,
    /// Whether a rule has ended the game, although moves may remain.
    is_drawn: fn(&G) -> bool,
    /// A digest of what a key must determine besides the identity and the moves.
    verdict: fn(&G) -> u64,
}

fn require(holds: bool, complaint: impl FnOnce() -> String) -> Finding {
    if holds { Ok(()) } else { Err(complaint()) }
}
