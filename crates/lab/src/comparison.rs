use rayon::prelude::*;
use search::Stats;
use tt::{ByteSize, Policy, Table};

use crate::LabError;
use crate::workload::Workload;

/// An experiment that gives each policy the same bytes and the same positions, under several salts.
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison<R> {
    policies: Vec<(String, R)>,
    sizes: Vec<usize>,
    salts: Vec<u64>,
    keeps_table: bool,
    jobs: usize,
}

/// One policy at one size under one salt, over all the positions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// The policy's name.
    pub policy: String,
    /// The table size asked for.
    pub bytes: usize,
    /// The table's salt.
    pub salt: u64,
    /// The sum over the positions.
    pub stats: Stats,
    /// Nodes for each position, in order.
    pub nodes_by_position: Vec<u64>,
    /// How full a search left the table, on average, from 0 to 1.
    pub fullness: f64,
}

impl<R: Clone + Sync> Comparison<R> {
    /// Compares named `policies` at each of `sizes` in bytes, under five salts, on one thread.
    pub fn new(policies: Vec<(String, R)>, sizes: Vec<usize>) -> Self {
        Self { policies, sizes, salts: (0..5).collect(), keeps_table: false, jobs: 1 }
    }

    /// Repeats everything under each of `salts`. A verdict needs at least two.
    pub fn salts(self, salts: impl IntoIterator<Item = u64>) -> Self {
        Self { salts: salts.into_iter().collect(), ..self }
    }

    /// Whether a position inherits the last one's table, a generation older, as in a game.
    pub fn keep_table(self, keeps_table: bool) -> Self {
        Self { keeps_table, ..self }
    }

    /// Does up to `jobs` runs at once. Node counts stay the same; times get noisier.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: jobs.max(1), ..self }
    }

    /// How many runs there are.
    pub fn run_count(&self) -> usize {
        self.policies.len() * self.sizes.len() * self.salts.len()
    }

    /// Does every run, calling `progress` after each search. The results are ordered by size,
    /// then policy, then salt.
    pub fn run<G: Sync, W: Workload<G>>(
        &self,
        workload: &W,
        positions: &[G],
        progress: impl Fn() + Sync,
    ) -> Result<Vec<Run>, LabError>
    where
        R: Policy<W::Payload>,
    {
        self.validate(positions.len())?;
        let mut cells = Vec::new();
        for &bytes in &self.sizes {
            for (name, policy) in &self.policies {
                // A bad size is better found now than after the others have run.
                Table::<W::Payload, R, W::Layout>::new(bytes, policy.clone())?;
                cells.extend(self.salts.iter().map(|&salt| (name, policy, bytes, salt)));
            }
        }
        let run_cell = |&(name, policy, bytes, salt): &(&String, &R, usize, u64)| {
            let mut table = Table::<W::Payload, R, W::Layout>::salted(bytes, policy.clone(), salt)?;
            let (mut stats, mut nodes_by_position, mut fullness) =
                (Stats::default(), Vec::new(), 0.0);
            for position in positions {
                let searched = workload.run(position, &table);
                stats += searched;
                nodes_by_position.push(searched.nodes);
                fullness += table.fullness() / positions.len() as f64;
                if self.keeps_table {
                    table.next_generation()
                } else {
                    table.clear()
                }
                progress();
            }
            Ok(Run { policy: name.clone(), bytes, salt, stats, nodes_by_position, fullness })
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.affordable_jobs())
            .stack_size(64 << 20)
            .build();
        let pool =
            pool.map_err(|cause| LabError::Design(format!("cannot start threads: {cause}")))?;
        pool.install(|| cells.par_iter().with_max_len(1).map(run_cell).collect())
    }

    fn affordable_jobs(&self) -> usize {
        let largest = self.sizes.iter().copied().fold(1, usize::max);
        let tables = ByteSize::available().map_or(usize::MAX, |available| available.0 / largest);
        self.jobs.min(tables).min(self.run_count()).max(1)
    }

    fn validate(&self, positions: usize) -> Result<(), LabError> {
        if positions == 0 {
            return Err(LabError::Design("there are no positions to compare on".into()));
        }
        require_distinct("policy", self.policies.iter().map(|(name, _)| name))?;
        require_distinct("table size", self.sizes.iter().map(|&bytes| ByteSize(bytes)))?;
        require_distinct("salt", &self.salts)
    }
}

fn require_distinct<T: Ord + std::fmt::Display>(
    what: &str,
    items: impl IntoIterator<Item = T>,
) -> Result<(), LabError> {
    let mut items = Vec::from_iter(items);
    items.sort();
    match items.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(LabError::Design(format!("the {what} {} is given twice", pair[0]))),
        None if items.is_empty() => Err(LabError::Design(format!("a comparison needs a {what}"))),
        None => Ok(()),
    }
}
