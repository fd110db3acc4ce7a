use std::collections::BTreeMap;

use plyward_game::{Game, Player};

use super::code_of;
use crate::pgn::PgnGame;

/// Gathers games into a book. A move's weight is 2 for each win with it and 1 for each draw or
/// unfinished game; one that only ever lost is listed with weight 0, and never chosen.
#[derive(Clone, Debug)]
pub struct BookBuilder {
    plies: usize,
    points: BTreeMap<(u64, u16), u64>,
}

impl BookBuilder {
    /// An empty book that takes the first `plies` of each game.
    pub fn new(plies: usize) -> Self {
        Self { plies, points: BTreeMap::new() }
    }

    /// Adds a game's main line, as far as its first null move.
    pub fn add(&mut self, game: &PgnGame) {
        let winner = [("1-0", Player::First), ("0-1", Player::Second)]
            .into_iter()
            .find(|(result, _)| game.tag("Result") == Some(result));
        let mut position = game.start.clone();
        for mv in game.moves.iter().take(self.plies).map_while(|&mv| mv) {
            let points = winner.map_or(1, |(_, winner)| 2 * u64::from(winner == position.turn));
            *self.points.entry((position.polyglot_key(), code_of(mv))).or_default() += points;
            position.make(mv);
        }
    }

    /// The book's file. Each position's weights are scaled down if they must be, to fit 16 bits.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut entries, mut bytes) = (Vec::from_iter(&self.points), Vec::new());
        entries.sort_by_key(|&(&(key, _), &points)| (key, std::cmp::Reverse(points)));
        for position in entries.chunk_by(|one, next| one.0.0 == next.0.0) {
            let divisor = position[0].1.div_ceil(u16::MAX.into()).max(1);
            for &(&(key, code), &points) in position {
                bytes.extend(
                    (u128::from(key) << 64
                        | u128::from(code) << 48
                        | u128::from(points.div_ceil(divisor)) << 32)
                        .to_be_bytes(),
                );
            }
        }
        bytes
    }
}
