//! Records or bare states, split by their states' hashes into parts that fit in memory.

use std::sync::Mutex;

use crate::layers::Visitor;
use crate::layers::hash::hash_of_bytes;
use crate::layers::resources::Resources;
use crate::layers::spool::{Run, Spool};
use crate::limits::{Halt, locked};

pub(super) struct Parts {
    /// A power of two of them. A run holds whole items.
    parts: Vec<Mutex<Vec<Run<u8>>>>,
    run_bytes: usize,
    spool: Spool,
}

impl Parts {
    pub(super) fn new(count: usize, resources: &Resources) -> Self {
        const LONGEST_RUN: usize = 16 << 10;
        Self {
            parts: (0..count).map(|_| Mutex::default()).collect(),
            run_bytes: (resources.working_bytes / count).min(LONGEST_RUN),
            spool: resources.spool(),
        }
    }

    pub(super) fn count(&self) -> usize {
        self.parts.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        let of_part = |runs: &Mutex<Vec<Run<u8>>>| locked(runs).iter().map(Run::len).sum::<usize>();
        self.parts.iter().map(|runs| of_part(runs) as u64).sum()
    }

    /// Calls `visit` with each run of `part`.
    pub(super) fn read_part(&self, part: usize, visit: &mut Visitor<u8>) -> Result<(), Halt> {
        let mut buffer = Vec::new();
        for run in locked(&self.parts[part]).iter() {
            visit(self.spool.read(run, &mut buffer)?)?;
        }
        Ok(())
    }

    pub(super) fn read(&self, visit: &mut Visitor<u8>) -> Result<(), Halt> {
        (0..self.count()).try_for_each(|part| self.read_part(part, visit))
    }

    /// Up to `most` of the bytes that [`read`](Self::read) gives first.
    pub(super) fn first_bytes(&self, most: usize) -> Result<Vec<u8>, Halt> {
        let mut first = Vec::new();
        let mut buffer = Vec::new();
        for runs in &self.parts {
            for run in locked(runs).iter() {
                if first.len() == most {
                    return Ok(first);
                }
                first.extend(self.spool.read(run, &mut buffer)?.iter().take(most - first.len()));
            }
        }
        Ok(first)
    }

    /// Gives the memory of `part` back.
    pub(super) fn clear_part(&self, part: usize) {
        *locked(&self.parts[part]) = Vec::new();
    }

    /// Adds `item` to the `run` that is being gathered for `part`, and keeps that when it is full.
    #[inline]
    pub(super) fn add(&self, part: usize, run: &mut Vec<u8>, item: &[u8]) -> Result<(), Halt> {
        if run.len() + item.len() > self.run_bytes {
            self.keep(part, run)?;
        }
        run.extend_from_slice(item);
        Ok(())
    }

    /// Empties `run` into `part`.
    pub(super) fn keep(&self, part: usize, run: &mut Vec<u8>) -> Result<(), Halt> {
        if !run.is_empty() {
            let kept = self.spool.keep(run)?;
            locked(&self.parts[part]).push(kept);
            run.clear();
        }
        Ok(())
    }
}

/// One thread's way of adding to all the parts at once.
pub(super) struct Sorter<'p> {
    parts: &'p Parts,
    runs: Vec<Vec<u8>>,
}

impl<'p> Sorter<'p> {
    pub(super) fn new(parts: &'p Parts) -> Self {
        let runs = (0..parts.count()).map(|_| Vec::with_capacity(parts.run_bytes)).collect();
        Self { parts, runs }
    }

    /// `item` is `state`, or its record.
    #[inline]
    pub(super) fn add(&mut self, state: &[u8], item: &[u8]) -> Result<(), Halt> {
        let part = hash_of_bytes(state) as usize & (self.runs.len() - 1);
        self.parts.add(part, &mut self.runs[part], item)
    }

    pub(super) fn finish(mut self) -> Result<(), Halt> {
        self.runs.iter_mut().enumerate().try_for_each(|(part, run)| self.parts.keep(part, run))
    }
}
