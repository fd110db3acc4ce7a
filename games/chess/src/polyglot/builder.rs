use std::collections::BTreeMap;

use plyward_game::{Game, Player};

use super::code_of;
use crate::pgn::PgnGame;

/// Gathers games into a book. A move's weight is 2 for each win with it and 1 for each draw or
/// unfinished game; one that only ever lost is listed with weight 0, and never chosen.
///
/// ```
/// use plyward_chess::{pgn::Reader, polyglot::BookBuilder};
///
/// let mut builder = BookBuilder::new(2);
/// for game in Reader::new("1. e4 e5 2. Nf3 1-0".as_bytes()) {
///     builder.add(&game.unwrap());
/// }
/// assert_eq!(builder.to_bytes().len(), 2 * 16);
/// ```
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
        let winner = match game.tag("Result") {
            Some("1-0") => Some(Player::First),
            Some("0-1") => Some(Player::Second),
            _ => None,
        };
        let mut position = game.start.clone();
        for mv in game.moves.iter().take(self.plies).map_while(|&mv| mv) {
            let points = winner.map_or(1, |winner| 2 * u64::from(winner == position.turn));
            *self.points.entry((position.polyglot_key(), code_of(mv))).or_default() += points;
            position.make(mv);
        }
    }

    /// The book's file. Each position's weights are scaled down if they must be, to fit 16 bits.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut entries = Vec::from_iter(&self.points);
        let mut bytes = Vec::new();
        entries.sort_by_key(|&(&(key, _), &points)| (key, std::cmp::Reverse(points)));
        for position in entries.chunk_by(|one, next| one.0.0 == next.0.0) {
            let divisor = position[0].1.div_ceil(u16::MAX.into()).max(1);
            for &(&(key, code), &points) in position {
                let weight = points.div_ceil(divisor) as u16;
                bytes.extend(key.to_be_bytes());
                bytes.extend(code.to_be_bytes());
                bytes.extend(weight.to_be_bytes());
                bytes.extend([0; 4]); // The learning field is unused.
            }
        }
        bytes
    }
}
