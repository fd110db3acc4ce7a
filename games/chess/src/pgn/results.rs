//! A game's result, in the spellings that people and typesetters give it.

use crate::san::is_dash;

const DRAW: &str = "1/2-1/2";
/// Each spelling of a side's points, with the points doubled. Longer ones come first.
const POINTS: [(&str, u8); 6] = [("1/2", 1), ("0.5", 1), ("0,5", 1), ("½", 1), ("1", 2), ("0", 0)];

fn points_at(text: &str) -> Option<(u8, &str)> {
    POINTS.iter().find_map(|&(spelling, points)| Some((points, text.strip_prefix(spelling)?)))
}

/// The result that `text` starts with, as the standard spells it, and its length in `text`.
/// A double forfeit is `0-0`.
pub(super) fn result_at(text: &str) -> Option<(&'static str, usize)> {
    if text.starts_with('*') {
        return Some(("*", 1));
    }
    let (white, after_white) = points_at(text)?;
    let after_dash = after_white.trim_start().strip_prefix(|mark| is_dash(mark) || mark == ':');
    let (result, rest) = match (white, after_dash.and_then(|rest| points_at(rest.trim_start()))) {
        (2, Some((0, rest))) => ("1-0", rest),
        (0, Some((2, rest))) => ("0-1", rest),
        (0, Some((0, rest))) => ("0-0", rest),
        (1, Some((1, rest))) => (DRAW, rest),
        (1, None) if !text.starts_with('0') => (DRAW, after_white),
        _ => return None,
    };
    let goes_on = rest.starts_with(|next: char| next.is_ascii_digit() || is_dash(next));
    (!goes_on).then_some((result, text.len() - rest.len()))
}
