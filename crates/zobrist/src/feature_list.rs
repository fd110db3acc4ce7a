//! A state's features as a list, from which an evaluation can be learned.

use alloc::vec::Vec;

use crate::Feature;

/// A state that can list the features from which its key is made. They are the inputs of a learned
/// evaluation.
///
/// A struct of containers has this from [`hashed!`](crate::hashed). A state with a hand-made key
/// implements it, and points to it from [`Hashed::features`](crate::Hashed::features):
///
/// ```
/// use zobrist::{FeatureList, Features, Hashed};
///
/// struct Nim { piles: [u8; 7], is_second_to_move: bool }
///
/// impl Features for Nim {
///     fn list_features(&self, list: &mut FeatureList) {
///         list.values(&self.piles);
///         list.value(self.is_second_to_move);
///     }
/// }
///
/// impl Hashed for Nim {
///     fn features(&self) -> Option<&impl Features> {
///         Some(self)
///     }
///     # fn key(&self) -> u64 {
///     #     self.piles.iter().fold(self.is_second_to_move.into(), |key, &pile| key << 8 | u64::from(pile))
///     # }
///     # fn recomputed_key(&self) -> u64 { self.key() }
///     // ...and the key, as before.
/// }
/// assert!(Nim { piles: [1; 7], is_second_to_move: false }.features().is_some());
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not list its features",
    note = "implement `Features`, whose one method lists the board and whatever else is in the key"
)]
pub trait Features {
    /// Lists the state. Every state of a game must make the same calls, with slices of the same
    /// lengths. A search asks at each evaluation, so mark it `#[inline]`.
    fn list_features(&self, list: &mut FeatureList<'_>);
}

/// Stands for the features of a state that lists none.
pub(crate) enum NoFeatures {}

impl Features for NoFeatures {
    fn list_features(&self, _: &mut FeatureList<'_>) {}
}

/// Takes down a state's features. [`Features`] has an example.
///
/// The list is a row of bytes, each with its own fixed meaning, so that a move's changes are the
/// bytes in which two lists differ.
#[derive(Debug)]
pub struct FeatureList<'l> {
    bytes: &'l mut [u8],
    used: usize,
    meanings: Option<&'l mut Vec<u16>>,
}

impl FeatureList<'_> {
    /// Lists one value, such as whose turn it is.
    #[inline(always)]
    pub fn value(&mut self, value: impl Feature) {
        self.values(&[value]);
    }

    /// Lists a value for each cell or pile, as in a `[Option<Player>; 64]` or a `[u8; 12]`.
    #[inline(always)]
    pub fn values<F: Feature>(&mut self, values: &[F]) {
        // A value that outgrows a byte is listed digit by digit, lowest first.
        let mut count = F::COUNT;
        let mut shift = 0;
        while count > 1 {
            for (byte, value) in self.take(values.len(), count.min(256)).iter_mut().zip(values) {
                *byte = (value.index() >> shift) as u8;
            }
            count = count.div_ceil(256);
            shift += 8;
        }
    }

    /// Lists a bitboard, in which each bit is a feature.
    #[inline(always)]
    pub fn bits(&mut self, bits: u64) {
        if let Some(bytes) = self.take(8, Self::FLAGS.into()).first_chunk_mut() {
            *bytes = bits.to_le_bytes();
        }
    }

    /// The next bytes, or none if there is no room for them all.
    #[inline(always)]
    pub(crate) fn take(&mut self, length: usize, meaning: usize) -> &mut [u8] {
        if let Some(meanings) = &mut self.meanings {
            meanings.extend(core::iter::repeat_n(meaning as u16, length));
        }
        let start = self.used;
        self.used += length;
        self.bytes.get_mut(start..self.used).unwrap_or_default()
    }
}

// Public because `plyward-learn` reads the lists; hidden because a game only writes them.
#[doc(hidden)]
impl FeatureList<'_> {
    /// The meaning of a byte that holds eight features, one in each bit.
    pub const FLAGS: u16 = 0;

    /// The meaning of each byte of a state's list: how many values it has, or [`Self::FLAGS`].
    pub fn meanings(state: &dyn Features) -> Vec<u16> {
        let mut meanings = Vec::new();
        let list = &mut FeatureList { bytes: &mut [], used: 0, meanings: Some(&mut meanings) };
        state.list_features(list);
        meanings
    }

    /// Writes a state's list over the start of `bytes`.
    #[inline(always)]
    pub fn write(state: &impl Features, bytes: &mut [u8]) {
        state.list_features(&mut FeatureList { bytes, used: 0, meanings: None });
    }
}
