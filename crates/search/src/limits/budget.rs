//! The nodes and the time that a running search has left.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use super::alarm::{self, Timer};
use super::{Halt, Limits, Stop};

/// The limits of one running search, shared by its threads.
pub(crate) struct Budget<'l> {
    limits: &'l Limits,
    started: Instant,
    granted: AtomicU64,
    finished: AtomicBool,
    _timer: Option<Timer>,
}

impl<'l> Budget<'l> {
    pub(crate) fn start(limits: &'l Limits) -> Self {
        // The clock starts before the timer, so the time is up when the timer rings.
        let started = Instant::now();
        let timer = limits.time.map(Timer::start);
        Self { limits, started, granted: 0.into(), finished: false.into(), _timer: timer }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Tells the other threads that their work is no longer needed.
    pub(crate) fn finish(&self) {
        self.finished.store(true, Relaxed);
        alarm::ring();
    }

    /// Undoes [`finish`](Self::finish), for work that follows the threads'.
    pub(crate) fn resume(&self) {
        self.finished.store(false, Relaxed);
    }

    /// Whether the search must end for any reason but its nodes.
    pub(crate) fn is_interrupted(&self) -> bool {
        self.finished.load(Relaxed)
            || self.limits.stop.as_ref().is_some_and(Stop::is_raised)
            || self.limits.time.is_some_and(|time| self.elapsed() >= time)
    }

    /// Frees `memory`. Giving back gigabytes would make an interrupted search late, so then
    /// another thread does it, if the system has one to give.
    pub(crate) fn discard(&self, memory: Box<dyn Send>) {
        // Freeing competes for a core and for the allocator, so the result gets out first.
        const HEAD_START: Duration = Duration::from_millis(20);
        if self.is_interrupted() {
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

    fn nodes_left(&self, granted: u64) -> u64 {
        self.limits.nodes.unwrap_or(u64::MAX).saturating_sub(granted)
    }

    pub(crate) fn meter(&self) -> Meter<'_> {
        // No count of rings is ever this, so the first node looks at the limits.
        Meter { budget: self, nodes: 0, allowed: 0, rings: usize::MAX, overdraft: None }
    }
}

/// A limit was reached; whatever was being computed is void.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interrupted;

impl From<Interrupted> for Halt {
    fn from(_: Interrupted) -> Self {
        Self::Limit
    }
}

/// One thread's node count. It consults the clock and the other threads only between batches,
/// and when the alarm has rung.
pub(crate) struct Meter<'b> {
    pub(crate) budget: &'b Budget<'b>,
    pub(crate) nodes: u64,
    allowed: u64,
    /// How often the alarm had rung when the limits were last found unspent.
    rings: usize,
    overdraft: Option<Overdraft>,
}

/// What may be spent beyond the limits, on work without which there would be no answer.
struct Overdraft {
    nodes: u64,
    /// When the search was first found to be interrupted.
    since: Option<Instant>,
}

impl Meter<'_> {
    const BATCH: u64 = 1024;
    const OVERDRAFT_TIME: Duration = Duration::from_millis(2);

    /// Counts a node, unless the search must end.
    #[inline(always)]
    pub(crate) fn tick(&mut self) -> Result<(), Interrupted> {
        if self.nodes == self.allowed || self.is_alarmed() {
            self.renew()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Fails if the time is up or the search has been stopped. It is for work that may be slow
    /// and is not counted as a node.
    #[inline(always)]
    pub(crate) fn poll(&mut self) -> Result<(), Interrupted> {
        if self.is_alarmed() { self.check() } else { Ok(()) }
    }

    /// Whether [`poll`](Self::poll) would look at the limits.
    #[inline(always)]
    pub(crate) fn is_alarmed(&self) -> bool {
        alarm::has_rung_since(self.rings)
    }

    /// Returns the unused part of the batch, for a search that goes on with other meters.
    pub(crate) fn give_back(&mut self) {
        self.budget.granted.fetch_sub(self.allowed - self.nodes, Relaxed);
        self.allowed = self.nodes;
    }

    /// Lets this thread go up to `nodes`, and a few milliseconds, beyond the limits.
    pub(crate) fn open_overdraft(&mut self, nodes: u64) {
        self.overdraft = Some(Overdraft { nodes, since: None });
    }

    pub(crate) fn close_overdraft(&mut self) {
        self.overdraft = None;
    }

    /// An interruption leaves `rings` out of date, so every later node comes back here.
    #[cold]
    fn check(&mut self) -> Result<(), Interrupted> {
        let rings = alarm::rings();
        if !self.budget.is_interrupted() {
            self.rings = rings;
            return Ok(());
        }
        self.rings = usize::MAX;
        let overdraft = self.overdraft.as_mut().ok_or(Interrupted)?;
        let late = overdraft.since.get_or_insert_with(Instant::now).elapsed();
        if late < Self::OVERDRAFT_TIME { Ok(()) } else { Err(Interrupted) }
    }

    #[cold]
    fn renew(&mut self) -> Result<(), Interrupted> {
        self.poll()?;
        if self.nodes == self.allowed {
            // Batches shrink near the limit, so that no thread takes all that is left.
            let fair_share = self.budget.nodes_left(self.budget.granted()) / 16 + 1;
            self.allowed += self.budget.grant(Self::BATCH.min(fair_share));
        }
        if self.nodes == self.allowed {
            let overdraft = self.overdraft.as_mut().ok_or(Interrupted)?;
            overdraft.nodes = overdraft.nodes.checked_sub(1).ok_or(Interrupted)?;
            self.budget.granted.fetch_add(1, Relaxed);
            self.allowed += 1;
        }
        Ok(())
    }
}
