use std::ops::AddAssign;
use std::time::Duration;

use tt::Counters;

/// What a search did, summed over its threads.
///
/// ```
/// let game = plyward_tictactoe::TicTacToe::default();
/// let mut total = search::Stats::default();
/// total += search::census::Census::new().count(&game).stats;
/// assert_eq!(total.nodes, 5478);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Positions visited.
    pub nodes: u64,
    /// Time on the wall clock.
    pub elapsed: Duration,
    /// Table traffic.
    pub table: Counters,
    /// Nodes that a table entry settled without a search.
    pub table_cutoffs: u64,
    /// Nodes at which a move proved so good that the rest were skipped.
    pub move_cutoffs: u64,
    /// Those of `move_cutoffs` where that move came from the table.
    pub stored_move_cutoffs: u64,
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.elapsed += other.elapsed;
        self.table += other.table;
        self.table_cutoffs += other.table_cutoffs;
        self.move_cutoffs += other.move_cutoffs;
        self.stored_move_cutoffs += other.stored_move_cutoffs;
    }
}

/// The size of a subtree as entries store it: log2 of its nodes, in five bits.
#[inline(always)]
pub(crate) fn work(nodes: u64) -> u8 {
    (nodes | 1).ilog2().min(31) as u8
}
