//! A transposition table that threads share without locks. It knows no game.
//!
//! A [`Table`] is generic over what it holds (a [`Payload`]), what it gives up when full (a
//! [`Policy`]) and how much of the key it verifies (a [`Layout`]).
//!
//! ```
//! use tt::{Cache, Table, Wide, policy::Always};
//!
//! let table: Table<u64, Always, Wide> = Table::new(1 << 20, Always)?;
//! table.store(0xfeed, 42);
//! assert_eq!(table.probe(0xfeed), Some(42));
//! assert_eq!(table.probe(0xbeef), None);
//! # Ok::<(), tt::SizeError>(())
//! ```
//!
//! A table forgets. To remember every state exactly, use a [`VisitedSet`].

mod cache;
mod counters;
mod fingerprints;
mod layout;
mod memory;
mod payload;
pub mod policy;
mod sequence;
mod size;
#[cfg(all(feature = "system", not(target_family = "wasm")))]
mod system;
mod table;
mod visited;

pub use cache::{Cache, NoCache, Stored};
pub use counters::Counters;
pub use fingerprints::FingerprintSet;
pub use layout::{Dense, Layout, Wide};
pub use memory::{SharedMemory, prefetch};
pub use payload::{AtDepth, Bound, Generation, Payload, Ranked, Words};
pub use policy::{Bucket, Policy};
pub use size::{ByteSize, SizeError};
pub use table::{LoadError, Table};
pub use visited::{Full, VisitedSet, key_of_bits};
