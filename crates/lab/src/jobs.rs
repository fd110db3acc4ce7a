//! Doing a list of jobs on several threads.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use search::limits::{Budget, Limits, with_helpers};

use crate::LabError;

/// Starts `jobs` in order, up to `threads` at once. After an error no more are started.
pub(crate) fn run_all(
    jobs: &[usize],
    threads: usize,
    run: &(dyn Fn(usize) -> Result<(), LabError> + Sync),
) -> Result<(), LabError> {
    let next = AtomicUsize::new(0);
    let first_error = OnceLock::new();
    let work = || {
        while first_error.get().is_none()
            && let Some(&job) = jobs.get(next.fetch_add(1, Relaxed))
        {
            if let Err(error) = run(job) {
                first_error.get_or_init(|| error);
            }
        }
    };
    // Helpers have the large stacks that deep searches need, so this thread works only if the
    // system gave none.
    with_helpers(&Budget::start(&Limits::new()), threads + 1, &|_| work(), &mut || {});
    work();
    first_error.into_inner().map_or(Ok(()), Err)
}
