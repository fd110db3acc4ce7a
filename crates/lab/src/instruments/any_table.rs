use std::fmt;
use std::io::{self, Read, Write};

use tt::policy::Builtin;
use tt::{
    AtDepth, Cache, Counters, Dense, Generation, Layout, LoadError, Payload, Policy, Ranked,
    Stored, Table, Wide,
};

use super::model::Probes;
use super::recorder::Recorder;
use super::watched::{Backing, Traffic, Watched};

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

/// The table for an engine that has no [`Payload`] of its own. It holds any 64 bits with their
/// depth, and verifies whole keys. [`run_engine`](crate::Comparison::run_engine) has an example.
pub type EngineTable = AnyTable<AtDepth, Builtin, Wide>;

enum Kind<P, R, L> {
    Real(Table<P, R, L>),
    Watched(Box<Watched<P, R, L>>),
}

/// Does the same with either kind.
macro_rules! on_either {
    ($kind:expr, $table:ident => $work:expr) => {
        match $kind {
            Kind::Real($table) => $work,
            Kind::Watched($table) => {
                std::hint::cold_path();
                $work
            }
        }
    };
}

impl<P, R, L> From<Table<P, R, L>> for AnyTable<P, R, L> {
    fn from(table: Table<P, R, L>) -> Self {
        Self(Kind::Real(table))
    }
}

impl<P: Payload + Ranked, R: Policy<P>, L: Layout> AnyTable<P, R, L> {
    pub(crate) fn watching(backing: Backing<P, R, L>, recorder: Option<Recorder>) -> Self {
        Self(Kind::Watched(Box::new(Watched { backing, traffic: Traffic::default(), recorder })))
    }

    /// Forgets every entry.
    pub fn clear(&mut self) {
        on_either!(&mut self.0, table => table.clear());
    }

    /// Makes every entry one search older.
    pub fn next_generation(&mut self) {
        on_either!(&mut self.0, table => table.next_generation());
    }

    /// As [`Table::save`]. It is an error on one of the laboratory's instruments.
    pub fn save(&self, game: &str, output: &mut dyn Write) -> io::Result<()> {
        match &self.0 {
            Kind::Real(table) => table.save(game, output),
            Kind::Watched(_) => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    /// As [`Table::load`]. It is an error on one of the laboratory's instruments.
    pub fn load(&mut self, game: &str, input: &mut dyn Read) -> Result<(), LoadError> {
        match &mut self.0 {
            Kind::Real(table) => table.load(game, input),
            Kind::Watched(_) => Err(LoadError::Read(io::ErrorKind::Unsupported.into())),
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
            Kind::Watched(_) => {
                let current =
                    self.entries().filter(|entry| entry.generation() == self.generation());
                current.count() as f64 / self.capacity().max(1) as f64
            }
        }
    }

    /// About how many entries there are.
    pub(crate) fn held(&self) -> usize {
        let table = match &self.0 {
            Kind::Real(table) => table,
            Kind::Watched(watched) => match &watched.backing {
                Backing::Real(table) => table,
                Backing::Unbounded(table) => return table.used(),
                Backing::Model(table) => return table.used(),
                Backing::None => return 0,
            },
        };
        (table.fullness() * table.capacity() as f64).round() as usize
    }

    pub(crate) fn entries(&self) -> Box<dyn Iterator<Item = P> + '_> {
        match &self.0 {
            Kind::Real(table) => Box::new(table.entries()),
            Kind::Watched(watched) => watched.entries(),
        }
    }

    pub(crate) fn take_traffic(&mut self) -> Counters {
        match &mut self.0 {
            Kind::Real(_) => Counters::default(),
            Kind::Watched(watched) => std::mem::take(&mut watched.traffic).into_counters(),
        }
    }

    /// What a model has counted; any other table counts nothing.
    pub(crate) fn probes(&self) -> Probes {
        match &self.0 {
            Kind::Watched(watched) if let Backing::Model(table) = &watched.backing => {
                table.probes()
            }
            _ => Probes::default(),
        }
    }
}

impl<P: Payload + Ranked, R: Policy<P>, L: Layout> Cache<P> for AnyTable<P, R, L> {
    #[inline(always)]
    fn probe(&self, key: u64) -> Option<P> {
        self.probe_at_depth(key, 0)
    }

    #[inline(always)]
    fn probe_at_depth(&self, key: u64, depth: u32) -> Option<P> {
        on_either!(&self.0, table => table.probe_at_depth(key, depth))
    }

    // A store holds every policy's code. Out of line, a program's games share one copy.
    #[inline(never)]
    fn store(&self, key: u64, payload: P) -> Stored {
        on_either!(&self.0, table => table.store(key, payload))
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        on_either!(&self.0, table => table.prefetch(key));
    }

    #[inline(always)]
    fn generation(&self) -> Generation {
        on_either!(&self.0, table => table.generation())
    }

    #[inline(never)]
    fn is_fresh(&self) -> bool {
        on_either!(&self.0, table => table.is_fresh())
    }

    fn counts_transposed_work(&self) -> bool {
        on_either!(&self.0, table => table.counts_transposed_work())
    }

    fn verifies_whole_key(&self) -> bool {
        on_either!(&self.0, table => table.verifies_whole_key())
    }

    fn capacity(&self) -> usize {
        on_either!(&self.0, table => table.capacity())
    }
}

impl<P, R, L> fmt::Debug for AnyTable<P, R, L> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("AnyTable").finish_non_exhaustive()
    }
}
