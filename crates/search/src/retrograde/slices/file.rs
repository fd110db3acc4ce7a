//! Slices as part of a stored file.
//!
//! The number of slices comes first. Each slice is its name, its size, its count of positions, 1 if
//! it has margins in gaps or else 0, and the number of its outcomes; then each outcome, as a value
//! and a distance of 4 bytes each; then its codes. Other numbers are 8 bytes, and all have the least
//! significant byte first.

use std::io;

use plyward_game::MAX_SCORE;

use super::Slices;
use super::slice::Slice;
use crate::limits::MemoryCap;
use crate::retrograde::Outcome;
use crate::stored::{Reader, Writer, invalid};

impl Slices {
    pub(crate) fn write(&self, writer: &mut Writer) -> io::Result<()> {
        let mut slices = Vec::from_iter(&self.table);
        slices.sort_by_key(|slice| slice.name);
        writer.write(&(slices.len() as u64).to_le_bytes())?;
        for slice in slices {
            let gaps = slice.has_margins_in_gaps.into();
            let outcomes = slice.outcomes.len() as u64;
            for number in [slice.name, slice.size(), slice.positions, gaps, outcomes] {
                writer.write(&number.to_le_bytes())?;
            }
            for outcome in &slice.outcomes {
                writer.write(&outcome.value.to_le_bytes())?;
                writer.write(&outcome.plies.to_le_bytes())?;
            }
            writer.write(&slice.codes)?;
        }
        Ok(())
    }

    pub(crate) fn read(reader: &mut Reader, cap: MemoryCap) -> io::Result<Self> {
        let mut slices = Self::default();
        for _ in 0..read_number(reader)? {
            let slice = read_slice(reader, cap.without(slices.bytes))?;
            if slices.get(slice.name).is_some() {
                return Err(invalid(format!("it is damaged: it has slice {} twice", slice.name)));
            }
            slices.insert(slice);
        }
        Ok(slices)
    }
}

fn read_slice(reader: &mut Reader, cap: MemoryCap) -> io::Result<Slice> {
    let name = read_number(reader)?;
    let size = read_number(reader)?;
    let positions = read_number(reader)?;
    let gaps = read_number(reader)?;
    let count = read_number(reader)?;
    let damaged = || invalid(format!("it is damaged: slice {name} is malformed"));
    if size > u32::MAX.into() || positions > size || count > positions || gaps > 1 {
        return Err(damaged());
    }
    let code_bytes = size * Slice::width(count as usize) as u64;
    if Slice::OVERHEAD as u64 + 8 * count + code_bytes > cap.bytes() as u64 {
        return Err(too_large());
    }
    let mut outcomes = Vec::new();
    for _ in 0..count {
        let both = read_number(reader)?;
        let outcome = Outcome { value: both as i32, plies: (both >> 32) as u32 };
        let has_plausible_distance = outcome.plies < 1 << 31 || outcome.plies == u32::MAX;
        if !(-2 * MAX_SCORE..=2 * MAX_SCORE).contains(&outcome.value) || !has_plausible_distance {
            return Err(damaged());
        }
        outcomes.push(outcome);
    }
    let codes = read_bytes(reader, code_bytes as usize)?;
    Ok(Slice { name, positions, has_margins_in_gaps: gaps == 1, outcomes, codes })
}

fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::OutOfMemory, "it needs more memory than is allowed")
}

fn read_number(reader: &mut Reader) -> io::Result<u64> {
    let mut bytes = [0; 8];
    reader.read(&mut bytes)?;
    Ok(u64::from_le_bytes(bytes))
}

/// The length may be wrong, so memory is taken only as the bytes turn out to be there.
fn read_bytes(reader: &mut Reader, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while bytes.len() < length {
        let start = bytes.len();
        let more = start.max(1 << 20).min(length - start);
        bytes.try_reserve_exact(more).map_err(|_| too_large())?;
        bytes.resize(start + more, 0);
        reader.read(&mut bytes[start..])?;
    }
    Ok(bytes)
}
