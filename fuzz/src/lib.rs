//! Every parser as a function of bytes that must neither panic nor hang, and inputs to try.

mod mutation;
mod targets;

pub use mutation::mutations;
pub use targets::{TARGETS, Target};
