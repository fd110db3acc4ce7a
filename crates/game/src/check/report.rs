//! What a check returns.

use std::fmt;

use super::law::Law;

/// A broken law, with a counterexample.
///
/// ```
#[doc = include_str!("example_game.txt")]
/// use plyward_game::check::{Checker, Law};
///
/// // This Nim's `unmake` forgets to hand the turn back.
/// let start = Nim { forgets_turn: true, ..Nim::default() };
/// let report = Checker::new().two_player(&start);
///
/// let failure = &report.failures[0];
/// assert_eq!(failure.law, Law::UnmakeRestores);
/// assert_eq!(
///     failure.to_string(),
///     "unmake: at the start, unmaking `1` does not restore the state"
/// );
/// ```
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
        write!(out, "{}: {}", self.law.name(), place(&self.moves))?;
        if let Some(moves) = &self.other_moves {
            write!(out, " and {}", place(moves))?;
        }
        write!(out, ", {}", self.message)
    }
}

fn place(moves: &[String]) -> String {
    match moves {
        [] => "at the start".to_owned(),
        _ => format!("after `{}`", moves.join(" ")),
    }
}

/// What a [`Checker`](super::Checker) found. It prints as text for people to read.
///
/// ```
#[doc = include_str!("example_game.txt")]
/// use plyward_game::check::Checker;
///
/// let report = Checker::new().effort(1000).two_player(&Nim::default());
/// assert!(report.is_ok(), "{report}");
/// assert!(report.positions > 100);
/// ```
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
