mod contents;
mod reordering;
mod resizing;
mod saving;

use std::marker::PhantomData;
use std::sync::atomic::Ordering::Relaxed;

pub use saving::LoadError;

use crate::memory::{SharedMemory, mix, prefetch, scale};
use crate::policy::{Builtin, Placement};
use crate::sequence::{self, AtomicU64};
use crate::{
    Bucket, ByteSize, Cache, Dense, Generation, Layout, Payload, Policy, SizeError, Stored, Words,
};

/// A fixed-size cache of payloads `P` under replacement policy `R` in layout `L`.
///
/// Probe and store through [`Cache`], from any number of threads. A table forgets, so it is no
/// visited set. Key 0 and payload 0 are ordinary values.
///
/// ```
/// use tt::{Cache, Stored, Table, policy::Always};
///
/// let mut table: Table<u64, Always> = Table::new(64 << 10, Always)?;
/// assert_eq!(table.store(7, 100), Stored::Inserted);
/// assert_eq!(table.store(7, 200), Stored::Updated);
/// assert_eq!(table.probe(7), Some(200));
/// table.clear();
/// assert_eq!(table.probe(7), None);
/// # Ok::<(), tt::SizeError>(())
/// ```
pub struct Table<P, R = Builtin, L = Dense> {
    memory: SharedMemory,
    buckets: usize,
    salt: u64,
    epoch: u64,
    generation: Generation,
    policy: R,
    types: PhantomData<fn(P, L) -> P>,
}

impl<P: Payload, R, L: Layout> Table<P, R, L> {
    const WIDTH: usize = {
        assert!(P::Words::COUNT <= L::MAX_WIDTH, "payloads beyond 64 bits need the wide layout");
        P::Words::COUNT
    };

    /// An empty table of as many buckets as fit in `bytes`.
    ///
    /// # Errors
    /// If not even one bucket fits, or the machine lacks the memory.
    pub fn new(bytes: usize, policy: R) -> Result<Self, SizeError> {
        Self::salted(bytes, policy, 0)
    }

    /// Like [`new`](Self::new), but each `salt` makes other keys share buckets, as if the game
    /// had other Zobrist keys.
    pub fn salted(bytes: usize, policy: R, salt: u64) -> Result<Self, SizeError> {
        let (memory, buckets) = Self::allocate(bytes)?;
        Ok(Self {
            memory,
            buckets,
            salt: mix(salt),
            epoch: 0,
            generation: Generation::default(),
            policy,
            types: PhantomData,
        })
    }

    fn allocate(bytes: usize) -> Result<(SharedMemory, usize), SizeError> {
        let buckets = bytes / Self::bucket_bytes();
        if buckets == 0 {
            let least = ByteSize(Self::bucket_bytes());
            return Err(SizeError::TooSmall { asked: ByteSize(bytes), least });
        }
        Ok((SharedMemory::zeroed(buckets * L::stride(Self::WIDTH))?, buckets))
    }

    /// The size of one bucket, and so of the smallest table.
    pub fn bucket_bytes() -> usize {
        8 * L::stride(Self::WIDTH)
    }

    /// The memory in use: never more than was asked for.
    pub fn bytes(&self) -> usize {
        self.buckets * Self::bucket_bytes()
    }

    /// Forgets every entry.
    pub fn clear(&mut self) {
        self.generation = Generation::default();
        self.epoch = (self.epoch + 1) % L::EPOCHS;
        if self.epoch == 0 {
            self.memory.zero();
        }
    }

    /// Replaces the table with an empty one of `bytes`. [`resize_keeping`](Self::resize_keeping)
    /// keeps the entries.
    ///
    /// # Errors
    /// As for [`new`](Self::new); the table and its entries then stay as they were.
    pub fn resize(&mut self, bytes: usize) -> Result<(), SizeError> {
        (self.memory, self.buckets) = Self::allocate(bytes)?;
        self.generation = Generation::default();
        Ok(())
    }

    /// Makes every entry one search older. Call it between the searches of a game.
    pub fn next_generation(&mut self) {
        self.generation = self.generation.next();
    }

    fn bucket(&self, index: usize) -> &[AtomicU64] {
        let stride = L::stride(Self::WIDTH);
        &self.memory.words()[index * stride..][..stride]
    }

    #[inline(always)]
    fn locate(&self, key: u64) -> (&[AtomicU64], u64) {
        let hash = mix(key ^ self.salt);
        let stride = L::stride(Self::WIDTH);
        let start = scale(hash, self.buckets) * stride;
        // SAFETY: `scale` gives less than `buckets`, and the memory is `buckets` strides long.
        (unsafe { self.memory.words().get_unchecked(start..start + stride) }, hash)
    }

