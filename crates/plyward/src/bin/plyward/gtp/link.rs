//! The connection to a controller.

use std::io::BufRead;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use serde_json::{Value, json};

use super::Answer;
use crate::lines::{Line, lines};

/// Prints a piece of a response, as JSON or as a line of text. False if nobody is reading.
pub type Output<'o> = dyn FnMut(&Value, &str) -> bool + 'o;

pub struct Link<'o> {
    /// Fed by a thread, so that an analysis can notice the next command.
    lines: Receiver<Line>,
    next_line: Option<Line>,
    output: &'o mut Output<'o>,
    /// The id of the command that is being answered.
    pub id: Option<String>,
    /// Whether the response has had its first line.
    has_begun: bool,
    is_gone: bool,
}

impl<'o> Link<'o> {
    pub fn new(
        input: Box<dyn BufRead + Send>,
        output: &'o mut Output<'o>,
    ) -> std::io::Result<Self> {
        let (sender, receiver) = sync_channel(1);
        let read = move || lines(input).try_for_each(|line| sender.send(line));
        std::thread::Builder::new().spawn(read)?;
        Ok(Self {
            lines: receiver,
            next_line: None,
            output,
            id: None,
            has_begun: false,
            is_gone: false,
        })
    }

    /// `None` once the controller has finished, or has gone.
    pub fn receive(&mut self) -> Option<Line> {
        if self.is_gone { None } else { self.next_line.take().or_else(|| self.lines.recv().ok()) }
    }

    /// Whether, within `patience`, [`receive`](Self::receive) would not have to wait.
    pub fn has_news(&mut self, patience: Duration) -> bool {
        if self.is_gone {
            return true;
        }
        let received = self.lines.recv_timeout(patience);
        let has_news = !matches!(received, Err(RecvTimeoutError::Timeout));
        self.next_line = received.ok();
        has_news
    }

    /// Starts a response of several lines, which are sent as they become known.
    pub fn begin(&mut self) {
        self.has_begun = true;
        self.print(true, "", &format!("={}", self.id.as_deref().unwrap_or("")));
    }

    pub fn send_part(&mut self, text: &str) {
        self.print(true, text, text);
    }

    /// Sends a response, or the end of one that has begun.
    pub fn send(&mut self, answer: Answer) {
        let is_ok = answer.is_ok();
        let text =
            answer.unwrap_or_else(|complaint| complaint.to_string().replace(char::is_control, " "));
        let response = match std::mem::take(&mut self.has_begun) {
            true if text.is_empty() => String::new(),
            true => format!("{text}\n"),
            false => format!(
                "{}{} {text}\n",
                if is_ok { '=' } else { '?' },
                self.id.as_deref().unwrap_or("")
            ),
        };
        self.print(is_ok, &text, &response);
    }

    fn print(&mut self, is_ok: bool, text: &str, line: &str) {
        self.is_gone |= !(self.output)(&json!({ "id": self.id, "ok": is_ok, "text": text }), line);
    }
}
