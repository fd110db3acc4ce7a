//! Where a bucket keeps its checks and payloads. Word 0 is always the header.

use std::sync::atomic::Ordering::Relaxed;

use crate::sequence::AtomicU64;

/// How a table lays out its buckets: [`Dense`] or [`Wide`].
pub trait Layout: sealed::Layout {
    /// How many entries a bucket holds.
    const WAYS: usize;
    /// How many bits of a key an entry verifies.
    const CHECK_BITS: u32;
}

pub(crate) mod sealed {
    use crate::sequence::AtomicU64;

    /// `width` is the payload's length in words. `epoch` counts clears: a layout with room to
    /// record it treats buckets of other epochs as empty.
    pub trait Layout {
        const MAX_WIDTH: usize;
        const COUNTER_MASK: u64;
        const EPOCHS: u64;

        fn stride(width: usize) -> usize;
        fn payload_at(way: usize, width: usize) -> usize;
        fn is_occupied(header: u64, epoch: u64, way: usize) -> bool;
        /// Whether the key is there, and its way. That is some valid way even if it is not, so a
        /// probe needs no branch.
        fn find(bucket: &[AtomicU64], header: u64, epoch: u64, hash: u64) -> (bool, usize);
        fn header_with(header: u64, epoch: u64, way: usize, hash: u64) -> u64;
        /// The header after `way` and the next one have changed places.
        fn header_exchanging(header: u64, way: usize) -> u64;
        /// The word that holds the whole hash, if one does.
        fn key_at(way: usize) -> Option<usize>;
        /// The part of the hash that the header holds, if any.
        fn check_in_header(header: u64, way: usize) -> u64;
    }
}

/// Three 64-bit payloads with 16-bit checks in 32 bytes.
///
/// About 3 in 65,536 probes for an absent key find another key's payload: fine for play, never
/// for a proof or a count.
#[derive(Clone, Copy, Debug)]
pub struct Dense;

impl Dense {
    /// The index uses the high bits of the hash, so the check takes the low ones. Check 0 marks
    /// an empty slot.
    #[inline(always)]
    fn check(hash: u64) -> u16 {
        (hash as u16).max(1)
    }

    #[inline(always)]
    fn shift(way: usize) -> usize {
        16 * (way + 1)
    }
}

impl Layout for Dense {
    const WAYS: usize = 3;
    const CHECK_BITS: u32 = 16;
}

impl sealed::Layout for Dense {
    const MAX_WIDTH: usize = 1;
    const COUNTER_MASK: u64 = 0xffff;
    const EPOCHS: u64 = 1;

    #[inline(always)]
    fn stride(_width: usize) -> usize {
        4
    }

    #[inline(always)]
    fn payload_at(way: usize, _width: usize) -> usize {
        1 + way
    }

    #[inline(always)]
    fn is_occupied(header: u64, _epoch: u64, way: usize) -> bool {
        (header >> Self::shift(way)) as u16 != 0
    }

    /// Compares the three checks at once, so that which way hits costs no branch.
    #[inline(always)]
    fn find(_bucket: &[AtomicU64], header: u64, _epoch: u64, hash: u64) -> (bool, usize) {
        const LANES: u64 = 0x0001_0001_0001;
        let difference = (header >> 16) ^ (u64::from(Self::check(hash)) * LANES);
        // A borrow can mark lanes above a zero lane, but the lowest mark is always right.
        let zero_lanes = difference.wrapping_sub(LANES) & !difference & (LANES << 15);
        (zero_lanes != 0, (zero_lanes | 1 << 47).trailing_zeros() as usize / 16)
    }

    #[inline(always)]
    fn header_with(header: u64, _epoch: u64, way: usize, hash: u64) -> u64 {
        let shift = Self::shift(way);
        header & !(0xffff << shift) | u64::from(Self::check(hash)) << shift
    }

    fn header_exchanging(header: u64, way: usize) -> u64 {
        exchanging(header, Self::shift(way), 16)
    }

    #[inline(always)]
    fn key_at(_way: usize) -> Option<usize> {
        None
    }

    #[inline]
    fn check_in_header(header: u64, way: usize) -> u64 {
        header >> Self::shift(way) & 0xffff
    }
}

/// `WAYS` payloads of any length a bucket (1 to 8), each beside its whole key.
///
/// With three ways and 64-bit payloads a bucket is one cache line. Clearing takes constant time.
#[derive(Clone, Copy, Debug)]
pub struct Wide<const WAYS: usize = 3>;

// The header holds, from the low end: a 32-bit counter, a bit for each occupied way, the epoch.
const OCCUPANCY_SHIFT: usize = 32;
const EPOCH_SHIFT: usize = 40;

#[inline(always)]
fn occupancy(header: u64, epoch: u64) -> u64 {
    if header >> EPOCH_SHIFT == epoch { (header >> OCCUPANCY_SHIFT) & 0xff } else { 0 }
}

impl<const WAYS: usize> Layout for Wide<WAYS> {
    const WAYS: usize = {
        assert!(WAYS >= 1 && WAYS <= 8, "a wide bucket has 1 to 8 ways");
        WAYS
    };
    const CHECK_BITS: u32 = 64;
}

impl<const WAYS: usize> sealed::Layout for Wide<WAYS> {
    const MAX_WIDTH: usize = usize::MAX;
    const COUNTER_MASK: u64 = 0xffff_ffff;
    const EPOCHS: u64 = 1 << (64 - EPOCH_SHIFT);

    #[inline(always)]
    fn stride(width: usize) -> usize {
        (1 + WAYS * (1 + width)).next_multiple_of(4)
    }

    #[inline(always)]
    fn payload_at(way: usize, width: usize) -> usize {
        1 + WAYS + way * width
    }

    #[inline(always)]
    fn is_occupied(header: u64, epoch: u64, way: usize) -> bool {
        occupancy(header, epoch) >> way & 1 != 0
    }

    #[inline(always)]
    fn find(bucket: &[AtomicU64], header: u64, epoch: u64, hash: u64) -> (bool, usize) {
        let mut matches = 0;
        for way in 0..WAYS {
            matches |= u64::from(bucket[1 + way].load(Relaxed) == hash) << way;
        }
        matches &= occupancy(header, epoch);
        (matches != 0, (matches | 1 << (WAYS - 1)).trailing_zeros() as usize)
    }

    #[inline(always)]
    fn header_with(header: u64, epoch: u64, way: usize, _hash: u64) -> u64 {
        epoch << EPOCH_SHIFT | (occupancy(header, epoch) | 1 << way) << OCCUPANCY_SHIFT
    }

    fn header_exchanging(header: u64, way: usize) -> u64 {
        exchanging(header, OCCUPANCY_SHIFT + way, 1)
    }

    #[inline(always)]
    fn key_at(way: usize) -> Option<usize> {
        Some(1 + way)
    }

    fn check_in_header(_header: u64, _way: usize) -> u64 {
        0
    }
}

/// Exchanges the field of `length` bits at `start` with the one above it.
fn exchanging(word: u64, start: usize, length: usize) -> u64 {
    let difference = (word >> start ^ word >> (start + length)) & ((1 << length) - 1);
    word ^ difference << start ^ difference << (start + length)
}
