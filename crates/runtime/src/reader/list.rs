//! A file with a position on each line, or on each block of lines.

use super::Entry;
use super::columns::is_position_heading;
use super::grid::{Block, GridFinder, are_alike};
use super::line::{LineReader, Numbering};
use super::scores::ScoreText;
use super::words::{NUMBER_MARKS, is_comment, is_digits, numbered, words};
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
    recorded_start: Option<Position>,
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

    /// The position or the error that starts on the current line, if there is one.
    fn read(&mut self) -> Option<Block> {
        let text = &self.text[self.at..];
        let (line, later) = text.split_once('\n').unwrap_or((text, ""));
        let line = line.trim();
        let recorded_start = self.recorded_start.take();
        if is_comment(line) && !self.lines.reader.starts_with_cell(line) {
            self.recorded_start =
                start_of_record(line).and_then(|text| self.lines.reader.in_notation(text).ok());
            // The walls of a maze look like a comment.
            let maze = line.starts_with('#').then(|| self.grids.find(&self.lines, text))?;
            return maze.filter(|maze| maze.position.is_ok());
        }
        if let Some(mut position) = recorded_start
            && position.play(line).is_ok()
        {
            return Some(Block { position: Ok(position), lines: 1 });
        }
        let reading = self.lines.read(line, self.numbering);
        if self.could_be_title(line, reading.is_ok(), later)
            && let Some(Block { position: Ok(mut position), lines }) =
                self.grids.find(&self.lines, later)
        {
            position.set_name(line.trim_end_matches(NUMBER_MARKS));
            return Some(Block { position: Ok(position), lines: 1 + lines });
        }
        match reading {
            Ok(reading) => {
                self.warnings.extend(reading.warning);
                Some(Block { position: Ok(reading.position), lines: 1 })
            }
            Err(error) => {
                let grid = self.grids.find(&self.lines, text);
                grid.or_else(|| {
                    (!self.is_rule(line)).then_some(Block { position: Err(error), lines: 1 })
                })
            }
        }
    }

    /// Whether `line` names a grid, if `later` starts with one. A lone number does, even where it
    /// is a move too.
    fn could_be_title(&self, line: &str, is_position: bool, later: &str) -> bool {
        let is_title = is_digits(line.trim_end_matches(NUMBER_MARKS))
            || !is_position && line.contains(char::is_lowercase);
        let next = later.lines().next().unwrap_or("").trim();
        is_title
            && !self.lines.reads_moves
            && !are_alike(line, next)
            && self.lines.read(next, self.numbering).is_err()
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
            let (number, start) = (self.number, self.at);
            let block = self.read();
            self.advance(block.as_ref().map_or(1, |block| block.lines));
            if let Some(Block { position, lines }) = block {
                let score = match lines {
                    1 => ScoreText::Line(self.text[start..self.at].trim().to_owned()),
                    _ => ScoreText::Nowhere,
                };
                let warnings = std::mem::take(&mut self.warnings);
                return Some(Entry { warnings, ..Entry::on_line(number, position, score) });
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
    let is_marked = |line: &str| numbered(line).is_some_and(|parts| parts.is_marked);
    let is_bad_member = |line: &str| is_marked(line) || lines.reader.is_meant_as_moves(line);
    let is_number_one = is_marked(line) && numbered(line).is_some_and(|parts| parts.number == "1");
    match &sample[..first] {
        [(number, heading)] if names_columns(heading) => (*number, None),
        above @ [_, ..] if is_number_one && !above.iter().any(|line| is_bad_member(line.1)) => {
            (number - 1, Some("the lines above are taken for a heading".into()))
        }
        _ => (0, None),
    }
}
