//! Files as people save them.

use std::io::Read;
use std::path::Path;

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

/// A file as text, with `\n` for every kind of line end.
pub(crate) fn read_text(path: &Path) -> Outcome<String> {
    let text = plyward_game::text::decode(&read(path)?);
    text.map_err(|cause| Failure::bad_input(cause).at(Some(&name_of(path))))
}

/// The lines that are neither blank nor `#` comments, trimmed, each with its number.
pub(crate) fn significant_lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}
