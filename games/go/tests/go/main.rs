//! The crate's tests, as one binary so that they are linked once.

mod rules;
mod sgf;
mod solving;
