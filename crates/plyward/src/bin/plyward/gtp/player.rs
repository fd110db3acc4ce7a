//! Chooses a move, and decides when to pass or resign.

use std::time::Duration;

use plyward::game::{Game, Player, TwoPlayer};
use plyward::games::go::{Go, GoMove, Status};
use plyward::search::mcts::Report;
use plyward::search::{Limits, Mcts};

use super::Gtp;
use super::clock::Clock;
use super::scoring::{Scoring, set_komi};

const HOPELESS: f32 = -0.95;
/// Fewer playouts are no ground for resigning.
const ENOUGH_PLAYOUTS: u64 = 2000;
/// About what a handicap stone is worth at the start, in points.
const HANDICAP_STONE: f64 = 8.0;
/// A move that captures dead stones may look this much worse than the best one.
const CLEANUP_TOLERANCE: f32 = 0.2;

/// Whether a move may leave dead stones on the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Play,
    /// The players have disagreed on what is dead, so it has to be captured.
    Cleanup,
}

pub struct Chooser {
    pub search: Mcts<Go>,
    pub flags: Gtp,
}

/// A move, or `None` to resign; and the search behind it, if one was needed.
pub type Choice = (Option<GoMove>, Option<Report<GoMove>>);

impl Chooser {
    /// For the mover of `game`, which is left with the komi that it was searched under.
    pub fn choose(
        &mut self,
        game: &mut Go,
        scoring: Scoring,
        clock: Option<Clock>,
        phase: Phase,
    ) -> Choice {
        let answers_pass = game.clone().take_back() == Some(GoMove::PASS);
        // A server that names its rules lets the players agree on the dead stones.
        if answers_pass
            && phase == Phase::Play
            && scoring.rule_set.is_some()
            && has_won(game, scoring)
        {
            return (Some(GoMove::PASS), None);
        }
        let catching_up = catching_up(game);
        // After a pass the game may end at once, so only the real komi will do.
        set_komi(game, scoring.area_komi(game) + if answers_pass { 0.0 } else { catching_up });
        let report = self.search.search(game, &self.limits(game, clock));
        let may_resign = !self.flags.never_resign && catching_up == 0.0 && phase == Phase::Play;
        let mv = match phase {
            _ if may_resign && report.value < HOPELESS && report.stats.nodes >= ENOUGH_PLAYOUTS => {
                None
            }
            Phase::Cleanup => Some(cleanup_move(game, &report)),
            Phase::Play => Some(report.best().unwrap_or(GoMove::PASS)),
        };
        (mv, Some(report))
    }

    fn limits(&self, game: &Go, clock: Option<Clock>) -> Limits {
        let Gtp { nodes, time, .. } = self.flags;
        let allowance = clock.map(|clock| clock.allowance(game.count_moves()));
        let usual = (nodes.is_none() && time.is_none() && clock.is_none())
            .then_some(Duration::from_secs(1));
        let limits = nodes.map_or(Limits::new(), |nodes| Limits::new().nodes(nodes));
        // Of several times, the shortest holds.
        [time, allowance, usual].into_iter().flatten().fold(limits, Limits::time)
    }
}

fn has_won(game: &Go, scoring: Scoring) -> bool {
    let count = game.count();
    let black_lead = scoring.black_lead(game, &count);
    count.is_settled()
        && if game.mover() == Player::First { black_lead > 0.0 } else { black_lead < 0.0 }
}

fn points(game: &Go) -> impl Iterator<Item = (u8, u8)> + use<> {
    let (columns, rows) = game.rules().size();
    (0..columns).flat_map(move |column| (0..rows).map(move |row| (column, row)))
}

/// The points that White may still hope to make up in a handicap game, which starts lost by design.
/// Without them every move would look alike. They run out when half of the board is filled.
fn catching_up(game: &Go) -> f64 {
    if game.mover() == Player::First || game.handicap() == 0 {
        return 0.0;
    }
    let area = points(game).count() as f64;
    let stones =
        points(game).filter_map(|(column, row)| game.stone(game.point(column, row)?)).count();
    let share_left = (1.0 - 2.0 * stones as f64 / area).max(0.0);
    // Even a handicap that fills half of the board is played on for a while.
    let least = if stones < game.handicap() + 20 { 1.0 } else { 0.0 };
    (HANDICAP_STONE * game.handicap() as f64 * share_left).ceil().clamp(least, area)
}

/// A move that brings the capture of the opponent's dead stones nearer; a pass once there are none.
fn cleanup_move(game: &Go, report: &Report<GoMove>) -> GoMove {
    let count = game.count();
    let mut dead = count.chains(Status::Dead).concat();
    dead.retain(|&stone| game.stone(stone) != Some(game.mover()));
    let best = report.best().unwrap_or(GoMove::PASS);
    if dead.is_empty() {
        let has_no_chance = report.value < HOPELESS;
        let pass = report.moves.iter().find(|found| found.0 == GoMove::PASS && found.1 > 0);
        let is_pass_as_good = pass.is_some_and(|pass| pass.2 >= report.value);
        return if count.is_settled() && (has_no_chance || is_pass_as_good) {
            GoMove::PASS
        } else {
            best
        };
    }
    let mut liberties = Vec::new();
    for (column, row) in points(game) {
        if game.point(column, row).is_some_and(|point| dead.contains(&point)) {
            let around = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(right, down)| {
                game.point(column.wrapping_add_signed(right), row.wrapping_add_signed(down))
            });
            liberties.extend(around.into_iter().flatten());
        }
    }
    let is_sound = |&&(mv, visits, value): &&(GoMove, u32, f32)| {
        mv != GoMove::PASS && (visits == 0 || value >= report.value - CLEANUP_TOLERANCE)
    };
    let mut sound = report.moves.iter().filter(is_sound);
    let approach = sound.clone().find(|found| liberties.contains(&found.0));
    // A move that the search never tried may fill an eye.
    approach.or_else(|| sound.find(|found| found.1 > 0)).map_or(GoMove::PASS, |found| found.0)
}
