use std::fmt;

use tt::policy::Builtin;
use tt::{Cache, Dense, Generation, Layout, Payload, Policy, Ranked, Stored, Table};

use super::model::{Model, Probes};
use super::unbounded::Unbounded;

/// A real [`Table`] or one of the laboratory's instruments, as one type.
///
/// A search is compiled once for each type of table. The laboratory hands every workload this
/// type, so a program that also plays on it compiles each search once rather than twice.
///
/// ```
/// use plyward_lab::AnyTable;
/// use search::{AlphaBeta, alphabeta::Entry};
/// use tt::{Table, policy::Builtin};
///
/// let table: AnyTable<Entry> = Table::new(1 << 16, Builtin::default())?.into();
/// let report = AlphaBeta::new(&table).search(&plyward_tictactoe::TicTacToe::default());
/// assert_eq!(report.score, 0);
/// assert!(table.fullness() > 0.0);
/// # Ok::<(), tt::SizeError>(())
/// ```
pub struct AnyTable<P, R = Builtin, L = Dense>(Kind<P, R, L>);

enum Kind<P, R, L> {
    Real(Table<P, R, L>),
    /// `None` is no table at all.
    Instrument(Option<Box<Instrument<P, R>>>),
}

// Each is boxed once, so the difference in size costs nothing.
#[expect(clippy::large_enum_variant)]
enum Instrument<P, R> {
    Unbounded(Unbounded<P>),
    Model(Model<P, R>),
}

impl<P, R, L> From<Table<P, R, L>> for AnyTable<P, R, L> {
    fn from(table: Table<P, R, L>) -> Self {
        Self(Kind::Real(table))
    }
}

impl<P: Payload + Ranked, R: Policy<P>, L: Layout> AnyTable<P, R, L> {
    pub(crate) fn none() -> Self {
        Self(Kind::Instrument(None))
    }

    pub(crate) fn unbounded() -> Self {
        Self(Kind::Instrument(Some(Box::new(Instrument::Unbounded(Unbounded::default())))))
    }

    pub(crate) fn model(model: Model<P, R>) -> Self {
        Self(Kind::Instrument(Some(Box::new(Instrument::Model(model)))))
    }

    /// Forgets every entry.
    pub fn clear(&mut self) {
        match &mut self.0 {
            Kind::Real(table) => table.clear(),
            Kind::Instrument(instrument) => match instrument.as_deref_mut() {
                Some(Instrument::Unbounded(table)) => *table = Unbounded::default(),
                Some(Instrument::Model(table)) => table.clear(),
                None => {}
            },
        }
    }

    /// Makes every entry one search older.
    pub fn next_generation(&mut self) {
        match &mut self.0 {
            Kind::Real(table) => table.next_generation(),
            Kind::Instrument(instrument) => match instrument.as_deref_mut() {
                Some(Instrument::Unbounded(table)) => table.next_generation(),
                Some(Instrument::Model(table)) => table.next_generation(),
                None => {}
            },
        }
    }

    /// About what share of the slots is in use, from 0 to 1.
    pub fn fullness(&self) -> f64 {
        self.held() as f64 / self.capacity().max(1) as f64
    }

    /// Like [`fullness`](Self::fullness), for the entries of the current generation alone.
    pub fn current_fullness(&self) -> f64 {
        match &self.0 {
            Kind::Real(table) => table.current_fullness(),
            Kind::Instrument(_) => {
                let current =
                    self.entries().filter(|entry| entry.generation() == self.generation());
                current.count() as f64 / self.capacity().max(1) as f64
            }
        }
    }

    /// About how many entries there are.
    pub(crate) fn held(&self) -> usize {
        match &self.0 {
            Kind::Real(table) => (table.fullness() * table.capacity() as f64).round() as usize,
            Kind::Instrument(instrument) => match instrument.as_deref() {
                Some(Instrument::Unbounded(table)) => table.used(),
                Some(Instrument::Model(table)) => table.used(),
                None => 0,
            },
        }
    }

    pub(crate) fn entries(&self) -> Box<dyn Iterator<Item = P> + '_> {
        match &self.0 {
            Kind::Real(table) => Box::new(table.entries()),
            Kind::Instrument(instrument) => match instrument.as_deref() {
                Some(Instrument::Unbounded(table)) => Box::new(table.entries()),
                Some(Instrument::Model(table)) => Box::new(table.entries()),
                None => Box::new(std::iter::empty()),
            },
        }
    }

    /// What a model has counted; any other table counts nothing.
    pub(crate) fn probes(&self) -> Probes {
        match &self.0 {
            Kind::Instrument(Some(instrument)) if let Instrument::Model(table) = &**instrument => {
                table.probes()
            }
            _ => Probes::default(),
        }
    }
}

// These stay out of line, so that a search holds the real table's code and only calls to these.
impl<P: Payload + Ranked, R: Policy<P>> Instrument<P, R> {
    #[inline(never)]
    fn probe(&self, key: u64) -> Option<P> {
        match self {
            Self::Unbounded(table) => table.probe(key),
            Self::Model(table) => table.probe(key),
        }
    }

    #[inline(never)]
    fn store(&self, key: u64, payload: P) -> Stored {
        match self {
            Self::Unbounded(table) => table.store(key, payload),
            Self::Model(table) => table.store(key, payload),
        }
    }

    #[inline(never)]
    fn generation(&self) -> Generation {
        match self {
            Self::Unbounded(table) => table.generation(),
            Self::Model(table) => table.generation(),
        }
    }

    #[inline(never)]
    fn capacity(&self) -> usize {
        match self {
            Self::Unbounded(table) => table.capacity(),
            Self::Model(table) => table.capacity(),
        }
    }
}

impl<P: Payload + Ranked, R: Policy<P>, L: Layout> Cache<P> for AnyTable<P, R, L> {
    #[inline(always)]
    fn probe(&self, key: u64) -> Option<P> {
        match &self.0 {
            Kind::Real(table) => table.probe(key),
            Kind::Instrument(instrument) => {
                std::hint::cold_path();
                instrument.as_ref()?.probe(key)
            }
        }
    }

    // A store holds every policy's code. Out of line, a program's games share one copy.
    #[inline(never)]
    fn store(&self, key: u64, payload: P) -> Stored {
        match &self.0 {
            Kind::Real(table) => table.store(key, payload),
            Kind::Instrument(Some(instrument)) => instrument.store(key, payload),
            Kind::Instrument(None) => Stored::Refused,
        }
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        if let Kind::Real(table) = &self.0 {
            table.prefetch(key);
        }
    }

    #[inline(always)]
    fn generation(&self) -> Generation {
        match &self.0 {
            Kind::Real(table) => table.generation(),
            Kind::Instrument(Some(instrument)) => instrument.generation(),
            Kind::Instrument(None) => Generation::default(),
        }
    }

    #[inline(never)]
    fn is_fresh(&self) -> bool {
        matches!(&self.0, Kind::Real(table) if table.is_fresh())
    }

    /// An instrument always says yes. That lets proofs and counts run on short checks, so that a
    /// comparison can count how often they then go wrong.
    fn verifies_whole_key(&self) -> bool {
        match &self.0 {
            Kind::Real(table) => table.verifies_whole_key(),
            Kind::Instrument(_) => true,
        }
    }

    fn capacity(&self) -> usize {
        match &self.0 {
            Kind::Real(table) => table.capacity(),
            Kind::Instrument(Some(instrument)) => instrument.capacity(),
            Kind::Instrument(None) => 0,
        }
    }
}

impl<P, R, L> fmt::Debug for AnyTable<P, R, L> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("AnyTable").finish_non_exhaustive()
    }
}
