use std::marker::PhantomData;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use tt::{Payload, SharedMemory, SizeError, Words};

/// An array of payloads, each beside its whole hash.
pub(super) struct Slots<P> {
    /// A slot is the epoch in which it was written, the hash, and the payload.
    memory: SharedMemory,
    epoch: u64,
    used: AtomicU64,
    payload: PhantomData<fn(P) -> P>,
}

impl<P: Payload> Slots<P> {
    const STRIDE: usize = 2 + P::Words::COUNT;

    pub(super) fn new(count: usize) -> Result<Self, SizeError> {
        let memory = SharedMemory::zeroed(count.saturating_mul(Self::STRIDE))?;
        Ok(Self { memory, epoch: 1, used: AtomicU64::new(0), payload: PhantomData })
    }

    pub(super) fn count(&self) -> usize {
        self.memory.words().len() / Self::STRIDE
    }

    pub(super) fn used(&self) -> usize {
        self.used.load(Relaxed) as usize
    }

    pub(super) fn get(&self, slot: usize) -> Option<(u64, P)> {
        let word = |index: usize| self.memory.words()[slot * Self::STRIDE + index].load(Relaxed);
        (word(0) == self.epoch)
            .then(|| (word(1), P::unpack(P::Words::gather(|index| word(2 + index)))))
    }

    pub(super) fn set(&self, slot: usize, hash: u64, payload: P) {
        let words = &self.memory.words()[slot * Self::STRIDE..];
        let packed = payload.pack();
        add(&self.used, words[0].load(Relaxed) != self.epoch);
        words[0].store(self.epoch, Relaxed);
        words[1].store(hash, Relaxed);
        for index in 0..P::Words::COUNT {
            words[2 + index].store(packed.word(index), Relaxed);
        }
    }

    pub(super) fn exchange_with_next(&self, slot: usize) {
        let words = &self.memory.words()[slot * Self::STRIDE..];
        for (one, other) in words[..Self::STRIDE].iter().zip(&words[Self::STRIDE..]) {
            let held = one.load(Relaxed);
            one.store(other.load(Relaxed), Relaxed);
            other.store(held, Relaxed);
        }
    }

    pub(super) fn clear(&mut self) {
        self.epoch += 1;
        self.used = AtomicU64::new(0);
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = P> {
        let written = self.memory.written_records(Self::STRIDE, self.count());
        written.filter_map(|slot| Some(self.get(slot)?.1))
    }
}

/// Scales `hash` to a number below `count` by its high bits, as the real table does.
#[inline]
pub(super) fn scale(hash: u64, count: usize) -> usize {
    ((u128::from(hash) * count as u128) >> 64) as usize
}

/// Counts an event, without the locked instruction that one thread does not need.
#[inline]
pub(super) fn add(counter: &AtomicU64, happened: bool) {
    counter.store(counter.load(Relaxed) + u64::from(happened), Relaxed);
}
