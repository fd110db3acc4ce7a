//! Taking states to the ranks that own them, in batches.

use bytemuck::Pod;

use super::Visitor;
use super::hash::{owner_of, quick_hash};
use super::resources::Resources;
use super::team::Team;
use crate::limits::Halt;

/// One thread's outgoing batches. When one of them is full, they all go in a round.
pub(crate) struct Router<'r, T> {
    team: &'r Team<'r>,
    batches: Vec<Vec<T>>,
    batch_length: usize,
    incoming: Vec<T>,
}

impl<'r, T: Pod> Router<'r, T> {
    pub(crate) fn new(resources: &'r Resources<'r>) -> Self {
        /// The ranks wait for each other at every round, and their delays even out over a long one.
        const USUAL_BYTES: usize = 4 << 20;
        const LEAST_BATCH_BYTES: usize = 16 << 10;
        let ranks = resources.team.size();
        let bytes = USUAL_BYTES.max(ranks * LEAST_BATCH_BYTES).min(resources.working_bytes / 4);
        Self {
            team: &resources.team,
            batches: vec![Vec::new(); ranks],
            batch_length: (bytes / ranks / size_of::<T>()).max(1),
            incoming: Vec::new(),
        }
    }

    /// Sends each of `states` on its way.
    pub(crate) fn route(&mut self, states: &[T], deliver: &mut Visitor<T>) -> Result<(), Halt> {
        if self.team.is_alone() {
            return deliver(states);
        }
        let batches = &mut self.batches[..];
        for &state in states {
            batches[owner_of(quick_hash(&state), batches.len())].push(state);
        }
        if self.batches.iter().any(|batch| batch.len() >= self.batch_length) {
            self.send(false, deliver)?;
        }
        Ok(())
    }

    /// Sends one record on its way, given the hash of its state.
    pub(crate) fn route_record(
        &mut self,
        hash: u64,
        record: &[T],
        deliver: &mut Visitor<T>,
    ) -> Result<(), Halt> {
        let owner = owner_of(hash, self.batches.len());
        self.batches[owner].extend_from_slice(record);
        if self.batches[owner].len() >= self.batch_length {
            self.send(false, deliver)?;
        }
        Ok(())
    }

    /// Sends what is left, for a thread that has no more to route.
    pub(crate) fn flush(&mut self, deliver: &mut Visitor<T>) -> Result<(), Halt> {
        self.send(false, deliver).map(drop)
    }

    /// Takes in what the other ranks send, until they too have nothing more. No other thread of this
    /// rank may still be routing.
    pub(crate) fn drain(&mut self, deliver: &mut Visitor<T>) -> Result<(), Halt> {
        while !self.send(true, deliver)? {}
        Ok(())
    }

    fn send(&mut self, is_done: bool, deliver: &mut Visitor<T>) -> Result<bool, Halt> {
        let rank = self.team.rank();
        let mut outgoing = Vec::from_iter(self.batches.iter().map(Vec::as_slice));
        let own = std::mem::take(&mut outgoing[rank]);
        let are_all_done = self.team.round(&outgoing, &mut self.incoming, is_done)?;
        deliver(own)?;
        deliver(&self.incoming)?;
        self.batches.iter_mut().for_each(Vec::clear);
        Ok(are_all_done)
    }
}
