//! Finds the header of a table, and the columns that hold its positions, their names and their
//! scores.

use plyward_game::text::is_score;

use super::line::{LineReader, Numbering};

/// Headings of a column of positions, the surest first.
const POSITION_HEADINGS: &str = "fen epd sgf scramble position positions pos board state tiles";
/// The same for moves from the start, which may also be a solution beside a position.
const MOVES_HEADINGS: &str = "pgn moves sequence columns uci san line opening puzzle";
/// Headings of a column of names, the best first. One such as `test_id` comes after them all.
const NAME_HEADINGS: &str = "name id title label no nr number instance index opening puzzle";
/// Headings of a column of scores, the best first.
const SCORE_HEADINGS: &str = "score evaluation eval value cp ce result outcome";
/// The header may be this far down, under titles.
const MOST_TITLE_ROWS: usize = 10;
/// Further columns are not looked at one by one.
const MOST_COLUMNS: usize = 64;

pub(super) type Row = Vec<String>;

/// Where a row's position is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cells {
    One(usize),
    /// The whole row but any column of names, as when each tile or each move has a cell.
    AllBut(Option<usize>),
}

impl Cells {
    pub(super) fn text_in(self, row: &[String]) -> String {
        match self {
            Self::One(column) => row.get(column).cloned().unwrap_or_default(),
            Self::AllBut(name) => {
                let others = (0..row.len()).filter(|&column| Some(column) != name);
                Vec::from_iter(others.map(|column| row[column].as_str()))
                    .join(" ")
                    .trim()
                    .to_owned()
            }
        }
    }
}

#[derive(Debug)]
pub(super) struct Columns {
    /// The header's place among the rows.
    pub(super) header: Option<usize>,
    pub(super) position: Cells,
    pub(super) name: Option<usize>,
    pub(super) score: Option<usize>,
    /// How many of the sample's rows hold a position there.
    pub(super) successes: usize,
}

fn plain(heading: &str) -> String {
    heading.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn rank_in(headings: &str, heading: &str) -> Option<usize> {
    let heading = plain(heading);
    headings.split(' ').position(|known| known == heading)
}

pub(super) fn is_position_heading(heading: &str, game: &str) -> bool {
    [POSITION_HEADINGS, MOVES_HEADINGS, game].iter().any(|known| rank_in(known, heading).is_some())
}

fn name_rank(heading: &str) -> Option<usize> {
    let last_word = heading.rsplit(['_', ' ', '-']).next().unwrap_or("");
    let is_qualified = heading == "#"
        || rank_in("puzzleid positionid gameid", heading)
            .or(rank_in("name id", last_word))
            .is_some();
    rank_in(NAME_HEADINGS, heading).or(is_qualified.then_some(usize::MAX))
}

impl Columns {
    /// `None` unless the rows are a table, and there is no doubt where its positions are.
    pub(super) fn find(lines: &LineReader, rows: &[Row]) -> Option<Self> {
        let width = rows.iter().map(Vec::len).max().filter(|&width| width > 1)?.min(MOST_COLUMNS);
        let header = find_header(lines, rows);
        let finder = Finder {
            lines,
            headings: header.map_or(&[][..], |header| &rows[header]),
            data: &rows[header.map_or(0, |header| header + 1)..],
            width,
        };
        let position = finder.headed().or_else(|| finder.likeliest())?;
        let name = match position {
            Cells::AllBut(name) => name,
            Cells::One(column) if header.is_some() => finder.headed_name(Some(column)),
            Cells::One(column) => likeliest_name(finder.data.first()?, column),
        };
        let score = finder.score(position, name);
        Some(Self { header, position, name, score, successes: finder.successes(position) })
    }
}

fn is_position(lines: &LineReader, text: &str) -> bool {
    lines.read(text, Numbering::Absent).is_ok()
}

/// The last of the first rows that hold no position, if it looks like a header.
fn find_header(lines: &LineReader, rows: &[Row]) -> Option<usize> {
    let game = lines.reader.notation.name();
    let holds_position = |row: &Row| {
        row.iter().take(MOST_COLUMNS).any(|cell| is_position(lines, cell))
            || is_position(lines, &Cells::AllBut(None).text_in(row))
    };
    let top = rows.iter().take(MOST_TITLE_ROWS).take_while(|row| !holds_position(row)).count();
    let is_all_words = |row: &Row| row.len() > 1 && !row.iter().any(|cell| is_score(cell));
    let is_known = |cell: &String| is_position_heading(cell, game) || name_rank(cell).is_some();
    rows[..top].iter().rposition(|row| is_all_words(row) && row.iter().any(is_known)).or_else(|| {
        let (first, second) = (rows.first()?, rows.get(1)?);
        let heads_numbers = first.iter().zip(second).any(|(above, below)| !above.is_empty() && is_score(below));
        // One timer separates its headings otherwise than its cells.
        let is_unsplit = matches!(&first[..], [only] if only.split(',').any(|word| is_position_heading(word, game)));
        (top == 1 && (is_all_words(first) && heads_numbers || is_unsplit)).then_some(0)
    })
}

struct Finder<'l> {
    lines: &'l LineReader<'l>,
    /// Empty if there is no header.
    headings: &'l [String],
    data: &'l [Row],
    width: usize,
}

