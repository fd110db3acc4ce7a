//! The word in which every heuristic keeps its state between moves.

/// The bound in the low byte. Pattern databases keep each group's share in the bytes above.
pub(crate) type Estimate = u64;
