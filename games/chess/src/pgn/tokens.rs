//! Splits PGN into tags, words and brackets, dropping comments.

use std::io::{self, BufRead};

/// No real tag or move is longer; whatever is, is an error and is not kept.
const LONGEST: usize = 1 << 16;

pub(super) enum Token {
    Tag(String, String),
    Word(String),
    Open,
    Close,
    Error(String),
}

pub(super) struct Tokens<R> {
    input: R,
    pub(super) line: u64,
    previous: u8,
    /// Whether a blank line came just before the last token.
    pub(super) follows_blank_line: bool,
}

fn text_of(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|latin| encoding_rs::WINDOWS_1252.decode(latin.as_bytes()).0.into_owned())
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

impl<R: BufRead> Tokens<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, line: 1, previous: b'\n', follows_blank_line: false }
    }

    fn take_if(&mut self, is_wanted: impl FnOnce(u8) -> bool) -> io::Result<Option<u8>> {
        let byte = self.input.fill_buf()?.first().copied().filter(|&byte| is_wanted(byte));
        if let Some(byte) = byte {
            self.input.consume(1);
            self.line += u64::from(byte == b'\r' || byte == b'\n' && self.previous != b'\r');
            self.previous = byte;
        }
        Ok(byte)
    }

    fn take_while(&mut self, mut is_wanted: impl FnMut(u8) -> bool) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while let Some(byte) = self.take_if(&mut is_wanted)? {
            if bytes.len() < LONGEST {
                bytes.push(byte);
            }
        }
        Ok(bytes)
    }

    pub(super) fn next(&mut self) -> io::Result<Option<Token>> {
        loop {
            let line = self.line;
            // The high bytes are those of byte-order marks in joined files, and no-break spaces.
            self.take_while(|byte| {
                byte.is_ascii_whitespace() || b".\x1a\xef\xbb\xbf\xc2\xa0".contains(&byte)
            })?;
            self.follows_blank_line = self.line > line + 1;
            let starts_line = is_line_end(self.previous);
            let Some(byte) = self.take_if(|_| true)? else { return Ok(None) };
            match byte {
                b';' => drop(self.take_while(|byte| !is_line_end(byte))?),
                b'%' if starts_line => drop(self.take_while(|byte| !is_line_end(byte))?),
                b'{' if self.skip_comment()? => {}
                b'{' => {
                    return Ok(Some(Token::Error(format!(
                        "the comment that opens after line {line} is never closed"
                    ))));
                }
                b'[' => return self.tag().map(Some),
                b'(' => return Ok(Some(Token::Open)),
                b')' => return Ok(Some(Token::Close)),
                _ => {
                    // A move number ends at its dot; a dot in a move is that of `e.p.`.
                    let ends = |next: u8| {
                        next.is_ascii_whitespace()
                            || b"{}()[];$*".contains(&next)
                            || next == b'.' && byte.is_ascii_digit()
                    };
                    let mut word = vec![byte];
                    word.extend(self.take_while(|next| !ends(next))?);
                    return Ok(Some(Token::Word(text_of(word))));
                }
            }
        }
    }

    /// False if the file ends first, or the next game's `Event` tag starts a line, which is then
    /// lost along with the rest of this game instead of every game up to the next `}`.
    fn skip_comment(&mut self) -> io::Result<bool> {
        const NEXT_GAME: u64 = u64::from_be_bytes(*b"\n[Event ");
        let mut recent = 0;
        self.take_while(|byte| {
            let goes_on = byte != b'}' && (recent, byte) != (NEXT_GAME, b'"');
            recent = recent << 8 | u64::from(byte);
            goes_on
        })?;
        Ok(self.take_if(|byte| byte == b'}')?.is_some())
    }

    /// A value may hold unescaped quotes: it ends at one that a `]` follows.
    fn tag(&mut self) -> io::Result<Token> {
        let mut is_closed = false;
        let mut quotes = 0;
        let mut is_after_quote = false;
        let mut is_escaped = false;
        let bytes = self.take_while(|byte| {
            let goes_on = !is_closed && !is_line_end(byte);
            is_closed = byte == b']' && is_after_quote && quotes >= 2;
            quotes += u32::from(byte == b'"').min(2 - quotes);
            is_after_quote = byte == b'"' && !is_escaped || is_after_quote && byte == b' ';
            is_escaped = byte == b'\\' && !is_escaped;
            goes_on
        })?;
        let text = text_of(bytes);
        let parts = text
            .trim_end()
            .strip_suffix(']')
            .and_then(|inside| inside.trim_end().strip_suffix('"')?.split_once('"'));
        let unescaped = |value: &str| {
            Vec::from_iter(value.split(r"\\").map(|part| part.replace("\\\"", "\""))).join("\\")
        };
        Ok(match parts {
            Some((name, value)) => Token::Tag(name.trim().into(), unescaped(value)),
            None => Token::Error(format!("`[{text}` is not a tag")),
        })
    }
}
