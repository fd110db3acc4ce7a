use std::any::Any;

use search::alphabeta::Entry;
use tt::Policy;
use tt::policy::Builtin;

use crate::chains::Chains;
use crate::flow::Flow;
use crate::record::{Record, Timed};
use crate::spool::{List, Spool};
use crate::table::Table;
use crate::{Size, Tally, TraceError};

/// A whole trace, which a [`Recording`](crate::Recording) has read.
///
/// ```
/// use plyward_trace::{Recording, Size};
///
/// let mut recording = Recording::new(0);
/// recording.read("store,1,0,1\nstore,2,0,1\nprobe,2,0\nprobe,1,0\nprobe,1,0\n")?;
/// let mut trace = recording.finish()?;
/// assert_eq!((trace.probes(), trace.stores(), trace.working_set()), (3, 2, 2));
/// // The key that is needed later is the one to keep, since it is needed twice.
/// assert_eq!(trace.optimal(Size::new(1, 1)?)?.hits, 2);
/// # Ok::<(), plyward_trace::TraceError>(())
/// ```
pub struct Trace {
    pub(crate) spool: Spool,
    pub(crate) in_order: List,
    pub(crate) chains: Chains,
    pub(crate) probes: u64,
    pub(crate) stores: u64,
    pub(crate) overdeep: u64,
}

impl Trace {
    /// How many probes it has.
    pub fn probes(&self) -> u64 {
        self.probes
    }

    /// How many stores it has.
    pub fn stores(&self) -> u64 {
        self.stores
    }

    /// How many distinct keys it stores from one clearing of the table to the next, on average.
    pub fn working_set(&self) -> u64 {
        self.chains.working_set
    }

    /// How many events have a depth beyond 127, which counts as 127.
    pub fn overdeep_events(&self) -> u64 {
        self.overdeep
    }

    /// Plays every event on a table under `policy`. A trace has no bounds, so each entry is exact.
    pub fn replay(
        &mut self,
        policy: impl Policy<Entry> + 'static,
        size: Size,
    ) -> Result<Tally, TraceError> {
        // Generic code is compiled with its caller, which may be built without optimisation.
        match (&policy as &dyn Any).downcast_ref() {
            Some(&builtin) => self.replay_builtin(builtin, size),
            None => self.play(size, &|table, records| table.play(records, &policy)),
        }
    }

    fn replay_builtin(&mut self, policy: Builtin, size: Size) -> Result<Tally, TraceError> {
        self.play(size, &|table, records| table.play(records, &policy))
    }

    fn play(
        &mut self,
        size: Size,
        play: &dyn Fn(&mut Table, &[Record]),
    ) -> Result<Tally, TraceError> {
        let mut table = Table::new(size)?;
        self.spool.read(&self.in_order, &mut |records| play(&mut table, records))?;
        Ok(table.into_tally())
    }

    /// Belady's bound: the hits of a policy that knows the future, and may put a key in any slot of
    /// its bucket or refuse it. No policy has more on a table of this size.
    pub fn optimal(&mut self, size: Size) -> Result<Tally, TraceError> {
        let mut tally = Tally::default();
        let mut flow = Flow::default();
        let mut bucket = Vec::<Timed>::new();
        let bucket_of = |event: &Timed| size.locate(event.hash()).0;
        // The chains are in the order of their hashes, and so of their buckets.
        self.spool.read(&self.chains.list, &mut |records| {
            for event in records.iter().copied().map(Timed) {
                if bucket.first().is_some_and(|first| bucket_of(first) != bucket_of(&event)) {
                    flow.add_best(&bucket, size.ways, &mut tally);
                    bucket.clear();
                }
                bucket.push(event);
            }
        })?;
        flow.add_best(&bucket, size.ways, &mut tally);
        Ok(tally)
    }
}

impl std::fmt::Debug for Trace {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Trace").field("probes", &self.probes).finish_non_exhaustive()
    }
}
