//! The folder in which a count keeps each layer, to go on from there after it has been ended.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, BufWriter};
use std::path::{Path, PathBuf};

use plyward_game::{Packed, TextError};

use super::signature::{digest_of_edges, digest_of_set};
use crate::limits::{Halt, Meter};
use crate::puzzle::graph::Graph;
use crate::puzzle::layer::{Layer, Visitor};
use crate::puzzle::resources::Resources;
use crate::stored::{Reader, Writer, invalid};

const FORMAT: &str = "plyward-layer";
const STATES_A_READ: u64 = 1 << 12;
/// A file has a digest of the moves from this many of its first states, to notice an edit of the
/// rules. A large layer is in the order of its hashes, so they are a fair sample.
const SAMPLE: usize = 1 << 16;
const OF_ANOTHER_COUNT: &str =
    "it is from a count of other states, or under other rules or flags; name another folder";

pub(super) struct SavedLayers {
    folder: PathBuf,
    /// What is being counted.
    signature: String,
    /// The system lets go of it however the process ends.
    _lock: File,
}

/// Why a layer that was saved cannot be used.
pub(super) enum LoadError {
    Halted(Halt),
    Refused(TextError),
}

impl From<Halt> for LoadError {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

impl SavedLayers {
    pub(super) fn open(folder: &Path, signature: String) -> Result<Self, TextError> {
        let refusal = |cause: &dyn std::fmt::Display| {
            TextError::new(format!("cannot save the layers in {}: {cause}", folder.display()))
        };
        let lock =
            fs::create_dir_all(folder).and_then(|()| File::create(folder.join("layers.lock")));
        let lock = lock.map_err(|cause| refusal(&cause))?;
        // Some network file systems have no locks, and are no worse for saving in.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(refusal(&"another count is using it"));
        }
        Ok(Self { folder: folder.to_owned(), signature, _lock: lock })
    }

    /// Ties the layers to `origins` too, which for a backward count are found only now.
    pub(super) fn begin_at<S: Packed>(&mut self, origins: &[S]) {
        self.signature += &format!("\nfrom {:016x}", digest_of_set(origins));
    }

    fn path(&self, depth: usize) -> PathBuf {
        self.folder.join(format!("layer-{depth:04}"))
    }

    fn description(&self, depth: usize) -> String {
        format!("layer {depth} of {}", self.signature)
    }

    /// The draft has a fixed name, so that the next run overwrites one that a kill has left.
    pub(super) fn save<S: Packed>(
        &self,
        depth: usize,
        layer: &Layer<S>,
        graph: &dyn Graph<S>,
        resources: &Resources,
    ) -> Result<(), Halt> {
        let mut meter = resources.budget.meter();
        let mut sample = Vec::new();
        layer.find(&mut |states| {
            Ok(states.first().copied().filter(|_| !add_to(&mut sample, states)))
        })?;
        let digest = digest_of_sample(graph, &sample, &mut meter)?;
        let description = [self.description(depth).as_bytes(), &digest].concat();

        let draft = self.folder.join("layer.draft");
        let failure =
            |cause: io::Error| Halt::Disk(format!("{}: {}", draft.display(), cause.kind()));
        let mut file = BufWriter::with_capacity(1 << 16, File::create(&draft).map_err(failure)?);
        let writer = Writer::start(&mut file, FORMAT, &description, layer.len as u64);
        let mut writer = writer.map_err(failure)?;
        layer.read(&mut |states| {
            meter.poll()?;
            writer.write(bytemuck::cast_slice(states)).map_err(failure)
        })?;
        writer.finish().and_then(|()| file.get_ref().sync_all()).map_err(failure)?;
        drop(file);
        fs::rename(&draft, self.path(depth)).map_err(failure)
    }

    /// The layer at `depth`, if it has been saved.
    pub(super) fn load<S: Packed>(
        &self,
        depth: usize,
        graph: &dyn Graph<S>,
        resources: &Resources,
    ) -> Result<Option<Layer<S>>, LoadError> {
        let path = self.path(depth);
        let refusal = |cause: &str| {
            LoadError::Refused(TextError::new(format!(
                "cannot resume from {}: {cause}",
                path.display()
            )))
        };
        let unreadable =
            |cause: io::Error| refusal(&format!("{cause}; delete it to make that layer again"));
        let file = match File::open(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(unreadable)?,
        };
        let length = file.metadata().map_err(unreadable)?.len();
        let mut file = BufReader::with_capacity(1 << 16, file);
        let mut reader = Reader::start(&mut file, FORMAT).map_err(unreadable)?;
        let description = std::mem::take(&mut reader.description);
        let digest = description.strip_prefix(self.description(depth).as_bytes());
        let digest = digest.ok_or_else(|| refusal(OF_ANOTHER_COUNT))?;
        if reader.records.saturating_mul(size_of::<S>() as u64) > length {
            return Err(unreadable(invalid("it is damaged: it ends too soon")));
        }

        let mut meter = resources.budget.meter();
        let records = reader.records;
        let mut sample = Vec::new();
        let mut read = Ok(());
        let mut source = |visit: &mut Visitor<S>| {
            let mut states = Vec::new();
            let mut left = records;
            while left > 0 && read.is_ok() {
                meter.poll()?;
                states.resize(left.min(STATES_A_READ) as usize, S::zeroed());
                left -= states.len() as u64;
                read = reader.read(bytemuck::cast_slice_mut(&mut states));
                add_to(&mut sample, &states);
                visit(&states)?;
            }
            Ok(())
        };
        let layer = Layer::gather(records, &mut source, resources)?;
        read.and_then(|()| reader.finish()).map_err(unreadable)?;
        if digest_of_sample(graph, &sample, &mut meter)? != digest {
            return Err(refusal(OF_ANOTHER_COUNT));
        }
        Ok(Some(layer))
    }
}

/// Adds as many of `states` as `sample` has room for, and says whether it has room for more.
fn add_to<S: Packed>(sample: &mut Vec<S>, states: &[S]) -> bool {
    sample.extend(states.iter().take(SAMPLE - sample.len()));
    sample.len() < SAMPLE
}

fn digest_of_sample<S: Packed>(
    graph: &dyn Graph<S>,
    sample: &[S],
    meter: &mut Meter,
) -> Result<[u8; 8], Halt> {
    let mut digest = 0u64;
    for batch in sample.chunks(256) {
        digest = digest.wrapping_add(digest_of_edges(graph, batch, meter)?);
    }
    Ok(digest.to_le_bytes())
}
