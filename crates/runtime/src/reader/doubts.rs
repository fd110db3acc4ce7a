//! Lines that a game accepts, although they may well mean something else.

use plyward_game::text::split_comment;

use super::line::LineReader;
use super::words::is_digits;
use crate::error::{Error, Result};
use crate::position::Position;

/// Fails if `line`, which was read as the moves to `position`, has another likely reading.
pub(super) fn ensure_none(lines: &LineReader, line: &str, position: &Position) -> Result<()> {
    if let Some(number) = number_in_column(lines, line, position) {
        return Err(Error::bad_input(format!(
            "`{number}` may be a move, or a column of its own; give the columns a header"
        )));
    } else if has_semicolons_between_moves(lines, line) {
        return Err(Error::bad_input(
            "`;` starts a comment, but what follows it may be moves; put spaces between moves, or \
             one before a comment",
        ));
    }
    Ok(())
}

/// A number that stands apart from moves with spaces between them, as in `7<tab>4 5 3`.
fn number_in_column<'l>(lines: &LineReader, line: &'l str, position: &Position) -> Option<&'l str> {
    let text = split_comment(line).0;
    let cells = Vec::from_iter(text.split(['\t', ',']));
    let has_spaced_cell = cells.iter().any(|cell| cell.trim().contains(' '));
    let ends = [cells[0], cells[cells.len() - 1]];
    let number = ends.into_iter().find(|cell| is_digits(cell) && lines.could_be_move(cell))?;
    (has_spaced_cell && position.as_typed() == text).then_some(number)
}

/// A spreadsheet saves a row of moves as `e4;e5;Nf3`. One number after a move is its score.
fn has_semicolons_between_moves(lines: &LineReader, line: &str) -> bool {
    let Some((first, rest)) = line.trim_end_matches(';').split_once(';') else { return false };
    let second = rest.split(';').next().unwrap_or(rest);
    !is_digits(rest)
        && !line.contains(' ')
        && !second.is_empty()
        && lines.is_first_move(first)
        && lines.start.clone().play(&format!("{first} {second}")).is_ok()
}
