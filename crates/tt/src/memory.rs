//! Zeroed words: straight from the operating system, on huge pages where it has them, and from
//! the heap on WebAssembly, which has no mappings.

use std::io;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use crate::sequence::AtomicU64;
use crate::{ByteSize, SizeError};

#[cfg(not(target_family = "wasm"))]
type Allocation = memmap2::MmapMut;

#[cfg(not(target_family = "wasm"))]
fn allocate(bytes: usize) -> io::Result<Allocation> {
    let mapping = Allocation::map_anon(bytes)?;
    // Only advice: small pages work too, more slowly.
    #[cfg(target_os = "linux")]
    let _ = mapping.advise(memmap2::Advice::HugePage);
    Ok(mapping)
}

/// Of the widest integers, so that it is aligned for any packed state. Unlike a `Box`, a `Vec` may
/// be moved while [`SharedMemory`] points into it.
#[cfg(target_family = "wasm")]
type Allocation = Vec<u128>;

#[cfg(target_family = "wasm")]
fn allocate(bytes: usize) -> io::Result<Allocation> {
    bytemuck::try_zeroed_vec(bytes.div_ceil(16)).map_err(|()| io::ErrorKind::OutOfMemory.into())
}

/// Words for one owner. There may be one more than were asked for.
pub(crate) struct Memory(Allocation);

impl Memory {
    pub(crate) fn zeroed(words: usize) -> Result<Self, SizeError> {
        let asked = ByteSize(words.saturating_mul(8));
        asked.ensure_available()?;
        allocate(asked.0).map(Self).map_err(|cause| SizeError::Refused { asked, cause })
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

/// Zeroed words that threads share, allocated as a [`Table`](crate::Table)'s are: on huge pages
/// where there are any, and only if the machine can spare them. Build a table of your own on it.
///
/// ```
/// use std::sync::atomic::Ordering::Relaxed;
///
/// let memory = tt::SharedMemory::zeroed(1024)?;
/// memory.words()[7].store(42, Relaxed);
/// assert_eq!(memory.words().iter().map(|word| word.load(Relaxed)).sum::<u64>(), 42);
/// # Ok::<(), tt::SizeError>(())
/// ```
#[cfg(not(loom))]
pub struct SharedMemory {
    /// Owns the memory; all access goes through `words`.
    _owner: Memory,
    words: std::ptr::NonNull<[AtomicU64]>,
}

// SAFETY: `words` points into the memory that this value owns, and atomics may be shared.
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
        // SAFETY: the memory is aligned for words, initialised, as long as the slice, and lives as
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

impl SharedMemory {
    /// Starts to load the word of this number, if there is one, so that reading it later waits less.
    #[inline(always)]
    pub fn prefetch(&self, word: usize) {
        if let Some(word) = self.words().get(word) {
            prefetch(word);
        }
    }

    /// Takes the memory as `count` records of `stride` words, and numbers those whose first word is
    /// not zero. Empty records cost little, even in a crate that is built without optimisation.
    ///
    /// # Panics
    /// If the records do not fit in the memory.
    pub fn written_records(&self, stride: usize, count: usize) -> impl Iterator<Item = usize> {
        #[inline(never)]
        fn next(words: &[AtomicU64], stride: usize, rest: &mut Range<usize>) -> Option<usize> {
            rest.find(|record| words[record * stride].load(Relaxed) != 0)
        }
        let mut rest = 0..count;
        std::iter::from_fn(move || next(self.words(), stride, &mut rest))
    }
}

/// Asks the processor to start loading the cache line at `address`, which need not be valid.
// Public for the puzzle searches' own structures; hidden because it is no part of a table.
#[doc(hidden)]
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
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

/// Undoes [`mix`].
pub(crate) const fn unmix(hash: u64) -> u64 {
    /// Its product with the multiplier is 1, modulo 2^64.
    const INVERSE: u64 = 0xcfee_444d_8b59_a89b;
    let bits = (hash ^ (hash >> 32)).wrapping_mul(INVERSE);
    let bits = (bits ^ (bits >> 32)).wrapping_mul(INVERSE);
    bits ^ (bits >> 32)
}

/// Scales `hash` to a number below `count` by its high bits, for any count.
#[inline(always)]
pub(crate) const fn scale(hash: u64, count: usize) -> usize {
    ((hash as u128 * count as u128) >> 64) as usize
}
