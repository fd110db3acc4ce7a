//! Zeroed words straight from the operating system, on huge pages where it has them.

use crate::sequence::AtomicU64;
use crate::{ByteSize, SizeError};

/// Words for one owner.
pub(crate) struct Memory(memmap2::MmapMut);

impl Memory {
    pub(crate) fn zeroed(words: usize) -> Result<Self, SizeError> {
        let asked = ByteSize(words.saturating_mul(8));
        asked.ensure_available()?;
        let mapping = memmap2::MmapMut::map_anon(asked.0)
            .map_err(|cause| SizeError::Refused { asked, cause })?;
        // Only advice: small pages work too, more slowly.
        #[cfg(target_os = "linux")]
        let _ = mapping.advise(memmap2::Advice::HugePage);
        Ok(Self(mapping))
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline(always)]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    pub(crate) fn zero(&mut self) {
        self.0.fill(0);
    }
}

/// Words that threads share.
#[cfg(not(loom))]
pub struct SharedMemory {
    /// Owns the memory; all access goes through `words`.
    _owner: Memory,
    words: std::ptr::NonNull<[AtomicU64]>,
}

// SAFETY: `words` points into the mapping that this value owns, and atomics may be shared.
#[cfg(not(loom))]
unsafe impl Send for SharedMemory {}
// SAFETY: as for `Send`.
#[cfg(not(loom))]
unsafe impl Sync for SharedMemory {}

#[cfg(not(loom))]
impl SharedMemory {
    /// That many zeros.
    pub fn zeroed(words: usize) -> Result<Self, SizeError> {
        let mut owner = Memory::zeroed(words)?;
        let start = std::ptr::NonNull::from(owner.words_mut()).cast();
        Ok(Self { _owner: owner, words: std::ptr::NonNull::slice_from_raw_parts(start, words) })
    }

    /// All of them.
    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is page-aligned, initialised, as long as the slice, and lives as
        // long as `self`. A mapping is what huge pages need, and it is zeroed only when touched.
        unsafe { self.words.as_ref() }
    }

    pub(crate) fn zero(&mut self) {
        // SAFETY: `&mut self` excludes other access, and zeros are a valid `AtomicU64`. This is a
        // `memset`, which a loop of atomic stores would not become.
        unsafe { self.words.cast::<u64>().write_bytes(0, self.words.len()) }
    }
}

/// The same, for the model checker.
#[cfg(loom)]
pub struct SharedMemory(Box<[AtomicU64]>);

#[cfg(loom)]
impl SharedMemory {
    /// That many zeros.
    pub fn zeroed(words: usize) -> Result<Self, SizeError> {
        Ok(Self((0..words).map(|_| AtomicU64::new(0)).collect()))
    }

    /// All of them.
    pub fn words(&self) -> &[AtomicU64] {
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
