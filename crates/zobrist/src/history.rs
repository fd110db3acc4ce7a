use alloc::vec::Vec;

/// The keys of the positions that came before the present one, for repetition rules.
///
/// ```
/// let mut history = zobrist::KeyHistory::new();
/// for key in [7, 1, 2, 3] {
///     history.push(key);
/// }
/// // Look 4, 6, 8... plies back, as chess does.
/// assert_eq!(history.distances(7, 4, 2, 100).next(), Some(4));
/// ```
#[derive(Debug, Default, PartialEq, Eq)]
pub struct KeyHistory {
    keys: Vec<u64>,
}

impl Clone for KeyHistory {
    fn clone(&self) -> Self {
        Self { keys: self.keys.clone() }
    }

    /// Reuses the memory.
    fn clone_from(&mut self, source: &Self) {
        self.keys.clone_from(&source.keys);
    }
}

impl KeyHistory {
    /// An empty history.
    pub const fn new() -> Self {
        Self { keys: Vec::new() }
    }

    /// Records the position that a move is about to leave.
    #[inline]
    pub fn push(&mut self, key: u64) {
        self.keys.push(key);
    }

    /// Forgets the latest position and returns its key.
    #[inline]
    pub fn pop(&mut self) -> Option<u64> {
        self.keys.pop()
    }

    /// Every key, oldest first.
    #[inline]
    pub fn as_slice(&self) -> &[u64] {
        &self.keys
    }

    /// How many plies ago `key` occurred, nearest first, looking `nearest` plies back and then
    /// every `step` plies as far as `farthest`. The latest key is 1 ply back.
    ///
    /// # Panics
    /// If `step` is 0.
    #[inline]
    pub fn distances(
        &self,
        key: u64,
        nearest: usize,
        step: usize,
        farthest: usize,
    ) -> impl Iterator<Item = usize> {
        let length = self.keys.len();
        (nearest..farthest.min(length) + 1)
            .step_by(step)
            .filter(move |&back| self.keys.get(length - back) == Some(&key))
    }
}
