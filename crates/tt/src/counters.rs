use std::ops::AddAssign;

use crate::{Cache, Stored};

/// One thread's tally of its table traffic.
///
/// The table itself never counts, so counting costs nothing unless a caller goes through one of
/// these, and threads never contend for a counter.
///
/// ```
/// use tt::{Counters, Table, policy::Always};
///
/// let table: Table<u64, Always> = Table::new(4096, Always)?;
/// let mut counters = Counters::default();
/// counters.store(&table, 1, 10);
/// assert_eq!(counters.probe(&table, 1), Some(10));
/// assert_eq!((counters.inserts, counters.hits), (1, 1));
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Look-ups.
    pub probes: u64,
    /// Look-ups that found an entry.
    pub hits: u64,
    /// Stores into an empty slot.
    pub inserts: u64,
    /// Stores over an entry of the same key.
    pub updates: u64,
    /// Stores dropped in favour of an entry of the same key.
    pub kept: u64,
    /// Stores over an entry of another key.
    pub evictions: u64,
    /// Stores for which the policy gave no slot.
    pub refusals: u64,
    /// Stores dropped because another thread was writing the bucket.
    pub busy: u64,
}

impl Counters {
    /// Probes `cache` and counts it.
    #[inline(always)]
    pub fn probe<P>(&mut self, cache: &impl Cache<P>, key: u64) -> Option<P> {
        self.probe_at_depth(cache, key, 0)
    }

    /// The same, by a search that has `depth` plies left.
    #[inline(always)]
    pub fn probe_at_depth<P>(&mut self, cache: &impl Cache<P>, key: u64, depth: u32) -> Option<P> {
        let found = cache.probe_at_depth(key, depth);
        self.probes += 1;
        self.hits += u64::from(found.is_some());
        found
    }

    /// Stores into `cache` and counts it.
    #[inline(always)]
    pub fn store<P>(&mut self, cache: &impl Cache<P>, key: u64, payload: P) -> Stored {
        let stored = cache.store(key, payload);
        match stored {
            Stored::Inserted => self.inserts += 1,
            Stored::Updated => self.updates += 1,
            Stored::Kept => self.kept += 1,
            Stored::Evicted => self.evictions += 1,
            Stored::Refused => self.refusals += 1,
            Stored::Busy => self.busy += 1,
        }
        stored
    }

    /// The share of probes that hit; 0 when there were none.
    pub fn hit_rate(&self) -> f64 {
        self.hits as f64 / self.probes.max(1) as f64
    }
}

impl AddAssign for Counters {
    fn add_assign(&mut self, other: Self) {
        self.probes += other.probes;
        self.hits += other.hits;
        self.inserts += other.inserts;
        self.updates += other.updates;
        self.kept += other.kept;
        self.evictions += other.evictions;
        self.refusals += other.refusals;
        self.busy += other.busy;
    }
}
