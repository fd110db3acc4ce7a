//! The threads of one search.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::Builder;

use super::Budget;

/// Whether this build may start threads.
pub(super) const HAS_THREADS: bool = cfg!(all(feature = "threads", not(target_family = "wasm")));

/// How many threads a search gets that asks for `wanted`.
pub(crate) fn usable_threads(wanted: usize) -> usize {
    const MOST_THREADS: usize = 4096;
    if HAS_THREADS { wanted.clamp(1, MOST_THREADS) } else { 1 }
}

/// A panic ends the whole search, so whatever it left half done is never reported.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the search if its thread panics, since the panic must wait for the other threads.
struct FinishOnPanic<'b>(&'b Budget);

impl Drop for FinishOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.finish();
        }
    }
}

/// Runs `lead` on this thread and `help` on `threads - 1` others, numbered from 1, and returns
/// when all of them have.
///
/// There may be fewer helpers than were asked for, and without the `threads` feature or on
/// WebAssembly there are none. So `lead` must be able to do all the work alone, and must not wait
/// for a helper. Each helper has a stack of 64 MiB. A panic on any thread
/// [finishes](Budget::finish) the budget, and is passed on once the others have returned.
///
/// To share out a list of jobs, let each thread take the next one from a counter:
///
/// ```
/// use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
/// use search::limits::{Budget, Limits, with_helpers};
///
/// let jobs = [1, 2, 3, 4, 5];
/// let next = AtomicUsize::new(0);
/// let total = AtomicUsize::new(0);
/// let work = || {
///     while let Some(job) = jobs.get(next.fetch_add(1, Relaxed)) {
///         total.fetch_add(job * job, Relaxed);
///     }
/// };
/// with_helpers(&Budget::start(&Limits::new()), 3, &|_| work(), &mut || work());
/// assert_eq!(total.into_inner(), 55);
/// ```
pub fn with_helpers(
    budget: &Budget,
    threads: usize,
    help: &(dyn Fn(usize) + Sync),
    lead: &mut dyn FnMut(),
) {
    const STACK_BYTES: usize = 64 << 20;
    if usable_threads(threads) == 1 {
        return lead();
    }
    std::thread::scope(|scope| {
        let _guard = FinishOnPanic(budget);
        let mut helpers = Vec::new();
        for number in 1..threads {
            let work = move || {
                let _guard = FinishOnPanic(budget);
                help(number);
            };
            match Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
                Ok(helper) => helpers.push(helper),
                Err(_) => break,
            }
        }
        lead();
        for helper in helpers {
            if let Err(panic) = helper.join() {
                std::panic::resume_unwind(panic);
            }
        }
    });
}

/// Runs `work` on each thread, and returns the results with this thread's first.
pub(crate) fn on_each_thread<R: Send>(
    budget: &Budget,
    threads: usize,
    work: &(dyn Fn(usize) -> R + Sync),
) -> Vec<R> {
    let results = Mutex::new(Vec::new());
    let help = |number| {
        let result = work(number);
        locked(&results).push(result);
    };
    with_helpers(budget, threads, &help, &mut || {
        let result = work(0);
        locked(&results).insert(0, result);
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner)
}
