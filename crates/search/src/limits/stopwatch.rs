//! Elapsed time on any platform. Bare WebAssembly has no clock, so there the host lends one.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

const SYSTEM_HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

static HOST_CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Lends the host's monotonic clock to a platform that has none, which is to say
/// `wasm32-unknown-unknown`. `now` gives the time since any fixed moment.
///
/// Only the first call counts, and a platform that has a clock of its own keeps to that.
///
/// ```
/// use std::time::Duration;
///
/// # fn performance_now() -> f64 { 0.0 }
/// search::limits::set_clock(|| Duration::from_secs_f64(performance_now() / 1000.0));
/// assert!(search::limits::has_clock());
/// ```
pub fn set_clock(now: fn() -> Duration) {
    HOST_CLOCK.get_or_init(|| now);
}

/// Whether time can be measured, by the platform's clock or by one given to [`set_clock`].
///
/// Without a clock, elapsed time is always zero and a time limit counts as already reached.
///
/// ```
/// use search::Limits;
///
/// let limits = if search::limits::has_clock() {
///     Limits::new().time(std::time::Duration::from_secs(1))
/// } else {
///     Limits::new().nodes(1_000_000)
/// };
/// ```
pub fn has_clock() -> bool {
    SYSTEM_HAS_CLOCK || HOST_CLOCK.get().is_some()
}

/// Measures elapsed time, like [`Instant`], but never panics on a platform that has no clock.
///
/// ```
/// let stopwatch = search::limits::Stopwatch::start();
/// let earlier = stopwatch.elapsed();
/// assert!(stopwatch.elapsed() >= earlier);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Start);

#[derive(Clone, Copy, Debug)]
enum Start {
    System(Instant),
    Host { now: fn() -> Duration, started: Duration },
    NoClock,
}

impl Stopwatch {
    /// Starts measuring now.
    pub fn start() -> Self {
        if SYSTEM_HAS_CLOCK {
            return Self(Start::System(Instant::now()));
        }
        match HOST_CLOCK.get() {
            Some(&now) => Self(Start::Host { now, started: now() }),
            None => Self(Start::NoClock),
        }
    }

    /// The time since the start, or zero if there was [no clock](has_clock) then.
    pub fn elapsed(&self) -> Duration {
        match self.0 {
            Start::System(started) => started.elapsed(),
            Start::Host { now, started } => now().saturating_sub(started),
            Start::NoClock => Duration::ZERO,
        }
    }

    /// Whether `limit` is reached. Without a clock it is, since the search might never end if not.
    pub(super) fn has_reached(&self, limit: Duration) -> bool {
        matches!(self.0, Start::NoClock) || self.elapsed() >= limit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_clock_no_time_passes_and_every_limit_is_reached() {
        let stopwatch = Stopwatch(Start::NoClock);
        assert_eq!(stopwatch.elapsed(), Duration::ZERO);
        assert!(stopwatch.has_reached(Duration::MAX));
    }

    #[test]
    fn a_host_clock_that_steps_back_gives_zero() {
        let now = || Duration::from_secs(5);
        let since = |seconds| Stopwatch(Start::Host { now, started: Duration::from_secs(seconds) });
        assert_eq!(since(3).elapsed(), Duration::from_secs(2));
        assert_eq!(since(7).elapsed(), Duration::ZERO);
    }
}
