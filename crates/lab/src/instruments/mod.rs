//! Tables that measure rather than race. They serve one thread at a time.

mod any_table;
mod model;
mod recorder;
mod slots;
#[cfg(test)]
mod tests;
mod unbounded;
mod watched;

pub use any_table::{AnyTable, EngineTable};
pub(crate) use model::{Model, Probes};
pub(crate) use recorder::Recorder;
pub(crate) use watched::Backing;
