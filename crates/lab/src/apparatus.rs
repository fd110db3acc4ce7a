//! A workload and its tables behind `dyn`, so that the rest of the laboratory is compiled once.

use std::any::Any;

use search::Limits;
use tt::{Cache, Counters, Layout, Payload, Policy, Ranked, SizeError, Table};

use crate::design::Cell;
use crate::instruments::{AnyTable, Backing, Model, Probes, Recorder};
use crate::workload::Answer;

#[derive(Clone, Copy)]
pub(crate) enum TableKind {
    None,
    Unbounded,
    Real(Cell),
    Model { policy: usize, buckets: usize, ways: usize, check_bits: u32, salt: u64 },
}

/// Makes tables for one workload.
pub(crate) trait Apparatus: Sync {
    fn set_up(
        &self,
        kind: TableKind,
        recorder: Option<Recorder>,
    ) -> Result<Box<dyn Subject + '_>, SizeError>;
}

/// A table under test, and the workload that runs on it.
pub(crate) trait Subject {
    fn search(&self, position: &dyn Any, limits: Limits) -> Answer;
    /// The table's traffic since this was last asked.
    fn take_traffic(&mut self) -> Counters;
    fn clear(&mut self);
    fn next_generation(&mut self);
    /// About how many entries there are.
    fn held(&self) -> usize;
    fn capacity(&self) -> usize;
    /// The depth of each entry.
    fn depths(&self) -> Box<dyn Iterator<Item = u32> + '_>;
    fn probes(&self) -> Probes;
}

type Search<'a, T> = dyn Fn(&dyn Any, &T, Limits) -> Answer + Sync + 'a;

/// The [`Apparatus`] for one type of table. It knows no game.
pub(crate) struct Tables<'a, P, R, L> {
    pub(crate) policies: Vec<R>,
    pub(crate) search: Box<Search<'a, AnyTable<P, R, L>>>,
}

impl<P: Payload + Ranked, R: Policy<P> + Clone + Sync, L: Layout> Apparatus
    for Tables<'_, P, R, L>
{
    fn set_up(
        &self,
        kind: TableKind,
        recorder: Option<Recorder>,
    ) -> Result<Box<dyn Subject + '_>, SizeError> {
        let backing = match kind {
            TableKind::None => Backing::None,
            TableKind::Unbounded => Backing::Unbounded(Box::default()),
            TableKind::Real(cell) => {
                let policy = self.policies[cell.policy].clone();
                Backing::Real(Table::salted(cell.bytes, policy, cell.salt)?)
            }
            TableKind::Model { policy, buckets, ways, check_bits, salt } => {
                let policy = self.policies[policy].clone();
                Backing::Model(Model::new(buckets, ways, check_bits, policy, salt)?)
            }
        };
        let table = AnyTable::watching(backing, recorder);
        Ok(Box::new(UnderTest { table, search: &*self.search }))
    }
}

struct UnderTest<'a, P, R, L> {
    table: AnyTable<P, R, L>,
    search: &'a Search<'a, AnyTable<P, R, L>>,
}

impl<P: Payload + Ranked, R: Policy<P>, L: Layout> Subject for UnderTest<'_, P, R, L> {
    fn search(&self, position: &dyn Any, limits: Limits) -> Answer {
        (self.search)(position, &self.table, limits)
    }

    fn take_traffic(&mut self) -> Counters {
        self.table.take_traffic()
    }

    fn clear(&mut self) {
        self.table.clear();
    }

    fn next_generation(&mut self) {
        self.table.next_generation();
    }

    fn held(&self) -> usize {
        self.table.held()
    }

    fn capacity(&self) -> usize {
        self.table.capacity()
    }

    fn depths(&self) -> Box<dyn Iterator<Item = u32> + '_> {
        Box::new(self.table.entries().map(|entry| entry.depth()))
    }

    fn probes(&self) -> Probes {
        self.table.probes()
    }
}
