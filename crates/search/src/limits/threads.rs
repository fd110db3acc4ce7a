//! The threads of one search.

use std::thread::{Builder, ScopedJoinHandle};

use super::Budget;

/// Ends the search if its thread panics, since the panic must wait for the other threads.
struct FinishOnPanic<'b>(&'b Budget<'b>);

impl Drop for FinishOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.finish();
        }
    }
}

/// Runs `lead` on this thread and `help` on `threads - 1` others, numbered from 1. If the system
/// has no more threads to give, the work is done by those that it has given.
pub(crate) fn with_helpers<L, H: Send>(
    budget: &Budget,
    threads: usize,
    help: impl Fn(usize) -> H + Sync,
    lead: impl FnOnce() -> L,
) -> (L, Vec<H>) {
    const STACK_BYTES: usize = 64 << 20;
    let help = &|number| {
        let _guard = FinishOnPanic(budget);
        help(number)
    };
    std::thread::scope(|scope| {
        let _guard = FinishOnPanic(budget);
        let helpers = Vec::from_iter((1..threads).map_while(|number| {
            Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || help(number)).ok()
        }));
        let led = lead();
        let join = |helper: ScopedJoinHandle<'_, H>| {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        (led, helpers.into_iter().map(join).collect())
    })
}
