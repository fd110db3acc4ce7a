//! The memory and the threads of one search through whole layers.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::spool::{Allowance, Reservation, Spool};
use crate::limits::{Budget, Halt, MemoryCap, on_each_thread};

/// Of the memory, three quarters is for states at rest, an eighth for the first pass's buffers and
/// an eighth for the second's sets.
pub(super) struct Resources<'b> {
    pub(super) budget: &'b Budget,
    allowance: Allowance,
    pub(super) cap: MemoryCap,
    pub(super) threads: usize,
    /// What one thread may use in either pass.
    pub(super) working_bytes: usize,
}

/// One thread's work, given the way to take the number of its next job.
type Work<'w> = dyn Fn(&dyn Fn() -> Option<usize>) -> Result<(), Halt> + Sync + 'w;

impl<'b> Resources<'b> {
    pub(super) fn new(budget: &'b Budget, cap: MemoryCap, threads: usize) -> Self {
        Self {
            budget,
            allowance: Allowance::new(cap.share(3, 4)),
            cap,
            threads,
            working_bytes: cap.share(1, 8).share(1, threads).bytes(),
        }
    }

    pub(super) fn spool(&self) -> Spool {
        Spool::new(&self.allowance)
    }

    /// Takes `bytes` from the memory for states at rest, if there are so many left.
    pub(super) fn reserve(&self, bytes: usize) -> Option<Reservation> {
        self.allowance.reserve(bytes)
    }

    /// How many parts to split `states` into, and how many states make a run.
    pub(super) fn plan(&self, states: u64, state_bytes: usize) -> Result<(usize, usize), Halt> {
        const CACHED_BYTES: u64 = 384 << 10;
        const MOST_FOR_SPEED: u64 = 1024;
        // The bytes of all successors can be more than a 32-bit machine can count.
        let state_bytes = state_bytes as u64;
        let working_bytes = self.working_bytes as u64;
        let bytes = states * state_bytes;
        let for_speed = (bytes / CACHED_BYTES).min(MOST_FOR_SPEED);
        let for_room = 4 * bytes / working_bytes.max(1);
        let parts = for_speed.max(for_room).next_power_of_two();
        // Very short runs would cost more to list than to hold.
        let run_length = (working_bytes / parts / state_bytes).min(1024);
        if run_length < 8 { Err(Halt::Memory) } else { Ok((parts as usize, run_length as usize)) }
    }

    /// Shares the numbers below `jobs` among the threads.
    pub(super) fn share(&self, jobs: usize, work: &Work) -> Result<(), Halt> {
        let next = AtomicUsize::new(0);
        let take = || Some(next.fetch_add(1, Relaxed)).filter(|&job| job < jobs);
        on_each_thread(self.budget, self.threads.min(jobs), &|_| work(&take)).into_iter().collect()
    }
}
