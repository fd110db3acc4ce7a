//! Smart Game Format, as real programs save it.

mod game_info;
mod layout;
mod replay;
mod syntax;
mod writer;

pub(crate) use layout::{is_collection, split_at_game};
use plyward_game::text::Decoder;
use plyward_game::{Options, Record, TextError};
pub(crate) use writer::{summary_properties, write};

use crate::Go;

/// A file's text. The encoding matters even to a reader that ignores names and comments: in
/// Shift JIS, GBK and Big5, the second byte of a character may be that of `\` or `]`.
pub(crate) fn decode(file: &[u8]) -> Result<String, TextError> {
    let declared = file.windows(3).position(|window| window == b"CA[").map(|at| &file[at + 3..]);
    let label = declared.and_then(|value| value.split(|&byte| byte == b']').next());
    Decoder::new(file).hint(label.unwrap_or_default()).collect()
}

/// The position after at most `moves` moves of each game's main line. Only one game is held at a
/// time, since a position is far larger than its text.
pub(crate) fn read<'t>(
    text: impl AsRef<str> + 't,
    options: &'t Options,
    moves: usize,
) -> impl Iterator<Item = Result<Record<Go>, TextError>> + 't {
    let mut cursor = syntax::Cursor::START;
    std::iter::from_fn(move || {
        let nodes = syntax::next_main_line(text.as_ref(), &mut cursor)?;
        let mut record = nodes.and_then(|nodes| replay::replay(&nodes, options, moves));
        let stray = syntax::text_before_game(text.as_ref(), cursor);
        if let Ok(record) = &mut record
            && let Some(word) =
                stray.split_whitespace().find(|word| word.contains(char::is_alphanumeric))
        {
            record.warnings.push(format!(
                "the text from `{word}` on follows the game's last `)`, and is part of no game"
            ));
        }
        Some(record)
    })
}

pub(crate) fn read_first(text: &str, options: &Options, moves: usize) -> Result<Go, TextError> {
    match read(text, options, moves).next() {
        Some(record) => Ok(record?.position),
        None => Err(TextError::new("there is no SGF game here: one starts with `(;`")),
    }
}

pub(crate) fn count_games(text: &str) -> usize {
    syntax::main_lines(text).count()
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
        read_first(&decode(file)?, options, moves)
    }
}
