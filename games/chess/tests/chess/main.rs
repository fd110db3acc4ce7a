//! The crate's tests, as one binary so that they are linked once.

mod endings;
mod formats;
mod known_positions;
mod random_play;
