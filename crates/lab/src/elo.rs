use crate::Interval;

/// The results of a match for its first contestant. Games come in pairs on one opening, and the
/// pair is the independent sample.
///
/// ```
/// let mut results = plyward_lab::Results::default();
/// results.push(1);
/// results.push(0);
/// let before = results.elo();
/// results.push_replay(1);
/// assert_eq!((results.counts(), results.distinct_games()), ([2, 1, 0], 2));
/// assert_eq!(results.elo().low, before.low);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// Wins, draws and losses, replays included.
    counts: [usize; 3],
    /// For each pair that has a distinct game: the half points of those games, and their number.
    samples: Vec<(u8, u8)>,
    /// Whether the last sample is of the pair that is under way.
    is_sample_open: bool,
}

/// A sequential probability ratio test between two Elo differences, with 5% risk of each error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    null: f64,
    alternative: f64,
}

pub(crate) fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

impl Results {
    /// Adds a game: positive for a win, 0 for a draw, negative for a loss.
    pub fn push(&mut self, result: i32) {
        let halves = (result.signum() + 1) as u8;
        match self.samples.last_mut().filter(|_| self.is_sample_open) {
            Some(sample) => *sample = (sample.0 + halves, 2),
            None => self.samples.push((halves, 1)),
        }
        self.push_replay(result);
        self.is_sample_open = !self.is_between_pairs();
    }

    /// Adds a game that repeats an earlier one move for move. It counts in the score, but is no
    /// new evidence for [`elo`](Self::elo) or an [`Sprt`].
    pub fn push_replay(&mut self, result: i32) {
        self.counts[(1 - result.signum()) as usize] += 1;
        self.is_sample_open = false;
    }

    /// Wins, draws and losses.
    pub fn counts(&self) -> [usize; 3] {
        self.counts
    }

    /// How many games were not replays.
    pub fn distinct_games(&self) -> usize {
        self.samples.iter().map(|&(_, games)| usize::from(games)).sum()
    }

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        let [wins, draws, _] = self.counts;
        (2 * wins + draws) as f64 / (2 * self.games().max(1)) as f64
    }

    fn games(&self) -> usize {
        self.counts.iter().sum()
    }

    fn is_between_pairs(&self) -> bool {
        self.games().is_multiple_of(2)
    }

    fn distinct_score(&self) -> f64 {
        let halves: f64 = self.samples.iter().map(|&(halves, _)| f64::from(halves)).sum();
        halves / (2 * self.distinct_games().max(1)) as f64
    }

    /// The number of pairs, and a pair's variance as a share of the most that its mean allows.
    /// One imagined pair of the greatest variance keeps a short run of like results from looking
    /// certain.
    fn dispersion(&self) -> (f64, f64) {
        let mean = self.distinct_score();
        let pairs = self.distinct_games() as f64 / 2.0;
        let square = |&(halves, games): &(u8, u8)| {
            let games = f64::from(games);
            (f64::from(halves) / (2.0 * games) - mean).powi(2) * games / 2.0
        };
        let squares: f64 = self.samples.iter().map(square).sum();
        let most = mean * (1.0 - mean);
        (pairs, if most == 0.0 { 0.5 } else { (squares / most + 1.0) / (pairs + 1.0) })
    }

    /// The Elo difference, with Wilson's 95% interval. It is infinite for a clean sweep, and with
    /// no game it is 0, unbounded either way.
    pub fn elo(&self) -> Interval {
        if self.samples.is_empty() {
            return Interval { estimate: 0.0, low: f64::NEG_INFINITY, high: f64::INFINITY };
        }
        let (pairs, dispersion) = self.dispersion();
        let score = self.distinct_score();
        let weight = 1.96f64.powi(2) * dispersion / pairs;
        let centre = (score + weight / 2.0) / (1.0 + weight);
        let reach =
            (weight * score * (1.0 - score) + weight * weight / 4.0).sqrt() / (1.0 + weight);
        let (low, high) = (
            if score == 0.0 { 0.0 } else { centre - reach },
            if score == 1.0 { 1.0 } else { centre + reach },
        );
        Interval { estimate: elo_of(score), low: elo_of(low), high: elo_of(high) }
    }
}

impl Sprt {
    /// Tests whether the first contestant is `alternative` Elo stronger rather than `null`;
    /// `None` unless `null` is the smaller and both are within 1,000.
    pub fn new(null: f64, alternative: f64) -> Option<Self> {
        (-1000.0 <= null && null < alternative && alternative <= 1000.0)
            .then_some(Self { null, alternative })
    }

    /// The log-likelihood ratio, in the normal approximation.
    pub fn log_likelihood_ratio(self, results: &Results) -> f64 {
        let ((pairs, dispersion), low, high) =
            (results.dispersion(), score_of(self.null), score_of(self.alternative));
        let middle = (low + high) / 2.0;
        pairs * (high - low) * (results.distinct_score() - middle)
            / (dispersion * middle * (1.0 - middle))
    }

    /// Whether the alternative is accepted, once there is enough evidence either way.
    pub fn decision(self, results: &Results) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(results);
        (results.is_between_pairs() && ratio.abs() >= 19f64.ln()).then_some(ratio > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(games: &[i32]) -> Results {
        let mut results = Results::default();
        games.iter().for_each(|&result| results.push(result));
        results
    }

    fn simulate(
        random: &mut fastrand::Rng,
        elo: f64,
        is_done: impl Fn(&Results) -> bool,
    ) -> Results {
        let mut results = Results::default();
        while !is_done(&results) {
            results.push(if random.f64() < score_of(elo) { 1 } else { -1 });
        }
        results
    }

    #[test]
    fn intervals_cover_the_truth_about_95_times_in_100() {
        let mut random = fastrand::Rng::with_seed(1);
        let intervals =
            (0..1000).map(|_| simulate(&mut random, 100.0, |results| results.games() == 60).elo());
        let covered = intervals.filter(|elo| elo.low < 100.0 && 100.0 < elo.high).count();
        assert!((930..=985).contains(&covered), "{covered}");
    }

    #[test]
    fn a_sweep_is_unbounded_and_all_draws_is_not_certain() {
        let sweep = of(&[1; 10]).elo();
        assert!(sweep.estimate.is_infinite() && sweep.high.is_infinite() && sweep.low.is_finite());
        let draws = of(&[0; 10]).elo();
        assert!(draws.estimate == 0.0 && draws.low < -10.0 && draws.high > 10.0);
        assert!((of(&[1, 1, 1, -1]).elo().estimate - 190.85).abs() < 0.01);
    }

    #[test]
    fn the_sequential_test_errs_about_5_times_in_100() {
        let (mut random, test) = (fastrand::Rng::with_seed(2), Sprt::new(0.0, 60.0).unwrap());
        for (elo, wrong) in [(0.0, true), (60.0, false)] {
            let runs = (0..300)
                .map(|_| simulate(&mut random, elo, |results| test.decision(results).is_some()));
            assert!(runs.filter(|results| test.decision(results) == Some(wrong)).count() < 25);
        }
    }
}