    #[inline(always)]
    fn read(words: &[AtomicU64], way: usize) -> P {
        let start = L::payload_at(way, Self::WIDTH);
        P::unpack(P::Words::gather(|index| words[start + index].load(Relaxed)))
    }

    /// Puts an entry in `way`, unless the bucket has changed since its header was `seen`.
    #[inline(always)]
    fn write(&self, words: &[AtomicU64], seen: u64, way: usize, hash: u64, payload: P) -> bool {
        let next = L::header_with(seen, self.epoch, way, hash);
        let packed = payload.pack();
        sequence::try_write(
            &words[0],
            seen,
            next,
            L::COUNTER_MASK,
            #[inline(always)]
            || {
                if let Some(key) = L::key_at(way) {
                    words[key].store(hash, Relaxed);
                }
                for index in 0..Self::WIDTH {
                    words[L::payload_at(way, Self::WIDTH) + index]
                        .store(packed.word(index), Relaxed);
                }
            },
        )
    }
}

impl<P: Payload, R: Policy<P>, L: Layout> Cache<P> for Table<P, R, L> {
    #[inline(always)]
    fn probe(&self, key: u64) -> Option<P> {
        let (words, hash) = self.locate(key);
        let header = sequence::begin(&words[0])?;
        let (is_found, way) = L::find(words, header, self.epoch, hash);
        let payload = Self::read(words, way);
        let is_hit = is_found & sequence::unchanged(&words[0], header);
        if is_hit {
            let to = self.policy.on_hit(&payload, way, &View { table: self, words, header, hash });
            if to != way {
                self.reorder(words, hash, to);
            }
        }
        is_hit.then_some(payload)
    }

    #[inline(always)]
    fn store(&self, key: u64, payload: P) -> Stored {
        let (words, hash) = self.locate(key);
        let Some(header) = sequence::begin(&words[0]) else { return Stored::Busy };
        // The decision may rest on a torn read, but then the header has changed and the write
        // below does not happen.
        let (is_found, way) = L::find(words, header, self.epoch, hash);
        let same_key = is_found.then(|| (way, Self::read(words, way)));
        let view = View { table: self, words, header, hash };
        let Placement { slot: way, moves_to, payload, outcome } =
            match Placement::decide(&self.policy, payload, same_key, &view) {
                Ok(placement) => placement,
                Err(dropped) => return dropped,
            };
        if !self.write(words, header, way, hash, payload) {
            return Stored::Busy;
        }
        if moves_to != way {
            self.reorder(words, hash, moves_to);
        }
        outcome
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        prefetch(&self.locate(key).0[0]);
    }

    #[inline(always)]
    fn generation(&self) -> Generation {
        self.generation
    }

    fn is_fresh(&self) -> bool {
        self.generation == Generation::default() && self.sample().next().is_none()
    }

    fn counts_transposed_work(&self) -> bool {
        self.policy.counts_transposed_work()
    }

    fn verifies_whole_key(&self) -> bool {
        L::CHECK_BITS == 64
    }

    fn capacity(&self) -> usize {
        self.buckets * L::WAYS
    }
}

impl<P: Payload, R, L: Layout> std::fmt::Debug for Table<P, R, L> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Table").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}

/// A bucket as a policy sees it.
struct View<'t, P, R, L> {
    table: &'t Table<P, R, L>,
    words: &'t [AtomicU64],
    header: u64,
    hash: u64,
}

impl<P: Payload, R, L: Layout> Bucket<P> for View<'_, P, R, L> {
    #[inline(always)]
    fn ways(&self) -> usize {
        L::WAYS
    }

    #[inline(always)]
    fn get(&self, slot: usize) -> Option<P> {
        self.is_occupied(slot).then(|| Table::<P, R, L>::read(self.words, slot))
    }

    #[inline(always)]
    fn is_occupied(&self, slot: usize) -> bool {
        slot < L::WAYS && L::is_occupied(self.header, self.table.epoch, slot)
    }

    #[inline(always)]
    fn pick(&self, count: usize) -> usize {
        // What is left of the hash after choosing the bucket is independent of that choice.
        scale(self.hash.wrapping_mul(self.table.buckets as u64), count)
    }

    #[inline(always)]
    fn generation(&self) -> Generation {
        self.table.generation
    }
}
