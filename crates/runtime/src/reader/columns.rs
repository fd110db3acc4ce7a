//! Finds the header of a table, and the columns that hold its positions and their names.

use plyward_game::text::is_score;

use super::line::{LineReader, Numbering};

/// Headings of a column of positions, the surest first.
const POSITION_HEADINGS: [&str; 19] = [
    "fen",
    "epd",
    "sgf",
    "scramble",
    "position",
    "positions",
    "pos",
    "board",
    "state",
    "tiles",
    "pgn",
    "moves",
    "sequence",
    "columns",
    "uci",
    "san",
    "line",
    "opening",
    "puzzle",
];
/// Headings of a column of names, the best first. Any other that ends as the first two do comes next.
const NAME_HEADINGS: [&str; 11] = [
    "name", "id", "title", "label", "no", "nr", "number", "instance", "index", "opening", "puzzle",
];
/// The header may be this far down, under titles.
const MOST_TITLE_ROWS: usize = 10;
/// Further columns are not looked at one by one.
const MOST_COLUMNS: usize = 64;

pub(super) type Row = Vec<String>;

/// Where a row's position is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cells {
    One(usize),
    /// The whole row, as when each tile has a cell.
    All,
}

impl Cells {
    pub(super) fn text_in(self, row: &[String]) -> String {
        match self {
            Self::One(column) => row.get(column).cloned().unwrap_or_default(),
            Self::All => row.join(" ").trim().to_owned(),
        }
    }
}

#[derive(Debug)]
pub(super) struct Columns {
    /// The header's place among the rows.
    pub(super) header: Option<usize>,
    pub(super) position: Cells,
    pub(super) name: Option<usize>,
    /// How many of the sample's rows hold a position there.
    pub(super) successes: usize,
}

fn plain(heading: &str) -> String {
    heading.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Lower is surer.
fn position_rank(heading: &str, game: &str) -> Option<usize> {
    let heading = plain(heading);
    let rank = POSITION_HEADINGS.iter().position(|&known| known == heading);
    rank.or((heading == game).then_some(POSITION_HEADINGS.len()))
}

pub(super) fn is_position_heading(heading: &str, game: &str) -> bool {
    position_rank(heading, game).is_some()
}

fn name_rank(heading: &str) -> Option<usize> {
    let last_word = heading.rsplit(['_', ' ', '-']).next().map(plain).unwrap_or_default();
    let heading = plain(heading);
    let is_of_puzzle = ["puzzleid", "positionid", "gameid"].contains(&heading.as_str());
    let is_qualified = is_of_puzzle || NAME_HEADINGS[..2].contains(&last_word.as_str());
    let rank = NAME_HEADINGS.iter().position(|&known| known == heading);
    rank.or(is_qualified.then_some(NAME_HEADINGS.len()))
}

impl Columns {
    /// `None` unless the rows are a table, and there is no doubt where its positions are.
    pub(super) fn find(lines: &LineReader, rows: &[Row]) -> Option<Self> {
        let finder = Finder { lines, game: lines.reader.notation.name() };
        let header = finder.header(rows);
        let data = &rows[header.map_or(0, |header| header + 1)..];
        let headings = header.map_or(&[][..], |header| &rows[header]);
        let width = rows.iter().map(Vec::len).max().filter(|&width| width > 1)?.min(MOST_COLUMNS);
        let successes =
            Vec::from_iter((0..width).map(|column| finder.successes(Cells::One(column), data)));
        let position = finder
            .headed_column(headings, &successes)
            .or_else(|| finder.likeliest(&successes, data, header.is_some()))?;
        let name = match position {
            Cells::All => None,
            Cells::One(column) if header.is_some() => headed_name(headings, column),
            Cells::One(column) => likeliest_name(data.first()?, column),
        };
        Some(Self { header, position, name, successes: finder.successes(position, data) })
    }
}

struct Finder<'l> {
    lines: &'l LineReader<'l>,
    game: &'static str,
}

impl Finder<'_> {
    fn is_position(&self, text: &str) -> bool {
        self.lines.read(text, Numbering::Absent).is_ok()
    }

    fn successes(&self, cells: Cells, rows: &[Row]) -> usize {
        rows.iter().filter(|row| self.is_position(&cells.text_in(row))).count()
    }

    /// The last of the first rows that hold no position, if it looks like a header.
    fn header(&self, rows: &[Row]) -> Option<usize> {
        let holds_position = |row: &Row| {
            row.iter().take(MOST_COLUMNS).any(|cell| self.is_position(cell))
                || self.is_position(&Cells::All.text_in(row))
        };
        let top = rows.iter().take(MOST_TITLE_ROWS).take_while(|row| !holds_position(row)).count();
        let is_all_words = |row: &Row| row.len() > 1 && !row.iter().any(|cell| is_score(cell));
        let has_known = |row: &Row| {
            let is_known =
                |cell: &String| is_position_heading(cell, self.game) || name_rank(cell).is_some();
            is_all_words(row) && row.iter().any(is_known)
        };
        rows[..top].iter().rposition(has_known).or_else(|| {
            // A word heads a column of numbers.
            let (first, second) = (rows.first()?, rows.get(1)?);
            let heads_numbers =
                first.iter().zip(second).any(|(above, below)| !above.is_empty() && is_score(below));
            (top == 1 && is_all_words(first) && heads_numbers).then_some(0)
        })
    }

    /// The column with the surest heading among those that hold a position, or failing any, of all.
    fn headed_column(&self, headings: &[String], successes: &[usize]) -> Option<Cells> {
        let is_hopeless = successes.iter().all(|&count| count == 0);
        let ranked =
            headings.iter().zip(successes).enumerate().filter_map(|(column, (heading, &count))| {
                Some((
                    position_rank(heading, self.game).filter(|_| count > 0 || is_hopeless)?,
                    column,
                ))
            });
        ranked.min().map(|(_, column)| Cells::One(column))
    }

    fn likeliest(&self, successes: &[usize], data: &[Row], has_header: bool) -> Option<Cells> {
        let most = successes.iter().copied().max()?;
        let in_whole_rows = self.successes(Cells::All, data);
        if most == 0 {
            return (in_whole_rows > 0).then_some(Cells::All);
        }
        let best = Vec::from_iter((0..successes.len()).filter(|&column| successes[column] == most));
        let [column] = best[..] else { return None };
        // Moves with commas between them are no table, even if the rest of them are illegal.
        let is_one_move =
            |row: &Row| row.get(column).is_some_and(|cell| self.lines.is_first_move(cell));
        (has_header || !data.iter().all(is_one_move)).then_some(Cells::One(column))
    }
}

fn headed_name(headings: &[String], position: usize) -> Option<usize> {
    let others = headings.iter().enumerate().filter(|&(column, _)| column != position);
    let ranked = others.filter_map(|(column, heading)| match heading.as_str() {
        "#" => Some((NAME_HEADINGS.len(), column)),
        _ => Some((name_rank(heading)?, column)),
    });
    ranked.min().map(|(_, column)| column)
}

/// The first column if the position is not in it, and else the first that is no score.
fn likeliest_name(row: &[String], position: usize) -> Option<usize> {
    let is_name = |column: usize| column < position || column > position && !is_score(&row[column]);
    (0..row.len()).find(|&column| is_name(column) && !row[column].is_empty())
}
