//! Tables and comparisons under any set of policies. Nothing here knows a game.

use std::any::Any;
use std::io::{self, Read, Write};

use plyward_lab::trace::{Size, Tally, Trace};
use plyward_lab::workload::Answer;
use plyward_lab::{AnyTable, Comparison, Judge, Sweep};
use search::alphabeta::Entry;
use search::n_player::{ValueBounds, Values};
use search::perft::Leaves;
use search::puzzle::Visit;
use search::solver::{Bounds, Proof, ProofNumbers};
use search::{Limits, Stop};
use tt::{Dense, Layout, LoadError, Payload, Policy, Ranked, Table, Wide};

use super::state::AnyState;
use crate::error::Result;
use crate::policies::{Policies, SearchPolicy};
use crate::settings::{CompareSettings, Settings};

/// What a table holds, which depends on the search that it is for.
#[derive(Clone, Copy)]
pub(crate) enum Holds {
    Entries,
    Bounds,
    Proofs,
    ProofNumbers,
    Leaves,
    Visits,
    ValueBounds,
    Values,
}

/// An [`AnyTable`] of any payload, policy and layout.
pub(crate) trait DynTable: Any + Send + Sync {
    fn clear(&mut self);
    fn next_generation(&mut self);
    fn save(&self, game: &str, file: &mut dyn Write) -> io::Result<()>;
    fn load(&mut self, game: &str, file: &mut dyn Read) -> std::result::Result<(), LoadError>;
}

impl<P, R, L> DynTable for AnyTable<P, R, L>
where
    P: Payload + Ranked + 'static,
    R: Policy<P> + Send + Sync + 'static,
    L: Layout + 'static,
{
    fn clear(&mut self) {
        self.clear();
    }

    fn next_generation(&mut self) {
        self.next_generation();
    }

    fn save(&self, game: &str, file: &mut dyn Write) -> io::Result<()> {
        self.save(game, file)
    }

    fn load(&mut self, game: &str, file: &mut dyn Read) -> std::result::Result<(), LoadError> {
        self.load(game, file)
    }
}

impl dyn DynTable {
    pub(super) fn typed<P: 'static, R: 'static, L: 'static>(&self) -> &AnyTable<P, R, L> {
        (self as &dyn Any).downcast_ref().expect("the table was made for this search")
    }
}

type Run = dyn Fn(&AnyState, &dyn DynTable, Limits) -> Answer + Sync;

/// A [`Workload`](plyward_lab::workload::Workload) on any game.
pub(crate) struct Work {
    pub(crate) description: String,
    pub(crate) holds: Holds,
    pub(crate) run: Box<Run>,
}

/// Everything about a comparison but its work.
pub(crate) struct SweepPlan<'p> {
    pub(crate) game: String,
    pub(crate) states: Vec<AnyState>,
    /// A name and a text for each state.
    pub(crate) labels: Vec<(String, String)>,
    /// How many of the states to start with.
    pub(crate) first_states: usize,
    pub(crate) judge: Judge,
    pub(crate) nodes: Option<u64>,
    pub(crate) hard_limit: u64,
    pub(crate) settings: &'p Settings,
    pub(crate) compare: &'p CompareSettings,
    pub(crate) stop: Stop,
}

pub(crate) trait Tables: Send + Sync {
    fn policy_names(&self) -> Vec<String>;
    fn ensure_policy(&self, name: Option<&str>) -> Result<()>;
    /// The names of the policies that `names` stand for.
    fn select(&self, names: &[String]) -> Result<Vec<String>>;
    fn replay(&self, trace: &mut Trace, policy: &str, size: Size) -> Result<Tally>;
    fn table(
        &self,
        holds: Holds,
        policy: Option<&str>,
        bytes: usize,
        salt: u64,
    ) -> Result<Box<dyn DynTable>>;
    fn sweep(&self, work: Work, plan: SweepPlan) -> Result<Sweep<'static>>;
}

impl<R: SearchPolicy> Tables for Policies<R> {
    fn policy_names(&self) -> Vec<String> {
        self.names()
    }

    fn ensure_policy(&self, name: Option<&str>) -> Result<()> {
        Ok(self.get(name).map(drop)?)
    }

