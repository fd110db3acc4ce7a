//! The part of a trace that matters to the bound.
//!
//! A *chain* is a store and the probes of its key that follow, up to the next store of that key or
//! the next clearing. A probe outside a chain can never hit, and a store with no probe is useless.

use std::io;

use crate::record::Timed;
use crate::spool::{List, Spool};

pub(crate) struct Chains {
    /// Each store followed by its probes, in the order of the hashes.
    pub(crate) list: List,
    /// The distinct keys that are stored from one clearing to the next, on average.
    pub(crate) working_set: u64,
}

impl Chains {
    /// `parts` have the events of each range of hashes in turn.
    pub(crate) fn find(spool: &mut Spool, parts: Vec<List>, clears: &[u64]) -> io::Result<Self> {
        let clears_before = |event: Timed| clears.partition_point(|&time| time <= event.time());
        let mut list = List::default();
        let mut stored_keys = 0u64;
        let mut events = Vec::new();
        for part in parts {
            events.clear();
            spool.read(&part, &mut |block| events.extend(block.iter().copied().map(Timed)))?;
            events.sort_unstable_by_key(|event| event.0);
            let lives = events.chunk_by(|&one, &next| {
                one.hash() == next.hash() && clears_before(one) == clears_before(next)
            });
            for life in lives {
                stored_keys += u64::from(life.iter().any(|event| event.is_store()));
                let chains = life.chunk_by(|_, next| !next.is_store());
                for event in chains.filter(|chain| chain[0].is_store() && chain.len() > 1).flatten()
                {
                    spool.push(&mut list, event.0)?;
                }
            }
        }
        Ok(Self { list, working_set: stored_keys.div_ceil(clears.len() as u64 + 1) })
    }
}
