use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

/// Why a search ended before it had its answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// One of its [`Limits`] was reached.
    #[error("a limit was reached")]
    Limit,
    /// It needed more memory than it was allowed or could get.
    #[error("memory ran out")]
    Memory,
    /// Lines were longer than it may follow.
    #[error("lines are longer than the search may follow")]
    Depth,
    /// States that did not fit in memory could not be written to disk, for this reason.
    #[error("the disk failed ({0})")]
    Disk(String),
    /// This search cannot be used on this game, for this reason.
    #[error("{0}")]
    Unsuitable(&'static str),
}

/// A flag that another thread raises to end a search. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this flag to return what it has.
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`raise`](Self::raise) has been called.
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// When a search ends: at the first limit reached. With none, it runs until it has its answer.
///
/// One thread under a depth or node limit gives the same result every time.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) usual_time: Option<Duration>,
    pub(crate) stop: Option<Stop>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks at most `plies` ahead, extensions aside.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Visits at most `nodes`.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Ends after `time`, or after any shorter time that is already set.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(self.time.map_or(time, |earlier| earlier.min(time))), ..self }
    }

    /// Takes a share of the game's clock. Alpha-beta takes more of it when it is in doubt.
    pub fn clock(self, clock: crate::Clock) -> Self {
        Self { usual_time: Some(clock.usual()), ..self }.time(clock.most())
    }

    /// Ends when `flag` is raised.
    pub fn stop(self, flag: Stop) -> Self {
        Self { stop: Some(flag), ..self }
    }
}

/// The limits of one running search, shared by its threads.
pub(crate) struct Budget<'l> {
    limits: &'l Limits,
    started: Instant,
    granted: AtomicU64,
    finished: AtomicBool,
}

impl<'l> Budget<'l> {
    pub(crate) fn start(limits: &'l Limits) -> Self {
        Self { limits, started: Instant::now(), granted: AtomicU64::new(0), finished: false.into() }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Tells the other threads that their work is no longer needed.
    pub(crate) fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.finished.load(Relaxed)
            || self.limits.stop.as_ref().is_some_and(Stop::is_raised)
            || self.limits.time.is_some_and(|time| self.elapsed() >= time)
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
        let share = |granted: u64| wanted.min(self.limits.nodes.unwrap_or(u64::MAX) - granted);
        self.granted
            .fetch_update(Relaxed, Relaxed, |granted| Some(granted + share(granted)))
            .map_or(0, share)
    }

    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter { budget: self, nodes: 0, allowed: 0 }
    }
}

/// A limit was reached; whatever was being computed is void.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interrupted;

/// One thread's node count. It consults the clock and the other threads only between batches.
pub(crate) struct Meter<'b> {
    pub(crate) budget: &'b Budget<'b>,
    pub(crate) nodes: u64,
    allowed: u64,
}

impl Meter<'_> {
    const BATCH: u64 = 1024;

    /// Counts a node, unless the search must end.
    #[inline(always)]
    pub(crate) fn tick(&mut self) -> Result<(), Interrupted> {
        if self.nodes == self.allowed {
            self.renew()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Returns the unused part of the batch, for a search that goes on with other meters.
    pub(crate) fn give_back(&mut self) {
        self.budget.granted.fetch_sub(self.allowed - self.nodes, Relaxed);
        self.allowed = self.nodes;
    }

    #[cold]
    fn renew(&mut self) -> Result<(), Interrupted> {
        self.allowed += self.budget.grant(Self::BATCH);
        if self.nodes == self.allowed { Err(Interrupted) } else { Ok(()) }
    }
}

/// Runs `lead` on this thread and `help` on `threads - 1` others, numbered from 1. If the system
/// has no more threads to give, the work is done by those that it has given.
pub(crate) fn with_helpers<L, H: Send>(
    threads: usize,
    help: impl Fn(usize) -> H + Sync,
    lead: impl FnOnce() -> L,
) -> (L, Vec<H>) {
    const STACK_BYTES: usize = 64 << 20;
    std::thread::scope(|scope| {
        let help = &help;
        let helpers = Vec::from_iter((1..threads).map_while(|number| {
            let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, move || help(number)).ok()
        }));
        let led = lead();
        let join = |helper: std::thread::ScopedJoinHandle<'_, H>| {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        (led, helpers.into_iter().map(join).collect())
    })
}

/// Half of what the machine has to spare, or 4 GiB where it does not say.
pub(crate) fn default_memory() -> usize {
    tt::ByteSize::available().map_or(u32::MAX as usize, |available| available.0 / 2)
}
