//! Ctrl-C: a search gives what it has, and anything else ends at once.

use std::sync::LazyLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use search::Stop;

/// What shells report for a command that Ctrl-C ended.
pub(crate) const EXIT_CODE: u8 = 130;
/// Work that does not watch the flag, such as building a database, gets this long.
const GRACE: Duration = Duration::from_secs(3);

static STOP: LazyLock<Stop> = LazyLock::new(Stop::new);
static SEARCHES: AtomicUsize = AtomicUsize::new(0);

/// If the embedding program has a `ctrlc` handler already, Ctrl-C stays its business.
pub(crate) fn listen() {
    let _ = ctrlc::set_handler(|| {
        STOP.raise();
        if SEARCHES.load(SeqCst) > 0 {
            std::thread::sleep(GRACE);
        }
        std::process::exit(EXIT_CODE.into());
    });
}

pub(crate) fn stop() -> Stop {
    STOP.clone()
}

pub(crate) fn has_come() -> bool {
    STOP.is_raised()
}

/// While one of these lives, Ctrl-C waits for a result.
pub(crate) struct Searching(());

pub(crate) fn searching() -> Searching {
    SEARCHES.fetch_add(1, SeqCst);
    Searching(())
}

impl Drop for Searching {
    fn drop(&mut self) {
        SEARCHES.fetch_sub(1, SeqCst);
    }
}
