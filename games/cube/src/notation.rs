use std::fmt;

use plyward_game::text::split_comment;
use plyward_game::{Notation, Options, Random, TextError};

use crate::corners::{Corners, FACES};
use crate::tables::TABLES;
use crate::{Cube, Turn, scramble};

impl Cube {
    fn corners(&self) -> Corners {
        let [placed, twisted] = [0, 1].map(|coordinate| {
            self.tables[coordinate].representatives[usize::from(self.state[coordinate])]
        });
        Corners { permutation: placed.permutation, orientation: twisted.orientation }
    }
}

impl Default for Cube {
    fn default() -> Self {
        Self { state: [0, 0], is_quarter_metric: false, tables: &TABLES }
    }
}

impl Notation for Cube {
    const NAME: &'static str = "cube";
    const OPTIONS: &'static [&'static str] = &["metric"];

    fn move_text(&self, turn: Turn) -> String {
        let face = &FACES[turn.face()..][..1];
        let suffix = ["", "2", "'"][usize::from(turn.quarters() - 1)];
        format!("{face}{suffix}")
    }

    fn start(options: &Options) -> Result<Self, TextError> {
        let is_quarter_metric = options.choice("metric", &[("half", false), ("quarter", true)])?;
        Ok(Self { is_quarter_metric: is_quarter_metric.unwrap_or(false), ..Self::default() })
    }

    fn options(&self) -> Options {
        Options::default().with("metric", if self.is_quarter_metric { "quarter" } else { "half" })
    }

    /// Turns of any face and rotations, with or without spaces, in any groups. An error changes
    /// nothing.
    fn play_text(&mut self, moves: &str) -> Result<(), TextError> {
        let corners = self.corners().then(scramble::parse(moves)?);
        let Corners { permutation, orientation } = corners.recoloured();
        self.state = [self.tables[0].numbers[&permutation], self.tables[1].numbers[&orientation]];
        Ok(())
    }

    /// A number that stands alone at the end is a solution's length, and a time may come first.
    fn position_in_line(line: &str) -> &str {
        let line = scramble::after_time(split_comment(line).0);
        match line.rsplit_once(char::is_whitespace) {
            Some((scramble, last)) if last.parse::<u32>().is_ok() => scramble,
            _ => line,
        }
    }

    fn suite(_options: &Options) -> Option<(Vec<String>, u32)> {
        let cube = Self::default();
        let mut random = Random::new(2);
        let scramble = |_| {
            Vec::from_iter((0..25).map(|_| cube.move_text(Turn(random.below(Turn::COUNT) as u8))))
                .join(" ")
        };
        Some(((0..16).map(scramble).collect(), 0))
    }
}

impl fmt::Display for Cube {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The net, row by row: each face with the corners at its left and right.
        const NET: [&[(u8, usize, usize)]; 6] = [
            &[(b'U', 2, 3)],
            &[(b'U', 1, 0)],
            &[(b'L', 2, 1), (b'F', 1, 0), (b'R', 0, 3), (b'B', 3, 2)],
            &[(b'L', 6, 5), (b'F', 5, 4), (b'R', 4, 7), (b'B', 7, 6)],
            &[(b'D', 5, 4)],
            &[(b'D', 6, 7)],
        ];
        let corners = self.corners();
        for row in NET {
            let faces = row.iter().map(|&(face, left, right)| {
                format!("{} {}", corners.sticker(left, face), corners.sticker(right, face))
            });
            let indent = if row.len() == 1 { "     " } else { "" };
            writeln!(out, "{indent}{}", Vec::from_iter(faces).join("  "))?;
        }
        Ok(())
    }
}
