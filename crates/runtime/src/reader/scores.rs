//! The score that a file gives beside a position.

use plyward_game::Player;
use plyward_game::text::is_score;

use super::Reader;
use super::words::{is_gap, words};
use crate::error::{Error, Result};
use crate::position::Position;

/// The marks that end a position for certain, where a space or a comma may be a part of it.
const SEPARATORS: [char; 3] = [';', '|', '\t'];
/// EPD gives an evaluation as `ce`, and by custom a game's result as `c9`.
const EPD_OPERATIONS: [&str; 4] = [" ce ", ";ce ", " c9 ", ";c9 "];

/// Where an entry's score would be.
#[derive(Clone, Debug)]
pub(super) enum ScoreText {
    /// In a record of a game, or a table in which no one column is the score's.
    Nowhere,
    Line(String),
    Cell(String),
}

impl ScoreText {
    /// The score for the mover. It is written for `player`, or with `None` for the mover.
    pub(super) fn read(
        &self,
        reader: &Reader,
        position: &Position,
        player: Option<Player>,
    ) -> Result<f64> {
        let text = match self {
            Self::Nowhere => Err(Error::bad_input(
                "the position has no score; write `POSITION;SCORE`, or head a table's column `score`",
            ))?,
            Self::Line(line) => in_line(line, reader, position)?,
            Self::Cell(cell) => cell,
        };
        let text = text.trim().trim_matches(['"', '[', ']']).replace('\u{2212}', "-");
        let (score, player) = match text.to_lowercase().as_str() {
            "1-0" => (f64::INFINITY, Some(Player::First)),
            "0-1" => (f64::INFINITY, Some(Player::Second)),
            "1/2-1/2" | "½-½" | "1/2" | "draw" => (0.0, player),
            "win" | "won" => (f64::INFINITY, player),
            "loss" | "lost" => (f64::NEG_INFINITY, player),
            _ => (number(&text)?, player),
        };
        Ok(if player.is_none_or(|player| player == position.mover()) { score } else { 0.0 - score })
    }
}

fn in_line<'l>(line: &'l str, reader: &Reader, position: &Position) -> Result<&'l str> {
    let uncommented = [" # ", " // "].into_iter().find_map(|mark| line.split_once(mark));
    let line = uncommented.map_or(line, |(before, _)| before).trim_end_matches(SEPARATORS).trim();
    if let Some((_, rest)) = EPD_OPERATIONS.into_iter().find_map(|name| line.split_once(name)) {
        return Ok(rest.split(';').next().unwrap_or(rest));
    }
    let is_same = |read: Result<Position>| read.is_ok_and(|read| read.key() == position.key());
    // A name or a comment may stand beside the score.
    let fields = Vec::from_iter(line.split(SEPARATORS).map(str::trim));
    if let [first, .., last] = fields[..] {
        let is_number = |field: &&str| is_score(&field.replace(',', "."));
        let is_label = is_number(&first) && !is_same(reader.line(first));
        let later = &fields[1 + usize::from(is_label)..];
        return match Vec::from_iter(later.iter().copied().filter(is_number))[..] {
            [] if is_label && later.is_empty() => Err(Error::bad_input("the score is missing")),
            [] => Ok(last),
            [score] => Ok(score),
            _ => Err(Error::bad_input("there are several numbers; head the right column `score`")),
        };
    }
    // A notation may skip what follows its last field, so its reading the whole line proves nothing.
    let after_every_field = split_after_words(line, words(&position.text()).count());
    // An iterator, so that the line is read again only if the first split fails.
    let last_word = line.rsplit_once(is_gap).into_iter().filter(|&(before, last)| {
        is_set_apart(line, before, last) || !is_same(reader.in_notation(line))
    });
    let mut splits = after_every_field.into_iter().chain(last_word);
    let score = splits.find(|(before, _)| is_same(reader.line(before))).map(|(_, score)| score);
    score.ok_or_else(|| Error::bad_input("no score follows the position; put `;` before it"))
}

/// The first `count` words of `line`, and the rest, if there is any.
fn split_after_words(line: &str, count: usize) -> Option<(&str, &str)> {
    let mut rest = line;
    for _ in 0..count {
        rest = rest.split_once(is_gap)?.1.trim_start_matches(is_gap);
    }
    let before = line[..line.len() - rest.len()].trim_end_matches(is_gap);
    (count > 0 && !rest.is_empty()).then_some((before, rest))
}

/// Whether `last` cannot be one more field of the position `before` it, such as a clock.
fn is_set_apart(line: &str, before: &str, last: &str) -> bool {
    let follows_comma = line[..line.len() - last.len()].trim_end().ends_with(',');
    let may_be_decimals = words(before).last().is_some_and(is_score);
    last.starts_with(['[', '"']) || follows_comma && !may_be_decimals
}

/// A distance to mate, such as `#3` or `-M2`, is an infinite one.
fn number(text: &str) -> Result<f64> {
    if text.contains(['#', 'M']) && is_score(text) {
        return Ok(if text.contains('-') { f64::NEG_INFINITY } else { f64::INFINITY });
    } else if text.split_once(',').is_some_and(|(_, digits)| digits.len() == 3) {
        return Err(Error::bad_input(format!(
            "the comma in `{text}` may mark thousands or decimals; leave it out, or write a point"
        )));
    }
    let number = text.replace(',', ".").parse::<f64>().ok();
    let complaint = || match text {
        "" => Error::bad_input("the score is missing"),
        _ => Error::bad_input(format!("the score `{text}` is no number, mate or result")),
    };
    number.filter(|number| number.is_finite()).ok_or_else(complaint)
}
