//! A game's layers, by delayed duplicate detection.
//!
//! As for a puzzle, a first pass sorts the successors into parts, on the ranks that own them, and a
//! second sieves each part. A game cannot be rebuilt from its identity, so the newest layer has the
//! line to each state. A move may lead back to any layer, so the bare states of all of them are kept.

use std::collections::BinaryHeap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::files;
use super::parts::{Parts, Sorter};
use super::record::Record;
use super::rules::{Rules, try_out};
use super::sieve::Sieve;
use crate::census::Observer;
use crate::layers::Visitor;
use crate::layers::folder::{LayerFolder, SavedLayer};
use crate::layers::hash::hash_of_bytes;
use crate::layers::resources::Resources;
use crate::layers::router::Router;
use crate::layers::team::Failure;
use crate::layers::walk::{End, Layered};
use crate::limits::Halt;

/// Gives whole records to a visitor.
type Source<'s, E> = dyn FnMut(&mut Visitor<u8>) -> Result<(), E> + 's;

pub(super) struct GameLayers<'r> {
    rules: &'r dyn Rules,
    resources: &'r Resources<'r>,
    width: usize,
    /// The states of every layer.
    seen: Parts,
    /// The records of the newest layer, and how many they are.
    newest: Parts,
    len: usize,
    /// Those of the layer before, in case the newest is empty on every rank.
    previous: Parts,
}

impl<'r> GameLayers<'r> {
    pub(super) fn new(rules: &'r dyn Rules, resources: &'r Resources<'r>) -> Result<Self, Halt> {
        let [seen, newest, previous] = [1; 3].map(|count| Parts::new(count, resources));
        let width = rules.width();
        let mut layers = Self { rules, resources, width, seen, newest, len: 0, previous };
        let start = if resources.team.is_first() { rules.start() } else { Vec::new() };
        layers.adopt::<Halt>(0, &mut |visit| visit(&start))?;
        Ok(layers)
    }

    /// Up to `count` records of the last layer: those of its least states.
    pub(super) fn farthest(&self, end: End, count: usize) -> Result<Vec<Vec<u8>>, Halt> {
        let mut least = BinaryHeap::<Vec<u8>>::new();
        let mut meter = self.resources.budget.meter();
        if count > 0 {
            let last = if end == End::Exhausted { &self.previous } else { &self.newest };
            last.read(&mut |records| {
                for Record { bytes, .. } in Record::each_of(records, self.width) {
                    if least.len() < count {
                        least.push(bytes.to_vec());
                    } else if let Some(mut greatest) = least.peek_mut().filter(|it| bytes < &it[..])
                    {
                        bytes.clone_into(&mut greatest);
                    }
                }
                Ok(meter.poll()?)
            })?;
        }
        let all = self.resources.team.gather(&least.into_vec().concat())?;
        let mut all = Vec::from_iter(Record::each_of(&all, self.width).map(|it| it.bytes.to_vec()));
        all.sort_unstable();
        all.truncate(count);
        Ok(all)
    }

    /// Empty parts for `bytes` of records. The earlier states are split in the same way.
    fn make_parts(&mut self, bytes: u64) -> Result<Parts, Halt> {
        self.previous = Parts::new(1, self.resources);
        // The sieve takes a word for each state, which may be as much again.
        let words = 2 * (self.seen.bytes() + bytes) / 8;
        let count = self.resources.plan(words, 8)?.0.max(self.seen.count());
        if count > self.seen.count() {
            let finer = Parts::new(count, self.resources);
            let mut sorter = Sorter::new(&finer);
            let mut meter = self.resources.budget.meter();
            for part in 0..self.seen.count() {
                self.seen.read_part(part, &mut |states| {
                    meter.poll()?;
                    states.chunks(self.width).try_for_each(|state| sorter.add(state, state))
                })?;
                self.seen.clear_part(part);
            }
            sorter.finish()?;
            self.seen = finer;
        }
        Ok(Parts::new(count, self.resources))
    }

    /// One thread's share of the first pass. The last to take part `is_last`.
    fn distribute<E: From<Halt>>(
        &self,
        source: &mut Source<E>,
        parts: &Parts,
        is_last: bool,
    ) -> Result<(), E> {
        let mut router = Router::new(self.resources);
        let mut sorter = Sorter::new(parts);
        let mut keep = |records: &[u8]| {
            Record::each_of(records, self.width).try_for_each(|it| sorter.add(it.state, it.bytes))
        };
        source(&mut |records| {
            Record::each_of(records, self.width).try_for_each(|it| {
                router.route_record(hash_of_bytes(it.state), it.bytes, &mut keep)
            })
        })?;
        if is_last { router.drain(&mut keep) } else { router.flush(&mut keep) }?;
        Ok(sorter.finish()?)
    }

    /// Takes as the next layer about `bytes` of records whose states are known to be new.
    fn adopt<E: From<Halt>>(&mut self, bytes: u64, source: &mut Source<E>) -> Result<(), E> {
        let layer = self.make_parts(bytes)?;
        self.distribute(source, &layer, true)?;
        Ok(self.push(layer)?)
    }

