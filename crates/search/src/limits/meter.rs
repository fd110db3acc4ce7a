//! One thread's count of its nodes.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::countdown::Countdown;
use super::threads::HAS_THREADS;
use super::{Budget, Halt, Stopwatch, alarm};

/// A limit was reached, so whatever was being computed is void. A search passes it up with `?`,
/// and it converts to [`Halt::Limit`].
///
/// ```
/// use search::limits::{Budget, Halt, Limits};
///
/// let budget = Budget::start(&Limits::new().nodes(0));
/// let interrupted = budget.meter().tick().unwrap_err();
/// assert_eq!(Halt::from(interrupted), Halt::Limit);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a limit was reached")]
#[non_exhaustive]
pub struct Interrupted;

impl From<Interrupted> for Halt {
    #[inline]
    fn from(_: Interrupted) -> Self {
        Self::Limit
    }
}

/// One thread's node count, which says when the search must end.
///
/// A node costs two comparisons. The meter takes nodes from its [`Budget`] in batches, and
/// returns the unused ones when it is dropped.
///
/// ```
/// use search::limits::{Budget, Interrupted, Limits, Meter};
///
/// fn leaves(depth: u32, meter: &mut Meter) -> Result<u64, Interrupted> {
///     meter.tick()?;
///     if depth == 0 {
///         return Ok(1);
///     }
///     Ok(leaves(depth - 1, meter)? + leaves(depth - 1, meter)?)
/// }
///
/// let budget = Budget::start(&Limits::new().nodes(1000));
/// assert_eq!(leaves(3, &mut budget.meter()), Ok(8));
/// assert!(leaves(30, &mut budget.meter()).is_err());
/// ```
#[derive(Debug)]
pub struct Meter<'b> {
    pub(crate) budget: &'b Budget,
    pub(crate) nodes: u64,
    allowed: u64,
    /// How often the alarm had rung when the limits were last found unspent.
    rings: usize,
    /// Used only where no timer can ring the alarm.
    countdown: Countdown,
    overdraft: Option<Overdraft>,
}

/// What may be spent beyond the limits, on work without which there would be no answer.
#[derive(Debug)]
struct Overdraft {
    nodes: u64,
    /// Started when the search was first found to be interrupted.
    lateness: Option<Stopwatch>,
}

impl<'b> Meter<'b> {
    const BATCH: u64 = 1024;
    const OVERDRAFT_TIME: Duration = Duration::from_millis(2);
    /// No count of rings is ever this, so with it the next node looks at the limits.
    const UNCHECKED: usize = usize::MAX;

    pub(super) fn new(budget: &'b Budget) -> Self {
        Self {
            budget,
            nodes: 0,
            allowed: 0,
            rings: Self::UNCHECKED,
            countdown: Countdown::new(),
            overdraft: None,
        }
    }

    /// Counts a node, or fails if the nodes or the time are used up or the search was stopped.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Interrupted> {
        if self.nodes == self.allowed || self.is_alarmed() {
            self.renew()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Fails if the time is up or the search has been stopped. It is for work that may be slow
    /// and is not counted as a node.
    ///
    /// ```
    /// use search::limits::{Budget, Limits, Stop};
    ///
    /// let stop = Stop::new();
    /// let budget = Budget::start(&Limits::new().nodes(0).stop(stop.clone()));
    /// let mut meter = budget.meter();
    /// assert!(meter.poll().is_ok());
    /// stop.raise();
    /// assert!(meter.poll().is_err());
    /// ```
    #[inline(always)]
    pub fn poll(&mut self) -> Result<(), Interrupted> {
        if self.is_alarmed() { self.check() } else { Ok(()) }
    }

    /// Whether [`poll`](Self::poll) would look at the limits.
    #[inline(always)]
    pub(crate) fn is_alarmed(&mut self) -> bool {
        if const { HAS_THREADS } {
            alarm::has_rung_since(self.rings)
        } else {
            self.countdown.runs_out() || alarm::has_rung_since(self.rings)
        }
    }

    /// Lets this thread go up to `nodes`, and a few milliseconds, beyond the limits.
    pub(crate) fn open_overdraft(&mut self, nodes: u64) {
        self.overdraft = Some(Overdraft { nodes, lateness: None });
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
            match self.budget.limits.time {
                Some(_) if !HAS_THREADS => self.countdown.restart(self.budget.elapsed()),
                _ => self.countdown.suspend(),
            }
            return Ok(());
        }
        self.rings = Self::UNCHECKED;
        let overdraft = self.overdraft.as_mut().ok_or(Interrupted)?;
        let late = overdraft.lateness.get_or_insert_with(Stopwatch::start).elapsed();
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

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.granted.fetch_sub(self.allowed - self.nodes, Relaxed);
    }
}
