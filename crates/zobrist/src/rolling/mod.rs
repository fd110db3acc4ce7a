//! Hashes of every window of a sequence, each from the last in constant time.
//!
//! None of them is cryptographic. Where a match must be certain, compare the windows.
//!
//! ```
//! use zobrist::{Seed, rolling::RabinKarp};
//!
//! let hasher = RabinKarp::new(Seed::named("find"), 4)?;
//! let wanted = hasher.hash(b"abra");
//! let places = hasher.windows(b"abracadabra").enumerate().filter(|&(_, hash)| hash == wanted);
//! assert!(places.map(|(place, _)| place).eq([0, 7]));
//! # Ok::<(), zobrist::rolling::RollingError>(())
//! ```

mod cyclic;
mod nthash;
mod rabin_karp;

use core::fmt;

pub use cyclic::Cyclic;
pub use nthash::NtHash;
pub use rabin_karp::RabinKarp;

/// Why a sequence cannot be hashed.
///
/// ```
/// use zobrist::rolling::{NtHash, RollingError};
///
/// assert_eq!(NtHash::new(0).err(), Some(RollingError::EmptyWindow));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RollingError {
    /// A window must have at least one symbol.
    EmptyWindow,
    /// A DNA sequence has something other than A, C, G, T or N.
    #[non_exhaustive]
    NotABase {
        /// What was found.
        byte: u8,
        /// Where, counting from 0.
        place: usize,
    },
}

impl fmt::Display for RollingError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyWindow => out.write_str("a window must have at least one symbol"),
            Self::NotABase { byte, place } => {
                write!(out, "`{}` at offset {place} is not A, C, G, T or N", byte.escape_ascii())
            }
        }
    }
}

impl core::error::Error for RollingError {}

fn nonempty(window: usize) -> Result<usize, RollingError> {
    if window == 0 { Err(RollingError::EmptyWindow) } else { Ok(window) }
}

/// The state of each window of `text`. `enter` adds a symbol at the end, and `leave` takes one
/// from the start of a whole window.
#[inline(always)]
fn slide<S: Copy + Default>(
    text: &[u8],
    window: usize,
    enter: impl Fn(S, u8) -> S,
    leave: impl Fn(S, u8) -> S,
) -> impl ExactSizeIterator<Item = S> {
    let (head, rest) = text.split_at(text.len().min(window - 1));
    let mut state = head.iter().fold(S::default(), |state, &symbol| enter(state, symbol));
    rest.iter().zip(text).map(move |(&last, &first)| {
        let whole = enter(state, last);
        state = leave(whole, first);
        whole
    })
}
