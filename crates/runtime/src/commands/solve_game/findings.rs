//! What the engines have proved of one position between them, and what they have left to spend.

use std::time::Duration;

use plyward_game::MAX_SCORE;
use search::limits::Stopwatch;
use search::{Halt, Limits, Stats, Stop};

use super::Method;
use crate::erased::ValueBounds;
use crate::monitor::Monitor;
use crate::settings::Settings;

const CONTRADICTION: Halt =
    Halt::Unsuitable("the engines contradict each other, so a hook is wrong: run the checker");

pub(super) struct Findings {
    bounds: ValueBounds,
    /// The one that settled the question, or else that ran last.
    method: Method,
    winner_only: bool,
    limits: Limits,
    time: Option<Duration>,
    stop: Stop,
    stopwatch: Stopwatch,
}

impl Findings {
    pub(super) fn new(
        settings: &Settings,
        monitor: &Monitor,
        limits: &Limits,
        stopwatch: Stopwatch,
    ) -> Self {
        Self {
            bounds: Self::nothing(Halt::Limit),
            method: Method::Solver,
            winner_only: settings.winner_only,
            limits: monitor.watching(limits),
            time: settings.time,
            stop: monitor.stop.clone(),
            stopwatch,
        }
    }

    fn nothing(halt: Halt) -> ValueBounds {
        ValueBounds {
            lower: -MAX_SCORE,
            upper: MAX_SCORE,
            best: None,
            win_in: None,
            halt: Some(halt),
            collision_risk: 0.0,
            stats: Stats::default(),
        }
    }

    fn spent(&self) -> Stats {
        let mut stats = self.bounds.stats;
        stats.elapsed = self.stopwatch.elapsed();
        stats
    }

    pub(super) fn limits_left(&self) -> Limits {
        self.limits.clone().after(&self.spent())
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.limits_left().node_limit().unwrap_or(u64::MAX)
    }

    pub(super) fn nodes_spent(&self) -> u64 {
        self.bounds.stats.nodes
    }

    /// If a win is proven and its distance is wanted but not known, the method that proved it and
    /// whether the mover is the winner.
    pub(super) fn winner_without_distance(&self) -> Option<(Method, bool)> {
        let ValueBounds { lower, win_in, halt, .. } = &self.bounds;
        let is_wanted = halt.is_none() && *lower != 0 && win_in.is_none() && !self.winner_only;
        is_wanted.then_some((self.method, *lower > 0))
    }

    /// At most `nodes` of what is left.
    pub(super) fn turn_of(&self, nodes: u64) -> Limits {
        self.limits_left().nodes(nodes.min(self.nodes_left()))
    }

    /// At most `nodes`, and half of the nodes and the time that are left.
    pub(super) fn half_up_to(&self, nodes: u64) -> Limits {
        let limits = self.turn_of(nodes.min(self.nodes_left() / 2));
        match self.time {
            Some(time) => limits.time(time.saturating_sub(self.stopwatch.elapsed()) / 2),
            None => limits,
        }
    }

    /// Whether there is an answer, or no way left to one.
    pub(super) fn is_final(&self) -> bool {
        let is_late = self.time.is_some_and(|time| self.stopwatch.elapsed() >= time);
        let is_spent = is_late || self.stop.is_raised() || self.nodes_left() == 0;
        is_spent || self.bounds.halt.is_none() || self.bounds.halt == Some(CONTRADICTION)
    }

    pub(super) fn spend(&mut self, stats: Stats) {
        self.bounds.stats += stats;
    }

    pub(super) fn add(&mut self, method: Method, found: ValueBounds) {
        self.spend(found.stats);
        // A search for the distance that comes to nothing takes nothing from the proof.
        if self.bounds.halt.is_none() && found.halt.is_some() {
            return;
        }
        self.method = method;
        let known = &mut self.bounds;
        let is_proven = found.halt.is_none();
        let has_better_move = found.lower > known.lower
            || found.lower == known.lower && (is_proven || known.best.is_none());
        if has_better_move {
            known.best = found.best;
        }
        known.lower = known.lower.max(found.lower);
        known.upper = known.upper.min(found.upper);
        known.win_in = found.win_in;
        known.collision_risk = (known.collision_risk + found.collision_risk).min(1.0);
        let have_met = match self.winner_only {
            true => known.lower.signum() == known.upper.signum(),
            false => known.lower == known.upper,
        };
        known.halt = found.halt.filter(|_| !have_met || known.best.is_none());
        if known.lower > known.upper {
            *known = ValueBounds { stats: known.stats, ..Self::nothing(CONTRADICTION) };
        }
    }

    pub(super) fn finish(mut self) -> (Method, ValueBounds) {
        self.bounds.stats = self.spent();
        (self.method, self.bounds)
    }
}
