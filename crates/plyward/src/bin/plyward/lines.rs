//! The lines of a protocol.

use std::io::{BufRead, Read};

const LONGEST_LINE: u64 = 1 << 16;

pub struct Line {
    /// Without its end or the spaces around it.
    pub text: String,
    /// False if it passed the limit on length, and the rest was dropped.
    pub is_whole: bool,
}

/// The next line, or `None` at the end.
pub fn read_line(input: &mut dyn BufRead) -> Option<Line> {
    let mut bytes = Vec::new();
    let length =
        input.take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
    let is_whole = (length as u64) < LONGEST_LINE || bytes.ends_with(b"\n");
    if !is_whole {
        input.skip_until(b'\n').ok()?;
    }
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    Some(Line { text, is_whole })
}
