//! A search on a thread of its own, so that commands are answered meanwhile.

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use plyward_chess::{Chess, ChessMove};
use plyward_cli::game::Notation;
use plyward_cli::search::alphabeta::{Entry, Experience, Report};
use plyward_cli::search::{AlphaBeta, Stop};
use plyward_cli::tt::Table;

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
        table: Arc<Table<Entry>>,
        experience: Arc<Experience>,
        settings: &Settings,
    ) -> std::io::Result<Self> {
        let (stop, (hold, released)) = (Stop::new(), channel());
        let (own_stop, threads, variations) = (stop.clone(), settings.threads, settings.variations);
        let Request { limits, only, mate_plies, is_held, is_endless, after_hit } = request;
        let think = move || {
            let search = AlphaBeta::new(&*table)
                .limits(limits.stop(own_stop.clone()))
                .threads(threads)
                .experience(&experience);
            let report = search.variations(variations).only_moves(&only).search_with_progress(
                &game,
                |report| {
                    inform(&game, report, &table);
                    if report
                        .win_in()
                        .zip(mate_plies)
                        .is_some_and(|(found, wanted)| found > 0 && found as u64 <= wanted)
                    {
                        own_stop.raise();
                    }
                },
            );
            inform(&game, &report, &table);
            let _ = released.recv();
            match &game.line_text(&report.pv)[..] {
                [] => say("bestmove 0000"),
                [best] => say(format_args!("bestmove {best}")),
                [best, reply, ..] => say(format_args!("bestmove {best} ponder {reply}")),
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

fn inform(game: &Chess, report: &Report<ChessMove>, table: &Table<Entry>) {
    let (nodes, time) = (report.stats.nodes, report.stats.elapsed);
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
        say(format_args!("info depth {} multipv {rank} score {score} {effort}{pv}", report.depth));
    }
}
