//! Positions from text: typed, in a list or a table, or in a game's own records.

mod columns;
mod doubts;
mod entry;
mod grid;
mod line;
mod list;
mod scores;
mod table;
mod words;

use std::fmt;
use std::sync::Arc;

pub use entry::{Entry, Place};
use line::{LONGEST_LINE, LineReader, Numbering};
use list::List;
use plyward_game::{Notation, Options, Record};
use scores::ScoreText;
use table::{Layout, Table};

use crate::erased::{self, AnyNotation, AnyState, Status};
use crate::error::{Error, Result};
use crate::position::Position;

/// Reads one game's positions from text. It opens no file itself.
///
/// ```
/// let reader = plyward_runtime::Reader::of::<plyward_cube::Cube>(Default::default());
/// let position = reader.line("R U F2 ; an easy one")?;
/// assert_eq!(position.name(), Some("an easy one"));
/// # Ok::<(), plyward_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Reader {
    pub(crate) notation: Arc<dyn AnyNotation>,
    pub(crate) options: Options,
}

impl Reader {
    /// A reader for a game that is not registered, which compiles none of its searches. It knows
    /// no players or goals, so its positions are over only when they have no moves. A registered
    /// game has [its own](crate::LoadedGame::reader).
    pub fn of<G: Notation>(options: Options) -> Self {
        Self { notation: erased::notation(|game: &G| Status::over_if(!game.has_moves())), options }
    }

    /// The starting position.
    pub fn start(&self) -> Result<Position> {
        Ok(Position::new(self.notation.start(&self.options)?, ""))
    }

    /// The position that `text` describes: in the game's notation, as moves from the start, or as
    /// `POSITION moves A B C`, where the position may be `startpos`.
    pub fn position(&self, text: &str) -> Result<Position> {
        self.in_notation(text).or_else(|error| {
            let is_meant = self.is_meant_as_moves(text);
            self.after_moves(text).map_err(|as_moves| if is_meant { as_moves } else { error })
        })
    }

    /// The position in a line of a file, with any name that the line gives it.
    pub fn line(&self, line: &str) -> Result<Position> {
        Ok(LineReader::new(self)?.read(line.trim(), Numbering::Unknown)?.position)
    }

    /// The positions in a file: the game's own records, a table of CSV or TSV, or a list with one
    /// on each line or in each grid. The error is for bytes that are not text.
    pub fn file<'f>(&'f self, file: &'f [u8]) -> Result<Box<dyn Iterator<Item = Entry> + 'f>> {
        if let Some(records) = self.notation.records(file, &self.options) {
            let entry = |(number, record): (u64, std::result::Result<_, _>)| {
                entry_of(Place::Game(number), record.map_err(Error::from))
            };
            return Ok(Box::new((1..).zip(records).map(entry)));
        }
        let text = plyward_game::text::decode(file)?;
        let lines = LineReader::new(self)?;
        Ok(match Layout::of(&lines, &text) {
            Some(layout) => Box::new(Table::new(lines, &text, layout)),
            None => Box::new(List::new(lines, text)),
        })
    }

    /// `position` as this reader's options have it, with what can be kept of its history.
    pub(crate) fn read_again(&self, position: &Position) -> Result<Position> {
        let mut again = match position.origin.as_str() {
            "" => self.start()?,
            text => self.in_notation(text)?,
        };
        again.play(&position.played)?;
        Ok(again)
    }

    fn in_notation(&self, text: &str) -> Result<Position> {
        without_panic(&|| {
            Ok(Position::new(self.notation.parse_position(text, &self.options)?, text))
        })
    }

    /// Whether a line that looks like a comment is a position, whose first cell is a `#`.
    fn starts_with_cell(&self, line: &str) -> bool {
        let Some(rest) = line.strip_prefix('#').filter(|_| line.len() <= LONGEST_LINE.0) else {
            return false;
        };
        let read = |line: &str| match self.notation.position_in_line(line).trim() {
            "" => Err(Error::bad_input("there is no position")),
            text => self.in_notation(text),
        };
        let key = |line: &str| without_panic(&|| read(line)).ok().map(|position| position.key());
        key(line).is_some_and(|whole| key(rest) != Some(whole))
    }

    fn after_moves(&self, text: &str) -> Result<Position> {
        let (start, moves) = match split_at_moves(text) {
            Some(parts) => parts,
            None if text.trim() == "startpos" => ("", ""),
            // A game with no notation for positions has read the text as moves already.
            None if text.contains(char::is_alphanumeric)
                && self.start_with_notation().is_some() =>
            {
                ("", text)
            }
            None => return Err(Error::bad_input("there is no position")),
        };
        let mut position = match start {
            "" | "startpos" => self.start()?,
            _ => self.in_notation(start)?,
        };
        position.play(moves)?;
        Ok(position)
    }

    /// The start, unless the game writes a position as the moves that lead to it.
    fn start_with_notation(&self) -> Option<Position> {
        let start = self.start().ok()?;
        let is_first_move_a_position = |mv: &String| {
            let mut after = start.clone();
            after.play_move(mv).is_ok()
                && self.in_notation(mv).is_ok_and(|read| read.key() == after.key())
        };
        let has_notation = start.state.0.position_text().is_some()
            || !start.moves().first().is_some_and(is_first_move_a_position);
        has_notation.then_some(start)
    }

    /// Whether the error of reading `text` as moves says more than that of reading it as a position.
    fn is_meant_as_moves(&self, text: &str) -> bool {
        let moves =
            words::numbered(text).filter(|parts| parts.is_marked).map_or(text, |parts| parts.rest);
        let first = moves.split_whitespace().next().unwrap_or("");
        let starts_like_move = |start: Position| {
            let is_alike =
                |mv: &String| !words::is_digits(mv) && words::shape(mv) == words::shape(first);
            start.state.0.parse_move(first).is_ok()
                || first.len() <= 4 && start.moves().iter().any(is_alike)
        };
        split_at_moves(text).is_some() || self.start_with_notation().is_some_and(starts_like_move)
    }
}

/// Finding a file's layout offers a game text that its author never expected, such as one cell of a
/// row. A parser that panics on that must not cost a file that it can read.
fn without_panic(read: &dyn Fn() -> Result<Position>) -> Result<Position> {
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(read));
    outcome.unwrap_or_else(|_| Err(Error::bad_input("the game's parser panicked on this text")))
}

/// What comes before the word `moves`, and what comes after it.
fn split_at_moves(text: &str) -> Option<(&str, &str)> {
    let (before, after) = text.rsplit_once("moves")?;
    let is_word =
        before.chars().next_back().into_iter().chain(after.chars().next()).all(char::is_whitespace);
    (is_word && text.trim() != "moves").then(|| (before.trim(), after.trim()))
}

fn entry_of(place: Place, record: Result<Record<AnyState>>) -> Entry {
    match record {
        Ok(record) => {
            let mut position = Position::new(record.position, "");
            position.origin = position.text();
            position.set_name_if_any(record.name.as_deref());
            Entry {
                place,
                position: Ok(position),
                warnings: record.warnings,
                score: ScoreText::Nowhere,
            }
        }
        Err(error) => {
            Entry { place, position: Err(error), warnings: Vec::new(), score: ScoreText::Nowhere }
        }
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Reader").field("options", &self.options).finish_non_exhaustive()
    }
}
