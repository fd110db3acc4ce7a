//! The line that ends a run over many positions.

use std::time::Instant;

use crate::console::{Console, grouped, note};
use crate::failure::Outcome;

/// What the work on one position adds to the summary.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// Whether a limit left its proof or its count open.
    pub(crate) is_open: bool,
    /// Nodes, leaves or states.
    pub(crate) effort: u64,
    /// The moves of a puzzle's solution.
    pub(crate) length: Option<usize>,
}

/// The words for a command's results.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wording {
    /// What has been done to a position that is not left open.
    pub(crate) done: &'static str,
    /// The unit of effort, for a command that takes any.
    pub(crate) unit: Option<&'static str>,
}

pub(crate) struct Summary {
    wording: Wording,
    started: Instant,
    done: u64,
    open: u64,
    bad: u64,
    effort: u64,
    moves: Option<u64>,
}

impl Summary {
    pub(crate) fn new(wording: Wording) -> Self {
        Self { wording, started: Instant::now(), done: 0, open: 0, bad: 0, effort: 0, moves: None }
    }

    /// `None` for a position that was an error.
    pub(crate) fn add(&mut self, tally: Option<Tally>) {
        let Some(tally) = tally else {
            self.bad += 1;
            return;
        };
        self.done += u64::from(!tally.is_open);
        self.open += u64::from(tally.is_open);
        self.effort = self.effort.saturating_add(tally.effort);
        if let Some(length) = tally.length {
            *self.moves.get_or_insert(0) += length as u64;
        }
    }

    /// Under `--json` it goes to standard error, since scripts count on one object a position.
    pub(crate) fn print(&self, console: &Console) -> Outcome {
        let all = self.done + self.open + self.bad;
        if all < 2 {
            return Ok(());
        }
        let mut text =
            format!("{} positions: {} {}", grouped(all), grouped(self.done), self.wording.done);
        if let Some(moves) = self.moves {
            text += &format!(" in {} moves", grouped(moves));
        }
        for (count, state) in [(self.open, "left open"), (self.bad, "in error")] {
            if count > 0 {
                text += &format!(", {} {state}", grouped(count));
            }
        }
        if let Some(unit) = self.wording.unit {
            let seconds = self.started.elapsed().as_secs_f64();
            text += &format!(" ({} {unit}, {seconds:.3} s)", grouped(self.effort));
        }
        if console.is_json() {
            note(text);
            return Ok(());
        }
        console.line(text)
    }
}
