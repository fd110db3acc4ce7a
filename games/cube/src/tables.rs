//! What each turn does to the corners' arrangement and to their twists, which it changes apart.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::Turn;
use crate::corners::Corners;

/// Those of the arrangement, and those of the twists.
pub(crate) type Tables = [Part; 2];

pub(crate) static TABLES: LazyLock<Tables> =
    LazyLock::new(|| [Part::new(|cube| cube.pieces), Part::new(|cube| cube.twists)]);

pub(crate) struct Part {
    /// A cube with each value of this part, by number.
    pub(crate) examples: Vec<Corners>,
    pub(crate) numbers: HashMap<[u8; 8], u16>,
    pub(crate) after: Vec<[u16; Turn::COUNT]>,
    /// Turns from solved, in the half-turn and in the quarter-turn metric.
    pub(crate) distances: [Vec<u8>; 2],
}

impl Part {
    fn new(value: fn(Corners) -> [u8; 8]) -> Self {
        let (mut examples, mut after) = (vec![Corners::SOLVED], Vec::new());
        let mut numbers = HashMap::from([(value(Corners::SOLVED), 0)]);
        while let Some(&cube) = examples.get(after.len()) {
            after.push(std::array::from_fn(|code| {
                let turn = Turn(code as u8);
                let turned = cube.turned(turn.face(), turn.quarters());
                *numbers.entry(value(turned)).or_insert_with(|| {
                    examples.push(turned);
                    examples.len() as u16 - 1
                })
            }));
        }
        let distances = [false, true].map(|is_quarter_metric| distances(&after, is_quarter_metric));
        Self { examples, numbers, after, distances }
    }
}

fn distances(after: &[[u16; Turn::COUNT]], is_quarter_metric: bool) -> Vec<u8> {
    let (mut distances, mut queue) =
        (vec![u8::MAX; after.len()], std::collections::VecDeque::from([(0, 0)]));
    while let Some((number, distance)) = queue.pop_front() {
        if distance < distances[number] {
            distances[number] = distance;
            let turns = Turn::all().filter(|turn| !is_quarter_metric || turn.quarters() != 2);
            queue.extend(
                turns.map(|turn| (after[number][usize::from(turn.0)].into(), distance + 1)),
            );
        }
    }
    distances
}
