//! One game, as its tokens arrive.

use plyward_game::TextError;

use super::PgnGame;
use super::movetext::{Movetext, Written};
use super::results::result_at;
use super::tokens::Token;
use crate::Chess;

const LONGEST_GAME: usize = 100_000;
const MOST_TAGS: usize = 1000;

/// A game being read. After an error it only looks for its end.
pub(super) struct PartialGame {
    game: PgnGame,
    chess960: Option<bool>,
    /// `None` until the tags are over.
    position: Option<Chess>,
    movetext: Movetext,
    /// The line of a `0-0` that is the result of a double forfeit, unless more moves follow.
    possible_forfeit: Option<u64>,
    error: Option<TextError>,
}

impl PartialGame {
    pub(super) fn new(chess960: Option<bool>) -> Self {
        Self {
            game: PgnGame::new(Chess::default()),
            chess960,
            position: None,
            movetext: Movetext::default(),
            possible_forfeit: None,
            error: None,
        }
    }

    /// Whether `token` starts the next game, although this one has had no result.
    pub(super) fn is_followed_by(&self, token: &Token, follows_blank_line: bool) -> bool {
        match token {
            Token::Tag(name, _) => {
                let is_repeated = self.game.tag(name).is_some();
                self.position.is_some() || is_repeated && (follows_blank_line || name == "Event")
            }
            // In a game with tags, a careless writer may number Black's first move `1.` too.
            _ => {
                self.movetext.is_restarted_by(token, if self.game.tags.is_empty() { 1 } else { 2 })
            }
        }
    }

    /// Whether the token, which is on `line`, ends the game.
    pub(super) fn take(&mut self, token: Token, line: u64) -> bool {
        if let Token::Tag(name, value) = token {
            let added = self.add_tag(name, value);
            self.note(added, line);
            return false;
        }
        if !matches!(token, Token::Error(_)) {
            let started = self.start();
            self.note(started, line);
        }
        if let Some(line) = self.possible_forfeit.take() {
            self.take_movetext(Token::Word("0-0".into()), line);
        }
        match token {
            _ if self.movetext.is_in_variation() => self.take_movetext(token, line),
            Token::Result(result) => {
                if self.game.tag("Result").is_none() {
                    self.game.tags.push(("Result".into(), result.into()));
                }
                return true;
            }
            Token::Word(word) if word == "0-0" && self.game.tag("Result") == Some("0-0") => {
                self.possible_forfeit = Some(line);
            }
            _ => self.take_movetext(token, line),
        }
        false
    }

    fn note(&mut self, outcome: Result<(), TextError>, line: u64) {
        if let Err(error) = outcome {
            self.error.get_or_insert_with(|| error.at(format!("line {line}")));
        }
    }

    fn add_tag(&mut self, name: String, mut value: String) -> Result<(), TextError> {
        if self.game.tags.len() >= MOST_TAGS {
            return Err(TextError::new(format!("a game may have {MOST_TAGS} tags")));
        }
        if name.eq_ignore_ascii_case("Result")
            && let Some((result, length)) = result_at(&value)
            && length == value.len()
        {
            value = result.into();
        }
        self.game.tags.push((name, value));
        Ok(())
    }

    /// Sets up the position that the tags describe, unless that is done already.
    fn start(&mut self) -> Result<(), TextError> {
        if self.position.is_some() {
            return Ok(());
        }
        self.position = Some(self.game.start.clone());
        let variant =
            self.game.tag("Variant").unwrap_or("").to_ascii_lowercase().replace([' ', '-'], "");
        let is_tagged_960 = match variant.as_str() {
            "" | "?" | "standard" | "chess" | "normal" | "classical" | "fromposition" => false,
            "chess960" | "960" | "fischerandom" | "fischerrandom" | "frc" | "wild/fr" => true,
            _ => {
                return Err(TextError::new(format!(
                    "the variant `{variant}` is not chess or Chess960"
                )));
            }
        };
        let is_960 = self.chess960.unwrap_or(is_tagged_960);
        self.game.start = match self.fen() {
            Some(fen) if is_960 => Chess::from_fen960(fen),
            // Castling rights by file mean Chess960, even where no tag says so.
            Some(fen) => Chess::from_fen(fen).or_else(|error| {
                if self.chess960.is_none() { Chess::from_fen960(fen) } else { Err(error) }
            }),
            None => Ok(Chess { chess960: is_960, ..Chess::default() }),
        }
        .map_err(TextError::new)?;
        self.position = Some(self.game.start.clone());
        Ok(())
    }

    fn fen(&self) -> Option<&str> {
        self.game.tag("FEN").filter(|fen| !fen.is_empty())
    }

    fn take_movetext(&mut self, token: Token, line: u64) {
        let played = match self.movetext.take(token) {
            Ok(Some(written)) if self.error.is_none() => self.play(written, line),
            other => other.map(drop),
        };
        self.note(played, line);
    }

    fn play(&mut self, written: Written, line: u64) -> Result<(), TextError> {
        if self.game.moves.len() >= LONGEST_GAME {
            return Err(TextError::new(format!("a game may have {LONGEST_GAME} plies")));
        }
        let position = self.position.as_mut().expect("a move comes after the start");
        let number = position.move_number();
        let mv =
            position.play_written(written).map_err(|error| error.at(format!("move {number}")))?;
        self.game.moves.push(mv);
        // Many programs number the moves after a FEN from 1, whatever its counter says.
        if let Some(claimed) = self.movetext.number.take()
            && claimed != number
            && self.game.warnings.is_empty()
            && self.fen().is_none()
        {
            self.game.warnings.push(format!(
                "line {line}: move {number} is numbered {claimed}, so moves may be lost or repeated"
            ));
        }
        Ok(())
    }

    /// For a game that the file ends in, before any result.
    pub(super) fn note_end_of_file(&mut self) {
        if self.game.tag("Result").is_some_and(|result| result != "*")
            && self.possible_forfeit.is_none()
        {
            self.game
                .warnings
                .push("the file ends before the result, so it may be cut short".into());
        }
    }

    pub(super) fn finish(mut self) -> Result<PgnGame, TextError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        self.movetext.finish()?;
        self.start()?;
        Ok(self.game)
    }
}
