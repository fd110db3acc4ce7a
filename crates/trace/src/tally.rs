/// What a table got out of a trace.
///
/// ```
/// use plyward_trace::{Recording, Size};
///
/// let mut recording = Recording::new(0);
/// recording.read("store,a,2,50\nprobe,a,2\nprobe,a,3\n")?;
/// let tally = recording.finish()?.replay(tt::policy::Lru, Size::new(6, 3)?)?;
/// assert_eq!((tally.hits, tally.deep_hits, tally.nodes_found), (2, Some(1), Some(100)));
/// assert_eq!(tally.hits_by_depth, [0, 0, 2]);
/// # Ok::<(), plyward_trace::TraceError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Probes that found their key.
    pub hits: u64,
    /// The hits by the depth of the entry that they found.
    pub hits_by_depth: Vec<u64>,
    /// Hits on an entry at least as deep as the probe. The optimum does not count them.
    pub deep_hits: Option<u64>,
    /// The sum over the hits of the nodes that the entry took. The optimum does not count them.
    pub nodes_found: Option<u64>,
}

impl Tally {
    #[inline]
    pub(crate) fn add_hit(&mut self, depth: usize) {
        if depth >= self.hits_by_depth.len() {
            self.hits_by_depth.resize(depth + 1, 0);
        }
        self.hits += 1;
        self.hits_by_depth[depth] += 1;
    }
}
