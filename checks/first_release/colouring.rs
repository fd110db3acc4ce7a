//! Tabu search colours the queen graph `queen7_7` of the DIMACS benchmarks with seven colours:
//! no two squares of one colour may share a row, a column or a diagonal.

use plyward_game::{ArrayVec, Game};
use search::Limits;
use search::tabu::{Objective, Tabu};
use zobrist::{Counts, Part, hashed};

const SIDE: usize = 7;
const SQUARES: usize = SIDE * SIDE;
const COLOURS: u8 = 7;

#[derive(Clone)]
struct Colouring {
    colours: Counts<SQUARES>,
    /// For each square and colour, how many of its neighbours have that colour.
    rivals: [[u8; COLOURS as usize]; SQUARES],
    clashes: i64,
}
hashed!(Colouring { colours; rivals, clashes });

fn neighbours(square: usize) -> impl Iterator<Item = usize> {
    (0..SQUARES).filter(move |&other| {
        let (across, up) =
            ((square % SIDE).abs_diff(other % SIDE), (square / SIDE).abs_diff(other / SIDE));
        other != square && (across == 0 || up == 0 || across == up)
    })
}

impl Colouring {
    fn all_one_colour() -> Self {
        let rivals = std::array::from_fn(|square| {
            std::array::from_fn(
                |colour| if colour == 0 { neighbours(square).count() as u8 } else { 0 },
            )
        });
        let clashes = rivals.iter().map(|counts| i64::from(counts[0])).sum::<i64>() / 2;
        Self { colours: Counts::default(), rivals, clashes }
    }
}

impl Game for Colouring {
    /// A square and its new colour.
    type Move = (u8, u8);
    type Moves = ArrayVec<(u8, u8), { SQUARES * COLOURS as usize }>;
    type Undo = u8;
    type Identity = [u64; 7];

    /// Only a square in a clash is worth recolouring.
    fn generate(&self, moves: &mut Self::Moves) {
        for (square, &own) in (0..).zip(self.colours.iter()) {
            if self.rivals[usize::from(square)][usize::from(own)] > 0 {
                moves.extend(
                    (0..COLOURS).filter(|&colour| colour != own).map(|colour| (square, colour)),
                );
            }
        }
    }

    fn make(&mut self, (square, colour): (u8, u8)) -> u8 {
        let (square, new) = (usize::from(square), usize::from(colour));
        let old = usize::from(self.colours.set(square, colour));
        self.clashes += i64::from(self.rivals[square][new]) - i64::from(self.rivals[square][old]);
        for neighbour in neighbours(square) {
            self.rivals[neighbour][old] -= 1;
            self.rivals[neighbour][new] += 1;
        }
        old as u8
    }

    fn unmake(&mut self, (square, _): (u8, u8), old: u8) {
        self.make((square, old));
    }

    fn identity(&self) -> [u64; 7] {
        self.packed()
    }
}

impl Objective for Colouring {
    fn objective(&self) -> i64 {
        self.clashes
    }
}

/// Restarts with other seeds, since one search can wander a plateau for a long time.
fn colour() -> Option<Colouring> {
    let search = Tabu::new(Limits::new().depth(300)).target(0);
    let attempts = (0..500)
        .map(|seed| search.clone().seed(seed).minimise(&Colouring::all_one_colour(), |_| {}));
    attempts.map(|best| best.solution).find(|colouring| colouring.clashes == 0)
}

fn main() {
    match colour() {
        Some(colouring) => colouring.colours.chunks(SIDE).for_each(|row| println!("{row:?}")),
        None => println!("no colouring was found"),
    }
}

#[test]
fn finds_a_proper_colouring() {
    let colours = colour().unwrap().colours;
    assert!(
        (0..SQUARES)
            .all(|square| neighbours(square).all(|other| colours[square] != colours[other]))
    );
}
