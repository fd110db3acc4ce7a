//! Domineering with the hooks that make a solver quick: bounds, an order of moves and symmetry. The
//! first player places dominoes upright and the second flat, and whoever cannot move loses.
//!
//! ```sh
//! cargo run --release --example domineering -- solve domineering:size=7
//! ```

use plyward::game::grid::{Direction, Symmetry};
use plyward::prelude::*;

type Cells = CellSet<8, 8>;

#[derive(Clone, Copy)]
struct Domineering {
    /// For each player, the free cells, turned so that the player's own dominoes are upright.
    free: [Cells; 2],
    turn: Player,
    size: u8,
}

fn transposed(cell: u8) -> u8 {
    cell % 8 * 8 + cell / 8
}

fn domino(cell: u8, way: Direction) -> Cells {
    Cells::cell(cell.into()) | Cells::cell(cell.into()).shift(way)
}

/// The most upright dominoes that fit into `cells` together, and the cells that they leave.
fn pack(mut cells: Cells) -> (i16, Cells) {
    let mut dominoes = Cells::EMPTY;
    for _ in 0..4 {
        let tops = cells.line_starts(Direction::DOWN, 2) - cells.shift(Direction::DOWN);
        dominoes |= tops;
        cells ^= tops | tops.shift(Direction::DOWN);
    }
    (dominoes.len() as i16, cells)
}

/// What one player can hope for.
struct Prospects {
    /// The moves that the player would have without an opponent.
    most: i16,
    /// Those that the opponent cannot take away.
    safe: i16,
    /// Those that fit beside the safe ones.
    contested: i16,
    /// The cells that the opponent could cover, and the player's dominoes that fit among them.
    shared_cells: i16,
    shared: i16,
}

impl Prospects {
    fn of(free: Cells) -> Self {
        let shared = free & free.neighbours([Direction::LEFT, Direction::RIGHT]);
        let (safe, spare) = pack(free - shared);
        Self {
            most: pack(free).0,
            safe,
            contested: pack(shared | spare).0,
            shared_cells: shared.len() as i16,
            shared: pack(shared).0,
        }
    }

    /// Whether the player is sure to outlast the opponent. A move spoils at most two dominoes, so
    /// the player gets one in three, and with the `turn` the first of them.
    fn outlasts(&self, opponent: &Self, turn: bool) -> bool {
        let share = |dominoes: i16| (dominoes + 2 * i16::from(turn)) / 3;
        let lead = i16::from(!turn);
        let leftover = self.shared_cells / 2 - share(self.shared);
        self.safe + share(self.contested) + lead > opponent.most
            || self.safe + share(self.shared) + lead > leftover
    }
}

impl Domineering {
    fn new(size: u8) -> Self {
        let free = Cells::rectangle(size.into(), size.into());
        Self { free: [free; 2], turn: Player::First, size }
    }

    fn prospects(&self) -> [Prospects; 2] {
        [self.turn, !self.turn].map(|player| Prospects::of(self.free[player as usize]))
    }

    fn tops(&self) -> Cells {
        self.free[self.turn as usize].line_starts(Direction::DOWN, 2)
    }
}

impl Hashed for Domineering {
    fn key(&self) -> u64 {
        plyward::tt::key_of_bits(&self.identity())
    }

    fn recomputed_key(&self) -> u64 {
        self.key()
    }

    #[inline(always)]
    fn features(&self) -> Option<&impl Features> {
        Some(self)
    }
}

impl Features for Domineering {
    #[inline(always)]
    fn list_features(&self, list: &mut FeatureList) {
        list.bits(self.free[0].words()[0]);
        list.value(self.turn);
    }
}

impl Game for Domineering {
    /// The top cell, as the mover sees the board.
    type Move = u8;
    type Moves = ArrayVec<u8, 56>;
    type Undo = Self;
    type Identity = [u64; 2];

    fn generate(&self, moves: &mut Self::Moves) {
        moves.extend(self.tops().iter().map(|top| top as u8));
    }

    fn has_moves(&self) -> bool {
        !self.tops().is_empty()
    }

    fn make(&mut self, top: u8) -> Self {
        let before = *self;
        self.free[self.turn as usize] -= domino(top, Direction::DOWN);
        self.turn = !self.turn;
        self.free[self.turn as usize] -= domino(transposed(top), Direction::RIGHT);
        before
    }

    fn unmake(&mut self, _: u8, before: Self) {
        *self = before;
    }

    fn identity(&self) -> [u64; 2] {
        [self.free[0].words()[0], self.turn as u64]
    }
}

impl TwoPlayer for Domineering {
    fn mover(&self) -> Player {
        self.turn
    }

    fn result(&self) -> Score {
        -1
    }

    fn score_bounds(&self) -> (Score, Score) {
        let [ours, theirs] = self.prospects();
        let wins = ours.outlasts(&theirs, true);
        let loses = theirs.outlasts(&ours, false);
        (if wins { 1 } else { -1 }, if loses { -1 } else { 1 })
    }

    fn priority(&self, top: u8) -> i16 {
        let mut after = *self;
        after.make(top);
        let [theirs, ours] = after.prospects();
        ours.most - theirs.most + ours.safe - theirs.safe
    }

    /// The mover's view is all that matters, and it may be flipped either way. A cell on its own is as
    /// good as covered.
    fn symmetric_key(&self) -> u64 {
        let free = self.free[self.turn as usize];
        let free = free & free.neighbours(Direction::ORTHOGONAL);
        let mut least = free;
        for flip in Symmetry::RECTANGLE {
            least = least.min(free.image(flip.within(self.size.into(), self.size.into())));
        }
        plyward::tt::key_of_bits(&least.words())
    }
}

impl Default for Domineering {
    fn default() -> Self {
        Self::new(8)
    }
}

impl Notation for Domineering {
    const NAME: &str = "domineering";
    const OPTIONS: &[&str] = &["size"];

    fn move_text(&self, top: u8) -> String {
        let cell = if self.turn == Player::First { top } else { transposed(top) };
        grid::cell_name(cell.into(), 8)
    }

    fn start(options: &Options) -> Result<Self, TextError> {
        match options.get("size")?.unwrap_or(8) {
            size @ 1..=8 => Ok(Self::new(size)),
            _ => Err(TextError::new("the size must be from 1 to 8")),
        }
    }
}

impl std::fmt::Display for Domineering {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let size = usize::from(self.size);
        let letter = |cell| if self.free[0].contains(cell) { '.' } else { '#' };
        let cells = Cells::rectangle(size, size).iter().map(letter);
        write!(out, "{}{:?} to move", grid::draw(cells, size), self.turn)
    }
}

fn main() -> std::process::ExitCode {
    plyward::run::<Domineering>()
}

#[test]
fn the_first_player_wins_except_on_5x5() {
    use plyward::{search::Solver, tt};

    let table = tt::Table::<_, _, tt::Wide>::new(1 << 24, tt::policy::Always).unwrap();
    let values = [2, 3, 4, 5, 6]
        .map(|size| Solver::new(&table).unwrap().solve(&Domineering::new(size)).value());
    assert_eq!(values, [1, 1, 1, -1, 1].map(Some));
}
