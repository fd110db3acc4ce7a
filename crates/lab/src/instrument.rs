//! The tables that a trial runs on.

use tt::instruments::{Model, Unbounded};
use tt::{Cache, Generation, Layout, Payload, Policy, Ranked, Stored, Table};

/// What a trial does to a table between searches.
pub(crate) trait Subject<P>: Cache<P> + Sync {
    fn empty(&mut self);
    fn age(&mut self);
    /// About how many entries there are.
    fn held(&self) -> usize;
    fn contents(&self) -> Box<dyn Iterator<Item = P> + '_>;
}

impl<P: Payload, R: Policy<P> + Sync, L: Layout> Subject<P> for Table<P, R, L> {
    fn empty(&mut self) {
        self.clear();
    }

    fn age(&mut self) {
        self.next_generation();
    }

    fn held(&self) -> usize {
        (self.fullness() * self.capacity() as f64).round() as usize
    }

    fn contents(&self) -> Box<dyn Iterator<Item = P> + '_> {
        Box::new(self.entries())
    }
}

/// Every table but the real one, as one type, so that each search is compiled only once more.
pub(crate) enum Instrument<P, R> {
    NoTable,
    Unbounded(Box<Unbounded<P>>),
    Model(Model<P, R>),
}

impl<P: Payload + Ranked, R: Policy<P>> Cache<P> for Instrument<P, R> {
    #[inline(never)]
    fn probe(&self, key: u64) -> Option<P> {
        match self {
            Self::NoTable => None,
            Self::Unbounded(table) => table.probe(key),
            Self::Model(table) => table.probe(key),
        }
    }

    #[inline(never)]
    fn store(&self, key: u64, payload: P) -> Stored {
        match self {
            Self::NoTable => Stored::Refused,
            Self::Unbounded(table) => table.store(key, payload),
            Self::Model(table) => table.store(key, payload),
        }
    }

    fn generation(&self) -> Generation {
        match self {
            Self::NoTable => Generation::default(),
            Self::Unbounded(table) => table.generation(),
            Self::Model(table) => table.generation(),
        }
    }

    /// Exact searches are let loose on short checks here, to count how often they then go wrong.
    fn verifies_whole_key(&self) -> bool {
        true
    }

    fn capacity(&self) -> usize {
        match self {
            Self::NoTable => 0,
            Self::Unbounded(table) => table.capacity(),
            Self::Model(table) => table.capacity(),
        }
    }
}

impl<P: Payload + Ranked, R: Policy<P> + Sync> Subject<P> for Instrument<P, R> {
    fn empty(&mut self) {
        match self {
            Self::NoTable => {}
            Self::Unbounded(table) => **table = Unbounded::default(),
            Self::Model(table) => table.clear(),
        }
    }

    fn age(&mut self) {
        match self {
            Self::NoTable => {}
            Self::Unbounded(table) => table.next_generation(),
            Self::Model(table) => table.next_generation(),
        }
    }

    fn held(&self) -> usize {
        match self {
            Self::NoTable => 0,
            Self::Unbounded(table) => table.used(),
            Self::Model(table) => table.used(),
        }
    }

    fn contents(&self) -> Box<dyn Iterator<Item = P> + '_> {
        match self {
            Self::NoTable => Box::new(std::iter::empty()),
            Self::Unbounded(table) => Box::new(table.entries()),
            Self::Model(table) => Box::new(table.entries()),
        }
    }
}
