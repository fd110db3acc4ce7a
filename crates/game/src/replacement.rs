use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file that is written beside another and then takes its place, so that a failure or a reader
/// never meets half of one. It suits the tables that [`prepare`](crate::Puzzle::prepare) saves.
///
/// A symbolic link is followed, and the old file's permissions are kept. If this is dropped before
/// [`commit`](Self::commit), nothing has changed. A process that is killed meanwhile leaves its
/// hidden draft behind, so start one only when the contents are ready.
///
/// ```
/// use std::io::Write;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("table");
/// let mut file = plyward_game::Replacement::of(&path)?;
/// file.write_all(b"new")?;
/// assert!(!path.exists());
/// file.commit()?;
/// assert_eq!(std::fs::read(&path)?, b"new");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Replacement {
    draft: NamedTempFile,
    destination: PathBuf,
}

impl Replacement {
    /// Starts an empty replacement for the file at `path`, which need not exist.
    pub fn of(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let destination = follow_links(path)?;
        let folder = destination.parent().unwrap_or(Path::new(""));
        // `File::create_new` gives the usual permissions, where a temporary file's are private.
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Some(old) = old {
            inherit(draft.as_file(), &old);
        }
        Ok(Self { draft, destination })
    }

    /// Puts what has been written in the old file's place.
    pub fn commit(self) -> io::Result<()> {
        self.draft.as_file().sync_all()?;
        self.draft.persist(self.destination)?;
        Ok(())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.as_file_mut().flush()
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// Only root may give a file away and some file systems have no permissions, so none of this is
/// a reason to lose the contents.
fn inherit(new: &File, old: &fs::Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    let _ = new.set_permissions(old.permissions());
}