    fn push(&mut self, layer: Parts) -> Result<(), Halt> {
        let len = AtomicUsize::new(0);
        self.resources.share(layer.count(), &|take| {
            let mut meter = self.resources.budget.meter();
            let mut states = Vec::new();
            while let Some(part) = take() {
                let mut count = 0;
                layer.read_part(part, &mut |records| {
                    for record in Record::each_of(records, self.width) {
                        self.seen.add(part, &mut states, record.state)?;
                        count += 1;
                    }
                    Ok(meter.poll()?)
                })?;
                self.seen.keep(part, &mut states)?;
                len.fetch_add(count, Relaxed);
            }
            Ok(())
        })?;
        self.len = len.into_inner();
        self.previous = std::mem::replace(&mut self.newest, layer);
        Ok(())
    }

    /// The second pass: the records of the new states among `successors`.
    fn sieve(&self, successors: &Parts) -> Result<Parts, Halt> {
        let layer = Parts::new(successors.count(), self.resources);
        self.resources.share(layer.count(), &|take| {
            // The first pass's memory is free by now.
            let mut sieve = Sieve::new(self.width, 2 * self.resources.working_bytes);
            let mut meter = self.resources.budget.meter();
            let mut run = Vec::new();
            while let Some(part) = take() {
                sieve.clear();
                self.seen.read_part(part, &mut |states| {
                    meter.poll()?;
                    sieve.add_old(states)
                })?;
                successors.read_part(part, &mut |records| {
                    meter.poll()?;
                    sieve.add_successors(records)
                })?;
                successors.clear_part(part);
                sieve.new_records().try_for_each(|it| layer.add(part, &mut run, it.bytes))?;
                layer.keep(part, &mut run)?;
            }
            Ok(())
        })?;
        Ok(layer)
    }

    /// About how many bytes of successors each rank is going to get.
    fn expected_bytes(&self) -> Result<u64, Halt> {
        const SAMPLE_RECORDS: usize = 64;
        let record_bytes = self.newest.bytes() as usize / self.len.max(1) + 1;
        let sample = self.newest.first_bytes(SAMPLE_RECORDS * record_bytes)?;
        let mut successors = 0;
        try_out(self.rules, &sample, self.resources.budget, &mut |records| {
            successors += records.len();
            Ok(())
        })?;
        let own = self.newest.bytes() * (successors / sample.len().max(1) + 1) as u64;
        let team = &self.resources.team;
        Ok(team.sum(own)? / team.size() as u64)
    }
}

impl Drop for GameLayers<'_> {
    fn drop(&mut self) {
        let parts = [&mut self.seen, &mut self.newest, &mut self.previous];
        let parts = parts.map(|parts| std::mem::replace(parts, Parts::new(1, self.resources)));
        self.resources.budget.discard(Box::new(parts));
    }
}

impl Layered for GameLayers<'_> {
    fn len(&self) -> usize {
        self.len
    }

    fn advance(&mut self) -> Result<(), Halt> {
        let successors = self.make_parts(self.expected_bytes()?)?;
        self.resources.share(self.newest.count(), &|take| {
            let mut meter = self.resources.budget.meter();
            let mut expand = |visit: &mut Visitor<u8>| {
                while let Some(part) = take() {
                    self.newest.read_part(part, &mut |records| {
                        self.rules.expand(records, &mut meter, visit)
                    })?;
                }
                Ok(())
            };
            self.distribute::<Halt>(&mut expand, &successors, false)
        })?;
        self.distribute::<Halt>(&mut |_| Ok(()), &successors, true)?;
        let layer = self.sieve(&successors)?;
        self.push(layer)
    }

    fn load(&mut self, saved: &SavedLayer) -> Result<(), Failure> {
        let Self { rules, resources, .. } = *self;
        self.adopt(saved.bytes_a_rank, &mut |visit| {
            files::read(saved, rules, resources.budget, visit)
        })
    }

    fn verify(&self, saved: &SavedLayer) -> Result<(), Failure> {
        files::read(saved, self.rules, self.resources.budget, &mut |_| Ok(()))
    }

    fn save(&self, folder: &LayerFolder, depth: usize) -> Result<(), Halt> {
        files::save(&self.newest, depth, folder, self.rules, self.resources.budget)
    }

    fn show(&mut self, depth: usize, observer: Option<&dyn Observer>) -> Result<(), Halt> {
        let Some(observer) = observer else { return Ok(()) };
        self.resources.share(self.newest.count(), &|take| {
            let mut meter = self.resources.budget.meter();
            let mut states = Vec::new();
            while let Some(part) = take() {
                self.newest.read_part(part, &mut |records| {
                    states.clear();
                    states.extend(Record::each_of(records, self.width).flat_map(|it| it.state));
                    observer.observe(depth, &states, self.width);
                    Ok(meter.poll()?)
                })?;
            }
            Ok(())
        })
    }
}
