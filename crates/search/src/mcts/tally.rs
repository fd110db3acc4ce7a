use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Counts stop here, so that they convert to floats as signed numbers, which is quicker.
pub(super) const MOST_VISITS: u32 = i32::MAX as u32;

/// A mean and how many samples are in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) value: f32,
    pub(super) count: u32,
}

impl Tally {
    #[inline(always)]
    pub(super) fn load(word: &AtomicU64) -> Self {
        let bits = word.load(Relaxed);
        Self { value: f32::from_bits(bits as u32), count: (bits >> 32) as u32 }
    }

    #[inline(always)]
    pub(super) fn store(self, word: &AtomicU64) {
        word.store(u64::from(self.value.to_bits()) | u64::from(self.count) << 32, Relaxed);
    }

    #[inline(always)]
    pub(super) fn with(self, sample: f32) -> Self {
        let count = (self.count + 1).min(MOST_VISITS);
        Self { value: self.value + (sample - self.value) / count as f32, count }
    }
}
