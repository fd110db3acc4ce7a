//! A search on a thread of its own, so that commands are heard meanwhile.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;
use std::time::Instant;

use plyward::game::Notation;
use plyward::lab::AnyTable;
use plyward::search::alphabeta::{Entry, Experience, Report};
use plyward::search::{AlphaBeta, Database, Stop};

use super::command::Command;
use super::dialect::{Dialect, MoveOf};
use super::go::{Hold, Request};
use super::settings::Settings;

/// What the session waits for.
pub enum Event {
    Command(Command),
    EndOfInput,
    /// A line from the search, for the GUI.
    Info(String),
    SearchEnded,
}

/// Announces the end of a search when it is dropped, so that even a panic does.
struct Announcer(Sender<Event>);

impl Drop for Announcer {
    fn drop(&mut self) {
        let _ = self.0.send(Event::SearchEnded);
    }
}

/// What a search keeps for the next.
#[derive(Clone)]
pub struct Memory {
    pub table: Arc<AnyTable<Entry>>,
    pub experience: Arc<Experience>,
}

/// A `go` that has not had its `bestmove`.
pub struct Thinking {
    /// `None` once it has been joined.
    thread: Option<JoinHandle<String>>,
    answer: String,
    stop: Stop,
    hold: Hold,
    pub started: Instant,
    /// When to stop a search that went on after `ponderhit`.
    pub deadline: Option<Instant>,
}

impl Thinking {
    /// One that needs no search.
    pub fn ready(hold: Hold, answer: String) -> Self {
        Self {
            thread: None,
            answer,
            stop: Stop::new(),
            hold,
            started: Instant::now(),
            deadline: None,
        }
    }

    pub fn start<D: Dialect>(
        game: D::Game,
        request: &Request<D>,
        memory: Memory,
        database: Database,
        settings: &Settings,
        events: Sender<Event>,
    ) -> std::io::Result<Self> {
        let mut thinking = Self::ready(request.hold, D::NO_MOVE.into());
        let stop = thinking.stop.clone();
        let limits = request.limits.clone().stop(stop.clone());
        let only = request.only.clone();
        let mate_plies = request.mate_plies;
        let Settings { threads, variations, .. } = *settings;
        let think = move || {
            let announcer = Announcer(events);
            let inform = |report: &Report<MoveOf<D>>| {
                for line in info_lines::<D>(&game, report, &memory.table) {
                    let _ = announcer.0.send(Event::Info(line));
                }
            };
            let search = AlphaBeta::new(&*memory.table)
                .database(&database)
                .limits(limits)
                .threads(threads)
                .experience(&memory.experience)
                .variations(variations)
                .only_moves(&only);
            let report = search.search_with_progress(&game, |report| {
                inform(report);
                if let (Some(found @ 1..), Some(wanted)) = (report.win_in(), mate_plies)
                    && found as u64 <= wanted
                {
                    stop.raise();
                }
            });
            inform(&report);
            match &game.line_text(&report.pv)[..] {
                [] => D::NO_MOVE.into(),
                [best] => format!("bestmove {best}"),
                [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
            }
        };
        thinking.thread = Some(std::thread::Builder::new().stack_size(16 << 20).spawn(think)?);
        Ok(thinking)
    }

    pub fn stop(&mut self) {
        self.stop.raise();
        self.hold.is_held = false;
        self.deadline = None;
    }

    /// For when no `stop` can be waited for.
    pub fn stop_if_endless(&mut self) {
        if self.hold.is_endless {
            self.stop();
        }
    }

    pub fn ponder_hit(&mut self) {
        self.hold.is_held = false;
        self.hold.is_endless = self.hold.is_unlimited;
        if let Some(time) = self.hold.after_hit.take() {
            self.deadline = Instant::now().checked_add(time);
        }
    }

    /// Waits for the search's thread to end.
    pub fn join(&mut self) {
        if let Some(thread) = self.thread.take() {
            self.answer = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    }

    /// The `bestmove` line, if it is time for it.
    pub fn answer(&self) -> Option<&str> {
        (self.thread.is_none() && !self.hold.is_held).then_some(&self.answer)
    }
}

fn info_lines<D: Dialect>(
    game: &D::Game,
    report: &Report<MoveOf<D>>,
    table: &AnyTable<Entry>,
) -> Vec<String> {
    let nodes = report.stats.nodes;
    let time = report.stats.elapsed;
    let speed = (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64;
    let effort = format!(
        "nodes {nodes} nps {speed} hashfull {:.0} time {}",
        1000.0 * table.current_fullness(),
        time.as_millis()
    );
    let mut lines = Vec::new();
    for (rank, line) in (1..).zip(report.variations()) {
        let score = line.win_in().map_or(format!("cp {}", line.score), |plies| {
            format!("mate {}", D::mate_distance(plies))
        });
        let pv = if line.pv.is_empty() {
            String::new()
        } else {
            format!(" pv {}", game.line_text(&line.pv).join(" "))
        };
        lines
            .push(format!("info depth {} multipv {rank} score {score} {effort}{pv}", report.depth));
    }
    lines
}
