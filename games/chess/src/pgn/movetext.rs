//! Plays the main line of a game's moves.

use plyward_game::TextError;

use super::tokens::{Token, Tokens};
use crate::{Chess, ChessMove};

/// Words that old archives put after a move.
const ANNOTATIONS: &str = "e.p ep N TN D RR ch check mate checkmate stalemate White Black resigns Resigns Draw draw drawn";

/// Tells the moves of the main line from the other tokens of movetext.
#[derive(Default)]
pub(super) struct Movetext {
    open_variations: u64,
    /// The number that stands before the next move.
    pub(super) number: Option<u64>,
    /// The main line's moves so far, legal or not.
    pub(super) plies: usize,
}

/// A move as it is written; `None` is a null move.
pub(super) type Written = Option<String>;

impl Movetext {
    /// The move that `token` is, if it is one of the main line.
    pub(super) fn take(&mut self, token: Token) -> Result<Option<Written>, TextError> {
        let written = match token {
            Token::Error(cause) => return Err(TextError::new(cause)),
            Token::Open => {
                self.open_variations += 1;
                None
            }
            Token::Close => {
                let open = self.open_variations.checked_sub(1);
                self.open_variations = open.ok_or(TextError::new("a `)` closes no variation"))?;
                None
            }
            _ if self.is_in_variation() => None,
            Token::Number(number, dots) => {
                self.number = (dots > 0).then_some(number);
                None
            }
            Token::Word(word) if self.is_annotation(&word) => None,
            Token::Word(word) => Some(Some(word)),
            Token::NullMove => Some(None),
            Token::Tag(name, _) => {
                return Err(TextError::new(format!("the tag `{name}` is not a move")));
            }
            Token::Result(_) => None,
        };
        self.plies += usize::from(written.is_some());
        Ok(written)
    }

    /// Straight after a number, `N` is the start of a knight's move that a space has split.
    fn is_annotation(&self, word: &str) -> bool {
        let word = word.trim_end_matches(['+', '#', '!', '?', '.']);
        (self.number.is_none() || word.len() > 2)
            && ANNOTATIONS.split(' ').any(|known| known == word)
    }

    pub(super) fn is_in_variation(&self) -> bool {
        self.open_variations > 0
    }

    /// Whether `token` is White's move number 1, after at least `plies` have been played.
    pub(super) fn is_restarted_by(&self, token: &Token, plies: usize) -> bool {
        matches!(token, Token::Number(1, 1)) && self.plies >= plies && !self.is_in_variation()
    }

    pub(super) fn finish(&self) -> Result<(), TextError> {
        if self.is_in_variation() {
            return Err(TextError::new("a variation is never closed"));
        }
        Ok(())
    }
}

impl Chess {
    /// Plays a move as it is written, and gives it.
    pub(super) fn play_written(
        &mut self,
        written: Written,
    ) -> Result<Option<ChessMove>, TextError> {
        let mv = match written {
            Some(word) => Some(self.read_move(&word)?),
            None if self.is_check() => {
                return Err(TextError::new("a null move is illegal in check"));
            }
            None => None,
        };
        self.play_or_pass(mv);
        Ok(mv)
    }

    /// Plays the main line of one game's movetext.
    pub(crate) fn play_movetext(&mut self, text: &str) -> Result<(), TextError> {
        let mut tokens = Tokens::new(std::iter::once(Ok(text.to_owned())));
        let mut movetext = Movetext::default();
        let mut has_ended = false;
        while let Some(token) = tokens.next()? {
            has_ended |= matches!(token, Token::Result(_)) && !movetext.is_in_variation();
            has_ended |= movetext.is_restarted_by(&token, 2);
            let Some(written) = movetext.take(token)? else { continue };
            let at_ply = |error: TextError| error.at(format!("move {}", movetext.plies));
            if has_ended {
                return Err(at_ply(TextError::new("a second game starts here")));
            }
            self.play_written(written).map_err(at_ply)?;
            movetext.number = None;
        }
        movetext.finish()?;
        if movetext.plies == 0 && text.contains(char::is_alphanumeric) {
            return Err(TextError::new(format!("`{}` holds no move", text.trim())));
        }
        Ok(())
    }
}
