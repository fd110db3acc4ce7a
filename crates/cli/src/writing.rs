//! Writing files without losing any.

use std::io::{self, Write};
use std::path::Path;

use plyward_game::Replacement;
use same_file::Handle;

use crate::failure::{Failure, Outcome};
use crate::{interrupt, text};

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::bad_input(format!("cannot write {}: {cause}", path.display()))
}

/// Only an ordinary file has one: opening a named pipe would block, or use up its writer.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// Fails now if a write would fail after a long run.
pub(crate) fn ensure_writable(path: &Path) -> Outcome {
    if handle(path).is_some_and(|file| Handle::stdout().is_ok_and(|stdout| stdout == file)) {
        return Err(unwritable(path, "standard output goes to the same file"));
    }
    let _deferred = interrupt::defer();
    Replacement::of(path).map(drop).map_err(|cause| unwritable(path, cause))
}

/// Fails if `output` is the file `input` under any name, or standard input for `-`.
pub(crate) fn ensure_distinct(output: &Path, input: &Path) -> Outcome {
    let source = if input == Path::new("-") { Handle::stdin().ok() } else { handle(input) };
    if source.is_some() && source == handle(output) {
        let cause = format!("it would overwrite the input, {}", text::name_of(input));
        return Err(unwritable(output, cause));
    }
    Ok(())
}

/// Whether two outputs would be one file, which need not exist yet.
pub(crate) fn are_one_file(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| {
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    place(one) == place(other) || handle(one).is_some_and(|file| Some(file) == handle(other))
}

/// Writes by rename, so that a failure leaves an earlier file whole.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Outcome {
    stream(path, |mut file| Ok(file.write_all(bytes).map(|()| file)))
}

/// The same for a file that `fill` writes bit by bit, and then gives back.
pub(crate) fn stream(
    path: &Path,
    fill: impl FnOnce(Replacement) -> Outcome<io::Result<Replacement>>,
) -> Outcome {
    let _deferred = interrupt::defer();
    let file = Replacement::of(path).map_err(|cause| unwritable(path, cause))?;
    fill(file)?.and_then(Replacement::commit).map_err(|cause| unwritable(path, cause))
}
