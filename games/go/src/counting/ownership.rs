//! Who ends up with each point, when a position is played out many times.

use plyward_game::{Player, Random};

use crate::point::{NOWHERE, Point};
use crate::{Go, GoMove};

/// Playouts times the board's area, so that every size takes about as long.
const EFFORT: usize = 150_000;
const FEWEST_PLAYOUTS: usize = 200;
const MOST_PLAYOUTS: usize = 2000;
/// An eye of more points than this cannot be killed from the inside.
const LARGEST_NAKADE: usize = 6;

/// For each point, the share of the playouts in which `attacker` ends up with it.
///
/// Only the attacker may throw stones away, which is how a large eye is killed. If both could, one
/// side of every seki would fill a shared liberty and die.
pub(super) fn shares(game: &Go, attacker: Player) -> Vec<f32> {
    let playouts = (EFFORT / game.rules.area()).clamp(FEWEST_PLAYOUTS, MOST_PLAYOUTS);
    let mut random = Random::new(attacker as u64);
    let mut shares = vec![0.0; game.board.points().last().map_or(0, |last| last + 1)];
    let mut start = game.clone();
    start.restart_history();
    let mut end = start.clone();
    for playout in 0..playouts {
        end.clone_from(&start);
        end.state.turn = if playout % 2 == 0 { attacker } else { !attacker };
        end.play_to_the_end(attacker, &mut random);
        for point in end.board.points().filter(|&point| end.holds(attacker, point)) {
            shares[point] += 1.0 / playouts as f32;
        }
    }
    shares
}

impl Go {
    fn holds(&self, player: Player, point: Point) -> bool {
        let mut around = self
            .board
            .neighbours(point)
            .into_iter()
            .filter_map(|at| self.board.owner(at))
            .peekable();
        match self.board.owner(point) {
            Some(owner) => owner == player,
            None => around.peek().is_some() && around.all(|owner| owner == player),
        }
    }

    fn play_to_the_end(&mut self, attacker: Player, random: &mut Random) {
        let mut vital_point = None;
        for _ in 0..3 * self.rules.area() {
            let urgent = vital_point.take().filter(|&point| self.is_legal_non_eye(point));
            let point = urgent
                .or_else(|| self.local_reply(random))
                .unwrap_or_else(|| self.quiet_point(attacker, random));
            let empty_before = self.board.empty_points().len();
            self.apply::<false>(GoMove::at(point));
            if self.state.passes >= 2 {
                return;
            }
            let captured = (self.board.empty_points().len() + 1).saturating_sub(empty_before);
            if (3..=LARGEST_NAKADE).contains(&captured) {
                vital_point = self.centre_of_last_capture(captured);
            }
        }
    }

    /// A move that throws nothing away but perhaps one stone; failing that, the attacker's sacrifice.
    fn quiet_point(&self, attacker: Player, random: &mut Random) -> Point {
        let within = |random: &mut Random, stones: usize| {
            self.any_point(random, |point| {
                self.is_legal_non_eye(point) && self.self_atari_size(point) <= stones
            })
        };
        match within(random, 1) {
            NOWHERE if self.state.turn == attacker => within(random, LARGEST_NAKADE),
            point => point,
        }
    }

    /// The point that makes two eyes of the space that has just been emptied, or prevents them.
    fn centre_of_last_capture(&self, stones: usize) -> Option<Point> {
        let empty = self.board.empty_points();
        let emptied = empty[empty.len() - stones..].iter().map(|&point| Point::from(point));
        emptied.max_by_key(|&point| self.board.empty_neighbours(point))
    }
}
