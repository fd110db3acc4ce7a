use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tt::{ByteSize, Layout, Payload, SizeError};

use crate::LabError;

/// A table's layout as a comparison varies it. It reads and prints as `WAYSxBITS`, such as `3x16`.
///
/// ```
/// let shape: plyward_lab::Shape = "4x8".parse()?;
/// assert_eq!(shape.false_hit_rate(), 4.0 / 256.0);
/// # Ok::<(), plyward_lab::LabError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shape {
    ways: usize,
    check_bits: u32,
}

impl Shape {
    /// Buckets of 1 to 16 `ways`, which verify 1 to 64 bits of a key.
    pub fn new(ways: usize, check_bits: u32) -> Result<Self, LabError> {
        if (1..=16).contains(&ways) && (1..=64).contains(&check_bits) {
            return Ok(Self { ways, check_bits });
        }
        Err(LabError::Design(format!(
            "{ways}x{check_bits} is no layout: it takes 1 to 16 ways and 1 to 64 check bits"
        )))
    }

    /// The entries in a bucket.
    pub fn ways(self) -> usize {
        self.ways
    }

    /// The bits of a key that an entry verifies.
    pub fn check_bits(self) -> u32 {
        self.check_bits
    }

    /// The chance that a full bucket answers for a key that it does not hold.
    pub fn false_hit_rate(self) -> f64 {
        self.ways as f64 / 2f64.powi(self.check_bits as i32)
    }
}

/// What a workload's entries take in each layout.
#[derive(Clone, Copy)]
pub(crate) struct Geometry {
    /// The layout that the workload really uses.
    pub(crate) own: Shape,
    payload_bytes: usize,
}

impl Geometry {
    pub(crate) fn of<P: Payload, L: Layout>() -> Self {
        let own = Shape { ways: L::WAYS, check_bits: L::CHECK_BITS };
        Self { own, payload_bytes: size_of::<P::Words>() }
    }

    /// How many buckets of `layout` fit in `bytes`.
    pub(crate) fn buckets(self, bytes: usize, layout: Shape) -> Result<usize, SizeError> {
        let least = self.bucket_bytes(layout);
        ByteSize(bytes).ensure_usable(ByteSize(least))?;
        Ok(bytes / least)
    }

    /// What that many entries take in the workload's own layout.
    pub(crate) fn bytes_to_hold(self, entries: usize) -> usize {
        self.bytes_of(entries, self.own)
    }

    pub(crate) fn bytes_of(self, entries: usize, layout: Shape) -> usize {
        entries.div_ceil(layout.ways).saturating_mul(self.bucket_bytes(layout))
    }

    /// Whole keys cost what the wide layout does, padding included. Shorter checks are packed as
    /// in the dense one, beside a 16-bit sequence counter.
    fn bucket_bytes(self, layout: Shape) -> usize {
        let entry_bits = layout.check_bits as usize + 8 * self.payload_bytes;
        match layout.check_bits {
            64 => (8 + layout.ways * entry_bits / 8).next_multiple_of(32),
            _ => (16 + layout.ways * entry_bits).div_ceil(8),
        }
    }
}

impl FromStr for Shape {
    type Err = LabError;

    fn from_str(text: &str) -> Result<Self, LabError> {
        let numbers = match text.trim() {
            "dense" => Some((3, 16)),
            "wide" => Some((3, 64)),
            text => text
                .split_once('x')
                .and_then(|(ways, bits)| ways.parse().ok().zip(bits.parse().ok())),
        };
        let (ways, bits) = numbers.ok_or_else(|| {
            LabError::Design(format!(
                "`{text}` is no layout; write ways and check bits, as in 3x16"
            ))
        })?;
        Self::new(ways, bits)
    }
}

impl TryFrom<String> for Shape {
    type Error = LabError;

    fn try_from(text: String) -> Result<Self, LabError> {
        text.parse()
    }
}

impl From<Shape> for String {
    fn from(shape: Shape) -> Self {
        shape.to_string()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.ways, self.check_bits)
    }
}
