//! The nodes and the time that a running search has left.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::alarm::{self, Timer};
use super::threads::{HAS_THREADS, locked};
use super::{Limits, Meter, Stop, Stopwatch};
use crate::stats::Stats;

/// The limits of one running search, shared by its threads. Each thread counts its nodes against
/// them on a [`Meter`] of its own.
///
/// ```
/// use search::limits::{Budget, Limits};
///
/// let budget = Budget::start(&Limits::new().depth(3).nodes(100));
/// assert_eq!(budget.depth_limit(), Some(3));
///
/// let mut meter = budget.meter();
/// while meter.tick().is_ok() {}
/// drop(meter);
/// assert_eq!(budget.stats().nodes, 100);
/// ```
#[derive(Debug)]
pub struct Budget {
    pub(crate) limits: Limits,
    stopwatch: Stopwatch,
    pub(super) granted: AtomicU64,
    finished: AtomicBool,
    /// What the threads that have ended counted, besides nodes.
    recorded: Mutex<Stats>,
    _timer: Option<Timer>,
}

impl Budget {
    /// Starts the clock of a search under `limits`.
    pub fn start(limits: &Limits) -> Self {
        // The clock starts before the timer, so the time is up when the timer rings.
        let stopwatch = Stopwatch::start();
        let timer = match limits.time {
            Some(time) if HAS_THREADS => Some(Timer::start(time)),
            _ => None,
        };
        Self {
            limits: limits.clone(),
            stopwatch,
            granted: AtomicU64::new(0),
            finished: AtomicBool::new(false),
            recorded: Mutex::default(),
            _timer: timer,
        }
    }

    /// The limit set by [`Limits::depth`]. A meter knows nothing of depth, so the search must keep
    /// to this one itself.
    pub fn depth_limit(&self) -> Option<u32> {
        self.limits.depth
    }

    /// A meter for one thread.
    pub fn meter(&self) -> Meter<'_> {
        Meter::new(self)
    }

    /// Interrupts every meter, to tell the other threads that their work is no longer needed.
    ///
    /// ```
    /// use search::limits::{Budget, Limits};
    ///
    /// let budget = Budget::start(&Limits::new());
    /// budget.finish();
    /// assert!(budget.meter().tick().is_err());
    /// ```
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
        alarm::ring();
    }

    /// The nodes and the time so far, to which a search can add its own counts. Meters take nodes
    /// in batches, so the count is a little high until they have been dropped.
    ///
    /// ```
    /// use search::limits::{Budget, Limits};
    ///
    /// let budget = Budget::start(&Limits::new());
    /// budget.meter().tick()?;
    /// let mut stats = budget.stats();
    /// stats.move_cutoffs += 1;
    /// assert_eq!(stats.nodes, 1);
    /// # Ok::<(), search::limits::Interrupted>(())
    /// ```
    pub fn stats(&self) -> Stats {
        Stats { nodes: self.granted(), elapsed: self.elapsed(), ..*locked(&self.recorded) }
    }

    /// Adds one thread's table traffic and cutoffs to the [`stats`](Self::stats).
    pub(crate) fn record(&self, stats: &Stats) {
        *locked(&self.recorded) += *stats;
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    /// Undoes [`finish`](Self::finish), for work that follows the threads'.
    pub(crate) fn resume(&self) {
        self.finished.store(false, Relaxed);
    }

    /// Whether `depth` is beyond the depth limit.
    #[inline]
    pub(crate) fn is_too_deep(&self, depth: u64) -> bool {
        self.limits.depth.is_some_and(|limit| depth > limit.into())
    }

    /// Whether the search must end for any reason but its nodes.
    pub(crate) fn is_interrupted(&self) -> bool {
        self.finished.load(Relaxed)
            || self.limits.stop.as_ref().is_some_and(Stop::is_raised)
            || self.limits.time.is_some_and(|time| self.stopwatch.has_reached(time))
    }

    /// Frees `memory`. Giving back gigabytes would make an interrupted search late, so then
    /// another thread does it, if the system has one to give.
    pub(crate) fn discard(&self, memory: Box<dyn Send>) {
        // Freeing competes for a core and for the allocator, so the result gets out first.
        const HEAD_START: Duration = Duration::from_millis(20);
        if HAS_THREADS && self.is_interrupted() {
            let _ = std::thread::Builder::new().spawn(move || {
                std::thread::sleep(HEAD_START);
                drop(memory);
            });
        }
    }

    /// Nodes granted to all threads so far: a little more than they have visited.
    pub(crate) fn granted(&self) -> u64 {
        self.granted.load(Relaxed)
    }

    /// Up to `wanted` more nodes; none once a limit is reached.
    pub(crate) fn grant(&self, wanted: u64) -> u64 {
        if self.is_interrupted() {
            return 0;
        }
        let share = |granted: u64| wanted.min(self.nodes_left(granted));
        let nodes = self
            .granted
            .fetch_update(Relaxed, Relaxed, |granted| Some(granted + share(granted)))
            .map_or(0, share);
        if let Some(gauge) = &self.limits.gauge {
            gauge.add_nodes(nodes);
        }
        nodes
    }

    pub(super) fn nodes_left(&self, granted: u64) -> u64 {
        self.limits.nodes.unwrap_or(u64::MAX).saturating_sub(granted)
    }
}
