//! Turns a panic in a game's rules into a finding.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local!(static IS_CATCHING: Cell<bool> = const { Cell::new(false) });

/// The result of `work`, or its panic's message. The panic is not printed, since shrinking would
/// repeat it hundreds of times; panics elsewhere are printed as before.
pub(super) fn catch_panic<R>(work: impl FnOnce() -> R) -> Result<R, String> {
    static WRAP_HOOK: Once = Once::new();
    WRAP_HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // Where a panic aborts, as on WebAssembly, its message is all that the user gets.
            if !IS_CATCHING.get() || cfg!(panic = "abort") {
                previous(info);
            }
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result.map_err(|payload| message_of(&*payload).to_owned())
}

fn message_of(payload: &dyn Any) -> &str {
    if let Some(message) = payload.downcast_ref::<String>() {
        message
    } else if let Some(message) = payload.downcast_ref::<&str>() {
        message
    } else {
        "no message"
    }
}
