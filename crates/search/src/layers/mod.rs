//! What the searches through whole layers share: memory, the disk, and the ranks of a cluster.

pub(crate) mod folder;
pub(crate) mod hash;
pub(crate) mod resources;
pub(crate) mod router;
pub(crate) mod spool;
pub(crate) mod team;
pub(crate) mod walk;

use crate::limits::Halt;

/// Takes states, or the bytes of their records, a run at a time.
pub(crate) type Visitor<'v, T> = dyn FnMut(&[T]) -> Result<(), Halt> + 'v;
