use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

/// A comparison makes many intervals, so at 95% it would often have a wrong one.
const CONFIDENCE: f64 = 0.99;

/// An estimate with its confidence interval: 99% in a comparison, and 95% in a match. An end that
/// the data does not bound is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The best guess.
    pub estimate: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// The sum of `numerators` over the sum of `denominators`, from independent pairs, by Student's
    /// t as for so many `samples`.
    ///
    /// Where the numerators count rare events of size `grain`, they are often all alike by chance.
    /// One imagined event either way keeps that from looking certain.
    pub(crate) fn of_ratio(
        numerators: &[f64],
        denominators: &[f64],
        samples: usize,
        grain: f64,
    ) -> Self {
        let scale = denominators.mean().max(1e-12);
        let ratio = numerators.mean() / scale;
        let residuals =
            numerators.iter().zip(denominators).map(|(top, bottom)| (top - ratio * bottom) / scale);
        let count = numerators.len() as f64;
        let error = (residuals.variance() / count + 2.0 * (grain / scale / count).powi(2)).sqrt();
        let reach = match StudentsT::new(0.0, 1.0, samples as f64 - 1.0) {
            Ok(t) if numerators.len() > 1 => t.inverse_cdf(0.5 + CONFIDENCE / 2.0) * error,
            _ => f64::INFINITY,
        };
        Self { estimate: ratio, low: ratio - reach, high: ratio + reach }
    }

    /// How far it reaches either way.
    pub(crate) fn reach(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// The same interval on another scale, which must rise with this one.
    pub(crate) fn map(self, scale: impl Fn(f64) -> f64) -> Self {
        Self { estimate: scale(self.estimate), low: scale(self.low), high: scale(self.high) }
    }

    /// Without what is impossible. An end that the data does not bound stays so.
    pub(crate) fn within(self, least: f64, most: f64) -> Self {
        self.map(|value| if value.is_finite() { value.clamp(least, most) } else { value })
    }

    /// As it will be printed, but with no minus sign before a zero.
    pub(crate) fn rounded(self, decimals: usize) -> Self {
        let scale = 10f64.powi(decimals as i32);
        self.map(|value| (value * scale).round() / scale + 0.0)
    }

    pub(crate) fn negated(self) -> Self {
        Self { estimate: -self.estimate, low: -self.high, high: -self.low }
    }

    pub(crate) fn covering(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::Interval;

    #[test]
    fn a_mean_uses_students_t() {
        // The standard error is 1 / sqrt(2), and t is 4.604 for four degrees of freedom.
        let interval = Interval::of_ratio(&[1.0, 2.0, 3.0, 4.0, 5.0], &[1.0; 5], 5, 0.0);
        assert!((interval.high - 3.0 - 4.604 / 2f64.sqrt()).abs() < 0.001);
        assert_eq!(Interval::of_ratio(&[1.0], &[1.0], 16, 0.0).low, f64::NEG_INFINITY);
    }

    #[test]
    fn no_event_in_fifty_tries_is_no_proof_of_none() {
        // At 99%, the exact binomial bound is 8.8%.
        let interval = Interval::of_ratio(&[0.0; 50], &[1.0; 50], 50, 1.0);
        assert!((0.07..0.1).contains(&interval.high));
    }

    #[test]
    fn pairing_removes_what_both_sides_share() {
        let interval = Interval::of_ratio(&[9.0, 900.0, 90.0], &[10.0, 1000.0, 100.0], 3, 0.0);
        assert!((interval.low - 0.9).abs() < 1e-9 && (interval.high - 0.9).abs() < 1e-9);
    }
}