    fn select(&self, names: &[String]) -> Result<Vec<String>> {
        Ok(self.select(names)?.into_iter().map(|(name, _)| name).collect())
    }

    fn replay(&self, trace: &mut Trace, policy: &str, size: Size) -> Result<Tally> {
        Ok(trace.replay(self.get(Some(policy))?, size)?)
    }

    fn table(
        &self,
        holds: Holds,
        policy: Option<&str>,
        bytes: usize,
        salt: u64,
    ) -> Result<Box<dyn DynTable>> {
        let make = match holds {
            Holds::Entries => table::<Entry, R, Dense>,
            Holds::Bounds => table::<Bounds, R, Wide>,
            Holds::Proofs => table::<Proof, R, Wide>,
            Holds::ProofNumbers => table::<ProofNumbers, R, Wide>,
            Holds::Leaves => table::<Leaves, R, Wide>,
            Holds::Visits => table::<Visit, R, Wide>,
            Holds::ValueBounds => table::<ValueBounds, R, Wide>,
            Holds::Values => table::<Values, R, Wide>,
        };
        make(bytes, self.get(policy)?, salt)
    }

    fn sweep(&self, work: Work, plan: SweepPlan) -> Result<Sweep<'static>> {
        let comparison = plan.comparison(self.select(&plan.compare.policies)?);
        let prepare = match work.holds {
            Holds::Entries => sweep::<Entry, R, Dense>,
            Holds::Bounds => sweep::<Bounds, R, Wide>,
            Holds::Proofs => sweep::<Proof, R, Wide>,
            Holds::ProofNumbers => sweep::<ProofNumbers, R, Wide>,
            Holds::Leaves => sweep::<Leaves, R, Wide>,
            Holds::Visits => sweep::<Visit, R, Wide>,
            Holds::ValueBounds => sweep::<ValueBounds, R, Wide>,
            Holds::Values => sweep::<Values, R, Wide>,
        };
        prepare(&comparison, work, &plan.states)
    }
}

impl SweepPlan<'_> {
    fn comparison<R: SearchPolicy>(&self, policies: Vec<(String, R)>) -> Comparison<R> {
        let Self { settings, compare, .. } = self;
        let mut comparison = Comparison::new(policies, compare.tables.clone())
            .entries(compare.entries.clone())
            .loads(compare.loads.clone())
            .layouts(compare.layouts.clone())
            .seed(settings.seed)
            .first_positions(self.first_states)
            .plies(compare.plies)
            .keep_table(settings.keep_table)
            .shadow(compare.shadow)
            .judge(self.judge)
            .hard_limit(self.hard_limit)
            .baselines(compare.baselines)
            .labels(&self.game, self.labels.clone())
            .stop(self.stop.clone())
            .jobs(settings.threads);
        if let Some(salts) = compare.salts {
            comparison = comparison.salts((0..salts).map(|salt| salt.wrapping_add(settings.seed)));
        }
        if let Some(nodes) = self.nodes {
            comparison = comparison.nodes(nodes);
        }
        if let Some(percent) = compare.precision {
            comparison = comparison.precision(percent);
        }
        if let Some(time) = compare.cpu_time {
            comparison = comparison.cpu_time(time);
        }
        if let Some(time) = settings.time {
            comparison = comparison.time(time);
        }
        if let Some(command) = &compare.command {
            comparison = comparison.command(command);
        }
        comparison
    }
}

fn table<P, R, L>(bytes: usize, policy: R, salt: u64) -> Result<Box<dyn DynTable>>
where
    P: Payload + Ranked + 'static,
    R: SearchPolicy + Policy<P>,
    L: Layout + 'static,
{
    Ok(Box::new(AnyTable::from(Table::<P, R, L>::salted(bytes, policy, salt)?)))
}

fn sweep<P, R, L>(
    comparison: &Comparison<R>,
    Work { description, run, .. }: Work,
    states: &[AnyState],
) -> Result<Sweep<'static>>
where
    P: Payload + Ranked + 'static,
    R: SearchPolicy + Policy<P>,
    L: Layout + 'static,
{
    let search =
        move |state: &AnyState, table: &AnyTable<P, R, L>, limits| run(state, table, limits);
    Ok(comparison.prepare_matches(description, states, Box::new(search))?)
}
