//! A search on a thread of its own, so that commands are answered meanwhile.

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use plyward::cli::Console;
use plyward::game::Notation;
use plyward::games::chess::{Chess, ChessMove};
use plyward::lab::AnyTable;
use plyward::search::alphabeta::{Entry, Experience, Report};
use plyward::search::{AlphaBeta, Stop};

use super::go::Request;
use super::say;
use super::settings::Settings;

pub struct Thinking {
    thread: JoinHandle<()>,
    stop: Stop,
    /// `bestmove` waits until this is dropped.
    hold: Option<Sender<()>>,
    is_endless: bool,
    after_hit: Option<Duration>,
}

impl Thinking {
    pub fn start(
        game: Chess,
        request: Request,
        table: Arc<AnyTable<Entry>>,
        experience: Arc<Experience>,
        settings: &Settings,
        console: Console,
    ) -> std::io::Result<Self> {
        let stop = Stop::new();
        let own_stop = stop.clone();
        let (hold, released) = channel();
        let Settings { threads, variations, .. } = *settings;
        let Request { limits, only, mate_plies, is_held, is_endless, after_hit } = request;
        let think = move || {
            let search = AlphaBeta::new(&*table)
                .limits(limits.stop(own_stop.clone()))
                .threads(threads)
                .experience(&experience)
                .variations(variations)
                .only_moves(&only);
            let report = search.search_with_progress(&game, |report| {
                inform(&console, &game, report, &table);
                if let (Some(found @ 1..), Some(wanted)) = (report.win_in(), mate_plies)
                    && found as u64 <= wanted
                {
                    own_stop.raise();
                }
            });
            inform(&console, &game, &report, &table);
            let _ = released.recv();
            match &game.line_text(&report.pv)[..] {
                [] => say(&console, "bestmove 0000"),
                [best] => say(&console, format_args!("bestmove {best}")),
                [best, reply, ..] => say(&console, format_args!("bestmove {best} ponder {reply}")),
            }
        };
        let thread = std::thread::Builder::new().stack_size(16 << 20).spawn(think)?;
        Ok(Self { thread, stop, hold: is_held.then_some(hold), is_endless, after_hit })
    }

    pub fn stop(&mut self) {
        self.stop.raise();
        self.hold = None;
    }

    pub fn ponder_hit(&mut self) {
        self.hold = None;
        if let Some(time) = self.after_hit.take() {
            let stop = self.stop.clone();
            self.is_endless = false;
            std::thread::spawn(move || {
                std::thread::sleep(time);
                stop.raise();
            });
        }
    }

    /// Waits for `bestmove`, first stopping a search that would never give it.
    pub fn settle(mut self) {
        if self.is_endless {
            self.stop();
        }
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
}

fn inform(console: &Console, game: &Chess, report: &Report<ChessMove>, table: &AnyTable<Entry>) {
    let nodes = report.stats.nodes;
    let time = report.stats.elapsed;
    let speed = (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64;
    let effort = format!(
        "nodes {nodes} nps {speed} hashfull {:.0} time {}",
        1000.0 * table.fullness(),
        time.as_millis()
    );
    for (rank, line) in (1..).zip(report.variations()) {
        let score = line.win_in().map_or(format!("cp {}", line.score), |plies| {
            format!("mate {}", (plies + plies.signum()) / 2)
        });
        let pv = if line.pv.is_empty() {
            String::new()
        } else {
            format!(" pv {}", game.line_text(&line.pv).join(" "))
        };
        say(
            console,
            format_args!("info depth {} multipv {rank} score {score} {effort}{pv}", report.depth),
        );
    }
}
