use super::{RollingError, nonempty, slide};
use crate::Seed;

/// The cyclic polynomial hash (buzhash): the XOR of each byte's key, rotated by its distance from
/// the window's end.
///
/// Rotations repeat every 64 places, so equal bytes that far apart cancel. For longer windows,
/// use [`RabinKarp`](super::RabinKarp).
///
/// ```
/// use zobrist::{Seed, rolling::Cyclic};
///
/// let hasher = Cyclic::new(Seed::named("chunks"), 3).unwrap();
/// assert_eq!(hasher.roll(hasher.hash(b"abc"), b'a', b'd'), hasher.hash(b"bcd"));
/// ```
#[derive(Clone, Debug)]
pub struct Cyclic {
    keys: [u64; 256],
    window: usize,
}

impl Cyclic {
    /// A hasher of `window` bytes at a time, with the keys of `seed`.
    pub fn new(seed: Seed, window: usize) -> Result<Self, RollingError> {
        Ok(Self { keys: seed.first_keys(), window: nonempty(window)? })
    }

    /// The hash of all of `bytes`.
    pub fn hash(&self, bytes: &[u8]) -> u64 {
        bytes.iter().fold(0, |hash, &byte| self.enter(hash, byte))
    }

    /// The next window's hash, when `leaving` drops off the start and `entering` joins the end.
    #[inline]
    pub fn roll(&self, hash: u64, leaving: u8, entering: u8) -> u64 {
        self.enter(self.leave(hash, leaving), entering)
    }

    /// The hash of each window in turn; none if `text` is shorter than one.
    #[inline]
    pub fn windows(&self, text: &[u8]) -> impl ExactSizeIterator<Item = u64> {
        slide(
            text,
            self.window,
            |hash, byte| self.enter(hash, byte),
            |hash, byte| self.leave(hash, byte),
        )
    }

    #[inline]
    fn enter(&self, hash: u64, byte: u8) -> u64 {
        hash.rotate_left(1) ^ self.keys[usize::from(byte)]
    }

    #[inline]
    fn leave(&self, hash: u64, byte: u8) -> u64 {
        hash ^ self.keys[usize::from(byte)].rotate_left(((self.window - 1) % 64) as u32)
    }
}
