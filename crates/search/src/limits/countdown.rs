//! Stands in for the timer thread in a build that has no threads.

use std::time::Duration;

/// Counts the steps until the clock is next read. Their number follows the pace of the search, so
/// that slow steps do not make it late and quick ones do not pay for a clock each.
#[derive(Debug)]
pub(super) struct Countdown {
    steps_left: u32,
    steps: u32,
    started: Duration,
}

impl Countdown {
    const INTERVAL: Duration = Duration::from_micros(500);
    /// Bounds the delay where steps turn slow all at once.
    const MOST_STEPS: u32 = 256;

    pub(super) fn new() -> Self {
        Self { steps_left: 0, steps: 0, started: Duration::ZERO }
    }

    /// Counts a step. Once it has run out, it stays so until it is restarted.
    #[inline(always)]
    pub(super) fn runs_out(&mut self) -> bool {
        self.steps_left = self.steps_left.saturating_sub(1);
        self.steps_left == 0
    }

    /// Allows as many steps as took an interval last time. A coarse clock may show no time to
    /// have passed, so their number at most doubles.
    pub(super) fn restart(&mut self, now: Duration) {
        let taken = self.steps.saturating_sub(self.steps_left);
        let took = now.saturating_sub(self.started);
        let fitting = (Self::INTERVAL * taken).as_nanos() / took.as_nanos().max(1);
        let most = (2 * taken).clamp(1, Self::MOST_STEPS);
        self.steps = fitting.clamp(1, most.into()) as u32;
        self.steps_left = self.steps;
        self.started = now;
    }

    /// For a search that has no time limit.
    pub(super) fn suspend(&mut self) {
        self.steps_left = u32::MAX;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The longest wait between readings of the clock over 10,000 steps, and how many there are.
    fn readings(step: Duration) -> (Duration, u32) {
        let mut countdown = Countdown::new();
        let mut longest = Duration::ZERO;
        let mut count = 0;
        for now in (1..=10_000).map(|steps| step * steps) {
            if countdown.runs_out() {
                longest = longest.max(now - countdown.started);
                count += 1;
                countdown.restart(now);
            }
        }
        (longest, count)
    }

    #[test]
    fn the_clock_is_read_after_every_slow_step_and_after_few_quick_ones() {
        let slow = Duration::from_millis(5);
        assert_eq!(readings(slow), (slow, 10_000));
        assert_eq!(readings(Duration::from_micros(50)).0, Countdown::INTERVAL);
        assert!(readings(Duration::from_nanos(20)).1 < 50);
    }
}
