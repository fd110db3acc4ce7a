use std::fmt;
use std::sync::Arc;

use plyward_game::{Notation, Options};

use crate::erased::{self, AnyNotation, Status};
use crate::error::{Error, Result};
use crate::position::Position;

/// Reads one game's positions from text. It opens no file itself.
///
/// ```
/// let reader = plyward_runtime::Reader::of::<plyward_cube::Cube>(Default::default());
/// let position = reader.line("R U F2 ; an easy one")?;
/// assert_eq!(position.name(), Some("an easy one"));
/// # Ok::<(), plyward_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Reader {
    pub(crate) notation: Arc<dyn AnyNotation>,
    pub(crate) options: Options,
}

impl Reader {
    /// A reader for a game that is not registered, which compiles none of its searches. It knows
    /// no players or goals, so its positions are over only when they have no moves. A registered
    /// game has [its own](crate::LoadedGame::reader).
    pub fn of<G: Notation>(options: Options) -> Self {
        Self { notation: erased::notation(|game: &G| Status::over_if(!game.has_moves())), options }
    }

    /// The starting position.
    pub fn start(&self) -> Result<Position> {
        Ok(Position::new(self.notation.start(&self.options)?, ""))
    }

    /// The position that `text` describes.
    pub fn position(&self, text: &str) -> Result<Position> {
        Ok(Position::new(self.notation.parse_position(text, &self.options)?, text))
    }

    /// The position in a line of a file, with any name that the line gives it.
    pub fn line(&self, line: &str) -> Result<Position> {
        let mut position = match self.notation.position_in_line(line).trim() {
            "" => return Err(Error::bad_input("the line holds no position")),
            text => self.position(text)?,
        };
        let name = self.notation.name_in_line(line).map(str::trim);
        if let Some(name) = name.filter(|name| !name.is_empty()) {
            position.set_name(name);
        }
        Ok(position)
    }

    /// The last position of each game in `file`, if that is in the game's own record format.
    pub fn records<'f>(
        &'f self,
        file: &'f [u8],
    ) -> Option<impl Iterator<Item = Result<Position>> + use<'f>> {
        let states = self.notation.records(file, &self.options)?;
        Some(states.map(|state| Ok(Position::new(state?, ""))))
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Reader").field("options", &self.options).finish_non_exhaustive()
    }
}
