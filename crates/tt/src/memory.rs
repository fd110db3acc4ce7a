//! Zeroed words straight from the operating system, on huge pages where it has them.

use crate::sequence::AtomicU64;
use crate::{ByteSize, SizeError};

#[cfg(not(loom))]
pub(crate) struct Memory {
    /// Owns the memory; all access goes through `words`.
    _mapping: memmap2::MmapMut,
    words: std::ptr::NonNull<[AtomicU64]>,
}

// SAFETY: `words` points into the mapping that this value owns, and atomics may be shared.
#[cfg(not(loom))]
unsafe impl Send for Memory {}
// SAFETY: as for `Send`.
#[cfg(not(loom))]
unsafe impl Sync for Memory {}

#[cfg(not(loom))]
impl Memory {
    pub(crate) fn zeroed(words: usize) -> Result<Self, SizeError> {
        let asked = ByteSize(words.saturating_mul(8));
        asked.ensure_available()?;
        let mut mapping = memmap2::MmapMut::map_anon(asked.0)
            .map_err(|cause| SizeError::Refused { asked, cause })?;
        // Only advice: small pages work too, more slowly.
        #[cfg(target_os = "linux")]
        let _ = mapping.advise(memmap2::Advice::HugePage);
        let start = std::ptr::NonNull::from(&mut mapping[..]).cast();
        Ok(Self { _mapping: mapping, words: std::ptr::NonNull::slice_from_raw_parts(start, words) })
    }

    #[inline(always)]
    pub(crate) fn shared(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is page-aligned, initialised, as long as the slice, and lives as
        // long as `self`. A mapping is what huge pages need, and it is zeroed only when touched.
        unsafe { self.words.as_ref() }
    }

    pub(crate) fn exclusive(&mut self) -> &mut [u64] {
        // SAFETY: as in `shared`; `&mut self` excludes other access, and `AtomicU64` has the
        // layout of `u64`. Plain words let a clear be a `memset`.
        unsafe { std::slice::from_raw_parts_mut(self.words.as_ptr().cast(), self.words.len()) }
    }

    pub(crate) fn zero(&mut self) {
        self.exclusive().fill(0);
    }
}

#[cfg(loom)]
pub(crate) struct Memory(Box<[AtomicU64]>);

#[cfg(loom)]
impl Memory {
    pub(crate) fn zeroed(words: usize) -> Result<Self, SizeError> {
        ByteSize(words * 8).ensure_available()?;
        Ok(Self((0..words).map(|_| AtomicU64::new(0)).collect()))
    }

    pub(crate) fn shared(&self) -> &[AtomicU64] {
        &self.0
    }

    pub(crate) fn zero(&mut self) {
        self.0.fill_with(|| AtomicU64::new(0));
    }
}

/// Asks the processor to start loading the cache line of `place`.
#[inline(always)]
pub(crate) fn prefetch<T>(place: &T) {
    let address: *const T = place;
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults and changes nothing that a program can observe.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as above.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

/// A bijection that spreads even raw bitboards over the high bits (the index) and the low bits
/// (the check).
#[inline(always)]
pub(crate) const fn mix(key: u64) -> u64 {
    const MULTIPLIER: u64 = 0xd6e8_feb8_6659_fd93;
    let bits = (key ^ (key >> 32)).wrapping_mul(MULTIPLIER);
    let bits = (bits ^ (bits >> 32)).wrapping_mul(MULTIPLIER);
    bits ^ (bits >> 32)
}

/// Scales `hash` to a number below `count` by its high bits, for any count.
#[inline(always)]
pub(crate) const fn scale(hash: u64, count: usize) -> usize {
    ((hash as u128 * count as u128) >> 64) as usize
}
