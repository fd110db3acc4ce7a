//! The files that a training writes, none of which may cost the user another.

use std::path::{Path, PathBuf};

use super::Flags;
use crate::console::note;
use crate::failure::{Failure, Outcome};
use crate::{interrupt, text, writing};

/// Where the best network is kept.
pub(super) struct NetworkFile {
    pub(super) path: PathBuf,
    /// Where the network that it now holds must go first, since a first generation is far weaker.
    backup: Option<PathBuf>,
}

impl NetworkFile {
    /// It fails now on whatever would fail after a long run.
    pub(super) fn of(flags: &Flags, game: &str) -> Outcome<Self> {
        let path = chosen_path(flags, game)?;
        ensure_safe(flags, &path)?;
        let is_continued =
            flags.from.as_ref().is_some_and(|from| writing::are_one_file(from, &path));
        let is_outdone = is_continued && flags.fit.positions.is_none();
        let backup =
            (holds_network(&path) && !is_outdone).then(|| path.with_added_extension("old"));
        Ok(Self { path, backup })
    }

    pub(super) fn save(&mut self, network: &[u8]) -> Outcome {
        interrupt::while_saving(|| {
            if let Some(backup) = self.backup.take() {
                writing::write(&backup, &text::read(&self.path)?)?;
                note(format_args!("the earlier network is kept as {}", backup.display()));
            }
            writing::write(&self.path, network)
        })
    }
}

fn holds_network(path: &Path) -> bool {
    path.is_file() && text::read(path).is_ok_and(|file| file.starts_with(b"plyward network"))
}

/// A file that the user has not named is never replaced.
fn chosen_path(flags: &Flags, game: &str) -> Outcome<PathBuf> {
    let from = flags.from.as_ref().filter(|path| path.is_file());
    if let Some(named) = flags.out.as_ref().or(from) {
        return Ok(named.clone());
    }
    let usual = PathBuf::from(format!("{game}.network"));
    if usual.exists() {
        return Err(Failure::bad_input(format!(
            "{0} exists; name a new file with --out, or go on from this one with `--from {0}`",
            usual.display()
        )));
    }
    Ok(usual)
}

fn ensure_safe(flags: &Flags, network: &Path) -> Outcome {
    for output in [Some(network), flags.plot.as_deref()].into_iter().flatten() {
        writing::ensure_writable(output)?;
        if let Some(positions) = &flags.fit.positions {
            writing::ensure_distinct(output, positions)?;
        }
    }
    let Some(plot) = &flags.plot else { return Ok(()) };
    if writing::are_one_file(plot, network) || holds_network(plot) {
        return Err(Failure::bad_input("--plot would overwrite a network"));
    }
    Ok(())
}
