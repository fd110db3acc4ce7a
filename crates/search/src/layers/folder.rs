//! The folder in which a count keeps each layer, to go on from there after it has been ended.
//!
//! One process saves a layer as a file. A cluster saves it as a folder of that name, with a file for
//! each rank. Either is renamed into place when it is whole, and any number of ranks can read either.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, BufWriter};
use std::path::{Path, PathBuf};

use bytemuck::Pod;
use plyward_game::TextError;

use super::Visitor;
use super::team::{Failure, Team};
use crate::limits::{Halt, Meter};
use crate::stored::{Reader, Writer, invalid};

const OF_ANOTHER_COUNT: &str =
    "it is from a count of other states, or under other rules or flags; name another folder";

/// A digest of the moves from a file's first states, by which an edit of the rules is noticed.
pub(crate) type RulesDigest = [u8; 8];

pub(crate) struct LayerFolder<'t> {
    folder: PathBuf,
    format: &'static str,
    /// What is being counted.
    signature: String,
    team: &'t Team<'t>,
    /// The first rank holds it. The system lets go of it however the process ends.
    _lock: Option<File>,
}

/// This rank's share of the files of one layer.
pub(crate) struct SavedLayer {
    pub(crate) files: Vec<LayerFile>,
    /// About how many bytes of the layer each rank will own.
    pub(crate) bytes_a_rank: u64,
}

pub(crate) struct LayerFile {
    /// That of the layer, which is the file itself or its folder.
    layer: PathBuf,
    path: PathBuf,
    format: &'static str,
    description: String,
}

impl<'t> LayerFolder<'t> {
    pub(crate) fn open(
        folder: &Path,
        format: &'static str,
        signature: String,
        team: &'t Team<'t>,
    ) -> Result<Self, Failure> {
        let refusal = |cause: &dyn std::fmt::Display| {
            let message = format!("cannot save the layers in {}: {cause}", folder.display());
            Failure::Refused(TextError::new(message))
        };
        let lock_path = folder.join("layers.lock");
        let mut lock = None;
        if team.is_first() {
            let file = fs::create_dir_all(folder).and_then(|()| File::create(&lock_path));
            let file = file.map_err(|cause| refusal(&cause))?;
            // Some network file systems have no locks, and are no worse for saving in.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(refusal(&"another count is using it"));
            }
            lock = Some(file);
        }
        team.barrier()?;
        if !lock_path.exists() {
            return Err(refusal(&format_args!("rank {} does not share it", team.rank())));
        }
        Ok(Self { folder: folder.to_owned(), format, signature, team, _lock: lock })
    }

    /// Ties the layers to the digest of their first, which for a backward count is found only now.
    pub(crate) fn begin_at(&mut self, origins: u64) {
        self.signature += &format!("\nfrom {origins:016x}");
    }

    fn path(&self, depth: usize) -> PathBuf {
        self.folder.join(format!("layer-{depth:04}"))
    }

    /// One of the `shards` files of the layer at `layer`.
    fn file(&self, layer: &Path, depth: usize, shard: usize, shards: usize) -> LayerFile {
        let (path, which) = match shards {
            1 => (layer.to_owned(), String::new()),
            _ => (layer.join(format!("{shard}-of-{shards}")), format!("shard {shard} of ")),
        };
        let description = format!("{which}layer {depth} of {}", self.signature);
        LayerFile { layer: layer.to_owned(), path, format: self.format, description }
    }

    /// Saves this rank's `records` of a layer, whose bytes `source` gives.
    pub(crate) fn save(
        &self,
        depth: usize,
        records: u64,
        rules: RulesDigest,
        source: &mut dyn FnMut(&mut Visitor<u8>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let team = self.team;
        // The draft has a fixed name, so that the next run removes one that a kill has left.
        let draft = self.folder.join("layer.draft");
        let failure =
            |cause: io::Error| Halt::Disk(format!("{}: {}", draft.display(), cause.kind()));
        if team.is_first() {
            // Whatever cannot be removed makes the next step fail.
            let _ = fs::remove_file(&draft).or_else(|_| fs::remove_dir_all(&draft));
            if !team.is_alone() {
                fs::create_dir(&draft).map_err(failure)?;
            }
        }
        team.barrier()?;

        let own = self.file(&draft, depth, team.rank(), team.size());
        let description = [own.description.as_bytes(), &rules].concat();
        let mut file = BufWriter::with_capacity(1 << 16, File::create(&own.path).map_err(failure)?);
        let mut writer =
            Writer::start(&mut file, self.format, &description, records).map_err(failure)?;
        source(&mut |bytes| writer.write(bytes).map_err(failure))?;
        writer.finish().and_then(|()| file.get_ref().sync_all()).map_err(failure)?;
        drop(file);
        team.barrier()?;

        if team.is_first() {
            fs::rename(&draft, self.path(depth)).map_err(failure)?;
        }
        Ok(())
    }

    /// The layer at `depth`, if it has been saved.
    pub(crate) fn find(&self, depth: usize) -> Result<Option<SavedLayer>, Failure> {
        let layer = self.path(depth);
        // One rank looks for all, since a network file system may show each something else.
        let mut found = [0; 2];
        if self.team.is_first() {
            found = shards_and_bytes(&layer).map_err(|cause| unreadable(&layer, &layer, &cause))?;
        }
        let [shards, bytes] = self.team.gather(&[found])?[0];
        let shards = shards as usize;
        let own = (self.team.rank()..shards).step_by(self.team.size());
        let files = own.map(|shard| self.file(&layer, depth, shard, shards)).collect();
        let bytes_a_rank = bytes / self.team.size() as u64;
        Ok((shards > 0).then_some(SavedLayer { files, bytes_a_rank }))
    }
}

