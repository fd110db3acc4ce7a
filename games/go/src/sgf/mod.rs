//! Smart Game Format, as real programs save it.

mod encoding;
mod replay;
mod syntax;
mod writer;

use std::borrow::Cow;

pub(crate) use encoding::decode;
use plyward_game::{Options, TextError};
pub(crate) use writer::{summary_properties, write};

use crate::Go;

/// The position after at most `moves` moves of each game's main line, or one error if there is no
/// game. Only one game is held at a time, since a position is far larger than its text.
pub(crate) fn read<'t>(
    text: Cow<'t, str>,
    options: &'t Options,
    moves: usize,
) -> impl Iterator<Item = Result<Go, TextError>> + 't {
    let mut cursor = syntax::Cursor::START;
    let mut next_game = move || {
        let nodes = syntax::next_main_line(&text, &mut cursor)?;
        Some(nodes.and_then(|nodes| replay::replay(&nodes, options, moves)))
    };
    let first = next_game().unwrap_or_else(no_game);
    std::iter::once(first).chain(std::iter::from_fn(next_game))
}

pub(crate) fn read_first(text: Cow<str>, options: &Options, moves: usize) -> Result<Go, TextError> {
    read(text, options, moves).next().unwrap_or_else(no_game)
}

pub(crate) fn count_games(text: &str) -> usize {
    syntax::main_lines(text).count()
}

fn no_game() -> Result<Go, TextError> {
    Err(TextError::new("there is no SGF game here: one starts with `(;`"))
}

impl Go {
    /// The position after at most `moves` moves of the main line of a file's first game.
    /// `options` outrank the file's `KM` and `RU`.
    ///
    /// ```
    /// use plyward_game::{Options, Player, TwoPlayer};
    ///
    /// let file = b"(;SZ[9]KM[5.5];B[ee];W[cc])";
    /// let game = plyward_go::Go::from_sgf(file, &Options::default(), 1).unwrap();
    /// assert_eq!(game.rules().komi(), 5.5);
    /// assert_eq!(game.mover(), Player::Second);
    /// ```
    pub fn from_sgf(file: &[u8], options: &Options, moves: usize) -> Result<Self, TextError> {
        read_first(decode(file), options, moves)
    }
}
