use std::fmt;

use super::PgnGame;
use crate::Chess;
use crate::piece::WHITE;

/// The tags that every game has, first and in this order, with their values when unknown.
pub(super) const SEVEN_TAG_ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];
const LINE_WIDTH: usize = 79;

fn write_tag(out: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    writeln!(
        out,
        "[{name} \"{}\"]",
        value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ")
    )
}

impl fmt::Display for PgnGame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, unknown) in SEVEN_TAG_ROSTER {
            write_tag(out, name, self.tag(name).unwrap_or(unknown))?;
        }
        let is_written = |name: &str| {
            let mut own =
                SEVEN_TAG_ROSTER.iter().map(|tag| tag.0).chain(["Variant", "SetUp", "FEN"]);
            own.any(|own| own.eq_ignore_ascii_case(name))
        };
        for (name, value) in &self.tags {
            if !is_written(name) {
                write_tag(out, name, value)?;
            }
        }
        if self.start.chess960 {
            write_tag(out, "Variant", "Chess960")?;
        }
        if self.start.fen() != Chess::default().fen() {
            write_tag(out, "SetUp", "1")?;
            write_tag(out, "FEN", &self.start.fen())?;
        }
        let mut position = self.start.clone();
        let mut words = Vec::new();
        for &mv in &self.moves {
            if position.turn == WHITE {
                words.push(format!("{}.", position.move_number()));
            } else if words.is_empty() {
                words.push(format!("{}...", position.move_number()));
            }
            words.push(mv.map_or("--".into(), |mv| position.san(mv)));
            position.play_or_pass(mv);
        }
        let result = self.tag("Result").filter(|result| ["1-0", "0-1", "1/2-1/2"].contains(result));
        words.push(result.unwrap_or("*").into());
        // Starting on a full line makes the first word wrap, which leaves a blank line after the tags.
        let mut column = LINE_WIDTH;
        for word in words {
            let wraps = column + 1 + word.len() > LINE_WIDTH;
            column = word.len() + if wraps { 0 } else { column + 1 };
            write!(out, "{}{word}", if wraps { '\n' } else { ' ' })?;
        }
        writeln!(out)
    }
}
