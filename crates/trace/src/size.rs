use crate::TraceError;

const MOST_WAYS: usize = 4096;

/// The size of a table to replay on.
///
/// ```
/// assert_eq!(plyward_trace::Size::new(1000, 3)?.slots(), 999);
/// # Ok::<(), plyward_trace::TraceError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    buckets: usize,
    pub(crate) ways: usize,
}

impl Size {
    /// As many buckets of 1 to 4,096 `ways` as fit in `entries`.
    pub fn new(entries: usize, ways: usize) -> Result<Self, TraceError> {
        if !(1..=MOST_WAYS).contains(&ways) {
            return Err(TraceError::Shape(format!(
                "a bucket has 1 to {MOST_WAYS} ways, not {ways}"
            )));
        } else if entries < ways {
            let cause = format!("a table of {entries} entries is less than a bucket of {ways}");
            return Err(TraceError::Shape(cause));
        }
        Ok(Self { buckets: entries / ways, ways })
    }

    /// The entries that it holds.
    pub fn slots(self) -> usize {
        self.buckets * self.ways
    }

    /// The bucket of `hash` as the real table finds it, and the bits of the hash that are left.
    #[inline]
    pub(crate) fn locate(self, hash: u64) -> (usize, u64) {
        let scaled = u128::from(hash) * self.buckets as u128;
        ((scaled >> 64) as usize, scaled as u64)
    }
}
