//! The processes that share one count.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

/// One process's link to the others that share a count with it. They are called ranks, as in MPI,
/// on which the crate `plyward-cluster` implements this.
///
/// Every rank starts the same [`Exploration`](crate::puzzle::Exploration::on) or
/// [`GameExploration`](crate::GameExploration::on), and gets the same result. Each state belongs to
/// one rank, by its hash, and only that rank stores and expands it.
///
/// ```
/// use std::sync::Arc;
///
/// use search::{Cluster, Limits, puzzle::Bfs};
///
/// /// A cluster of one, which has only itself to talk to.
/// #[derive(Debug)]
/// struct Alone;
///
/// impl Cluster for Alone {
///     fn rank(&self) -> usize { 0 }
///     fn size(&self) -> usize { 1 }
///     fn exchange(&self, outgoing: &[&[u8]], incoming: &mut [&mut [u8]]) {
///         incoming[0].copy_from_slice(outgoing[0]);
///     }
/// }
///
/// let bfs = Bfs::new().limits(Limits::new().depth(2));
/// let explored = bfs.explore(&plyward_cube::Cube::default()).on(Arc::new(Alone)).count(|_| {})?;
/// assert_eq!(explored.counted.layers, [1, 9, 54]);
/// # Ok::<(), plyward_game::TextError>(())
/// ```
pub trait Cluster: Debug + Send + Sync + RefUnwindSafe {
    /// This process's number, from 0.
    fn rank(&self) -> usize;

    /// How many ranks there are.
    fn size(&self) -> usize;

    /// How many of them are on this machine. Without a cap, they share what one count would take
    /// of its memory.
    fn local_size(&self) -> usize {
        1
    }

    /// Sends `outgoing[r]` to each rank `r`, this one included, and fills `incoming[r]` with what
    /// that rank sends here, which is exactly as long.
    ///
    /// Every rank calls it equally often. Calls may come from any thread, but never two at once.
    fn exchange(&self, outgoing: &[&[u8]], incoming: &mut [&mut [u8]]);

    /// The bytes of every rank, one after another. All must give equally many, and at least one.
    fn gather(&self, own: &[u8]) -> Vec<u8> {
        let mut all = own.repeat(self.size());
        self.exchange(&vec![own; self.size()], &mut Vec::from_iter(all.chunks_mut(own.len())));
        all
    }
}
