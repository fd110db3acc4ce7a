//! Databases on disk. A file is a header, a byte for each placement, and the CRC-32 of both.
//!
//! The header is `plyward-pdb\n`, the format's version and the number of tiles as a byte each, and
//! the tiles. The version is in the file's name too, so releases never overwrite each other's.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use plyward_game::{Preparation, Replacement, TextError};

use super::build::{build, empty_database};
use super::index::Index;

const VERSION: u8 = 1;

fn header(tiles: &[u8]) -> Vec<u8> {
    [b"plyward-pdb\n", &[VERSION, tiles.len() as u8][..], tiles].concat()
}

fn checksum(header: &[u8], moves: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(header);
    hasher.update(moves);
    hasher.finalize().to_le_bytes()
}

#[cfg(target_family = "wasm")]
fn folder() -> Option<PathBuf> {
    None
}

#[cfg(not(target_family = "wasm"))]
fn folder() -> Option<PathBuf> {
    use etcetera::BaseStrategy;

    let chosen =
        std::env::var_os("PLYWARD_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("plyward")))
}

pub(super) fn load_or_build(
    tiles: &[u8],
    index: &Index,
    report: &mut dyn FnMut(Preparation),
) -> Result<Vec<u8>, TextError> {
    let name = format!(
        "fifteen-v{VERSION}-{}.pdb",
        Vec::from_iter(tiles.iter().map(u8::to_string)).join("-")
    );
    let path = folder().map(|folder| folder.join(name));
    let header = header(tiles);
    let mut is_private = false;
    if let Some(path) = path.as_ref().filter(|path| path.is_file()) {
        let cause = match load(path, &header, empty_database(index)?) {
            Ok(moves) => return Ok(moves),
            Err(cause) => cause,
        };
        is_private = cause.kind() == io::ErrorKind::PermissionDenied;
        let state = if cause.kind() == io::ErrorKind::InvalidData {
            "is damaged"
        } else {
            "cannot be read"
        };
        let notice = format!("{} {state} ({cause}); building it again", path.display());
        report(Preparation::Notice(notice));
    }
    let moves = build(tiles, index, |done, all| report(Preparation::Progress(done, all)))?;
    let saved = path.ok_or_else(|| "there is no cache folder".to_owned()).and_then(|path| {
        // Its replacement would inherit the permissions that shut this user out.
        if is_private {
            let _ = std::fs::remove_file(&path);
        }
        save(&path, &header, &moves)
            .map_err(|cause| format!("{}: {}", path.display(), cause.kind()))
    });
    if let Err(cause) = saved {
        report(Preparation::Notice(format!(
            "the pattern database could not be saved ({cause}); set PLYWARD_CACHE to a folder"
        )));
    }
    Ok(moves)
}

fn damaged(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}

fn load(path: &Path, header: &[u8], mut moves: Vec<u8>) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut found_header = vec![0; header.len()];
    let mut found_checksum = [0; 4];
    if file.metadata()?.len() != (header.len() + moves.len() + found_checksum.len()) as u64 {
        return Err(damaged("its length is wrong"));
    }
    file.read_exact(&mut found_header)?;
    file.read_exact(&mut moves)?;
    file.read_exact(&mut found_checksum)?;
    let is_whole = found_header == header && found_checksum == checksum(header, &moves);
    if is_whole { Ok(moves) } else { Err(damaged("its checksum is wrong")) }
}

fn save(path: &Path, header: &[u8], moves: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut file = Replacement::of(path)?;
    file.write_all(header)?;
    file.write_all(moves)?;
    file.write_all(&checksum(header, moves))?;
    file.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_version_1_is_pinned() {
        let (tiles, folder) = ([13, 14, 15], tempfile::tempdir().unwrap());
        let (index, path) = (Index::new(tiles.len()), folder.path().join("file"));
        let moves = build(&tiles, &index, |_, _| {}).unwrap();
        save(&path, &header(&tiles), &moves).unwrap();
        let bytes = std::fs::read(&path).unwrap();
        assert!(bytes.starts_with(b"plyward-pdb\n\x01\x03\x0d\x0e\x0f"));
        assert_eq!((bytes.len(), &bytes[bytes.len() - 4..]), (3381, &[142, 47, 217, 117][..]));
        assert_eq!(load(&path, &header(&tiles), empty_database(&index).unwrap()).unwrap(), moves);
    }

    #[test]
    fn a_database_is_as_readable_as_any_other_file_of_its_user() {
        let folder = tempfile::tempdir().unwrap();
        let [database, other] = ["database", "other"].map(|name| folder.path().join(name));
        save(&database, &header(&[1]), &[0; 16]).unwrap();
        std::fs::write(&other, "").unwrap();
        let permissions = |path: &Path| path.metadata().unwrap().permissions();
        assert_eq!(permissions(&database), permissions(&other));
    }
}
