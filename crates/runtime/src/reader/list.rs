//! A file with a position on each line, or on each block of lines.

use super::Entry;
use super::columns::is_position_heading;
use super::grid::{GridFinder, are_alike};
use super::line::{LineReader, Numbering};
use super::words::{is_comment, is_digits, numbered, words};
use crate::error::Result;
use crate::position::Position;

/// How many lines the layout of a file is judged by.
pub(super) const SAMPLE_LINES: usize = 100;
const LONGEST_HEADING: usize = 30;

/// The first lines that are neither blank nor comments, each with its number.
pub(super) fn sample(text: &str) -> Vec<(u64, &str)> {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !is_comment(line)).take(SAMPLE_LINES).collect()
}

pub(super) struct List<'r> {
    lines: LineReader<'r>,
    text: String,
    /// The offset of the next line, and its number.
    at: usize,
    number: u64,
    numbering: Numbering,
    grids: GridFinder,
    /// Where the next line's moves start, if the heading of a match's record has said.
    recorded_start: Option<String>,
    warnings: Vec<String>,
}

impl<'r> List<'r> {
    pub(super) fn new(lines: LineReader<'r>, text: String) -> Self {
        let sample = sample(&text);
        let numbering = lines.numbering(&Vec::from_iter(sample.iter().map(|line| line.1)));
        let (heading_lines, warning) = heading(&lines, &sample);
        let mut list = Self {
            lines,
            text,
            at: 0,
            number: 1,
            numbering,
            grids: GridFinder::default(),
            recorded_start: None,
            warnings: Vec::from_iter(warning),
        };
        list.advance(heading_lines as usize);
        list
    }

    fn advance(&mut self, lines: usize) {
        self.at +=
            self.text[self.at..].split_inclusive('\n').take(lines).map(str::len).sum::<usize>();
        self.number += lines as u64;
    }

    /// What the text from the current line on starts with, and how many lines that takes.
    fn read(&mut self) -> (Option<Result<Position>>, usize) {
        let text = &self.text[self.at..];
        let (line, later) = text.split_once('\n').unwrap_or((text, ""));
        let line = line.trim();
        let recorded_start = self.recorded_start.take();
        if is_comment(line) {
            self.recorded_start = start_of_record(line).map(String::from);
            // The walls of a maze look like a comment.
            let grid = line.starts_with('#').then(|| self.grids.find(&self.lines, text)).flatten();
            return grid
                .filter(|grid| grid.position.is_ok())
                .map_or((None, 1), |grid| (Some(grid.position), grid.rows));
        }
        if let Some(mut start) =
            recorded_start.and_then(|text| self.lines.reader.in_notation(&text).ok())
            && start.play(line).is_ok()
        {
            return (Some(Ok(start)), 1);
        }
        // Even where it is a move too, a lone number above a grid is the grid's.
        let is_label = is_digits(line.trim_end_matches(['.', ')', ':']));
        let reading = self.lines.read(line, self.numbering);
        let next_line = later.lines().next().unwrap_or("").trim();
        if (reading.is_err() || is_label && !self.lines.reads_moves)
            && !are_alike(line, next_line)
            && !is_comment(next_line)
            && (is_label || line.contains(char::is_lowercase))
            && self.lines.read(next_line, self.numbering).is_err()
            && let Some(mut grid) = self.grids.find(&self.lines, later)
            && let Ok(position) = &mut grid.position
        {
            position.set_name(line.trim_end_matches(['.', ')', ':']));
            return (Some(grid.position), 1 + grid.rows);
        }
        match reading {
            Ok(reading) => {
                self.warnings.extend(reading.warning);
                (Some(Ok(reading.position)), 1)
            }
            Err(error) => match self.grids.find(&self.lines, text) {
                Some(grid) => (Some(grid.position), grid.rows),
                None if self.is_rule(line) => (None, 1),
                None => (Some(Err(error)), 1),
            },
        }
    }

    /// Whether a line only divides others, as `-----` does, or a spreadsheet's empty row.
    fn is_rule(&self, line: &str) -> bool {
        let start = self.lines.start_text.as_deref().unwrap_or("");
        let is_cell = |mark: char| start.matches(mark).count() > 2;
        line.chars().all(|mark| ",\t \"".contains(mark) || "-=*+".contains(mark) && !is_cell(mark))
    }
}

impl Iterator for List<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.at < self.text.len() {
            let number = self.number;
            let (position, lines) = self.read();
            self.advance(lines);
            if let Some(position) = position {
                let warnings = std::mem::take(&mut self.warnings);
                return Some(Entry { warnings, ..Entry::on_line(number, position) });
            }
        }
        None
    }
}

/// The position in a heading that [`Notation::record`](plyward_game::Notation::record) writes by default.
fn start_of_record(comment: &str) -> Option<&str> {
    let (_, after) = comment.split_once(" against ")?.1.rsplit_once(" from ")?;
    [": 1-0, ", ": 0-1, ", ": 1/2-1/2, "]
        .iter()
        .find_map(|result| Some(after.split_once(result)?.0))
}

/// How many of the file's first lines are a heading, and a warning if that is a guess.
fn heading(lines: &LineReader, sample: &[(u64, &str)]) -> (u64, Option<String>) {
    let is_position = |line: &str| lines.read(line, Numbering::Unknown).is_ok();
    let Some(first) = sample.iter().take(LONGEST_HEADING).position(|line| is_position(line.1))
    else {
        return (0, None);
    };
    let (number, line) = sample[first];
    let names_columns = |heading: &str| {
        words(heading).any(|word| is_position_heading(word, lines.reader.notation.name()))
            && !heading.contains(char::is_numeric)
    };
    match sample[..first] {
        [(number, heading)] if names_columns(heading) => (number, None),
        // Nothing above number 1 can be a member of the list.
        [_, ..]
            if numbered(line).is_some_and(|parts| parts.is_marked && parts.number == "1")
                && !sample[..first].iter().any(|above| {
                    numbered(above.1).is_some_and(|parts| parts.is_marked)
                        || lines.reader.is_meant_as_moves(above.1)
                }) =>
        {
            (number - 1, Some("the lines above are taken for a heading".into()))
        }
        _ => (0, None),
    }
}
