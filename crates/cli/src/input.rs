//! The positions that a command works on.

use std::path::{Path, PathBuf};

use plyward_game::{Notation, Options, TextError};

use crate::failure::{Failure, Outcome};
use crate::{text, writing};

const LONGEST_LINE: tt::ByteSize = tt::ByteSize(1 << 20);

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Positions")]
pub(crate) struct PositionFlags {
    /// The position; the default is the start
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) position: Option<String>,
    /// Moves to play from it, which become history
    #[arg(long, value_name = "\"A B C\"")]
    pub(crate) moves: Option<String>,
    /// A file with one position a line; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    pub(crate) positions: Option<PathBuf>,
}

/// A position, and how it was written.
pub(crate) struct Position<G> {
    pub(crate) game: G,
    pub(crate) text: String,
    /// What its file calls it, or else its place there.
    pub(crate) name: String,
    /// Where in a file it was found.
    pub(crate) place: Option<String>,
}

fn located<G>(
    position: Result<Position<G>, TextError>,
    place: String,
    name: Option<&str>,
) -> Outcome<Position<G>> {
    let position = position.map_err(|error| error.at(&place))?;
    Ok(Position { name: name.unwrap_or(&place).to_owned(), place: Some(place), ..position })
}

/// An EPD `id`, or else whatever follows a semicolon.
fn name_in_line(line: &str) -> Option<&str> {
    let id = [" id ", ";id ", "\tid "].into_iter().find_map(|mark| line.split_once(mark)).map(
        |(_, rest)| {
            let rest = rest.trim_start();
            rest.strip_prefix('"')
                .map_or(rest.split(';'), |quoted| quoted.split('"'))
                .next()
                .unwrap_or(rest)
        },
    );
    id.or_else(|| Some(line.split_once(';')?.1)).map(str::trim).filter(|name| !name.is_empty())
}

impl<G: Notation> Position<G> {
    /// `as_typed` gives the text, for a game that has no notation for positions.
    pub(crate) fn new(game: G, as_typed: impl FnOnce() -> String) -> Self {
        Self {
            text: game.position_text().unwrap_or_else(as_typed),
            game,
            name: String::new(),
            place: None,
        }
    }
}

impl<G> Position<G> {
    /// The text, for people.
    pub(crate) fn heading(&self) -> &str {
        if self.text.is_empty() { "the start" } else { &self.text }
    }
}

impl PositionFlags {
    /// The position of a command that takes only one.
    pub(crate) fn single<G: Notation>(&self, options: &Options) -> Outcome<Position<G>> {
        let mut found = None;
        self.for_each(options, |position| match found.replace(position?) {
            None => Ok(()),
            Some(_) => Err(Failure::bad_input(
                "this command takes one position, and the file holds several",
            )),
        })?;
        found.ok_or_else(|| Failure::bad_input("there is no position"))
    }

    /// Fails unless `output` can be written, and without destroying the positions.
    pub(crate) fn ensure_safe_output(&self, output: &Path) -> Outcome {
        if let Some(input) = &self.positions {
            writing::ensure_distinct(output, input)?;
        }
        writing::ensure_writable(output)
    }

    pub(crate) fn is_given(&self) -> bool {
        self.position.is_some() || self.moves.is_some() || self.positions.is_some()
    }

    /// Calls `visit` with each position in turn, or with the error that stands in its place.
    pub(crate) fn for_each<G: Notation>(
        &self,
        options: &Options,
        mut visit: impl FnMut(Outcome<Position<G>>) -> Outcome,
    ) -> Outcome {
        let Some(path) = &self.positions else {
            return visit(self.parse(self.position.as_deref(), options).map_err(Failure::from));
        };
        let (name, bytes) = (text::name_of(path), text::read(path)?);
        if let Some(records) = G::records(&bytes, options) {
            return (1..).zip(records).try_for_each(|(number, game): (u64, _)| {
                let position = game.and_then(|game| self.finish(game, None));
                visit(located(position, format!("{name}, game {number}"), None))
            });
        }
        let contents = text::decode(&bytes);
        let mut lines = text::significant_lines(&contents).peekable();
        if lines.peek().is_none() {
            return Err(Failure::bad_input(format!("{name} holds no positions")));
        }
        lines.try_for_each(|(number, line): (u64, _)| {
            let position = match G::position_in_line(line).trim() {
                _ if line.len() > LONGEST_LINE.0 => {
                    Err(TextError::new(format!("the line is over the limit of {LONGEST_LINE}")))
                }
                "" => Err(TextError::new("the line holds no position")),
                text => self.parse(Some(text), options),
            };
            visit(located(position, format!("{name}:{number}"), name_in_line(line)))
        })
    }

    fn parse<G: Notation>(
        &self,
        text: Option<&str>,
        options: &Options,
    ) -> Result<Position<G>, TextError> {
        self.finish(
            text.map_or_else(|| G::start(options), |text| G::parse_position(text, options))?,
            text,
        )
    }

    /// Plays `--moves` from a position that was written as `text`.
    fn finish<G: Notation>(
        &self,
        mut game: G,
        text: Option<&str>,
    ) -> Result<Position<G>, TextError> {
        let moves = self.moves.as_deref();
        game.play_text(moves.unwrap_or("")).map_err(|error| error.at("--moves"))?;
        let as_typed = || Vec::from_iter(text.into_iter().chain(moves)).join(" ");
        Ok(Position::new(game, as_typed))
    }
}
