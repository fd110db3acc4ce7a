use crate::{Full, VisitedSet};

/// A visited set that keeps only each state's 64-bit key. It is smaller for large states, and
/// **not exact**: a new state that shares a key with an old one is taken for it, and lost.
///
/// ```
/// let mut seen = tt::FingerprintSet::new(1 << 20);
/// assert_eq!([seen.insert(7), seen.insert(7), seen.insert(8)], [Ok(true), Ok(false), Ok(true)]);
/// assert_eq!(seen.chance_of_loss(), 0.5f64.powi(64));
/// ```
#[derive(Debug)]
pub struct FingerprintSet(VisitedSet<u64>);

impl FingerprintSet {
    /// An empty set that grows as far as `cap` bytes.
    pub fn new(cap: usize) -> Self {
        Self(VisitedSet::new(cap))
    }

    /// Adds a key, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, key: u64) -> Result<bool, Full> {
        self.0.insert(key)
    }

    /// As [`VisitedSet::insert_all`].
    #[inline]
    pub fn insert_all(&mut self, keys: &[u64], on_new: impl FnMut(usize)) -> Result<(), Full> {
        self.0.insert_all(keys, on_new)
    }

    /// How many keys it holds.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The chance that some state has been lost so far, if keys are as good as random.
    pub fn chance_of_loss(&self) -> f64 {
        let pairs = self.len() as f64 * self.len().saturating_sub(1) as f64 / 2.0;
        -(-pairs / 2f64.powi(64)).exp_m1()
    }
}
