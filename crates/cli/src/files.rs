//! Input and output as the built-in commands do them, for [commands of your own](crate::Subcommand).

use std::io::Read;
use std::path::Path;

use plyward_game::{Notation, Options, TextError};
use plyward_runtime::Reader;

use crate::input::PositionFlags;
use crate::{text, writing};

/// What `--position`, `--moves` and `--positions` give, with an error in the place of a bad one.
pub fn positions<G: Notation>(
    position: Option<&str>,
    moves: Option<&str>,
    file: Option<&Path>,
    options: &Options,
) -> Vec<Result<G, TextError>> {
    let flags = PositionFlags {
        position: position.map(String::from),
        moves: moves.map(String::from),
        positions: file.map(Path::to_owned),
        pick: Vec::new(),
    };
    let mut games = Vec::new();
    let read = flags.for_each(&Reader::of::<G>(options.clone()), &mut |position, _| {
        let game =
            position.map(|position| position.downcast().cloned().expect("it was read as one"));
        games.push(game.map_err(TextError::new));
        Ok(())
    });
    games.extend(read.err().map(TextError::new).map(Err));
    games
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<impl Read + use<>, TextError> {
    text::open(path).map_err(TextError::new)
}

/// Writes a file by rename, so that a failure leaves an earlier one whole. A symbolic link is
/// followed, and the earlier file's permissions are kept.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), TextError> {
    writing::write(path, bytes).map_err(TextError::new)
}

/// Fails if writing `output` would destroy `input`, which is standard input for `-`.
///
/// ```
/// use std::path::Path;
///
/// let refusal = plyward_cli::files::ensure_distinct(Path::new("./Cargo.toml"), Path::new("Cargo.toml"));
/// assert!(refusal.is_err());
/// ```
pub fn ensure_distinct(output: &Path, input: &Path) -> Result<(), TextError> {
    writing::ensure_distinct(output, input).map_err(TextError::new)
}
