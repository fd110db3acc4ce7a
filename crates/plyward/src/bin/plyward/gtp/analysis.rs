//! Live analysis in Leela Zero's format, which Sabaki and Lizzie read.

use std::time::{Duration, Instant};

use plyward::game::{Notation, Player, TwoPlayer};
use plyward::games::go::{Go, GoMove};
use plyward::search::mcts::Report;
use plyward::search::{Limits, Mcts};

use super::Answer;
use super::arguments::{number, player};
use super::link::Link;

/// The search looks for a new command about this often.
const SLICE: Duration = Duration::from_millis(20);
const FIRST_SLICE_PLAYOUTS: u64 = 32;

/// The arguments of `lz-analyze` and `lz-genmove_analyze`.
pub struct Request {
    pub player: Option<Player>,
    interval: Duration,
    fewest_moves: usize,
    most_moves: usize,
}

impl Request {
    pub fn parse(arguments: &[&str]) -> Answer<Self> {
        let mut request = Self {
            player: None,
            interval: Duration::from_secs(1),
            fewest_moves: 0,
            most_moves: usize::MAX,
        };
        let mut words = arguments.iter().copied();
        while let Some(word) = words.next() {
            let mut value = || number(words.next().unwrap_or(""));
            match word {
                "interval" => request.set_interval(value()?),
                "minmoves" => request.fewest_moves = value()? as usize,
                "maxmoves" => request.most_moves = value()?.max(1) as usize,
                "allow" | "avoid" => return Err(format!("`{word}` is not supported").into()),
                _ if word.starts_with(char::is_numeric) => request.set_interval(number(word)?),
                _ => request.player = Some(player(word)?),
            }
        }
        Ok(request)
    }

    fn set_interval(&mut self, centiseconds: u32) {
        self.interval = Duration::from_millis(10 * u64::from(centiseconds)).max(SLICE);
    }

    /// Searches and reports until the controller sends anything, or is gone.
    pub fn run(&self, search: &mut Mcts<Go>, game: &Go, link: &mut Link) {
        link.begin();
        let mut playouts = FIRST_SLICE_PLAYOUTS;
        let mut last_report: Option<Instant> = None;
        loop {
            // A limit on time could interrupt the recycling of a full graph, and so lose all of it.
            let report = search.search(game, &Limits::new().nodes(playouts));
            let is_decided = report.stats.nodes < playouts;
            playouts = if report.stats.elapsed < SLICE && !is_decided {
                2 * playouts
            } else {
                (playouts / 2).max(1)
            };
            if last_report.is_none_or(|last| last.elapsed() >= self.interval) {
                last_report = Some(Instant::now());
                link.send_part(&self.info_line(search, game, &report));
            }
            if link.has_news(if is_decided { self.interval } else { Duration::ZERO }) {
                return;
            }
        }
    }

    /// Rates are in hundredths of a per cent, for the mover.
    pub fn info_line(&self, search: &Mcts<Go>, game: &Go, report: &Report<GoMove>) -> String {
        let all_priors: f32 = report.moves.iter().map(|found| game.prior(found.0)).sum();
        let scaled = |share: f32| (10_000.0 * share.clamp(0.0, 1.0)).round();
        let moves = report.moves.iter().enumerate().take(self.most_moves);
        let shown = moves.filter(|(order, found)| found.1 > 0 || *order < self.fewest_moves.max(1));
        let parts = shown.enumerate().map(|(order, (_, &(mv, visits, value)))| {
            let rate = (1.0 + value) / 2.0;
            // About two standard errors of a rate near a half.
            let lower_bound = rate - 1.0 / (visits.max(1) as f32).sqrt();
            let line = search.line_after(game, mv).into_iter().map(|mv| game.move_text(mv));
            format!(
                "info move {} visits {visits} winrate {} prior {} lcb {} order {order} pv {}",
                game.move_text(mv),
                scaled(rate),
                scaled(game.prior(mv) / all_priors),
                scaled(lower_bound),
                Vec::from_iter(line).join(" ")
            )
        });
        Vec::from_iter(parts).join(" ")
    }
}
