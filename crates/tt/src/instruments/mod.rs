//! Tables for the laboratory, which measure rather than race. They serve one thread at a time,
//! and are no part of the public interface.

mod model;
mod slots;
mod unbounded;

pub use model::Model;
pub use unbounded::Unbounded;
