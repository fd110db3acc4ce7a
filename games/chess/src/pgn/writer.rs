use std::fmt;

use super::PgnGame;
use crate::Chess;
use crate::piece::WHITE;

/// The tags that every game has, first and in this order, with their values when unknown.
const ROSTER: [(&str, &str); 7] = [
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
        ROSTER.into_iter().try_for_each(|(name, unknown)| {
            write_tag(out, name, self.tag(name).unwrap_or(unknown))
        })?;
        let is_written = |name: &str| {
            ROSTER.iter().any(|tag| tag.0 == name) || ["Variant", "SetUp", "FEN"].contains(&name)
        };
        self.tags
            .iter()
            .filter(|tag| !is_written(&tag.0))
            .try_for_each(|(name, value)| write_tag(out, name, value))?;
        if self.start.chess960 {
            write_tag(out, "Variant", "Chess960")?;
        }
        if self.start.fen() != Chess::default().fen() {
            write_tag(out, "SetUp", "1")?;
            write_tag(out, "FEN", &self.start.fen())?;
        }
        let (mut position, mut words) = (self.start.clone(), Vec::new());
        for &mv in &self.moves {
            let dots = if position.turn == WHITE { "." } else { "..." };
            words.extend(
                (position.turn == WHITE || words.is_empty())
                    .then(|| format!("{}{dots}", position.move_number())),
            );
            words.push(mv.map_or("--".into(), |mv| position.san(mv)));
            position.play_or_pass(mv);
        }
        words.push(
            self.tag("Result")
                .filter(|result| ["1-0", "0-1", "1/2-1/2"].contains(result))
                .unwrap_or("*")
                .into(),
        );
        let mut column = LINE_WIDTH;
        for word in words {
            let wraps = column + 1 + word.len() > LINE_WIDTH;
            column = word.len() + if wraps { 0 } else { column + 1 };
            write!(out, "{}{word}", if wraps { '\n' } else { ' ' })?;
        }
        writeln!(out)
    }
}
