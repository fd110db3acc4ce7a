//! The positions that a command works on.

use std::path::{Path, PathBuf};

use plyward_runtime::{Position, Reader};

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

/// Takes a position or the error that stands in its place, and where in a file that is.
type Visit<'v> = dyn FnMut(Outcome<Position>, Option<&str>) -> Outcome + 'v;

impl PositionFlags {
    /// The position of a command that takes only one.
    pub(crate) fn single(&self, reader: &Reader) -> Outcome<Position> {
        let mut found = None;
        self.for_each(reader, &mut |position, _| match found.replace(position?) {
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

    /// Calls `visit` with each position in turn. One that its file does not name is named by its
    /// place there.
    pub(crate) fn for_each(&self, reader: &Reader, visit: &mut Visit) -> Outcome {
        let Some(path) = &self.positions else {
            let position = match &self.position {
                Some(text) => reader.position(text),
                None => reader.start(),
            };
            return visit(self.after_moves(position.map_err(Failure::from)), None);
        };
        let mut visit_at = |position: Outcome<Position>, place: String| {
            let mut position =
                self.after_moves(position).map_err(|failure| failure.at(Some(&place)));
            if let Ok(position) = &mut position
                && position.name().is_none()
            {
                position.set_name(&place);
            }
            visit(position, Some(&place))
        };
        let name = text::name_of(path);
        let bytes = text::read(path)?;
        if let Some(records) = reader.records(&bytes) {
            for (number, position) in (1u64..).zip(records) {
                visit_at(position.map_err(Failure::from), format!("{name}, game {number}"))?;
            }
            return Ok(());
        }
        let contents = text::decode(&bytes);
        let mut lines = text::significant_lines(&contents).peekable();
        if lines.peek().is_none() {
            return Err(Failure::bad_input(format!("{name} holds no positions")));
        }
        lines.try_for_each(|(number, line)| {
            visit_at(read_line(reader, line), format!("{name}:{number}"))
        })
    }

    fn after_moves(&self, position: Outcome<Position>) -> Outcome<Position> {
        let mut position = position?;
        if let Some(moves) = &self.moves {
            position.play(moves).map_err(|error| Failure::from(error).at(Some("--moves")))?;
        }
        Ok(position)
    }
}

fn read_line(reader: &Reader, line: &str) -> Outcome<Position> {
    if line.len() > LONGEST_LINE.0 {
        return Err(Failure::bad_input(format!("the line is over the limit of {LONGEST_LINE}")));
    }
    Ok(reader.line(line)?)
}
