//! Events as they are spooled, in 16 bytes each.

use crate::Event;

/// A key's hash, and the other fields.
pub(crate) type Record = [u64; 2];

/// The greatest depth that an entry holds.
pub(crate) const MOST_DEPTH: u32 = 127;
const DEPTH: u32 = 2;
const COUNT: u32 = 9;

fn fields(kind: u64, depth: u32, count: u64) -> u64 {
    kind | u64::from(depth.min(MOST_DEPTH)) << DEPTH | count.min(u64::MAX >> COUNT) << COUNT
}

fn depth_in(fields: u64) -> u32 {
    (fields >> DEPTH) as u32 & MOST_DEPTH
}

pub(crate) fn packed(event: Event) -> Record {
    match event {
        Event::Probe { key, depth } => [key, fields(0, depth, 0)],
        Event::Store { key, depth, nodes } => [key, fields(1, depth, nodes)],
        Event::Search => [0, 2],
        Event::Clear => [0, 3],
    }
}

#[inline]
pub(crate) fn unpacked([key, fields]: Record) -> Event {
    match fields & 3 {
        0 => Event::Probe { key, depth: depth_in(fields) },
        1 => Event::Store { key, depth: depth_in(fields), nodes: fields >> COUNT },
        2 => Event::Search,
        _ => Event::Clear,
    }
}

/// A probe or a store with its place in the trace. These sort by hash, and then by time.
#[derive(Clone, Copy)]
pub(crate) struct Timed(pub(crate) Record);

impl Timed {
    pub(crate) fn probe(hash: u64, time: u64) -> Self {
        Self([hash, fields(0, 0, time)])
    }

    pub(crate) fn store(hash: u64, depth: u32, time: u64) -> Self {
        Self([hash, fields(1, depth, time)])
    }

    pub(crate) fn hash(self) -> u64 {
        self.0[0]
    }

    pub(crate) fn is_store(self) -> bool {
        self.0[1] & 1 != 0
    }

    pub(crate) fn depth(self) -> u32 {
        depth_in(self.0[1])
    }

    pub(crate) fn time(self) -> u64 {
        self.0[1] >> COUNT
    }
}
