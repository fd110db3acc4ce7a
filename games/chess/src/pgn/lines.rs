//! Cuts a stream of text into lines, in little memory.

use plyward_game::TextError;

/// A longer line is cut between words, since a whole collection may be on one.
const LONGEST_LINE: usize = 1 << 20;

/// Pieces of text, as a decoder gives them.
pub(super) trait Source: Iterator<Item = Result<String, TextError>> {}

impl<S: Iterator<Item = Result<String, TextError>>> Source for S {}

pub(super) struct Lines<S> {
    source: S,
    buffer: String,
    /// Where the current line starts in `buffer`, how far it is read, and where it ends.
    start: usize,
    at: usize,
    end: usize,
    /// Whether the current line is the rest of one that was cut.
    is_continued: bool,
    pub(super) number: u64,
    pub(super) follows_blank_line: bool,
}

impl<S: Source> Lines<S> {
    pub(super) fn new(source: S) -> Self {
        // As if a blank line 0 had just been read.
        Self {
            source,
            buffer: "\n".into(),
            start: 0,
            at: 0,
            end: 0,
            is_continued: false,
            number: 0,
            follows_blank_line: true,
        }
    }

    /// What is unread of the current line.
    pub(super) fn rest(&self) -> &str {
        &self.buffer[self.at..self.end]
    }

    pub(super) fn consume(&mut self, bytes: usize) {
        self.at += bytes;
    }

    pub(super) fn is_at_line_start(&self) -> bool {
        self.at == self.start && !self.is_continued
    }

    /// Moves on to the next line; false at the end of the text.
    pub(super) fn advance(&mut self) -> Result<bool, TextError> {
        self.follows_blank_line = self.buffer[self.start..self.end].trim().is_empty();
        self.is_continued = !self.buffer[self.end..].starts_with('\n');
        self.number += u64::from(!self.is_continued);
        self.start = self.end + usize::from(!self.is_continued);
        let length = self.next_length()?;
        self.at = self.start;
        self.end = self.start + length;
        Ok(self.start < self.buffer.len())
    }

    /// Passes over the rest of the line, however long it is.
    pub(super) fn skip(&mut self) -> Result<(), TextError> {
        while self.advance()? && self.is_continued {}
        Ok(())
    }

    fn next_length(&mut self) -> Result<usize, TextError> {
        loop {
            let unread = &self.buffer[self.start..];
            if let Some(length) = unread.find('\n') {
                return Ok(length);
            } else if unread.len() > LONGEST_LINE {
                return Ok(unread.rfind(' ').map_or(unread.len(), |space| space + 1));
            }
            let Some(piece) = self.source.next() else { return Ok(unread.len()) };
            self.buffer.drain(..self.start);
            self.start = 0;
            self.buffer += &piece?;
        }
    }
}
