//! English peg solitaire: jump pegs over each other until one is left, in the middle.
//! Try `cargo run --release --example peg_solitaire -- solve`, or `count --symmetry --save layers`.
//!
//! A position is the 33 holes by rows, with `o` for a peg and `.` for none.

use plyward::game::grid::{Direction, Symmetry};
use plyward::prelude::*;

/// The board is in the top left 7x7 cells. Rows of eight are the quickest to reflect.
type Holes = CellSet<8, 8>;
const HOLES: Holes = Holes::from_words([0x001c_1c7f_7f7f_1c1c]);
const MIDDLE: Holes = Holes::cell(27);

/// A pagoda function, as its holes worth 1, worth 1 more, and worth -1. No jump raises the total.
const PAGODA: [Holes; 3] =
    [Holes::from_words([0x1c2a_3e2a_1c00]), MIDDLE, Holes::from_words([0x14_0041_0041_0014])];

#[derive(Clone, Copy)]
struct Pegs(Holes);

/// Each jump of one of `pegs` over another, into a hole without one.
fn jumps(pegs: Holes, mut visit: impl FnMut((u8, u8))) {
    let jumpers = |way: Direction| pegs & (pegs & (HOLES - pegs).shift(-way)).shift(-way);
    for (froms, distance) in [
        (jumpers(Direction::RIGHT), 2),
        (jumpers(Direction::LEFT), -2),
        (jumpers(Direction::DOWN), 16),
        (jumpers(Direction::UP), -16),
    ] {
        for from in froms {
            visit((from as u8, from.wrapping_add_signed(distance) as u8));
        }
    }
}

/// The three holes that a jump changes.
fn changed((from, to): (u8, u8)) -> Holes {
    Holes::cell(from.into()) | Holes::cell(((from + to) / 2).into()) | Holes::cell(to.into())
}

/// The pegs are their own key, which no other state can share.
impl Hashed for Pegs {
    fn key(&self) -> u64 {
        self.identity()
    }

    fn recomputed_key(&self) -> u64 {
        self.identity()
    }
}

impl Game for Pegs {
    /// From one hole to another.
    type Move = (u8, u8);
    type Moves = ArrayVec<(u8, u8), 76>;
    type Undo = ();
    type Identity = u64;

    const KEY_IS_EXACT: bool = true;

    fn generate(&self, moves: &mut Self::Moves) {
        jumps(self.0, |jump| moves.push(jump));
    }

    fn make(&mut self, jump: (u8, u8)) {
        self.0 ^= changed(jump);
    }

    fn unmake(&mut self, jump: (u8, u8), (): ()) {
        self.0 ^= changed(jump);
    }

    fn identity(&self) -> u64 {
        self.0.words()[0]
    }
}

impl Puzzle for Pegs {
    fn is_goal(&self) -> bool {
        self.0 == MIDDLE
    }

    fn goal(&self) -> Option<u64> {
        Some(Self(MIDDLE).identity())
    }

    fn restore(&mut self, pegs: u64) {
        self.0 = Holes::from_words([pegs]);
    }

    /// Each jump takes one peg.
    fn lower_bound(&self) -> u32 {
        self.0.len().saturating_sub(1) as u32
    }

    /// The goal is worth 2.
    fn is_dead(&self) -> bool {
        let [one, two, minus_one] = PAGODA.map(|set| (self.0 & set).len());
        one + two < 2 + minus_one
    }

    fn images(&self, pegs: u64, mut visit: impl FnMut(u64)) {
        for symmetry in &Symmetry::SQUARE[1..] {
            visit(Holes::from_words([pegs]).image(symmetry.within(7, 7)).words()[0]);
        }
    }

    /// A jump taken back is a jump of the empty holes.
    fn predecessors(&mut self, pegs: u64, mut visit: impl FnMut(u64, u32)) -> bool {
        let pegs = Holes::from_words([pegs]);
        jumps(HOLES - pegs, |jump| visit(Self(pegs ^ changed(jump)).identity(), 1));
        true
    }
}

impl Notation for Pegs {
    const NAME: &str = "peg-solitaire";

    fn move_text(&self, (from, to): (u8, u8)) -> String {
        format!("{}-{}", grid::cell_name(from.into(), 8), grid::cell_name(to.into(), 8))
    }

    fn position_text(&self) -> Option<String> {
        Some(HOLES.iter().map(|hole| if self.0.contains(hole) { 'o' } else { '.' }).collect())
    }

    fn parse_position(text: &str, _: &Options) -> Result<Self, TextError> {
        let letters = text.replace(|letter: char| letter.is_whitespace() || letter == '/', "");
        if letters.len() != 33 || letters.contains(|letter| !"o.".contains(letter)) {
            return Err(TextError::new("a board is 33 holes, each `o` or `.`"));
        }
        let pegs = HOLES.iter().zip(letters.chars()).filter(|&(_, letter)| letter == 'o');
        Ok(Self(pegs.map(|(hole, _)| hole).collect()))
    }
}

impl Default for Pegs {
    fn default() -> Self {
        Self(HOLES - MIDDLE)
    }
}

impl std::fmt::Display for Pegs {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let ground = |cell| if HOLES.contains(cell) { '.' } else { ' ' };
        let letter = |cell| if self.0.contains(cell) { 'o' } else { ground(cell) };
        out.write_str(&grid::draw(Holes::rectangle(7, 7).iter().map(letter), 7))
    }
}

fn main() -> std::process::ExitCode {
    plyward::run_puzzle::<Pegs>()
}

#[test]
fn the_published_layers_hold_with_and_without_symmetry() {
    use plyward::search::{Limits, puzzle::Bfs};

    plyward::game::check::assert_puzzle(&Pegs::default());
    let to_depth = |depth| Bfs::new().limits(Limits::new().depth(depth));
    let layers = |bfs: Bfs| bfs.count(&Pegs::default(), |_| {}).layers;
    assert_eq!(layers(to_depth(6)), [1, 4, 12, 60, 296, 1338, 5648]);
    assert_eq!(layers(to_depth(7).symmetry(true)), [1, 1, 2, 8, 39, 171, 719, 2757]);
}
