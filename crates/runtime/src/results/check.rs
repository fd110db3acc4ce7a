use std::fmt;

use plyward_game::check::Report;
use serde::Serialize;

/// What a [`Checker`](crate::Checker) found. It prints as a report for people.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// Whether no law was found broken.
    pub ok: bool,
    /// The laws that were.
    pub failures: Vec<BrokenLaw>,
    /// How many positions were examined.
    pub positions: usize,
    #[serde(skip)]
    report: Report,
}

/// A law of the traits that the game breaks, and how to see it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BrokenLaw {
    /// The law's short name.
    pub law: &'static str,
    /// What is wrong.
    pub message: String,
    /// The position that the check began from.
    pub position: String,
    /// The moves from there that show it.
    pub moves: Vec<String>,
    /// A second line, where the fault is between two positions.
    pub other_moves: Option<Vec<String>>,
}

impl Checked {
    pub(crate) fn new(position: &str, report: Report) -> Self {
        let failures = report.failures.iter().map(|failure| BrokenLaw {
            law: failure.law.name(),
            message: failure.message.clone(),
            position: position.to_owned(),
            moves: failure.moves.clone(),
            other_moves: failure.other_moves.clone(),
        });
        Self {
            ok: report.is_ok(),
            failures: failures.collect(),
            positions: report.positions,
            report,
        }
    }

    /// Adds what was found from another position.
    pub fn merge(&mut self, other: Self) {
        self.ok &= other.ok;
        self.failures.extend(other.failures);
        self.positions += other.positions;
        self.report.positions += other.report.positions;
        self.report.failures.extend(other.report.failures);
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report.fmt(out)
    }
}
