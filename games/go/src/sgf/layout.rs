//! Tells a collection of games from a list or a table that has a game on each line.

use super::syntax::{Cursor, has_game, next_main_line};

const SAMPLE_LINES: usize = 100;

/// A line before its first game, that game, and the rest, if the game ends on the line.
pub(crate) fn split_at_game(line: &str) -> Option<[&str; 3]> {
    let mut cursor = Cursor::START;
    next_main_line(line, &mut cursor)?.ok()?;
    let (start, end) = (cursor.game_start, cursor.at);
    Some([&line[..start], &line[start..end], &line[end..]])
}

/// Whether `text` has games, and not as the cells of a table or the items of a list.
pub(crate) fn is_collection(text: &str) -> bool {
    let mut has_item = false;
    for line in text.lines().filter(|line| line.contains('(')).take(SAMPLE_LINES) {
        let Some([before, _, after]) = split_at_game(line) else {
            if has_game(line) || line.trim() == "(" {
                return true;
            }
            continue;
        };
        let before = before.trim_matches([' ', '"']);
        let is_labelled = before.starts_with('#')
            || before.ends_with([',', '\t', ';', '|', '.', ':'])
            || before.parse::<u64>().is_ok();
        let is_followed = after.contains(char::is_alphanumeric) && !after.contains('[');
        has_item |= is_labelled || is_followed;
    }
    !has_item && has_game(text)
}
