//! Portable Game Notation, as programs really export it.
//!
//! ```
//! use plyward_chess::pgn::Reader;
//!
//! let text = "[White \"Fool\"]\n\n1. f3 e5 (1... d5 {safer}) 2. g4?? Qh4# 0-1";
//! let game = Reader::new(text.as_bytes()).next().unwrap()?;
//! assert_eq!((game.tag("White"), game.moves.len()), (Some("Fool"), 4));
//! # Ok::<(), plyward_game::TextError>(())
//! ```

mod lines;
mod movetext;
mod partial_game;
mod reader;
mod recognition;
mod results;
mod tokens;
mod writer;

pub use reader::Reader;
pub(crate) use recognition::{Format, format_of};

use crate::{Chess, ChessMove};

/// A game's tags and main line. It prints as PGN.
///
/// ```
/// use plyward_chess::{Chess, pgn::PgnGame};
/// use plyward_game::Notation;
///
/// let mut game = PgnGame::new(Chess::default());
/// game.tags.push(("White".into(), "Morphy".into()));
/// game.moves.push(Some(game.start.parse_move("e4").unwrap()));
/// assert!(game.to_string().ends_with("1. e4 *\n"));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PgnGame {
    /// Names and values, in order.
    pub tags: Vec<(String, String)>,
    /// Where the game starts.
    pub start: Chess,
    /// Legal moves from there; `None` is a null move.
    pub moves: Vec<Option<ChessMove>>,
    /// What was irregular in its text or around it, but could be passed over.
    pub warnings: Vec<String>,
}

impl PgnGame {
    /// A game with no tags and no moves.
    pub fn new(start: Chess) -> Self {
        Self { tags: Vec::new(), start, moves: Vec::new(), warnings: Vec::new() }
    }

    /// The value of a tag, whose name may be in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().rfind(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
    }

    /// The last position, with its history.
    pub fn end(&self) -> Chess {
        let mut position = self.start.clone();
        for &mv in &self.moves {
            position.play_or_pass(mv);
        }
        position
    }
}

impl Chess {
    /// On the record a null move takes a turn like any other, so it advances the clock.
    fn play_or_pass(&mut self, mv: Option<ChessMove>) {
        use plyward_game::{Game, TwoPlayer};
        match mv {
            Some(mv) => drop(self.make(mv)),
            None => self.state.clock += u32::from(self.make_null().is_some()),
        }
    }
}
