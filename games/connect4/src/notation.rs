use std::fmt;

use plyward_game::{Notation, Options, TextError, TwoPlayer};

use crate::ConnectFour;

impl Notation for ConnectFour {
    const NAME: &'static str = "connect4";

    fn move_text(&self, column: u8) -> String {
        (column + 1).to_string()
    }

    /// The columns played, with or without spaces.
    fn parse_position(text: &str, _options: &Options) -> Result<Self, TextError> {
        let mut game = Self::default();
        game.play_text(&String::from_iter(text.chars().flat_map(|column| [column, ' '])))?;
        Ok(game)
    }

    /// The first word, since a score may follow; or all of a line of three or more single digits.
    fn position_in_line(line: &str) -> &str {
        let line = line.split(';').next().unwrap_or(line);
        let words = Vec::from_iter(line.split([' ', '\t', ',']).filter(|word| !word.is_empty()));
        if words.len() > 2 && words[..2].iter().all(|word| word.len() == 1) {
            line
        } else {
            words.first().unwrap_or(&"")
        }
    }

    fn suite(_options: &Options) -> Option<(Vec<String>, u32)> {
        let pairs = (1..=4).flat_map(|first| (2..=5).map(move |second| format!("{first}{second}")));
        Some((pairs.collect(), 10))
    }
}

impl fmt::Display for ConnectFour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |stone: Option<_>| stone.map_or(".", |player| ["X", "O"][player as usize]);
        for row in (0..6).rev() {
            let letters = Vec::from_iter((0..7).map(|column| letter(self.stone(column, row))));
            writeln!(out, "{}", letters.join(" "))?;
        }
        write!(out, "1 2 3 4 5 6 7\n{} to move", letter(Some(self.mover())))
    }
}
