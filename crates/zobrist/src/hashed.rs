use alloc::vec::Vec;

use crate::Features;
use crate::feature_list::NoFeatures;

/// A state with a 64-bit key.
///
/// [`hashed!`](crate::hashed) implements it for a struct of containers. A state that fits in
/// 64 bits can be its own key:
///
/// ```
/// use zobrist::Hashed;
///
/// struct Nim { piles: [u8; 8] }
///
/// impl Hashed for Nim {
///     fn key(&self) -> u64 {
///         u64::from_le_bytes(self.piles)
///     }
///
///     fn recomputed_key(&self) -> u64 {
///         self.key()
///     }
/// }
/// assert_ne!(Nim { piles: [1; 8] }.key(), Nim { piles: [2; 8] }.key());
/// ```
pub trait Hashed {
    /// The key, kept up to date as the state changes. It covers everything that bears on the
    /// state's future, history apart. It need not look random: tables mix it first.
    fn key(&self) -> u64;

    /// The same key worked out from the state alone, trusting nothing incremental.
    fn recomputed_key(&self) -> u64;

    /// Every key that may be XORed into the state's, so that an audit can look for
    /// [a few that cancel](crate::ZeroSubset). By default none are named.
    fn base_keys(&self) -> Vec<u64> {
        Vec::new()
    }

    /// `Some(self)` in a state that lists its [`Features`], so that an evaluation can be learned
    /// for it. It must be given in all states of a game, or in none.
    #[inline(always)]
    fn features(&self) -> Option<&impl Features>
    where
        Self: Sized,
    {
        None::<&NoFeatures>
    }
}
