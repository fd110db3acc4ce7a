//! Domineering with the hooks that make a solver quick: bounds, an order of moves and symmetry. The
//! first player places dominoes upright and the second flat, and whoever cannot move loses.
//!
//! ```sh
//! cargo run --release --example domineering -- solve domineering:size=7
//! ```

use plyward::prelude::*;

/// A cell is a bit, and a row a byte.
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

#[derive(Clone, Copy)]
struct Domineering {
    /// For each player, the free cells, turned so that the player's own dominoes are upright.
    free: [u64; 2],
    turn: Player,
    size: u8,
}

fn transposed(cell: u8) -> u8 {
    cell % 8 * 8 + cell / 8
}

/// The most upright dominoes that fit into `cells` together, and the cells that they leave.
fn pack(mut cells: u64) -> (i16, u64) {
    let mut dominoes = 0;
    for _ in 0..4 {
        let tops = cells & cells >> 8 & !(cells << 8);
        dominoes |= tops;
        cells ^= tops | tops << 8;
    }
    (dominoes.count_ones() as i16, cells)
}

/// The cells to the left and right of `cells`.
fn beside(cells: u64) -> u64 {
    cells << 1 & !LEFT_COLUMN | (cells & !LEFT_COLUMN) >> 1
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
    fn of(free: u64) -> Self {
        let shared = free & beside(free);
        let (safe, spare) = pack(free & !shared);
        Self {
            most: pack(free).0,
            safe,
            contested: pack(shared | spare).0,
            shared_cells: shared.count_ones() as i16,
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
        let free = (0..size).fold(0, |free, row| free | ((1 << size) - 1) << (8 * row));
        Self { free: [free; 2], turn: Player::First, size }
    }

    fn prospects(&self) -> [Prospects; 2] {
        [self.turn, !self.turn].map(|player| Prospects::of(self.free[player as usize]))
    }

    fn tops(&self) -> u64 {
        self.free[self.turn as usize] & self.free[self.turn as usize] >> 8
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
        list.bits(self.free[0]);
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
        let mut tops = self.tops();
        while tops != 0 {
            moves.push(tops.trailing_zeros() as u8);
            tops &= tops - 1;
        }
    }

    fn has_moves(&self) -> bool {
        self.tops() != 0
    }

    fn make(&mut self, top: u8) -> Self {
        let before = *self;
        self.free[self.turn as usize] ^= 0x101 << top;
        self.turn = !self.turn;
        self.free[self.turn as usize] ^= 0b11 << transposed(top);
        before
    }

    fn unmake(&mut self, _: u8, before: Self) {
        *self = before;
    }

    fn identity(&self) -> [u64; 2] {
        [self.free[0], self.turn as u64]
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
        let free = free & (beside(free) | free << 8 | free >> 8);
        let margin = 8 - self.size;
        let upside_down = |cells: u64| cells.swap_bytes() >> (8 * margin);
        let mirrored = free.reverse_bits().swap_bytes() >> margin;
        let least = free.min(upside_down(free)).min(mirrored).min(upside_down(mirrored));
        plyward::tt::key_of_bits(&least)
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
        let is_free = |cell: usize| self.free[0] >> (cell / size * 8 + cell % size) & 1 == 1;
        let cells = (0..size * size).map(|cell| if is_free(cell) { '.' } else { '#' });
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
