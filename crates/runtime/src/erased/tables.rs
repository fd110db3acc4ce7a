//! Tables and comparisons under any set of policies. Nothing here knows a game.

use std::any::Any;

use plyward_lab::workload::Answer;
use plyward_lab::{AnyTable, Comparison, Sweep};
use search::alphabeta::Entry;
use search::perft::Leaves;
use search::puzzle::Visit;
use search::solver::{Bounds, Proof};
use search::{Limits, Stop};
use tt::{Dense, Layout, Payload, Policy, Ranked, Table, Wide};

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
    Leaves,
    Visits,
}

/// An [`AnyTable`] of any payload, policy and layout.
pub(crate) trait DynTable: Any + Send + Sync {
    fn clear(&mut self);
    fn next_generation(&mut self);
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
}

impl dyn DynTable {
    pub(super) fn typed<P: 'static, R: 'static, L: 'static>(&self) -> &AnyTable<P, R, L> {
        (self as &dyn Any).downcast_ref().expect("the table was made for this search")
    }
}

type Run = dyn Fn(&AnyState, &dyn DynTable, Limits) -> Answer + Sync;

/// A [`Workload`](plyward_lab::workload::Workload) on any game.
pub(crate) struct Work {
    pub(super) description: String,
    pub(crate) holds: Holds,
    pub(crate) run: Box<Run>,
}

/// Everything about a comparison but its work.
pub(crate) struct SweepPlan<'p> {
    pub(crate) game: String,
    pub(crate) states: Vec<AnyState>,
    /// A name and a text for each state.
    pub(crate) labels: Vec<(String, String)>,
    pub(crate) settings: &'p Settings,
    pub(crate) compare: &'p CompareSettings,
    pub(crate) stop: Stop,
}

pub(crate) trait Tables: Send + Sync {
    fn policy_names(&self) -> Vec<String>;
    fn ensure_policy(&self, name: Option<&str>) -> Result<()>;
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
            Holds::Leaves => table::<Leaves, R, Wide>,
            Holds::Visits => table::<Visit, R, Wide>,
        };
        make(bytes, self.get(policy)?, salt)
    }

    fn sweep(&self, work: Work, plan: SweepPlan) -> Result<Sweep<'static>> {
        let SweepPlan { game, states, labels, settings, compare, stop } = plan;
        let comparison = Comparison::new(self.select(&compare.policies)?, compare.tables.clone())
            .salts((0..compare.salts).map(|salt| salt.wrapping_add(settings.seed)))
            .layouts(compare.layouts.iter().copied())
            .plies(compare.plies)
            .keep_table(settings.keep_table)
            .shadow(compare.shadow)
            .timed(compare.timed)
            .baselines(compare.baselines)
            .labels(&game, labels)
            .stop(stop)
            .jobs(settings.threads);
        let prepare = match work.holds {
            Holds::Entries => sweep::<Entry, R, Dense>,
            Holds::Bounds => sweep::<Bounds, R, Wide>,
            Holds::Proofs => sweep::<Proof, R, Wide>,
            Holds::Leaves => sweep::<Leaves, R, Wide>,
            Holds::Visits => sweep::<Visit, R, Wide>,
        };
        prepare(&comparison, work, &states)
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
    Ok(comparison.prepare_search(description, states, Box::new(search))?)
}
