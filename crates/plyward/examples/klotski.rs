//! Klotski: slide blocks a cell at a time until the big one is at the bottom of the middle.
//! Try `cargo run --release --example klotski -- solve`.

use plyward::game::grid::Direction;
use plyward::prelude::*;

const COLUMNS: usize = 4;
type Cells = CellSet<COLUMNS, 5>;
/// Each shape's cells, when its top left corner is on cell 0: small, flat, tall and big.
const SHAPES: [Cells; 4] =
    [Cells::cell(0), Cells::rectangle(2, 1), Cells::rectangle(1, 2), Cells::rectangle(2, 2)];
const BIG: usize = 3;
const EXIT: usize = 13;
const STEPS: [(Direction, char); 4] =
    [(Direction::UP, 'U'), (Direction::DOWN, 'D'), (Direction::LEFT, 'L'), (Direction::RIGHT, 'R')];

/// Each block is kept at its top left corner and has no name, so blocks of one shape are alike.
#[derive(Clone, Copy)]
struct Klotski {
    corners: GridBoard<Below<4>, Cells, 4>,
}
hashed!(Klotski { corners });

impl Default for Klotski {
    /// The classic start, Huarong Pass.
    fn default() -> Self {
        let mut corners = GridBoard::default();
        for (shape, cells) in (0..).zip([&[13, 14, 16, 19][..], &[9], &[0, 3, 8, 11], &[1]]) {
            corners.set_all(Cells::of(cells), Some(Below::new(shape)));
        }
        Self { corners }
    }
}

impl Klotski {
    /// Each block's corner, shape and cells.
    fn blocks(&self) -> impl Iterator<Item = (usize, usize, Cells)> {
        self.corners.occupied().iter().filter_map(|corner| {
            let shape = self.corners[corner]?.get();
            let place = Direction::new((corner % COLUMNS) as isize, (corner / COLUMNS) as isize);
            Some((corner, shape, SHAPES[shape].shift(place)))
        })
    }
}

impl Game for Klotski {
    /// From one corner cell to the next.
    type Move = (u8, u8);
    type Moves = ArrayVec<(u8, u8), 8>;
    type Undo = ();
    /// For each shape, the set of its corners.
    type Identity = [u32; 4];

    fn generate(&self, moves: &mut Self::Moves) {
        let filled = self.blocks().fold(Cells::EMPTY, |filled, (.., cells)| filled | cells);
        for (corner, _, cells) in self.blocks() {
            let room = cells | !filled;
            for (way, _) in STEPS {
                if (cells - room.shift(-way)).is_empty() {
                    moves.extend(Cells::step(corner, way).map(|to| (corner as u8, to as u8)));
                }
            }
        }
    }

    fn make(&mut self, (from, to): (u8, u8)) {
        self.corners.shift(from.into(), to.into());
    }

    fn unmake(&mut self, (from, to): (u8, u8), _: ()) {
        self.corners.shift(to.into(), from.into());
    }

    fn identity(&self) -> [u32; 4] {
        std::array::from_fn(|shape| self.corners.cells(Below::new(shape)).words()[0] as u32)
    }
}

impl Puzzle for Klotski {
    const IS_REVERSIBLE: bool = true;

    fn is_goal(&self) -> bool {
        self.corners[EXIT] == Some(Below::new(BIG))
    }

    fn restore(&mut self, sets: [u32; 4]) {
        self.corners = GridBoard::default();
        for (shape, set) in sets.into_iter().enumerate() {
            self.corners.set_all(Cells::from_words([set.into()]), Some(Below::new(shape)));
        }
    }
}

impl Notation for Klotski {
    const NAME: &str = "klotski";

    fn move_text(&self, (from, to): (u8, u8)) -> String {
        let leads_there = |(way, _): &&_| Cells::step(from.into(), *way) == Some(to.into());
        let letter = STEPS.iter().find(leads_there).map_or('?', |step| step.1);
        format!("{}{letter}", grid::cell_name(from.into(), COLUMNS))
    }
}

impl std::fmt::Display for Klotski {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let block_on = |cell| self.blocks().find(|(.., cells)| cells.contains(cell));
        let letter = |cell| block_on(cell).map_or('.', |(_, shape, _)| ['o', '=', '|', '#'][shape]);
        out.write_str(&grid::draw((0..Cells::CELLS).map(letter), COLUMNS))
    }
}

fn main() -> std::process::ExitCode {
    plyward::run_puzzle::<Klotski>()
}

#[test]
fn the_classic_start_takes_116_steps() {
    let report = plyward::search::puzzle::Bfs::new().solve(&Klotski::default(), |_| {});
    assert_eq!(report.lower_bound, 116);
}
