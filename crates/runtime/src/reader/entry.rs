use plyward_game::Player;

use super::Reader;
use super::scores::ScoreText;
use crate::error::Result;
use crate::position::Position;

/// One position of a file, or the error that stands in its place.
///
/// ```
/// use plyward_runtime::{Place, Reader};
///
/// let reader = Reader::of::<plyward_cube::Cube>(Default::default());
/// let entries = Vec::from_iter(reader.file(b"# two\nR U\nR Q\n")?);
/// assert_eq!(entries[1].place, Place::Line(3));
/// assert!(entries[0].position.is_ok() && entries[1].position.is_err());
/// # Ok::<(), plyward_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Where it starts.
    pub place: Place,
    /// The position, with any name that the file gives it.
    pub position: Result<Position>,
    /// What was irregular in it or just before it, but could be read.
    pub warnings: Vec<String>,
    pub(super) score: ScoreText,
}

impl Entry {
    pub(super) fn on_line(number: u64, position: Result<Position>, score: ScoreText) -> Self {
        Self { place: Place::Line(number), position, warnings: Vec::new(), score }
    }

    /// The mover's score, by what follows the position on its line or stands in its table's column
    /// of scores. A mate or a game's decisive result is an infinite one.
    ///
    /// `reader` is the one that gave this entry. The file's scores are for `player`, or with `None`
    /// for the mover.
    ///
    /// ```
    /// let reader = plyward_runtime::Reader::of::<plyward_tictactoe::TicTacToe>(Default::default());
    /// let entries = Vec::from_iter(reader.file(b"5 2;1\n5 1\n")?);
    /// assert_eq!(entries[0].score(&reader, None)?, 1.0);
    /// assert!(entries[1].score(&reader, None).is_err());
    /// # Ok::<(), plyward_runtime::Error>(())
    /// ```
    pub fn score(&self, reader: &Reader, player: Option<Player>) -> Result<f64> {
        self.score.read(reader, self.position.as_ref().map_err(Clone::clone)?, player)
    }
}

/// Where in its file an [`Entry`] is, counted from 1.
///
/// ```
/// assert_eq!(plyward_runtime::Place::Game(2).in_file("club.pgn"), "club.pgn, game 2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of a list or a table.
    Line(u64),
    /// A game of a file of records.
    Game(u64),
}

impl Place {
    /// The place as messages give it, in a file of this name.
    pub fn in_file(self, name: &str) -> String {
        match self {
            Self::Line(number) => format!("{name}:{number}"),
            Self::Game(number) => format!("{name}, game {number}"),
        }
    }
}
