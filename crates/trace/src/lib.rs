//! Replays the table traffic of any engine under each replacement policy, and finds the most hits
//! that any policy could have had.
//!
//! ```
//! use plyward_trace::{Recording, Size};
//! use tt::policy::Builtin;
//!
//! let mut recording = Recording::new(0);
//! recording.read("store,a,5,900\nstore,b,1,3\nprobe,a,5\nprobe,b,1\nprobe,b,1\n")?;
//! let mut trace = recording.finish()?;
//!
//! let one_slot = Size::new(1, 1)?;
//! assert_eq!(trace.replay(Builtin::Depth, one_slot)?.hits, 1);
//! assert_eq!(trace.replay(Builtin::Always, one_slot)?.hits, 2);
//! assert_eq!(trace.optimal(one_slot)?.hits, 2);
//! # Ok::<(), plyward_trace::TraceError>(())
//! ```
//!
//! A replay shows what each policy would have kept. It does not show the nodes of a search that
//! would then have gone otherwise.

mod chains;
mod error;
mod event;
mod flow;
mod record;
mod recording;
mod size;
mod spool;
mod table;
mod tally;
mod trace;

pub use error::TraceError;
pub use event::Event;
pub use recording::Recording;
pub use size::Size;
pub use tally::Tally;
pub use trace::Trace;
