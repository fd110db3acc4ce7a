//! A file of CSV or TSV with a position in each row.

use std::io::Cursor;

use super::columns::{Cells, Columns, Row};
use super::line::{LineReader, Numbering};
use super::list::{SAMPLE_LINES, sample};
use super::scores::ScoreText;
use super::words::{is_comment, is_digits};
use super::{Entry, Reader};
use crate::error::{Error, Result};
use crate::position::Position;

const SEPARATORS: [u8; 4] = [b'\t', b',', b';', b'|'];

/// The rows that have something in them and are no comments.
struct Rows<'r, T> {
    reader: &'r Reader,
    csv: csv::Reader<Cursor<T>>,
    /// The offset up to which lines have been counted, and the number of the line there.
    counted: usize,
    line: u64,
}

struct NumberedRow {
    line: u64,
    cells: Row,
    has_open_quote: bool,
}

impl<'r, T: AsRef<[u8]>> Rows<'r, T> {
    fn new(reader: &'r Reader, text: T, separator: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        Self { reader, csv: builder.from_reader(Cursor::new(text)), counted: 0, line: 1 }
    }
}

impl<T: AsRef<[u8]>> Iterator for Rows<'_, T> {
    type Item = NumberedRow;

    fn next(&mut self) -> Option<NumberedRow> {
        loop {
            let record = self.csv.records().next()?.expect("flexible rows of UTF-8 cannot fail");
            let end = self.csv.position().byte() as usize;
            let raw = &self.csv.get_ref().get_ref().as_ref()[self.counted..end];
            let count = |wanted: u8| raw.iter().filter(|&&byte| byte == wanted).count() as u64;
            let line = self.line + raw.iter().take_while(|&&byte| byte == b'\n').count() as u64;
            self.line += count(b'\n');
            self.counted = end;
            let mut cells = Vec::from_iter(record.iter().map(|cell| cell.trim().to_owned()));
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            let has_open_quote =
                count(b'"') % 2 == 1 && record.iter().any(|cell| cell.contains('\n'));
            if has_open_quote || !is_skipped(self.reader, &cells) {
                return Some(NumberedRow { line, cells, has_open_quote });
            }
        }
    }
}

/// Whether a row is empty, a comment, or the rule under the header of a table in Markdown.
fn is_skipped(reader: &Reader, cells: &[String]) -> bool {
    let Some(first) = cells.first() else { return true };
    let is_rule = |cell: &String| {
        cell.chars().all(|mark| "-:".contains(mark)) && reader.in_notation(cell).is_err()
    };
    // A first cell of `#` heads a column of numbers, and `#12` is one of them.
    let is_number = cells.len() > 1
        && first.strip_prefix('#').is_some_and(|rest| rest.is_empty() || is_digits(rest));
    cells.last().is_some_and(|last| last.contains("--"))
        && cells.iter().all(|cell| cell.is_empty() || is_rule(cell))
        || !first.is_empty() && is_comment(first) && !is_number && !reader.starts_with_cell(first)
}

/// The `csv` crate takes a quote after a space for text, and people type one there.
fn without_padding(text: &str, separator: u8) -> String {
    let separator = char::from(separator);
    text.replace(&format!("{separator} \""), &format!("{separator}\""))
}

/// How a file is laid out, if it is a table.
pub(super) struct Layout {
    separator: u8,
    columns: Columns,
}

impl Layout {
    /// A header makes a table. So does a column of positions, if most lines are none as they stand.
    pub(super) fn of(lines: &LineReader, text: &str) -> Option<Self> {
        let start = &text[..text.split_inclusive('\n').take(SAMPLE_LINES).map(str::len).sum()];
        let sample = sample(start);
        let as_list =
            sample.iter().filter(|line| lines.read(line.1, Numbering::Absent).is_ok()).count();
        let layouts = SEPARATORS.into_iter().rev().filter(|&mark| start.contains(char::from(mark)));
        let layouts = layouts.filter_map(|separator| {
            let rows = Rows::new(lines.reader, without_padding(start, separator), separator);
            let rows = Vec::from_iter(rows.map(|row| row.cells));
            let columns = Columns::find(lines, &rows)?;
            let fits_header =
                columns.header.is_some() && rows.iter().all(|row| row.len() <= rows[0].len());
            let splits_positions =
                separator == b',' && lines.ends_in_list() && !start.contains('"') && !fits_header;
            (!splits_positions).then_some(Self { separator, columns })
        });
        let best = layouts.max_by_key(|Self { columns, .. }| {
            (columns.successes > 0, columns.header.is_some(), columns.successes)
        })?;
        let is_better = match best.columns.header {
            Some(_) => 2 * best.columns.successes >= as_list,
            // If nothing can be read either way, the column's own errors say more.
            None => best.columns.successes > 2 * as_list || as_list == 0,
        };
        is_better.then_some(best)
    }
}

