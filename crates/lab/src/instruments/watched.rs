//! A table whose traffic the laboratory counts itself, so that an engine need not.

use std::sync::atomic::AtomicU64;

use plyward_trace::Event;
use tt::{Cache, Counters, Generation, Layout, Payload, Policy, Ranked, Stored, Table};

use super::model::Model;
use super::recorder::Recorder;
use super::slots::add;
use super::unbounded::Unbounded;

/// Where the entries are kept.
pub(crate) enum Backing<P, R, L> {
    None,
    Unbounded(Box<Unbounded<P>>),
    Real(Table<P, R, L>),
    Model(Model<P, R>),
}

pub(super) struct Watched<P, R, L> {
    pub(super) backing: Backing<P, R, L>,
    pub(super) traffic: Traffic,
    pub(super) recorder: Option<Recorder>,
}

#[derive(Default)]
pub(super) struct Traffic {
    probes: AtomicU64,
    hits: AtomicU64,
    inserts: AtomicU64,
    updates: AtomicU64,
    kept: AtomicU64,
    evictions: AtomicU64,
    refusals: AtomicU64,
}

impl Traffic {
    pub(super) fn into_counters(self) -> Counters {
        let mut counters = Counters::default();
        counters.probes = self.probes.into_inner();
        counters.hits = self.hits.into_inner();
        counters.inserts = self.inserts.into_inner();
        counters.updates = self.updates.into_inner();
        counters.kept = self.kept.into_inner();
        counters.evictions = self.evictions.into_inner();
        counters.refusals = self.refusals.into_inner();
        counters
    }
}

/// Does the same with whichever table there is, or gives `$none`.
macro_rules! on_backing {
    ($backing:expr, $table:ident => $work:expr, $none:expr) => {
        match $backing {
            Backing::Real($table) => $work,
            Backing::Unbounded($table) => $work,
            Backing::Model($table) => $work,
            Backing::None => $none,
        }
    };
}

impl<P: Payload + Ranked, R: Policy<P>, L: Layout> Watched<P, R, L> {
    pub(super) fn clear(&mut self) {
        on_backing!(&mut self.backing, table => table.clear(), ());
    }

    pub(super) fn next_generation(&mut self) {
        on_backing!(&mut self.backing, table => table.next_generation(), ());
    }

    pub(super) fn entries(&self) -> Box<dyn Iterator<Item = P> + '_> {
        on_backing!(&self.backing, table => Box::new(table.entries()), Box::new(std::iter::empty()))
    }
}

// These stay out of line, so that a search holds the real table's code and only calls to these.
impl<P: Payload + Ranked, R: Policy<P>, L: Layout> Cache<P> for Watched<P, R, L> {
    fn probe(&self, key: u64) -> Option<P> {
        self.probe_at_depth(key, 0)
    }

    #[inline(never)]
    fn probe_at_depth(&self, key: u64, depth: u32) -> Option<P> {
        if let Some(recorder) = &self.recorder {
            recorder.record(Event::Probe { key, depth });
        }
        let found = on_backing!(&self.backing, table => table.probe(key), None);
        add(&self.traffic.probes, true);
        add(&self.traffic.hits, found.is_some());
        found
    }

    #[inline(never)]
    fn store(&self, key: u64, payload: P) -> Stored {
        if let Some(recorder) = &self.recorder {
            let nodes = 1 << payload.work().min(48);
            recorder.record(Event::Store { key, depth: payload.depth(), nodes });
        }
        let stored =
            on_backing!(&self.backing, table => table.store(key, payload), Stored::Refused);
        let counter = match stored {
            Stored::Inserted => &self.traffic.inserts,
            Stored::Updated => &self.traffic.updates,
            Stored::Kept => &self.traffic.kept,
            Stored::Evicted => &self.traffic.evictions,
            _ => &self.traffic.refusals,
        };
        add(counter, true);
        stored
    }

    #[inline(never)]
    fn prefetch(&self, key: u64) {
        if let Backing::Real(table) = &self.backing {
            table.prefetch(key);
        }
    }

    #[inline(never)]
    fn generation(&self) -> Generation {
        on_backing!(&self.backing, table => table.generation(), Generation::default())
    }

    /// A solver skips probes of a fresh table that cannot hit, and a trace should have them all.
    fn is_fresh(&self) -> bool {
        self.recorder.is_none() && matches!(&self.backing, Backing::Real(table) if table.is_fresh())
    }

    fn counts_transposed_work(&self) -> bool {
        on_backing!(&self.backing, table => table.counts_transposed_work(), false)
    }

    /// A model always says yes. That lets proofs and counts run on short checks, so that a
    /// comparison can count how often they then go wrong.
    fn verifies_whole_key(&self) -> bool {
        match &self.backing {
            Backing::Real(table) => table.verifies_whole_key(),
            _ => true,
        }
    }

    #[inline(never)]
    fn capacity(&self) -> usize {
        on_backing!(&self.backing, table => table.capacity(), 0)
    }
}
