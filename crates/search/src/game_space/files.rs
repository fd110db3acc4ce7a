//! The files of a game's layers, whose contents are [records](super::record).

use tt::key_of_bits;

use super::parts::Parts;
use super::record::Record;
use super::rules::{OTHER_STATE, Rules, try_out};
use crate::layers::Visitor;
use crate::layers::folder::{LayerFolder, RulesDigest, SavedLayer};
use crate::layers::team::Failure;
use crate::limits::{Budget, Halt};

pub(super) const FORMAT: &str = "plyward-game-layer";
/// A file has a digest of the moves from the records in this many of its first bytes.
const SAMPLE_BYTES: usize = 1 << 16;

pub(super) fn save(
    layer: &Parts,
    depth: usize,
    folder: &LayerFolder,
    rules: &dyn Rules,
    budget: &Budget,
) -> Result<(), Halt> {
    let digest = digest_of(&layer.first_bytes(SAMPLE_BYTES)?, rules, budget)?;
    let mut meter = budget.meter();
    folder.save(depth, layer.bytes(), digest, &mut |write| {
        layer.read(&mut |records| {
            meter.poll()?;
            write(records)
        })
    })
}

/// Gives `visit` the records in this rank's share of the files.
pub(super) fn read(
    saved: &SavedLayer,
    rules: &dyn Rules,
    budget: &Budget,
    visit: &mut Visitor<u8>,
) -> Result<(), Failure> {
    let mut meter = budget.meter();
    for file in &saved.files {
        let mut sample = Vec::<u8>::new();
        // A read may end in the middle of a record.
        let mut pending = Vec::new();
        let stored = file.read(&mut meter, &mut |bytes| {
            sample.extend(bytes.iter().take(SAMPLE_BYTES - sample.len()));
            pending.extend_from_slice(bytes);
            let whole = Record::each_of(&pending, rules.width()).map(|it| it.bytes.len()).sum();
            visit(&pending[..whole])?;
            pending.drain(..whole);
            Ok(())
        })?;
        match digest_of(&sample, rules, budget) {
            Ok(digest) if digest == stored && pending.is_empty() => {}
            Err(halt) if halt != OTHER_STATE => return Err(halt.into()),
            _ => return Err(file.of_another_count()),
        }
    }
    Ok(())
}

fn digest_of(sample: &[u8], rules: &dyn Rules, budget: &Budget) -> Result<RulesDigest, Halt> {
    let mut digest = 0u64;
    try_out(rules, sample, budget, &mut |successors| {
        for record in Record::each_of(successors, rules.width()) {
            digest = digest.wrapping_add(stable_key(record.bytes));
        }
        Ok(())
    })?;
    Ok(digest.to_le_bytes())
}

/// A key of `bytes` that stays the same in every release, as a search's own hash need not.
pub(super) fn stable_key(bytes: &[u8]) -> u64 {
    bytes.iter().fold(1, |key, &byte| key_of_bits(&[key, byte.into()]))
}