pub(super) struct Table<'r> {
    lines: LineReader<'r>,
    rows: Rows<'r, String>,
    columns: Columns,
    headings: Row,
    numbering: Numbering,
    warnings: Vec<String>,
}

impl<'r> Table<'r> {
    pub(super) fn new(lines: LineReader<'r>, text: &str, layout: Layout) -> Self {
        let Layout { separator, columns } = layout;
        let text = without_padding(text, separator);
        let sample = Rows::new(lines.reader, &text, separator).take(SAMPLE_LINES);
        let sample = Vec::from_iter(sample.map(|row| columns.position.text_in(&row.cells)));
        let numbering = match columns.position {
            Cells::One(_) => Numbering::Absent,
            Cells::AllBut(_) => lines.numbering(&Vec::from_iter(sample.iter().map(String::as_str))),
        };
        let mut rows = Rows::new(lines.reader, text, separator);
        let header = columns.header.and_then(|header| rows.nth(header));
        let has_titles = columns.header.is_some_and(|header| header > 0);
        let warning = header.as_ref().filter(|_| has_titles).map(|header| {
            format!("the rows above the header on line {} are taken for a title", header.line)
        });
        let headings = header.map(|header| header.cells).unwrap_or_default();
        Self { lines, rows, columns, headings, numbering, warnings: Vec::from_iter(warning) }
    }

    fn read(&mut self, row: &NumberedRow) -> Result<Position> {
        let text = self.columns.position.text_in(&row.cells);
        if row.has_open_quote {
            return Err(Error::bad_input("a quote is never closed, and takes in the rows below"));
        } else if let Cells::One(column) = self.columns.position {
            self.ensure_whole(row, column)?;
        }
        // Under a heading, `3 2` is two moves, and no move with its score.
        let is_all_moves = self.lines.reads_moves && !self.headings.is_empty();
        let mut position = match is_all_moves.then(|| self.lines.reader.in_notation(&text)) {
            Some(Ok(position)) => position,
            _ => {
                let reading = self.lines.read(&text, self.numbering)?;
                self.warnings.extend(reading.warning);
                reading.position
            }
        };
        let name = self.columns.name.and_then(|column| row.cells.get(column));
        position.set_name_if_any(name.map(String::as_str));
        Ok(position)
    }

    /// Fails if the position's cell is empty, a sum, or the first of moves that lack their quotes.
    fn ensure_whole(&self, row: &NumberedRow, column: usize) -> Result<()> {
        let Some(cell) = row.cells.get(column).filter(|cell| !cell.is_empty()) else {
            let heading =
                self.headings.get(column).map_or(String::new(), |text| format!(" (`{text}`)"));
            return Err(Error::bad_input(format!(
                "column {}{heading} holds no position",
                column + 1
            )));
        };
        if is_digits(cell) && row.cells[0].eq_ignore_ascii_case("total") {
            return Err(Error::bad_input("a row of totals holds no position"));
        }
        let (cells, headings) = (row.cells.len(), self.headings.len());
        if cells > headings && headings > 0 && self.lines.is_first_move(cell) {
            return Err(Error::bad_input(format!(
                "the row has {cells} cells and the header {headings}; put quotes around the moves"
            )));
        }
        Ok(())
    }
}

impl Iterator for Table<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let mut row = self.rows.next()?;
        // Files that were joined repeat their header.
        while row.cells == self.headings {
            row = self.rows.next()?;
        }
        let cell = |column| ScoreText::Cell(row.cells.get(column).cloned().unwrap_or_default());
        let score = self.columns.score.map_or(ScoreText::Nowhere, cell);
        let entry = Entry::on_line(row.line, self.read(&row), score);
        Some(Entry { warnings: std::mem::take(&mut self.warnings), ..entry })
    }
}
