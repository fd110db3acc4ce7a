//! The lines of a file, in which columns and scores are both digits.

use plyward_game::TextError;
use plyward_game::text::{is_remark, split_comment};

const CELLS: usize = 42;

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

fn words(text: &str) -> Vec<&str> {
    text.split(is_gap).filter(|word| !word.is_empty()).collect()
}

/// The first word, if only scores follow; or all of a line of three or more single digits.
pub(crate) fn position_in(line: &str) -> &str {
    let line = split_comment(line).0.trim_start();
    let (first, rest) = line.split_at(line.find(is_gap).unwrap_or(line.len()));
    let words = words(line);
    let is_spaced = words.len() > 2 && words[..2].iter().all(|word| word.len() == 1);
    if is_spaced || !is_remark(rest) { line } else { first }
}

/// Fails on a line whose digits are neither one a word, nor a position and a score that it can have.
pub(crate) fn ensure_one_reading(line: &str) -> Result<(), TextError> {
    let words = words(split_comment(line).0);
    let is_digits = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let numbers = Vec::from_iter(words.iter().copied().take_while(is_digits));
    let [first, second, ..] = numbers[..] else { return Ok(()) };
    let all_have = |length: usize| numbers.iter().all(|word| word.len() == length);
    let is_clear = if words.len() > 2 && first.len() == 1 && second.len() == 1 {
        all_have(1)
    } else {
        let is_in_pairs = numbers.len() > 2 && all_have(2);
        !is_in_pairs && second.parse().is_ok_and(|score| can_score(first, score))
    };
    if is_clear {
        return Ok(());
    }
    let (all, rest) = (numbers.concat(), numbers[1..].concat());
    let readings = match all.contains(['0', '8', '9']) {
        true => "nor is the line all moves".to_owned(),
        false => format!(
            "so the line may be the moves {all}, or the moves {rest} under the name {first}; \
             write `{all}` or `{first}. {rest}`"
        ),
    };
    let later = numbers[1..].join(" ");
    Err(TextError::new(format!(
        "`{later}` cannot be the score of `{first}`, {readings}; in a table, head the column `moves`"
    )))
}

/// Whether the mover can win by `score` after `moves`.
fn can_score(moves: &str, score: usize) -> bool {
    match moves {
        // Two digits are usually two moves, so only the known value of a first move will do.
        "1" | "7" => score == 2,
        "2" | "6" => score == 1,
        "3" | "5" => score == 0,
        "4" => false,
        _ => score <= (CELLS + 1).saturating_sub(moves.len()) / 2,
    }
}
