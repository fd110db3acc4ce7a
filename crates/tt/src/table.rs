use std::marker::PhantomData;
use std::sync::atomic::Ordering::Relaxed;

use crate::memory::{SharedMemory, mix, prefetch, scale};
use crate::policy::{Builtin, Placement};
use crate::sequence::{self, AtomicU64};
use crate::{
    Bucket, ByteSize, Cache, Dense, Generation, Layout, Payload, Policy, Ranked, SizeError, Stored,
    Words,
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

    /// Replaces the table with an empty one of `bytes`.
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

    /// The share of slots in use, from 0 to 1, judged by the first 1,024 buckets.
    pub fn fullness(&self) -> f64 {
        self.share_of(&|_| true)
    }

    /// Like [`fullness`](Self::fullness), for the entries of the current generation alone.
    pub fn current_fullness(&self) -> f64
    where
        P: Ranked,
    {
        self.share_of(&|entry| entry.generation() == self.generation)
    }

    fn share_of(&self, counts: &dyn Fn(&P) -> bool) -> f64 {
        let sample = self.buckets.min(1024);
        self.entries_of(sample).filter(counts).count() as f64 / (sample * L::WAYS) as f64
    }

    /// A copy of every entry. Entries being written at that moment are left out.
    pub fn entries(&self) -> impl Iterator<Item = P> {
        self.entries_of(self.buckets)
    }

    fn entries_of(&self, buckets: usize) -> impl Iterator<Item = P> {
        let stride = L::stride(Self::WIDTH);
        let used = self.memory.written_records(stride, buckets);
        used.flat_map(move |index| {
            let bucket = &self.memory.words()[index * stride..][..stride];
            (0..L::WAYS).filter_map(move |way| self.entry_at(bucket, way))
        })
    }

    fn entry_at(&self, bucket: &[AtomicU64], way: usize) -> Option<P> {
        let header = sequence::begin(&bucket[0])?;
        let payload = L::is_occupied(header, self.epoch, way).then(|| Self::read(bucket, way))?;
        sequence::unchanged(&bucket[0], header).then_some(payload)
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
}

impl<P: Payload, R: Policy<P>, L: Layout> Cache<P> for Table<P, R, L> {
    #[inline(always)]
    fn probe(&self, key: u64) -> Option<P> {
        let (words, hash) = self.locate(key);
        let header = sequence::begin(&words[0])?;
        let (is_found, way) = L::find(words, header, self.epoch, hash);
        let payload = Self::read(words, way);
        (is_found & sequence::unchanged(&words[0], header)).then_some(payload)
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
        let Placement { slot: way, payload, outcome } =
            match Placement::decide(&self.policy, payload, same_key, &view) {
                Ok(placement) => placement,
                Err(dropped) => return dropped,
            };
        let next = L::header_with(header, self.epoch, way, hash);
        let packed = payload.pack();
        let written = sequence::try_write(&words[0], header, next, L::COUNTER_MASK, || {
            L::write_key(words, way, hash);
            for index in 0..Self::WIDTH {
                words[L::payload_at(way, Self::WIDTH) + index].store(packed.word(index), Relaxed);
            }
        });
        if written { outcome } else { Stored::Busy }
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
        self.generation == Generation::default()
            && self.entries_of(self.buckets.min(1024)).next().is_none()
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
