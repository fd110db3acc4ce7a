use std::time::Duration;

/// One player's time, in seconds, under Canadian byo-yomi.
#[derive(Clone, Copy)]
pub struct Clock {
    period: f64,
    stones_per_period: u32,
    left: f64,
    /// Still to play in this period; 0 in main time.
    stones: u32,
}

impl Clock {
    /// `None` for GTP's way of saying that there is no limit.
    pub fn new(main: f64, period: f64, stones_per_period: u32) -> Option<Self> {
        let is_unlimited = period > 0.0 && stones_per_period == 0 || main == 0.0 && period == 0.0;
        (!is_unlimited).then_some(Self { period, stones_per_period, left: main, stones: 0 })
    }

    pub fn with_left(clock: Option<Self>, left: f64, stones: u32) -> Self {
        Self {
            left,
            stones,
            ..clock.unwrap_or(Self { period: 0.0, stones_per_period: 0, left, stones })
        }
    }

    /// The time for one move, with some kept back for the connection.
    pub fn allowance(self, empty_points: usize) -> Duration {
        let overtime = if self.stones_per_period > 0 {
            self.period / f64::from(self.stones_per_period)
        } else {
            0.0
        };
        let share = match self.stones {
            0 => self.left / (empty_points as f64 / 3.0 + 10.0) + overtime,
            stones => self.left / f64::from(stones),
        };
        Duration::from_secs_f64((0.9 * share - 0.05).max(0.5 * share).clamp(0.0, 86_400.0))
    }

    /// Keeps the clock running for controllers that send no `time_left`.
    pub fn spend(&mut self, time: Duration) {
        self.left -= time.as_secs_f64();
        if self.stones == 0 && self.left <= 0.0 && self.stones_per_period > 0 {
            (self.left, self.stones) = (self.left + self.period, self.stones_per_period);
        }
        match self.stones {
            0 => {}
            1 => (self.left, self.stones) = (self.period, self.stones_per_period),
            _ => self.stones -= 1,
        }
    }
}
