use std::sync::Arc;

use plyward_lab::trace::{Size, Tally, Trace};

use crate::erased::Tables;
use crate::error::Result;
use crate::registry::Runtime;
use crate::results::Replayed;
use crate::settings::ReplaySettings;

/// Those of the bundled searches' tables.
const USUAL_WAYS: usize = 3;
/// The working set over the entries, where no sizes are given.
const LOADS: [u64; 3] = [32, 8, 2];

/// Replays a trace under each policy, and finds the optimum.
///
/// ```
/// use plyward_lab::trace::Recording;
/// use plyward_runtime::{ReplaySettings, Runtime};
///
/// let mut recording = Recording::new(0);
/// recording.read("store,a,5,900\nstore,b,1,3\nprobe,b,1\n")?;
/// let mut trace = recording.finish()?;
/// let mut settings = ReplaySettings::default();
/// settings.policies = vec!["depth".into()];
/// settings.entries = vec![1];
/// let replay = Runtime::builder().build().replay(&settings)?;
/// let results = replay.run(&mut trace, 1)?;
/// assert_eq!((results[0].hits, &*results[1].policy, results[1].hits), (0, "optimal", 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Replay {
    tables: Arc<dyn Tables>,
    policies: Vec<String>,
    entries: Vec<usize>,
    ways: usize,
}

impl Runtime {
    /// Checks the settings, which is best done before a long trace is read.
    pub fn replay(&self, settings: &ReplaySettings) -> Result<Replay> {
        let mut names = settings.policies.clone();
        if names.is_empty() {
            names.push("all".into());
        }
        names.retain(|name| name.trim() != Replayed::OPTIMAL);
        let mut policies = if names.is_empty() { names } else { self.tables.select(&names)? };
        let mut seen = std::collections::HashSet::new();
        policies.retain(|name| seen.insert(name.clone()));
        let least = settings.entries.iter().copied().fold(USUAL_WAYS, usize::min);
        let ways = settings.ways.unwrap_or(least.max(1));
        for &entries in settings.entries.iter().chain([&ways]) {
            Size::new(entries, ways)?;
        }
        let entries = settings.entries.clone();
        Ok(Replay { tables: Arc::clone(&self.tables), policies, entries, ways })
    }
}

impl Replay {
    /// The sizes in entries that the settings give, or else those that load a table with `trace`.
    pub fn sizes(&self, trace: &Trace) -> Vec<usize> {
        if !self.entries.is_empty() {
            return self.entries.clone();
        }
        let buckets = |load: u64| (trace.working_set() / load) as usize / self.ways;
        let mut sizes = LOADS.map(|load| buckets(load).max(1) * self.ways).to_vec();
        sizes.dedup();
        sizes
    }

    /// A result for each policy on a table of so many `entries`, and last the optimum's.
    pub fn run(&self, trace: &mut Trace, entries: usize) -> Result<Vec<Replayed>> {
        let size = Size::new(entries, self.ways)?;
        let mut tallies = Vec::<(&str, Tally)>::new();
        for policy in &self.policies {
            tallies.push((policy, self.tables.replay(trace, policy, size)?));
        }
        let optimum = trace.optimal(size)?;
        let most_hits = optimum.hits;
        tallies.push((Replayed::OPTIMAL, optimum));
        let result = |(policy, tally): (&str, Tally)| Replayed {
            policy: policy.to_owned(),
            entries,
            ways: self.ways,
            load: trace.working_set() as f64 / size.slots() as f64,
            probes: trace.probes(),
            hits: tally.hits,
            short_of_optimal: 100.0 * (most_hits - tally.hits) as f64 / most_hits.max(1) as f64,
            deep_hits: tally.deep_hits,
            nodes_found: tally.nodes_found,
            hits_by_depth: tally.hits_by_depth,
        };
        Ok(tallies.into_iter().map(result).collect())
    }
}

impl std::fmt::Debug for Replay {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Replay").field("policies", &self.policies).finish_non_exhaustive()
    }
}
