use crate::Interval;

/// The results of a match for its first contestant. Games come in pairs on one opening, and the
/// pair is the independent sample.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// Half points, game by game.
    games: Vec<u8>,
}

/// A sequential probability ratio test between two Elo differences, with 5% risk of each error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    null: f64,
    alternative: f64,
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

impl Results {
    /// Adds a game: positive for a win, 0 for a draw, negative for a loss.
    pub fn push(&mut self, result: i32) {
        self.games.push((result.signum() + 1) as u8);
    }

    /// Wins, draws and losses.
    pub fn counts(&self) -> [usize; 3] {
        [2, 1, 0].map(|halves| self.games.iter().filter(|&&game| game == halves).count())
    }

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.games.iter().map(|&halves| f64::from(halves)).sum::<f64>()
            / (2 * self.games.len().max(1)) as f64
    }

    /// The number of pairs, and a pair's variance as a share of the most that its mean allows.
    /// One imagined pair of the greatest variance keeps a short run of like results from looking
    /// certain.
    fn dispersion(&self) -> (f64, f64) {
        let (mean, pairs) = (self.score(), self.games.len() as f64 / 2.0);
        let deviation =
            |pair: &[u8]| f64::from(pair.iter().sum::<u8>()) / (2 * pair.len()) as f64 - mean;
        let squares: f64 = self
            .games
            .chunks(2)
            .map(|pair| deviation(pair).powi(2) * pair.len() as f64 / 2.0)
            .sum();
        let most = mean * (1.0 - mean);
        (pairs, if most == 0.0 { 0.5 } else { (squares / most + 1.0) / (pairs + 1.0) })
    }

    /// The Elo difference, with Wilson's 95% interval. It is infinite for a clean sweep.
    pub fn elo(&self) -> Interval {
        let ((pairs, dispersion), score) = (self.dispersion(), self.score());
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
        pairs * (high - low) * (results.score() - middle) / (dispersion * middle * (1.0 - middle))
    }

    /// Whether the alternative is accepted, once there is enough evidence either way.
    pub fn decision(self, results: &Results) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(results);
        (results.games.len().is_multiple_of(2) && ratio.abs() >= 19f64.ln()).then_some(ratio > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
        let intervals = (0..1000)
            .map(|_| simulate(&mut random, 100.0, |results| results.games.len() == 60).elo());
        let covered = intervals.filter(|elo| elo.low < 100.0 && 100.0 < elo.high).count();
        assert!((930..=985).contains(&covered), "{covered}");
    }

    #[test]
    fn a_sweep_is_unbounded_and_all_draws_is_not_certain() {
        let sweep = Results { games: vec![2; 10] }.elo();
        assert!(sweep.estimate.is_infinite() && sweep.high.is_infinite() && sweep.low.is_finite());
        let draws = Results { games: vec![1; 10] }.elo();
        assert!(draws.estimate == 0.0 && draws.low < -10.0 && draws.high > 10.0);
        assert!((Results { games: vec![2, 2, 2, 0] }.elo().estimate - 190.85).abs() < 0.01);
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
