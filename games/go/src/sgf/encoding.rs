use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::syntax;

/// A file's text. The encoding matters even to a reader that ignores names and comments: in
/// Shift JIS, GBK and Big5, the second byte of a character may be that of `\` or `]`.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let as_text = |encoding: &'static Encoding| encoding.decode(bytes).0;
    match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => return as_text(marked),
        (None, [1..=255, 0, ..]) => return as_text(UTF_16LE),
        (None, [0, 1..=255, ..]) => return as_text(UTF_16BE),
        // Editors convert files to UTF-8 and leave `CA` as it was.
        _ if std::str::from_utf8(bytes).is_ok() => return as_text(UTF_8),
        _ => {}
    }
    let decodes_cleanly = |encoding: &&'static Encoding| !encoding.decode(bytes).2;
    let guesses = [encoding_rs::SHIFT_JIS, encoding_rs::GBK, encoding_rs::BIG5]
        .into_iter()
        .filter(decodes_cleanly);
    let candidates = match declared(bytes) {
        Some(declared) => vec![declared, WINDOWS_1252],
        None => [WINDOWS_1252].into_iter().chain(guesses).collect(),
    };
    // A wrong guess swallows a `]` or invents one, which loses properties or breaks the syntax.
    let properties = |text: &Cow<str>| {
        let counts = syntax::main_lines(text)
            .map(|nodes| Some(nodes.ok()?.iter().map(|node| 1 + node.len()).sum::<usize>()));
        counts.sum::<Option<usize>>()
    };
    candidates.into_iter().rev().map(as_text).max_by_key(properties).unwrap_or_default()
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).map(Encoding::output_encoding)
}
