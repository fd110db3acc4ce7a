//! A position that is laid out in rows, one a line.

use super::line::{LONGEST_LINE, LineReader};
use super::words::{is_digits, words};
use crate::error::Result;
use crate::position::Position;

const MOST_ROWS: usize = 64;
/// What games put between the rows of a position.
const JOINERS: [&str; 5] = ["\n", " ", "", "/", "|"];
/// After this many searches in a row have found nothing, the file is taken to hold no grids.
const MOST_FAILURES: u32 = 100;

/// A position, or the error in its place, and how many lines that takes.
pub(super) struct Block {
    pub(super) position: Result<Position>,
    pub(super) lines: usize,
}

#[derive(Default)]
pub(super) struct GridFinder {
    /// The joiner that has worked in this file.
    joiner: Option<usize>,
    failures: u32,
}

fn is_cell_gap(letter: char) -> bool {
    letter.is_whitespace() || ",;|/".contains(letter)
}

/// A semicolon with no space before it separates cells.
fn without_comment(row: &str) -> &str {
    row.split(" ;").next().unwrap_or(row).trim()
}

fn word_count(text: &str) -> usize {
    text.split(is_cell_gap).filter(|word| !word.is_empty()).count()
}

fn letter_count(text: &str) -> usize {
    text.chars().filter(|&letter| !is_cell_gap(letter)).count()
}

/// Whether two lines have as many cells, which are words if there are several and else letters.
pub(super) fn are_alike(row: &str, other: &str) -> bool {
    let words = word_count(row);
    words > 1 && words == word_count(other) || row.chars().count() == other.chars().count()
}

impl GridFinder {
    /// The grid that `text` starts with. The most rows that make a position win, for the sake of
    /// puzzles whose boards come in any size.
    pub(super) fn find(&mut self, lines: &LineReader, text: &str) -> Option<Block> {
        let mut candidates = text.lines().map(without_comment).take(MOST_ROWS);
        let first =
            candidates.next().filter(|row| (1..LONGEST_LINE.0 / MOST_ROWS).contains(&row.len()))?;
        let alike = candidates
            .take_while(|row| row.len() < LONGEST_LINE.0 / MOST_ROWS && are_alike(first, row));
        let partial =
            alike.take_while(|row| !lines.reads_moves && lines.reader.in_notation(row).is_err());
        let rows = Vec::from_iter(std::iter::once(first).chain(partial));
        if rows.len() < 2 {
            return None;
        }
        if self.failures < MOST_FAILURES
            && let Some(grid) = self.search(lines, &rows)
        {
            self.failures = 0;
            return Some(grid);
        }
        self.failures += u32::from(self.failures < MOST_FAILURES);
        let count = usual_row_count(lines, first).filter(|&count| count <= rows.len());
        // A square of numbers is a board of another size, which the game may be able to say.
        let is_square = rows.len() == word_count(first) && words(first).all(is_digits);
        let count = count.or(is_square.then_some(rows.len()))?;
        let position = parse(lines, &rows[..count], JOINERS[self.joiner.unwrap_or(0)]);
        Some(Block { position, lines: count })
    }

    fn search(&mut self, lines: &LineReader, rows: &[&str]) -> Option<Block> {
        let joiners = self.joiner.map_or(0..JOINERS.len(), |known| known..known + 1);
        for joiner in joiners {
            for count in (2..=rows.len()).rev() {
                let position = parse(lines, &rows[..count], JOINERS[joiner]);
                if position.is_ok() {
                    self.joiner = Some(joiner);
                    return Some(Block { position, lines: count });
                }
            }
            // A game that knows rows may have refused their shape, which no other joiner must hide.
            if joiner == 0 && knows_line_breaks(lines) {
                return None;
            }
        }
        None
    }
}

fn parse(lines: &LineReader, rows: &[&str], joiner: &str) -> Result<Position> {
    let text = rows.join(joiner);
    let reader = lines.reader;
    // A spreadsheet may have saved the cells with semicolons.
    reader
        .in_notation(&text)
        .or_else(|error| reader.in_notation(&text.replace(';', " ")).or(Err(error)))
}

fn knows_line_breaks(lines: &LineReader) -> bool {
    let broken = lines
        .start_text
        .as_ref()
        .filter(|text| word_count(text) > 3)
        .map(|text| text.replace(' ', "\n"));
    broken.is_some_and(|text| text.contains('\n') && lines.reader.in_notation(&text).is_ok())
}

/// How many rows like `row` have as many cells as the start has.
fn usual_row_count(lines: &LineReader, row: &str) -> Option<usize> {
    let start = lines.start_text.as_ref()?;
    let count = if word_count(start) > 1 { word_count } else { letter_count };
    let (cells, width) = (count(start), count(row));
    // The words of a position such as a FEN are no cells, and are few.
    (cells > 8 && width > 1 && width < cells && cells.is_multiple_of(width)).then(|| cells / width)
}