impl Finder<'_> {
    fn successes(&self, cells: Cells) -> usize {
        let is_all_moves = |text: &str| {
            self.lines.reads_moves
                && !self.headings.is_empty()
                && self.lines.reader.in_notation(text).is_ok()
        };
        let texts = self.data.iter().map(|row| cells.text_in(row)).filter(|text| !text.is_empty());
        texts.filter(|text| is_position(self.lines, text) || is_all_moves(text)).count()
    }

    fn is_each_cell(&self, column: usize, is_so: &dyn Fn(&str) -> bool) -> bool {
        self.data.iter().all(|row| row.get(column).is_some_and(|cell| is_so(cell)))
    }

    /// The columns that have one of these headings, the surest first.
    fn with_heading(&self, known: &str) -> Vec<usize> {
        let mut columns = Vec::from_iter(0..self.headings.len().min(self.width));
        columns.retain(|&column| rank_in(known, &self.headings[column]).is_some());
        columns.sort_by_key(|&column| rank_in(known, &self.headings[column]));
        columns
    }

    /// The column that the header names. One of positions holds even if none can be read, lest
    /// their solutions be played from the start instead; but `Board` may head a board's number.
    fn headed(&self) -> Option<Cells> {
        let holds_any = |&column: &usize| self.successes(Cells::One(column)) > 0;
        let mut positions = self.with_heading(POSITION_HEADINGS);
        positions.retain(|column| holds_any(column) || !self.is_each_cell(*column, &is_score));
        let others = [MOVES_HEADINGS, self.lines.reader.notation.name()]
            .map(|known| self.with_heading(known))
            .concat();
        let is_hopeless = || {
            !(0..self.width)
                .any(|column| holds_any(&column) && self.headed_name(None) != Some(column))
        };
        let column = positions.iter().copied().find(holds_any).or(positions.first().copied());
        let column = column.or_else(|| others.iter().copied().find(holds_any));
        column.or_else(|| others.first().copied().filter(|_| is_hopeless())).map(Cells::One)
    }

    fn likeliest(&self) -> Option<Cells> {
        // Rows between slashes, as many as the start has, are a position even if they are a bad one.
        let slashes = self.lines.start_text.as_ref().map_or(0, |text| text.matches('/').count());
        let has_slashes = |cell: &str| slashes > 2 && cell.matches('/').count() == slashes;
        if let Some(column) =
            (0..self.width).find(|&column| self.is_each_cell(column, &has_slashes))
        {
            return Some(Cells::One(column));
        }
        let name = self.headed_name(None);
        let columns = (0..self.width).filter(|&column| Some(column) != name);
        let successes =
            Vec::from_iter(columns.map(|column| (self.successes(Cells::One(column)), column)));
        let most = successes.iter().map(|found| found.0).max()?;
        let best =
            Vec::from_iter(successes.iter().filter(|found| found.0 == most).map(|found| found.1));
        // Moves with commas between them are no column of positions, even if the rest are illegal.
        let has_single_moves = best
            .iter()
            .all(|&column| self.is_each_cell(column, &|cell| self.lines.is_first_move(cell)));
        match best[..] {
            [column] if most > 0 && !has_single_moves => Some(Cells::One(column)),
            _ if most == 0 || has_single_moves && !self.headings.is_empty() => {
                Some(Cells::AllBut(name)).filter(|&whole| self.successes(whole) > 0)
            }
            _ => None,
        }
    }

    /// The column that the header names, or without a header, the second of two.
    fn score(&self, position: Cells, name: Option<usize>) -> Option<usize> {
        let is_pair = self.headings.is_empty()
            && self.width == 2
            && position == Cells::One(0)
            && name.is_none();
        self.with_heading(SCORE_HEADINGS).first().copied().or(is_pair.then_some(1))
    }

    fn headed_name(&self, position: Option<usize>) -> Option<usize> {
        let others = (0..self.headings.len()).filter(|&column| Some(column) != position);
        let ranked = others.filter_map(|column| Some((name_rank(&self.headings[column])?, column)));
        ranked.min().map(|(_, column)| column)
    }
}

/// The first column if the position is not in it, and else the first that is no score.
fn likeliest_name(row: &[String], position: usize) -> Option<usize> {
    let is_name = |column: usize| column < position || column > position && !is_score(&row[column]);
    (0..row.len()).find(|&column| is_name(column) && !row[column].is_empty())
}
