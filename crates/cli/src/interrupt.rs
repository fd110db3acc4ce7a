//! Ctrl-C and SIGTERM: a search gives what it has, and anything else ends at once.

use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{LazyLock, Mutex, OnceLock};
use std::time::Duration;

use search::Stop;

/// Shells report 128 plus the number of the signal that ended a command.
const AFTER_CTRL_C: u8 = 130;
#[cfg(unix)]
const AFTER_SIGTERM: u8 = 143;
/// A result is waited for this long, in case a game's own code hangs.
const GRACE: Duration = Duration::from_secs(3);

static STOP: LazyLock<Stop> = LazyLock::new(Stop::new);
static EXIT_CODE: OnceLock<u8> = OnceLock::new();
/// How many [`Deferral`]s are in force.
static DEFERRALS: AtomicIsize = AtomicIsize::new(0);

/// Held while long work is being saved.
static SAVING: Mutex<()> = Mutex::new(());

/// If the embedding program has a `ctrlc` handler already, the signals stay its business.
pub(crate) fn listen() {
    if ctrlc::set_handler(|| end(AFTER_CTRL_C)).is_ok() {
        #[cfg(unix)]
        listen_for_sigterm();
    }
}

/// `ctrlc` could take this signal too, but would not say which had come, and would undo `nohup`.
#[cfg(unix)]
fn listen_for_sigterm() {
    let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM])
    else {
        return;
    };
    let wait = move || signals.forever().for_each(|_| end(AFTER_SIGTERM));
    let _ = std::thread::Builder::new().spawn(wait);
}

fn end(exit_code: u8) {
    let exit_code = *EXIT_CODE.get_or_init(|| exit_code);
    STOP.raise();
    if DEFERRALS.load(SeqCst) > 0 {
        std::thread::sleep(GRACE);
    }
    let _saved = SAVING.lock();
    std::process::exit(exit_code.into());
}

/// Does `work`, and has a signal wait for it however long it takes. It is for saving what a signal
/// has cut short.
pub(crate) fn while_saving<T>(work: impl FnOnce() -> T) -> T {
    let _saving = SAVING.lock();
    work()
}

pub(crate) fn stop() -> Stop {
    STOP.clone()
}

/// The code to exit with, if a signal has come.
pub(crate) fn exit_code() -> Option<u8> {
    EXIT_CODE.get().copied()
}

pub(crate) fn has_come() -> bool {
    exit_code().is_some()
}

/// While one of these lives, a signal waits for a result.
pub(crate) struct Deferral(());

pub(crate) fn defer() -> Deferral {
    DEFERRALS.fetch_add(1, SeqCst);
    Deferral(())
}

impl Drop for Deferral {
    fn drop(&mut self) {
        DEFERRALS.fetch_sub(1, SeqCst);
    }
}

/// Lets a signal end `work` at once, in spite of one deferral around it. It is for work that does
/// not watch the stop flag and has nothing to show when half done.
pub(crate) fn without_deferral<T>(work: impl FnOnce() -> T) -> T {
    DEFERRALS.fetch_sub(1, SeqCst);
    if let Some(exit_code) = exit_code() {
        std::process::exit(exit_code.into());
    }
    let done = work();
    DEFERRALS.fetch_add(1, SeqCst);
    done
}
