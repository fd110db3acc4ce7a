//! Tells running searches to look at their limits now.
//!
//! Reading the clock at every node would be slow, and reading it every so many nodes is late when
//! nodes are slow. So whatever may end a search rings this one alarm, which costs a node a single
//! load. A search that it was not meant for finds its limits unspent, and goes on.

use std::fmt::Debug;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// On a cache line of its own, since every thread reads it at every node.
#[repr(align(128))]
struct Rings(AtomicUsize);

static RINGS: Rings = Rings(AtomicUsize::new(0));

pub(super) fn ring() {
    RINGS.0.fetch_add(1, Release);
}

/// How often it has rung. Whatever was done before those rings is visible afterwards.
pub(super) fn rings() -> usize {
    RINGS.0.load(Acquire)
}

#[inline]
pub(super) fn has_rung_since(rings: usize) -> bool {
    RINGS.0.load(Relaxed) != rings
}

/// Rings the alarm after a time, unless it is dropped first.
#[derive(Debug)]
pub(super) struct Timer {
    /// A channel's sender. Its type is hidden, so that the code to drop it is compiled only here.
    _cancel: Box<dyn Debug + Send + Sync>,
}

impl Timer {
    /// If the system has no thread to give, the clock is still read between batches of nodes.
    pub(super) fn start(time: Duration) -> Self {
        let (cancel, cancelled) = channel::<()>();
        let wait = move || {
            if cancelled.recv_timeout(time) == Err(RecvTimeoutError::Timeout) {
                ring();
            }
        };
        let _ = std::thread::Builder::new().spawn(wait);
        Self { _cancel: Box::new(cancel) }
    }
}
