//! Othello, in which a player with no move must pass: `cargo run --release --example othello -- play`.

use plyward::game::grid::Direction;
use plyward::prelude::*;

const SIZE: usize = 8;
type Cells = CellSet<SIZE, SIZE>;
const CORNERS: Cells = Cells::of(&[0, 7, 56, 63]);
const PASS: u8 = Cells::CELLS as u8;

#[derive(Clone, Copy)]
pub(crate) struct Othello {
    discs: GridBoard<Player, Cells>,
    turn: Value<Player>,
}
hashed!(Othello { discs, turn });

impl Default for Othello {
    fn default() -> Self {
        let mut discs = GridBoard::default();
        discs.set_all(Cells::of(&[28, 35]), Some(Player::First));
        discs.set_all(Cells::of(&[27, 36]), Some(Player::Second));
        Self { discs, turn: Value::new(Player::First) }
    }
}

impl Othello {
    #[inline(always)]
    fn placements(&self, player: Player) -> Cells {
        let (ours, theirs) = (self.discs.cells(player), self.discs.cells(!player));
        ours.leaps(Direction::ALL, theirs) & self.discs.vacant()
    }

    /// The game ends, with no moves at all, only when neither player can place a disc.
    fn pass(self) -> Option<u8> {
        (!self.placements(!self.mover()).is_empty()).then_some(PASS)
    }

    /// The mover's discs among `cells`, less the opponent's.
    fn lead(&self, cells: Cells) -> Score {
        let count = |player| (self.discs.cells(player) & cells).len() as Score;
        count(self.mover()) - count(!self.mover())
    }
}

impl Game for Othello {
    type Move = u8;
    type Moves = ArrayVec<u8, { Cells::CELLS }>;
    type Undo = Self;
    type Identity = [u64; 3];

    #[inline(always)]
    fn generate(&self, moves: &mut Self::Moves) {
        match self.placements(self.mover()) {
            Cells::EMPTY => moves.extend(self.pass()),
            cells => moves.extend(cells.iter().map(|cell| cell as u8)),
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        match self.placements(self.mover()) {
            Cells::EMPTY => self.pass().is_some().into(),
            cells => cells.len(),
        }
    }

    #[inline(always)]
    fn make(&mut self, mv: u8) -> Self {
        let (before, mover, cell) = (*self, self.mover(), usize::from(mv));
        if mv != PASS {
            let (ours, theirs) = (self.discs.cells(mover), self.discs.cells(!mover));
            let turned = theirs.flanked(cell, Direction::ALL, ours);
            self.discs.set_all(turned | Cells::cell(cell), Some(mover));
        }
        self.turn.toggle();
        before
    }

    fn unmake(&mut self, _: u8, before: Self) {
        *self = before;
    }

    fn identity(&self) -> [u64; 3] {
        self.packed()
    }
}

impl TwoPlayer for Othello {
    const SCORING: Scoring = Scoring::Margin;

    fn mover(&self) -> Player {
        self.turn.get()
    }

    fn result(&self) -> Score {
        self.lead(Cells::FULL)
    }

    /// Corners, and room to move.
    #[inline(always)]
    fn evaluate(&self) -> Score {
        let room = self.placements(self.mover()).len() as Score;
        8 * self.lead(CORNERS) + room - self.placements(!self.mover()).len() as Score
    }

    #[inline(always)]
    fn playout_move(&self, random: &mut Random) -> Option<u8> {
        match random.choose_cell(self.placements(self.mover())) {
            Some(cell) => Some(cell as u8),
            None => self.pass(),
        }
    }
}

impl Notation for Othello {
    const NAME: &str = "othello";

    fn move_text(&self, mv: u8) -> String {
        if mv == PASS { "pass".into() } else { grid::cell_name(mv.into(), SIZE) }
    }
}

impl std::fmt::Display for Othello {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let letter = |owner: Player| ['X', 'O'][owner as usize];
        let cells = (0..Cells::CELLS).map(|cell| self.discs[cell].map_or('.', letter));
        write!(out, "{}{} to move", grid::draw(cells, SIZE), letter(self.mover()))
    }
}

fn main() -> std::process::ExitCode {
    plyward::run::<Othello>()
}

#[test]
fn perft_has_the_published_counts() {
    let counts = [4, 12, 56, 244, 1396, 8200, 55_092];
    assert!(
        (1..=7).map(|depth| plyward::search::perft::count(&Othello::default(), depth)).eq(counts)
    );
}
