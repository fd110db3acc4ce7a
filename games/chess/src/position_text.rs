//! A position as people and GUIs type it: a FEN or an EPD line, and perhaps moves after it.

use plyward_game::text::{is_remark, is_score};
use plyward_game::{Notation, TextError};

use crate::Chess;
use crate::san::looks_like_move;

/// The standard's operations that are often written without their closing semicolon.
const COMMON_OPCODES: [&str; 17] = [
    "acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "nic", "noop", "pm",
    "pv", "rc", "sm",
];

/// The first word of `text`, and what follows it.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(
        text.find(|next: char| next.is_whitespace() || ";,|".contains(next)).unwrap_or(text.len()),
    )
}

fn after_keyword<'t>(text: &'t str, keyword: &str) -> Option<&'t str> {
    let (word, rest) = split_word(text);
    word.trim_end_matches(':').eq_ignore_ascii_case(keyword).then_some(rest)
}

fn is_counter(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` starts with an operation of EPD.
fn is_operation(text: &str) -> bool {
    let (opcode, operands) = split_word(text);
    let operand = split_word(operands).0;
    let is_name = opcode.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && opcode.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if looks_like_move(opcode) {
        // Such as the comment `c4 "text"`, or the depth `d5 4865609`.
        let is_text = operand.starts_with(char::is_alphabetic) && !looks_like_move(operand);
        return opcode.starts_with('c') && (is_text || operand.starts_with('"'))
            || opcode.starts_with(['d', 'D']) && is_counter(operand);
    }
    COMMON_OPCODES.contains(&opcode)
        || is_name && opcode.len() > 1 && (operands.contains(';') || operand.starts_with('"'))
        || is_name && opcode.len() > 1 && !operand.is_empty() && is_remark(operands)
}

/// Splits an EPD line or a FEN after its last field.
fn split_fen(text: &str) -> (&str, &str) {
    let mut rest = text;
    for field in 0..6 {
        let (word, after) = split_word(rest);
        // A bad number where a counter belongs is kept, so that it gets an error.
        let is_bad_counter =
            word.parse::<i64>().is_ok() && (field == 5 || is_counter(split_word(after).0));
        if word.is_empty() || field >= 4 && !is_counter(word) && !is_bad_counter {
            break;
        }
        rest = after;
    }
    text.split_at(text.len() - rest.len())
}

impl Chess {
    /// Reads UCI's forms too: `position`, `fen` or `startpos`, and `moves`.
    pub(crate) fn from_typed(text: &str, chess960: bool) -> Result<Self, TextError> {
        let text = after_keyword(text, "position").unwrap_or(text);
        let text = after_keyword(text, "fen").unwrap_or(text);
        let (fen, mut rest) = match after_keyword(text, "startpos") {
            Some(rest) => (None, rest),
            None => {
                let (fen, rest) = split_fen(text);
                (Some(fen), rest)
            }
        };
        let moves = after_keyword(rest, "moves");
        while is_score(split_word(rest).0) {
            rest = split_word(rest).1;
        }
        let has_operations = rest.trim_start().starts_with(';') || is_operation(rest);
        let operations = if has_operations && moves.is_none() { rest } else { "" };
        let mut game = match fen {
            Some(fen) if !fen.contains('/') && !fen.is_empty() => {
                let first = split_word(fen).0;
                return Err(TextError::new(format!(
                    "`{first}` starts neither a FEN nor a line of moves"
                )));
            }
            Some(fen) => Self::parse_fen(fen, operations, chess960).map_err(TextError::new)?,
            None => Self { chess960, ..Self::default() },
        };
        match moves {
            Some(moves) => game.play_text(moves)?,
            None if has_operations || is_remark(rest) => {}
            None => {
                return Err(TextError::new(format!(
                    "`{}` after the position is no comment, score or EPD operation; to play moves, \
                     put `moves` before them",
                    rest.trim()
                )));
            }
        }
        Ok(game)
    }
}
