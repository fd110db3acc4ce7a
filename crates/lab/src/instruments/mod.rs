//! Tables that measure rather than race. They serve one thread at a time.

mod any_table;
mod model;
mod slots;
#[cfg(test)]
mod tests;
mod unbounded;

pub use any_table::AnyTable;
pub(crate) use model::{Model, Probes};
