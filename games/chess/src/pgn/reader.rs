use std::io::Read;

use plyward_game::text::Decoder;
use plyward_game::{Record, TextError};

use super::PgnGame;
use super::partial_game::PartialGame;
use super::tokens::{Token, Tokens};
use crate::Chess;
use crate::san::looks_like_move;

/// Reads games one at a time. A broken game is an error, and the next is read as usual.
///
/// Text may be in any common encoding. Comments, annotations and variations are passed over, and a
/// variation's moves are not checked.
///
/// ```
/// let text = "1. e4 e4 *  1. d4 d5 2. c4 1-0";
/// let mut games = plyward_chess::pgn::Reader::new(text.as_bytes());
/// assert!(games.next().unwrap().is_err());
/// assert_eq!(games.next().unwrap().unwrap().moves.len(), 3);
/// ```
pub struct Reader<R> {
    tokens: Tokens<Decoder<R>>,
    /// The first token of the next game, if it has been read.
    pending: Option<Token>,
    chess960: Option<bool>,
    /// What ended the reading, until it has been given.
    failure: Option<TextError>,
    has_failed: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer.
    pub fn new(input: R) -> Self {
        Self {
            tokens: Tokens::new(Decoder::new(input)),
            pending: None,
            chess960: None,
            failure: None,
            has_failed: false,
        }
    }

    /// Reads every game as Chess960, or none, whatever its tags say.
    #[must_use]
    pub fn chess960(self, chess960: Option<bool>) -> Self {
        Self { chess960, ..self }
    }

    fn next_token(&mut self) -> Option<Token> {
        if self.has_failed {
            return None;
        }
        self.pending.take().or_else(|| self.tokens.next().unwrap_or_else(|error| self.fail(error)))
    }

    fn fail(&mut self, error: TextError) -> Option<Token> {
        self.failure = Some(error);
        self.has_failed = true;
        None
    }

    /// Passes over what lies between games, and gives a warning if that held any words.
    fn find_game(&mut self) -> Option<String> {
        let mut first_word = None;
        while let Some(token) = self.next_token() {
            let word = match token {
                Token::Word(word) if !looks_like_move(&word) => word,
                Token::Number(number, 0) if number != 1 => number.to_string(),
                Token::Result(_) | Token::NullMove | Token::Open | Token::Close => continue,
                _ => {
                    self.pending = Some(token);
                    break;
                }
            };
            first_word.get_or_insert((self.tokens.lines.number, word));
            if let Err(error) = self.tokens.lines.skip() {
                self.fail(error);
            }
        }
        let (line, word) = first_word?;
        Some(format!("line {line}: the text from `{word}` on is part of no game"))
    }

    /// `None` if no game is left.
    fn game(&mut self) -> Option<Result<PgnGame, TextError>> {
        let first = self.next_token()?;
        let first_line = self.tokens.lines.number;
        let is_fragment = matches!(first, Token::Number(2.., _));
        let mut partial = PartialGame::new(self.chess960);
        let mut has_ended = partial.take(first, first_line);
        while !has_ended && let Some(token) = self.next_token() {
            if partial.is_followed_by(&token, self.tokens.lines.follows_blank_line) {
                self.pending = Some(token);
                break;
            }
            has_ended = partial.take(token, self.tokens.lines.number);
        }
        if is_fragment {
            let cause = "these moves have no tags, and their numbers do not start at 1";
            return Some(Err(TextError::new(format!("line {first_line}: {cause}"))));
        }
        if !has_ended && self.pending.is_none() {
            partial.note_end_of_file();
        }
        Some(partial.finish())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<PgnGame, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        let before = self.find_game();
        let game = self.game();
        if let Some(failure) = self.failure.take() {
            return Some(Err(failure));
        }
        // Text beside a broken game is likely to be part of the damage, which has its error.
        let after = self.find_game();
        match game {
            Some(Ok(mut game)) => {
                game.warnings.extend(before.into_iter().chain(after));
                Some(Ok(game))
            }
            Some(error) => Some(error),
            None => before.map(|warning| Err(TextError::new(warning))),
        }
    }
}

impl PgnGame {
    pub(crate) fn into_record(self) -> Record<Chess> {
        let known = |name| self.tag(name).filter(|value| !["", "?"].contains(value));
        let mut record = Record::new(self.end());
        record.name = match (known("White"), known("Black")) {
            (Some(white), Some(black)) => Some(format!("{white} - {black}")),
            (white, black) => white.or(black).or(known("Event")).map(String::from),
        };
        record.warnings = self.warnings;
        record
    }
}
