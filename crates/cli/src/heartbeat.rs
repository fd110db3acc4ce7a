//! News of a long search on standard error, so that it is not taken for a hang.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use plyward_game::{Preparation, Score};
use plyward_runtime::{LoadedGame, Monitor, Progress};
use search::Gauge;

use crate::console::{grouped, note, spinner};
use crate::context;

const TICK: Duration = Duration::from_millis(200);
/// A log gets its first line after this long, and then ever fewer.
const FIRST_LINE: Duration = Duration::from_secs(2);
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

/// Does `work`, and meanwhile shows what `news` says as a [`Heartbeat`] would.
pub(crate) fn with_news<T>(news: &(dyn Fn() -> String + Sync), work: impl FnOnce() -> T) -> T {
    let (alive, ended) = channel::<()>();
    let mut ticker = Ticker::start();
    let beat = move || {
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            ticker.tell("working", &format!(": {}", news()));
        }
    };
    std::thread::scope(|scope| {
        let _alive = alive;
        let _ = std::thread::Builder::new().spawn_scoped(scope, beat);
        work()
    })
}

/// A terminal has one line that is kept up to date, and a log a new one now and then.
struct Ticker {
    started: Instant,
    next_line: Duration,
    /// Made at the first tick, since most searches of a file are over before it.
    spinner: Option<indicatif::ProgressBar>,
}

impl Ticker {
    fn start() -> Self {
        Self { started: Instant::now(), next_line: FIRST_LINE, spinner: None }
    }

    fn tell(&mut self, doing: &str, status: &str) {
        let elapsed = self.started.elapsed();
        let news = format!("after {} s{status}", elapsed.as_secs());
        let spinner = self.spinner.get_or_insert_with(spinner);
        if !spinner.is_hidden() {
            spinner.set_message(news);
        } else if elapsed >= self.next_line {
            self.next_line = elapsed + elapsed.min(LONGEST_SILENCE);
            note(format_args!("still {doing} {news}"));
        }
    }
}

/// Watches one search after another from a thread of its own, which ends when this is dropped.
pub(crate) struct Heartbeat {
    watched: Arc<Mutex<Option<Watched>>>,
    _alive: Sender<()>,
}

struct Watched {
    ticker: Ticker,
    gauge: Arc<Gauge>,
    /// Writes a score as the game's players count it.
    game: LoadedGame,
    status: String,
    /// The tightest that any engine has shown.
    bounds: (Score, Score),
    shows_signs: bool,
}

/// The watch on one search, which lasts until this is dropped.
pub(crate) struct Watch<'h> {
    heartbeat: &'h Heartbeat,
    gauge: Arc<Gauge>,
}

fn locked(watched: &Mutex<Option<Watched>>) -> MutexGuard<'_, Option<Watched>> {
    watched.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Heartbeat {
    pub(crate) fn start() -> Self {
        let (alive, ended) = channel();
        let watched = Arc::default();
        let shared = Arc::clone(&watched);
        // Without a thread there is no news, and the search is none the worse.
        let _ = std::thread::Builder::new().spawn(move || beat(&shared, &ended));
        Self { watched, _alive: alive }
    }

    pub(crate) fn watch(&self, game: &LoadedGame) -> Watch<'_> {
        let gauge = Arc::<Gauge>::default();
        *locked(&self.watched) = Some(Watched {
            ticker: Ticker::start(),
            gauge: Arc::clone(&gauge),
            game: game.clone(),
            status: String::new(),
            bounds: (Score::MIN, Score::MAX),
            shows_signs: false,
        });
        Watch { heartbeat: self, gauge }
    }
}

fn beat(watched: &Mutex<Option<Watched>>, ended: &Receiver<()>) {
    while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        if let Some(watched) = &mut *locked(watched) {
            watched.tell();
        }
    }
}

impl Watched {
    fn tell(&mut self) {
        if let Some((lower, upper)) = self.gauge.bounds() {
            self.bounds = (lower.max(self.bounds.0), upper.min(self.bounds.1));
            let [lower, upper] =
                <[Score; 2]>::from(self.bounds).map(|score| match self.shows_signs {
                    true => score.signum().to_string(),
                    false => self.game.points(score).to_string(),
                });
            self.status = format!(", the value is from {lower} to {upper}");
        }
        let nodes = grouped(self.gauge.nodes());
        self.ticker.tell("searching", &format!(" and {nodes} nodes{}", self.status));
    }
}

impl Watch<'_> {
    /// Shows only the signs of a game's bounds.
    pub(crate) fn show_signs(&self) {
        if let Some(watched) = &mut *locked(&self.heartbeat.watched) {
            watched.shows_signs = true;
        }
    }

    /// A monitor under which a search reports to this watch.
    pub(crate) fn monitor(&self) -> Monitor<'_> {
        let mut best = String::new();
        context::monitor().gauge(Arc::clone(&self.gauge)).progress(move |news| {
            let status = match news {
                Progress::LeastCost(cost) => format!(", a solution costs at least {cost}{best}"),
                Progress::Solution(cost) => return best = format!(", and one costs {cost}"),
                Progress::Preparation(Preparation::Notice(text)) => return note(text),
                Progress::Preparation(Preparation::Progress(done, all)) => {
                    format!(", a pattern database is {}% built", 100 * done / all.max(1))
                }
                Progress::Layers(layers) => format!(", {layers} layers are complete"),
                _ => return,
            };
            if let Some(watched) = &mut *locked(&self.heartbeat.watched) {
                watched.status = status;
            }
        })
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        *locked(&self.heartbeat.watched) = None;
    }
}
