//! Smart Game Format, as real programs save it.

mod encoding;
mod replay;
mod syntax;
mod writer;

pub(crate) use encoding::decode;
use plyward_game::{Options, TextError};
pub(crate) use writer::{summary_properties, write};

use crate::Go;

/// The position after at most `moves` moves of each game's main line.
pub(crate) fn read(text: &str, options: &Options, moves: usize) -> Vec<Result<Go, TextError>> {
    let games = Vec::from_iter(
        syntax::main_lines(text).map(|nodes| replay::replay(&nodes?, options, moves)),
    );
    if games.is_empty() {
        vec![Err(TextError::new("there is no SGF game here: one starts with `(;`"))]
    } else {
        games
    }
}

impl Go {
    /// The position after at most `moves` moves of the main line of a file's first game.
    /// `options` outrank the file's `KM` and `RU`.
    pub fn from_sgf(file: &[u8], options: &Options, moves: usize) -> Result<Self, TextError> {
        read(&decode(file), options, moves).swap_remove(0)
    }
}
