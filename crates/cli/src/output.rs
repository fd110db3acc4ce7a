//! Results on standard output; errors and progress on standard error.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use crate::failure::{Failure, Outcome, Status};

pub(crate) struct Output {
    pub(crate) is_json: bool,
    pub(crate) status: Status,
}

impl Output {
    pub(crate) fn line(&self, text: impl std::fmt::Display) -> Outcome {
        writeln!(io::stdout().lock(), "{text}").map_err(Failure::Output)
    }

    /// Prints `object` for scripts, or `text` for people.
    pub(crate) fn result(&self, object: &Value, text: impl FnOnce() -> String) -> Outcome {
        if self.is_json { self.line(object) } else { self.line(text()) }
    }

    pub(crate) fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Reports bad input in the place of a result, so that the rest can still run.
    pub(crate) fn recover(&mut self, outcome: Outcome) -> Outcome {
        let Err(Failure::BadInput(message)) = outcome else { return outcome };
        self.raise(Status::BadInput);
        note(format_args!("error: {}", printable(&message)));
        if self.is_json { self.line(json!({ "error": message })) } else { Ok(()) }
    }
}

/// Writes a line to standard error; if that is closed there is nobody to tell.
pub(crate) fn note(text: impl std::fmt::Display) {
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// Errors quote their input, which may be huge or hold terminal control codes.
pub(crate) fn printable(message: &str) -> String {
    const KEPT_AT_EACH_END: usize = 600;
    let mut letters = Vec::from_iter(
        message.chars().map(|letter| if letter.is_control() { '\u{fffd}' } else { letter }),
    );
    if letters.len() > 2 * KEPT_AT_EACH_END {
        letters.splice(KEPT_AT_EACH_END..letters.len() - KEPT_AT_EACH_END, " ... ".chars());
    }
    String::from_iter(letters)
}

/// A bar on standard error, drawn only on a terminal.
pub(crate) fn progress_bar(steps: u64, label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} ({eta} left)");
    let bar = ProgressBar::new(steps)
        .with_message(label)
        .with_finish(indicatif::ProgressFinish::AndClear);
    bar.with_style(style.expect("the template is valid"))
}

/// A line of news on standard error, drawn only on a terminal.
pub(crate) fn spinner() -> ProgressBar {
    ProgressBar::new_spinner().with_finish(indicatif::ProgressFinish::AndClear)
}

/// A count with its thousands separated.
pub(crate) fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// Rows as aligned columns: the first to the left, the rest to the right.
pub(crate) fn columns(rows: &[Vec<String>]) -> String {
    plyward_lab::aligned(rows).join("\n")
}
