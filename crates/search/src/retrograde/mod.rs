//! Retrograde analysis.
#![allow(dead_code)]

mod outcome;
pub(crate) mod slices;

pub use outcome::Outcome;
