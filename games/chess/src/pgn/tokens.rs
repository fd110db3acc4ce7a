//! Splits PGN into tags, numbers, words, results and brackets, dropping comments and symbols.

use plyward_game::TextError;

use super::lines::{Lines, Source};
use super::results::result_at;
use super::writer::SEVEN_TAG_ROSTER;
use crate::san::is_figurine;

const NULL_MOVES: [&str; 6] = ["--", "Z0", "0000", "@@@@", "<>", "null"];
/// A greater number without a dot is no move number; it may be a move in ICCF's notation.
const MOST_BARE_NUMBER: u64 = 999;

pub(super) enum Token {
    Tag(String, String),
    /// A move number, and how many dots follow it.
    Number(u64, usize),
    Word(String),
    NullMove,
    /// As the standard spells it.
    Result(&'static str),
    Open,
    Close,
    Error(String),
}

pub(super) struct Tokens<S> {
    pub(super) lines: Lines<S>,
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || ".…,}\0".contains(letter)
}

impl<S: Source> Tokens<S> {
    pub(super) fn new(source: S) -> Self {
        Self { lines: Lines::new(source) }
    }

    pub(super) fn next(&mut self) -> Result<Option<Token>, TextError> {
        loop {
            let is_at_line_start = self.lines.is_at_line_start();
            let rest = self.lines.rest();
            let (token, length) = match rest.chars().next() {
                None if self.lines.advance()? => continue,
                None => return Ok(None),
                Some(mark @ (';' | '%' | '#')) if mark == ';' || is_at_line_start => {
                    self.lines.skip()?;
                    continue;
                }
                Some('{') => match self.skip_comment()? {
                    None => continue,
                    error => return Ok(error),
                },
                Some(letter) if is_gap(letter) => (None, letter.len_utf8()),
                Some(_) => token_at(self.lines.rest()),
            };
            self.lines.consume(length);
            if token.is_some() {
                return Ok(token);
            }
        }
    }

    /// A comment that is never closed is an error, and ends where the next game starts.
    fn skip_comment(&mut self) -> Result<Option<Token>, TextError> {
        let opened = self.lines.number;
        loop {
            if let Some(end) = self.lines.rest().find('}') {
                self.lines.consume(end + 1);
                return Ok(None);
            } else if !self.lines.advance()? || self.is_at_next_game() {
                let cause = format!("the comment that opens on line {opened} is never closed");
                return Ok(Some(Token::Error(cause)));
            }
        }
    }

    fn is_at_next_game(&self) -> bool {
        let line = self.lines.rest().trim_start();
        let is_named = |name: &str| {
            line.starts_with('[')
                && matches!(tag_at(line).0, Token::Tag(found, _) if found.eq_ignore_ascii_case(name))
        };
        is_named("Event")
            || self.lines.follows_blank_line && SEVEN_TAG_ROSTER.iter().any(|tag| is_named(tag.0))
    }
}

/// The token that `text` starts with, if it is one that matters, and its length.
fn token_at(text: &str) -> (Option<Token>, usize) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    match text.as_bytes()[0] {
        b'(' => (Some(Token::Open), 1),
        b')' => (Some(Token::Close), 1),
        b'$' => (None, 1 + digits(&text[1..])),
        b'[' => {
            let (tag, length) = tag_at(text);
            (Some(tag), length)
        }
        _ => match result_at(text) {
            // It may be castling, which only the game can tell.
            Some(("0-0", length)) => (Some(Token::Word("0-0".into())), length),
            Some((result, length)) => (Some(Token::Result(result)), length),
            None => number_at(text, digits(text)).unwrap_or_else(|| word_at(text)),
        },
    }
}

fn number_at(text: &str, digits: usize) -> Option<(Option<Token>, usize)> {
    let number: u64 = text[..digits].parse().ok()?;
    let rest = text[digits..].trim_start_matches(['.', '…', ' ']);
    let marks = &text[digits..text.len() - rest.len()];
    let dots = marks.matches('.').count() + 3 * marks.matches('…').count();
    (dots > 0 || (1..=MOST_BARE_NUMBER).contains(&number))
        .then_some((Some(Token::Number(number, dots)), text.len() - rest.len()))
}

fn word_at(text: &str) -> (Option<Token>, usize) {
    let mut previous = ' ';
    let mut length = text.len();
    for (at, letter) in text.char_indices() {
        let rest = &text[at..];
        // The digit after a file's letter is a rank.
        let is_glued_result = !('a'..='h').contains(&previous)
            && result_at(rest).is_some_and(|(result, _)| result != "0-0");
        let is_boundary = letter.is_whitespace() || "{}()[];$,…".contains(letter);
        if at > 0 && (is_boundary || is_glued_result || rest.starts_with("..")) {
            length = at;
            break;
        }
        previous = letter;
    }
    if ["(Q)", "(R)", "(B)", "(N)"].iter().any(|promotion| text[length..].starts_with(promotion)) {
        length += 3;
    }
    let word = &text[..length];
    let token = if NULL_MOVES.contains(&word.trim_end_matches(['!', '?'])) {
        Some(Token::NullMove)
    } else {
        word.contains(|letter: char| letter.is_alphanumeric() || is_figurine(letter))
            .then(|| Token::Word(word.into()))
    };
    (token, length)
}

/// A value may hold unescaped quotes: it ends at one that a `]` follows.
fn tag_at(text: &str) -> (Token, usize) {
    let not_a_tag = || (Token::Error(format!("`{}` is not a tag", text.trim_end())), text.len());
    let Some((name, rest)) = text[1..].split_once('"') else { return not_a_tag() };
    let mut value = String::new();
    let mut letters = rest.chars();
    while let Some(letter) = letters.next() {
        let after = letters.as_str();
        match letter {
            // A Windows folder's last backslash escapes nothing.
            '\\' if after.starts_with(['\\', '"']) && after.trim_end() != "\"]" => {
                value.extend(letters.next());
            }
            '"' if let Some(unread) = after.trim_start().strip_prefix(']') => {
                return (Token::Tag(name.trim().into(), value), text.len() - unread.len());
            }
            _ => value.push(letter),
        }
    }
    not_a_tag()
}
