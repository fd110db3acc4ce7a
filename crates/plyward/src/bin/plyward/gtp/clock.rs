use std::time::Duration;

/// What follows the main time. Times are in seconds.
#[derive(Clone, Copy)]
pub enum Overtime {
    None,
    /// So many stones in each period.
    Canadian {
        period: f64,
        stones: u32,
    },
    /// A period for each move. A controller counts the periods left where GTP counts stones.
    Japanese {
        period: f64,
    },
}

/// One player's time, in seconds.
#[derive(Clone, Copy)]
pub struct Clock {
    overtime: Overtime,
    left: f64,
    /// Still to play in this period; 0 in main time.
    stones: u32,
}

impl Overtime {
    /// The length of a period, and the stones to be played in it.
    fn period(self) -> Option<(f64, u32)> {
        match self {
            Self::Canadian { period, stones: stones @ 1.. } if period > 0.0 => {
                Some((period, stones))
            }
            Self::Japanese { period } if period > 0.0 => Some((period, 1)),
            _ => None,
        }
    }
}

impl Clock {
    /// `None` for GTP's ways of saying that there is no limit.
    pub fn new(main: f64, overtime: Overtime) -> Option<Self> {
        let is_unlimited = match overtime {
            Overtime::Canadian { period, stones: 0 } if period > 0.0 => true,
            _ => main == 0.0 && overtime.period().is_none(),
        };
        (!is_unlimited).then_some(Self { overtime, left: main, stones: 0 })
    }

    /// A clock as `time_left` reports it.
    pub fn with_left(clock: Option<Self>, left: f64, count: u32) -> Self {
        let overtime = clock.map_or(Overtime::None, |clock| clock.overtime);
        let stones =
            if matches!(overtime, Overtime::Japanese { .. }) { count.min(1) } else { count };
        Self { overtime, left, stones }
    }

    /// The time for one move, with some kept back for the connection.
    pub fn allowance(self, empty_points: usize) -> Duration {
        let overtime =
            self.overtime.period().map_or(0.0, |(period, stones)| period / f64::from(stones));
        let share = match self.stones {
            0 => self.left / (empty_points as f64 / 3.0 + 10.0) + overtime,
            stones => self.left / f64::from(stones),
        };
        Duration::from_secs_f64((0.9 * share - 0.05).max(0.5 * share).clamp(0.0, 86_400.0))
    }

    /// Keeps the clock running for controllers that send no `time_left`.
    pub fn spend(&mut self, time: Duration) {
        self.left -= time.as_secs_f64();
        let Some((period, stones)) = self.overtime.period() else {
            self.stones = self.stones.saturating_sub(1);
            return;
        };
        if self.stones == 0 && self.left <= 0.0 {
            (self.left, self.stones) = (self.left + period, stones);
        }
        match self.stones {
            0 => {}
            1 => (self.left, self.stones) = (period, stones),
            _ => self.stones -= 1,
        }
    }
}
