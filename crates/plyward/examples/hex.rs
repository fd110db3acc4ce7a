//! Hex with the swap rule, in which X joins top and bottom and O joins left and right:
//! `cargo run --release --example hex -- play hex:size=9 --engine mcts`.

use plyward::prelude::*;

/// The board is in the top left corner of this grid, whose last cell stands for the swap.
type Cells = CellSet<WIDTH, 15, 4>;
const WIDTH: usize = 16;
const SWAP: usize = Cells::CELLS - 1;

#[derive(Clone, Copy)]
#[repr(align(32))] // Whole vectors are quicker to copy.
pub(crate) struct Hex {
    stones: GridBoard<Player, Cells>,
    turn: Value<Player>,
    size: Value<u8>,
    has_swap_rule: Flag,
    plies: u8,
    /// The moves, which are none once the game is won.
    legal: Cells,
    /// For each player, the cells on which a stone is joined to the top or the left edge.
    joined: [Cells; 2],
}
hashed!(Hex { stones, turn, size, has_swap_rule; plies, legal, joined });

impl Default for Hex {
    fn default() -> Self {
        Self::start(&Options::default()).expect("the default options are valid")
    }
}

impl Game for Hex {
    type Move = u8;
    type Moves = ArrayVec<u8, { Cells::CELLS }>;
    type Undo = Self;
    type Identity = [u64; 8];

    fn generate(&self, moves: &mut Self::Moves) {
        moves.extend(self.legal.iter().map(|cell| cell as u8));
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        self.legal.len()
    }

    #[inline(always)]
    fn make(&mut self, mv: u8) -> Self {
        let (before, mover, mut cell) = (*self, self.mover(), usize::from(mv));
        self.plies += 1;
        if self.plies <= 2 && self.has_swap_rule.get() {
            self.legal ^= Cells::cell(SWAP); // The first move offers it, and the second ends that.
        }
        if cell == SWAP {
            // The stone changes colour, and is mirrored so that it faces its new owner's edges.
            let old = self.stones.occupied().first().expect("the swap is legal");
            self.stones.set(old, None);
            self.legal.insert(old);
            self.joined[0] = Cells::row(0);
            cell = old % WIDTH * WIDTH + old / WIDTH;
        }
        self.stones.set(cell, Some(mover));
        self.legal.remove(cell);
        if self.joined[mover as usize].contains(cell) {
            let loose = self.stones.cells(mover) - self.joined[mover as usize];
            let chain = Cells::cell(cell).flood(grid::Direction::HEXAGONAL, loose);
            self.joined[mover as usize] |= chain.neighbours(grid::Direction::HEXAGONAL);
            let last = usize::from(self.size.get() - 1);
            if chain.intersects([Cells::row(last), Cells::column(last)][mover as usize]) {
                self.legal = Cells::EMPTY;
            }
        }
        self.turn.set(!mover);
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

    #[inline(always)]
    fn playout_move(&self, random: &mut Random) -> Option<u8> {
        random.choose_cell(self.legal).map(|cell| cell as u8)
    }
}

impl Notation for Hex {
    const NAME: &str = "hex";
    const OPTIONS: &[&str] = &["size", "swap"];

    fn move_text(&self, mv: u8) -> String {
        if mv == SWAP as u8 { "swap".into() } else { grid::cell_name(mv.into(), WIDTH) }
    }

    fn start(options: &Options) -> Result<Self, TextError> {
        let size = Value::new(options.get::<u8>("size")?.unwrap_or(11));
        if !(1..=15).contains(&size.get()) {
            return Err(TextError::new("the size must be from 1 to 15"));
        }
        let has_swap_rule = Flag::new(options.flag("swap")?.unwrap_or(true));
        let (stones, turn) = (GridBoard::default(), Value::new(Player::First));
        let legal = Cells::rectangle(size.get().into(), size.get().into());
        let joined = [Cells::row(0), Cells::column(0)];
        Ok(Self { stones, turn, size, has_swap_rule, plies: 0, legal, joined })
    }
}

impl std::fmt::Display for Hex {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let size = self.size.get().into();
        let letter = |owner: Option<Player>| ['.', 'X', 'O'][owner.index()];
        let cells = Cells::rectangle(size, size).iter().map(|cell| letter(self.stones[cell]));
        for (indent, line) in grid::draw(cells, size).lines().enumerate() {
            writeln!(out, "{:indent$}{line}", "")?;
        }
        write!(out, "{} to move", letter(Some(self.mover())))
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
