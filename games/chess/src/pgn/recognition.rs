//! Tells PGN from a list of positions or of openings.

use plyward_game::Notation;
use plyward_game::text::Decoder;

use super::Reader;
use crate::Chess;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Pgn,
    /// One game with a move of each side on each line, which could be numbered openings too.
    Scoresheet,
    List,
}

/// What the start of a file is.
pub(crate) fn format_of(file: &[u8]) -> Format {
    let Some(Ok(start)) = Decoder::new(file).next() else { return Format::List };
    let is_significant = |line: &&str| !line.is_empty() && !line.starts_with(['#', ';', '%']);
    let lines = Vec::from_iter(start.lines().map(str::trim).filter(is_significant));
    let is_tag = |line: &&str| {
        let name = line.strip_prefix('[').and_then(|inside| inside.split_once('"'));
        name.is_some_and(|(name, _)| !name.trim().is_empty())
    };
    if lines.iter().any(is_tag) || lines.first().is_some_and(|line| line.starts_with('{')) {
        return Format::Pgn;
    } else if !is_bare_movetext(&lines) {
        return Format::List;
    }
    let is_opening = |(number, line): (usize, &&str)| {
        line.strip_prefix(&format!("{number}."))
            .is_some_and(|moves| Chess::default().play_text(moves).is_ok())
    };
    let is_game = || Reader::new(start.as_bytes()).next().is_some_and(|game| game.is_ok());
    match lines.len() > 1 && (1..).zip(&lines).all(is_opening) {
        false => Format::Pgn,
        true if is_game() => Format::Scoresheet,
        true => Format::List,
    }
}

fn starts_game(line: &str) -> bool {
    line.strip_prefix("1.").is_some_and(|rest| !rest.trim_start().starts_with('.'))
}

fn is_bare_movetext(lines: &[&str]) -> bool {
    let Some(first) = lines.iter().position(|line| starts_game(line)) else { return false };
    let after_number = &lines[first]["1.".len()..];
    let holds_fen =
        |line: &&str| line.split_whitespace().any(|word| word.matches('/').count() == 7);
    // The last line may be cut short.
    let later = &lines[first + 1..];
    let is_one_game_a_line = lines.len() > 1
        && later.iter().all(|line| starts_game(line) || *line == "1" || line.starts_with("```"));
    // More than one move for each side follows the number, so it counts lines and not moves.
    let moves = after_number.split([';', '{', '(']).next().unwrap_or("");
    let is_numbered_list = later.first().is_some_and(|line| line.starts_with("2."))
        && moves.split_whitespace().filter(|word| word.contains(char::is_numeric)).count() > 2;
    !is_one_game_a_line && !is_numbered_list && !lines[..=first].iter().any(holds_fen)
}
