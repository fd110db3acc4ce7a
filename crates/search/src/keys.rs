//! What the searches ask of the keys in a table.

use plyward_game::Game;
use tt::Cache;

/// A search that must be exact was given a table that checks only part of the key.
///
/// ```
/// use search::{Solver, solver::Bounds};
/// use tt::{Dense, Table, policy::Builtin};
///
/// let dense: Table<Bounds, _, Dense> = Table::new(4096, Builtin::default())?;
/// assert!(Solver::new(&dense).is_err());
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("proofs and counts need a table that verifies the whole key: use the wide layout")]
#[non_exhaustive]
pub struct InexactTable;

pub(crate) fn require_whole_keys<P>(table: &impl Cache<P>) -> Result<(), InexactTable> {
    if table.verifies_whole_key() { Ok(()) } else { Err(InexactTable) }
}

/// What to XOR into a key, so that games under different rules can share a table. It is 0, and
/// costs nothing, for a game that has one set of rules.
#[inline]
pub(crate) fn rules_salt(game: &impl Game) -> u64 {
    tt::key_of_bits(&game.rules_key())
}
