//! Tells PGN from a list of positions or of openings.

use plyward_game::Notation;
use plyward_game::text::Decoder;

use super::Reader;
use crate::Chess;
use crate::piece::WHITE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Pgn,
    /// One game with a move of each side on each line, which could be numbered openings too.
    Scoresheet,
    /// Bare movetext with a game on each line, which reads as a list too.
    GameALine,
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
    } else if lines.len() > 1 && lines.iter().all(|line| starts_game(line)) {
        return Format::GameALine;
    } else if !is_bare_movetext(&lines) {
        return Format::List;
    }
    let is_opening =
        |(number, line): (usize, &&str)| after_number(line, number).and_then(opening).is_some();
    let is_game = || Reader::new(start.as_bytes()).next().is_some_and(|game| game.is_ok());
    match lines.len() > 1 && (1..).zip(&lines).all(is_opening) {
        false => Format::Pgn,
        true if is_game() => Format::Scoresheet,
        true => Format::List,
    }
}

/// What follows White's move `number`, if `line` starts with that.
fn after_number(line: &str, number: usize) -> Option<&str> {
    line.strip_prefix(&format!("{number}.")).filter(|rest| !rest.trim_start().starts_with('.'))
}

fn starts_game(line: &str) -> bool {
    after_number(line, 1).is_some()
}

/// The position after `moves` from the start, if they are legal.
fn opening(moves: &str) -> Option<Chess> {
    let mut game = Chess::default();
    game.play_text(moves).ok().map(|()| game)
}

fn is_bare_movetext(lines: &[&str]) -> bool {
    let Some(first) = lines.iter().position(|line| starts_game(line)) else { return false };
    let holds_fen =
        |line: &&str| line.split_whitespace().any(|word| word.matches('/').count() == 7);
    let later = &lines[first + 1..];
    // The last line of the file's start may be cut short.
    let is_one_game_a_line = lines.len() > 1
        && later.iter().all(|line| starts_game(line) || *line == "1" || line.starts_with("```"));
    // A `2.` after White's second move, or after a second `1.`, counts lines and not moves.
    let moves = after_number(lines[first], 1).unwrap_or("").trim_start();
    let is_past_move_two = opening(moves).is_some_and(|game| {
        game.move_number() > 2 || game.move_number() == 2 && game.turn != WHITE
    });
    let is_numbered_list = later.first().is_some_and(|line| after_number(line, 2).is_some())
        && (is_past_move_two || starts_game(moves));
    !is_one_game_a_line && !is_numbered_list && !lines[..=first].iter().any(holds_fen)
}
