//! The score that a file gives beside a position.

use plyward_game::text::is_score;

use super::Reader;
use super::words::is_gap;
use crate::error::{Error, Result};
use crate::position::Position;

/// The marks that end a position for certain, where a space or a comma may be a part of it.
const SEPARATORS: [char; 3] = [';', '|', '\t'];

/// Where an entry's score would be.
#[derive(Clone, Debug)]
pub(super) enum ScoreText {
    /// In a record of a game, or a table in which no one column is the score's.
    Nowhere,
    Line(String),
    Cell(String),
}

impl ScoreText {
    pub(super) fn read(&self, reader: &Reader, position: &Position) -> Result<f64> {
        match self {
            Self::Nowhere => Err(Error::bad_input(
                "no one score is given; write `POSITION;SCORE`, or head a table's column `score`",
            )),
            Self::Line(line) => number(in_line(line, reader, position)?),
            Self::Cell(cell) => number(cell),
        }
    }
}

fn in_line<'l>(line: &'l str, reader: &Reader, position: &Position) -> Result<&'l str> {
    let uncommented = [" # ", " // "].into_iter().find_map(|mark| line.split_once(mark));
    let line = uncommented.map_or(line, |(before, _)| before).trim_end_matches(SEPARATORS).trim();
    // EPD calls it `ce`.
    if let Some((_, rest)) = line.split_once(" ce ").or_else(|| line.split_once(";ce ")) {
        return Ok(rest.split(';').next().unwrap_or(rest));
    }
    let is_same = |read: Result<Position>| read.is_ok_and(|read| read.key() == position.key());
    if let Some((before, last)) = line.rsplit_once(SEPARATORS) {
        return match before.rsplit_once(SEPARATORS) {
            Some((first, other)) if is_score(other.trim()) && is_same(reader.line(first)) => {
                Err(Error::bad_input("there are several numbers; head the right column `score`"))
            }
            _ => Ok(last),
        };
    }
    match line.rsplit_once(is_gap) {
        Some((before, last))
            if !is_same(reader.in_notation(line)) && is_same(reader.line(before)) =>
        {
            Ok(last)
        }
        _ => Err(Error::bad_input("no score follows the position; put `;` before it")),
    }
}

fn number(text: &str) -> Result<f64> {
    let text = text.trim().trim_matches(['"', '[', ']', '(', ')']);
    if text.split_once(',').is_some_and(|(_, digits)| digits.len() == 3) {
        return Err(Error::bad_input(format!(
            "the comma in `{text}` may mark thousands or decimals; leave it out, or write a point"
        )));
    }
    let number = text.replace(',', ".").replace('\u{2212}', "-").parse::<f64>().ok();
    let complaint = || match text {
        "" => Error::bad_input("the score is missing"),
        _ => Error::bad_input(format!("the score `{text}` is not a number")),
    };
    number.filter(|number| number.is_finite()).ok_or_else(complaint)
}
