//! The crate's tests, as one binary so that they are linked once.

mod beyond_boards;
mod cell_sets;
mod collisions;
mod containers;
mod generics;
mod grid_boards;
mod keys;
