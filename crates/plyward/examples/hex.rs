//! Hex with the swap rule, in which X joins top and bottom and O joins left and right:
//! `cargo run --release --example hex -- play hex:size=9 --engine mcts`.

use plyward::prelude::*;

const LARGEST: usize = 15;
const CELLS: usize = LARGEST * LARGEST;
const SWAP: u8 = CELLS as u8;
const DIRECTIONS: [(isize, isize); 6] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)];

#[derive(Clone, Copy)]
pub(crate) struct Hex {
    stones: Board<Player, CELLS>,
    turn: Value<Player>,
    size: Value<u8>,
    has_swap_rule: Flag,
    is_won: bool,
}
hashed!(Hex { stones, turn, size, has_swap_rule; is_won });

impl Default for Hex {
    fn default() -> Self {
        Self::start(&Options::default()).expect("the default options are valid")
    }
}

impl Hex {
    fn size(&self) -> usize {
        self.size.get().into()
    }

    /// The opening stone, while the second player may still take it over.
    fn stone_to_swap(&self) -> Option<usize> {
        let mut taken = (0..CELLS).filter(|&cell| self.stones[cell].is_some());
        let may_swap = self.has_swap_rule.get() && self.mover() == Player::Second;
        taken.next().filter(|_| may_swap && taken.next().is_none())
    }

    /// Whether the chain of the mover's stone on `start` touches both of the mover's edges.
    fn joins_edges(&self, start: usize) -> bool {
        let size = self.size();
        let mut unseen = *self.stones;
        let mut stack = ArrayVec::<usize, CELLS>::from_iter([start]);
        let mut lines_touched = 0u32;
        while let Some(cell) = stack.pop() {
            lines_touched |= 1 << [cell / size, cell % size][self.mover() as usize];
            let around = DIRECTIONS.map(|way| grid::ray(cell, way, (size, size)).next());
            let is_own = |&next: &usize| unseen[next].take() == Some(self.mover());
            stack.extend(around.into_iter().flatten().filter(is_own));
        }
        // A chain has no gaps, so it touches both edges exactly when it is on every line.
        lines_touched.count_ones() as usize == size
    }
}

impl Game for Hex {
    type Move = u8;
    type Moves = ArrayVec<u8, CELLS>;
    type Undo = Self;
    type Identity = [u64; 8];

    fn generate(&self, moves: &mut Self::Moves) {
        if !self.is_won {
            let empty = (0..self.size().pow(2)).filter(|&cell| self.stones[cell].is_none());
            moves.extend(empty.map(|cell| cell as u8));
            moves.extend(self.stone_to_swap().map(|_| SWAP));
        }
    }

    fn make(&mut self, mv: u8) -> Self {
        let before = *self;
        let mut cell = usize::from(mv);
        if mv == SWAP {
            // The stone changes colour, and is mirrored so that it faces its new owner's edges.
            let old = self.stone_to_swap().expect("the swap is legal");
            self.stones.set(old, None);
            cell = old % self.size() * self.size() + old / self.size();
        }
        self.stones.set(cell, Some(self.mover()));
        self.is_won = self.joins_edges(cell);
        self.turn.toggle();
        before
    }

    fn unmake(&mut self, _: u8, before: Self) {
        *self = before;
    }

    fn identity(&self) -> [u64; 8] {
        self.packed()
    }
}

impl TwoPlayer for Hex {
    const MOVES_COMMUTE: bool = true;

    fn mover(&self) -> Player {
        self.turn.get()
    }

    fn result(&self) -> Score {
        -1
    }
}

impl Notation for Hex {
    const NAME: &str = "hex";
    const OPTIONS: &[&str] = &["size", "swap"];

    fn move_text(&self, mv: u8) -> String {
        if mv == SWAP { "swap".into() } else { grid::cell_name(mv.into(), self.size()) }
    }

    fn start(options: &Options) -> Result<Self, TextError> {
        let size = Value::new(options.get::<u8>("size")?.unwrap_or(11));
        if !(1..=LARGEST).contains(&size.get().into()) {
            return Err(TextError::new(format!("the size must be from 1 to {LARGEST}")));
        }
        let has_swap_rule = Flag::new(options.flag("swap")?.unwrap_or(true));
        let turn = Value::new(Player::First);
        Ok(Self { stones: Board::default(), turn, size, has_swap_rule, is_won: false })
    }
}

impl std::fmt::Display for Hex {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let letter = |owner: Player| ['X', 'O'][owner as usize];
        let cells = self.stones[..self.size().pow(2)].iter().map(|stone| stone.map_or('.', letter));
        for (indent, line) in grid::draw(cells, self.size()).lines().enumerate() {
            writeln!(out, "{:indent$}{line}", "")?;
        }
        write!(out, "{} to move", letter(self.mover()))
    }
}

fn main() -> std::process::ExitCode {
    plyward::run::<Hex>()
}

#[test]
fn the_winning_first_moves_are_the_known_ones() {
    use plyward::{search::Solver, tt};

    let table = tt::Table::<_, _, tt::Wide>::new(1 << 26, tt::policy::Always).unwrap();
    let loses = |game: Hex| Solver::new(&table).unwrap().solve(&game).value() == Some(-1);
    for (size, known) in [(3, "c1 a2 b2 c2 a3"), (4, "d1 c2 b3 a4")] {
        let options = format!("size={size},swap=no").parse().unwrap();
        let names = (0..size * size).map(|cell| grid::cell_name(cell, size));
        let winning = names.filter(|name| loses(Hex::parse_position(name, &options).unwrap()));
        assert!(winning.eq(known.split(' ')));
    }
}
