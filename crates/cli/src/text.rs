//! Files as people save them.

use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use tt::ByteSize;

use crate::failure::{Failure, Outcome};

const LARGEST_FILE: ByteSize = ByteSize(256 << 20);

pub(crate) fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

fn unreadable(path: &Path, cause: std::io::Error) -> Failure {
    Failure::bad_input(format!("cannot read {}: {cause}", name_of(path)))
}

/// A file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Outcome<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(std::io::stdin()));
    }
    Ok(Box::new(std::fs::File::open(path).map_err(|cause| unreadable(path, cause))?))
}

pub(crate) fn read(path: &Path) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?
        .take(LARGEST_FILE.0 as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| unreadable(path, cause))?;
    if bytes.len() > LARGEST_FILE.0 {
        return Err(Failure::bad_input(format!(
            "{} is over the limit of {LARGEST_FILE}; split it",
            name_of(path)
        )));
    }
    Ok(bytes)
}

/// UTF-8, UTF-16 or else Latin-1, as text with `\n` for every kind of line end.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => WINDOWS_1252,
    };
    // Marks also turn up in the middle of files that were joined, and DOS ends a file with ^Z.
    encoding
        .decode(bytes)
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{feff}', '\u{1a}'], "")
}

/// The lines that are neither blank nor `#` comments, trimmed, each with its number.
pub(crate) fn significant_lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}