/// How many files a layer should have, which is none if it is not saved, and the size of those it has.
fn shards_and_bytes(layer: &Path) -> io::Result<[u64; 2]> {
    match fs::metadata(layer) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok([0, 0]),
        Ok(file) if !file.is_dir() => return Ok([1, file.len()]),
        folder => folder?,
    };
    let mut counts = Vec::new();
    let mut bytes = 0;
    for entry in fs::read_dir(layer)? {
        let entry = entry?;
        let name = entry.file_name();
        let count = name.to_str().and_then(|name| name.split_once("-of-")?.1.parse::<u64>().ok());
        counts.extend(count);
        bytes += entry.metadata()?.len();
    }
    // A file of a job of another size would hold some states twice.
    match counts.first() {
        Some(&count) if count > 1 && counts == vec![count; counts.len()] => {
            if (counts.len() as u64) < count {
                return Err(invalid(format!("it has only {} of its {count} files", counts.len())));
            }
            Ok([count, bytes])
        }
        _ => Err(invalid("it does not hold the files of one layer")),
    }
}

fn refusal(path: &Path, cause: &str) -> Failure {
    Failure::Refused(TextError::new(format!("cannot resume from {}: {cause}", path.display())))
}

fn unreadable(layer: &Path, path: &Path, cause: &io::Error) -> Failure {
    let culprit = if layer == path { "it" } else { "its folder" };
    refusal(path, &format!("{cause}; delete {culprit} to make that layer again"))
}

impl LayerFile {
    /// Gives `visit` the records, a few thousand at a time. They are known to be undamaged only when
    /// this has returned.
    pub(crate) fn read<T: Pod>(
        &self,
        meter: &mut Meter,
        visit: &mut Visitor<T>,
    ) -> Result<RulesDigest, Failure> {
        const RECORDS_A_READ: u64 = 1 << 12;
        let unreadable = |cause: io::Error| unreadable(&self.layer, &self.path, &cause);
        let file = File::open(&self.path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        let mut file = BufReader::with_capacity(1 << 16, file);
        let mut reader = Reader::start(&mut file, self.format).map_err(unreadable)?;
        let rules = reader.description.strip_prefix(self.description.as_bytes());
        let rules = rules.and_then(|rules| rules.try_into().ok());
        let rules = rules.ok_or_else(|| self.of_another_count())?;
        if reader.records.saturating_mul(size_of::<T>() as u64) > length {
            return Err(unreadable(invalid("it is damaged: it ends too soon")));
        }

        let mut records = Vec::new();
        let mut left = reader.records;
        while left > 0 {
            meter.poll()?;
            records.resize(left.min(RECORDS_A_READ) as usize, T::zeroed());
            left -= records.len() as u64;
            reader.read(bytemuck::cast_slice_mut(&mut records)).map_err(unreadable)?;
            visit(&records)?;
        }
        reader.finish().map_err(unreadable)?;
        Ok(rules)
    }

    pub(crate) fn of_another_count(&self) -> Failure {
        refusal(&self.path, OF_ANOTHER_COUNT)
    }
}
