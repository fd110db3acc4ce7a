use std::io::{BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use plyward_game::TextError;

use super::PgnGame;
use super::tokens::{Token, Tokens};
use crate::Chess;

const LONGEST_GAME: usize = 100_000;
const MOST_TAGS: usize = 1000;

/// Reads games one at a time. A broken game is an error, and the next is read as usual.
///
/// Text may be UTF-8, Latin-1, or UTF-16 with its mark. Comments, annotations and variations are
/// passed over, and a variation's moves are not checked.
///
/// ```
/// let text = "1. e4 e4 *  1. d4 d5 2. c4 1-0";
/// let mut games = plyward_chess::pgn::Reader::new(text.as_bytes());
/// assert!(games.next().unwrap().is_err());
/// assert_eq!(games.next().unwrap().unwrap().moves.len(), 3);
/// ```
pub struct Reader<R> {
    tokens: Tokens<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    /// The first token of the next game, if that is what ended the last.
    pending: Option<Token>,
    chess960: Option<bool>,
    has_failed: bool,
}

/// A game being read. After an error it only looks for its end.
struct PartialGame {
    game: PgnGame,
    /// `None` until the tags are over.
    position: Option<Chess>,
    open_variations: u64,
    error: Option<TextError>,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer.
    pub fn new(input: R) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self {
            tokens: Tokens::new(BufReader::new(decoded)),
            pending: None,
            chess960: None,
            has_failed: false,
        }
    }

    /// Reads every game as Chess960, or none, whatever its tags say.
    #[must_use]
    pub fn chess960(self, chess960: Option<bool>) -> Self {
        Self { chess960, ..self }
    }

    fn next_token(&mut self) -> std::io::Result<Option<Token>> {
        match self.pending.take() {
            Some(token) => Ok(Some(token)),
            None => self.tokens.next(),
        }
    }

    fn game(&mut self) -> std::io::Result<Option<PartialGame>> {
        let mut partial: Option<PartialGame> = None;
        while let Some(token) = self.next_token()? {
            let current = partial.get_or_insert_with(|| PartialGame {
                game: PgnGame::new(Chess::default()),
                position: None,
                open_variations: 0,
                error: None,
            });
            // A game may lack its result. A tag then ends it if it follows moves, or if it
            // follows a blank line and repeats a name.
            if let Token::Tag(name, _) = &token
                && (current.position.is_some()
                    || self.tokens.follows_blank_line && current.game.tag(name).is_some())
            {
                self.pending = Some(token);
                break;
            }
            match current.take(token, self.chess960) {
                Ok(true) => break,
                Ok(false) => {}
                Err(error) => {
                    _ = current.error.get_or_insert(error.at(format!("line {}", self.tokens.line)))
                }
            }
        }
        Ok(partial)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<PgnGame, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let read = self.game().map_err(|cause| TextError::new(format!("cannot read on: {cause}")));
        self.has_failed = read.is_err();
        Some(read.transpose()?.and_then(|partial| partial.finish(self.chess960)))
    }
}

impl PartialGame {
    /// Whether the token ends the game.
    fn take(&mut self, token: Token, chess960: Option<bool>) -> Result<bool, TextError> {
        match token {
            Token::Tag(..) if self.game.tags.len() >= MOST_TAGS => {
                return Err(TextError::new(format!("a game may have {MOST_TAGS} tags")));
            }
            Token::Tag(name, value) => self.game.tags.push((name, value)),
            Token::Error(cause) => return Err(TextError::new(cause)),
            Token::Open => self.open_variations += 1,
            Token::Close => {
                self.open_variations = self
                    .open_variations
                    .checked_sub(1)
                    .ok_or(TextError::new("a `)` closes no variation"))?
            }
            Token::Word(word) => {
                let started = self.start(chess960);
                let is_result = self.open_variations == 0
                    && ["1-0", "0-1", "1/2-1/2", "½-½", "1/2", "*"].contains(&word.as_str());
                if is_result {
                    self.error = self.error.take().or(started.err());
                    if self.game.tag("Result").is_none() {
                        self.game.tags.push(("Result".into(), word));
                    }
                    return Ok(true);
                }
                started?;
                self.play(&word)?;
            }
        }
        Ok(false)
    }

    /// Sets up the position that the tags describe, unless that is done already.
    fn start(&mut self, chess960: Option<bool>) -> Result<(), TextError> {
        if self.position.is_some() {
            return Ok(());
        }
        self.position = Some(Chess::default());
        let variant =
            self.game.tag("Variant").unwrap_or("").to_ascii_lowercase().replace([' ', '-'], "");
        let is_tagged_960 = match variant.as_str() {
            "" | "standard" | "chess" | "normal" | "classical" | "fromposition" => false,
            "chess960" | "fischerandom" | "fischerrandom" | "frc" => true,
            _ => {
                return Err(TextError::new(format!(
                    "the variant `{variant}` is not chess or Chess960"
                )));
            }
        };
        let is_960 = chess960.unwrap_or(is_tagged_960);
        self.game.start = match self.game.tag("FEN").filter(|fen| !fen.is_empty()) {
            Some(fen) if is_960 => Chess::from_fen960(fen),
            // Castling rights by file mean Chess960, even where no tag says so.
            Some(fen) => Chess::from_fen(fen).or_else(|error| {
                if chess960.is_none() { Chess::from_fen960(fen) } else { Err(error) }
            }),
            None => Ok(Chess { chess960: is_960, ..Chess::default() }),
        }
        .map_err(TextError::new)?;
        self.position = Some(self.game.start.clone());
        Ok(())
    }

    fn play(&mut self, word: &str) -> Result<(), TextError> {
        let is_null = ["--", "Z0", "0000", "@@@@"].contains(&word.trim_end_matches(['!', '?']));
        let is_annotation = word.starts_with('$')
            || word == "e.p."
            || word == "N"
            || !word.contains(char::is_alphanumeric);
        let is_skipped =
            !is_null && (is_annotation || word.bytes().all(|byte| byte.is_ascii_digit()));
        if is_skipped || self.open_variations > 0 || self.error.is_some() {
            return Ok(());
        }
        let Some(position) = &mut self.position else { return Ok(()) };
        let at_move = |error: TextError| error.at(format!("move {}", position.move_number()));
        if self.game.moves.len() >= LONGEST_GAME {
            return Err(TextError::new(format!("a game may have {LONGEST_GAME} plies")));
        } else if is_null && position.is_check() {
            return Err(at_move(TextError::new("a null move is illegal in check")));
        }
        let mv = if is_null { None } else { Some(position.read_move(word).map_err(at_move)?) };
        position.play_or_pass(mv);
        self.game.moves.push(mv);
        Ok(())
    }

    fn finish(mut self, chess960: Option<bool>) -> Result<PgnGame, TextError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        if self.open_variations > 0 {
            return Err(TextError::new("a variation is never closed"));
        }
        self.start(chess960)?;
        Ok(self.game)
    }
}
