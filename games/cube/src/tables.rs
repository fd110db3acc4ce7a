//! Move tables and pruning tables for two coordinates: the corners' permutation and their
//! orientation. A turn changes each of them independently of the other.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::Turn;
use crate::corners::Corners;
use crate::scramble::Effect;

/// The tables of the permutation, and then those of the orientation.
pub(crate) type Tables = [Coordinate; 2];

pub(crate) static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    [Coordinate::new(|cube| cube.permutation), Coordinate::new(|cube| cube.orientation)]
});

pub(crate) struct Coordinate {
    /// A cube with each value of this coordinate, by number.
    pub(crate) representatives: Vec<Corners>,
    pub(crate) numbers: HashMap<[u8; 8], u16>,
    /// By number and turn: the number after that turn.
    pub(crate) move_table: Vec<[u16; Turn::COUNT]>,
    /// The pruning tables: turns from solved, in the half-turn and in the quarter-turn metric.
    pub(crate) distances: [Vec<u8>; 2],
}

impl Coordinate {
    fn new(value: fn(Corners) -> [u8; 8]) -> Self {
        let effect = |turn: Turn| Corners::SOLVED.turned(turn.face(), turn.quarters());
        let effects = Vec::from_iter(Turn::all().map(effect));
        let mut representatives = vec![Corners::SOLVED];
        let mut move_table = Vec::new();
        let mut numbers = HashMap::from([(value(Corners::SOLVED), 0)]);
        while let Some(&cube) = representatives.get(move_table.len()) {
            move_table.push(std::array::from_fn(|code| {
                let turned = cube.then(effects[code]);
                *numbers.entry(value(turned)).or_insert_with(|| {
                    representatives.push(turned);
                    representatives.len() as u16 - 1
                })
            }));
        }
        let distances =
            [false, true].map(|is_quarter_metric| distances(&move_table, is_quarter_metric));
        Self { representatives, numbers, move_table, distances }
    }
}

fn distances(move_table: &[[u16; Turn::COUNT]], is_quarter_metric: bool) -> Vec<u8> {
    let mut distances = vec![u8::MAX; move_table.len()];
    let mut queue = std::collections::VecDeque::from([(0, 0)]);
    while let Some((number, distance)) = queue.pop_front() {
        if distance < distances[number] {
            distances[number] = distance;
            let turns = Turn::all().filter(|turn| !is_quarter_metric || turn.quarters() != 2);
            queue.extend(
                turns.map(|turn| (move_table[number][usize::from(turn.0)].into(), distance + 1)),
            );
        }
    }
    distances
}
