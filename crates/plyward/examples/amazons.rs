//! The Game of the Amazons, whose moves are too wide for a table to keep whole:
//! `cargo run --release --example amazons -- play`.

use plyward::game::grid::Direction;
use plyward::prelude::*;

const SIZE: usize = 10;
const CELLS: usize = SIZE * SIZE;
type Cells = CellSet<SIZE, SIZE, 2>;

#[derive(Clone)]
struct Amazons {
    amazons: GridBoard<Player, Cells>,
    arrows: GridBoard<(), Cells, 1>,
    turn: Value<Player>,
}
hashed!(Amazons { amazons, arrows, turn });

impl Default for Amazons {
    fn default() -> Self {
        let mut amazons = GridBoard::default();
        amazons.set_all(Cells::of(&[3, 6, 30, 39]), Some(Player::First));
        amazons.set_all(Cells::of(&[60, 69, 93, 96]), Some(Player::Second));
        Self { amazons, arrows: GridBoard::default(), turn: Value::new(Player::First) }
    }
}

impl Amazons {
    fn open(&self) -> Cells {
        self.amazons.vacant() & self.arrows.vacant()
    }
}

/// Where a queen's move from any of `cells` can end.
fn reach(cells: Cells, open: Cells) -> Cells {
    cells.slides(Direction::ALL, open)
}

impl Game for Amazons {
    /// Where the amazon stands, where she goes, and where her arrow lands.
    type Move = (u8, u8, u8);
    /// There are four amazons, and a queen reaches at most 35 cells.
    type Moves = ArrayVec<Self::Move, { 4 * 35 * 35 }>;
    type Undo = ();
    type Identity = [u64; 5];

    fn generate(&self, moves: &mut Self::Moves) {
        for from in self.amazons.cells(self.mover()) {
            let open = self.open() | Cells::cell(from);
            for to in reach(Cells::cell(from), open) {
                let arrows = reach(Cells::cell(to), open).iter();
                moves.extend(arrows.map(|arrow| (from as u8, to as u8, arrow as u8)));
            }
        }
    }

    fn make(&mut self, (from, to, arrow): Self::Move) {
        self.amazons.shift(from.into(), to.into());
        self.arrows.set(arrow.into(), Some(()));
        self.turn.toggle();
    }

    fn unmake(&mut self, (from, to, arrow): Self::Move, _: ()) {
        self.turn.toggle();
        self.arrows.set(arrow.into(), None);
        self.amazons.shift(to.into(), from.into());
    }

    fn identity(&self) -> [u64; 5] {
        self.packed()
    }

    /// An amazon that can move can always shoot back at the cell that she left.
    fn has_moves(&self) -> bool {
        self.amazons.cells(self.mover()).neighbours(Direction::ALL).intersects(self.open())
    }
}

impl TwoPlayer for Amazons {
    fn mover(&self) -> Player {
        self.turn.get()
    }

    fn result(&self) -> Score {
        -1
    }

    /// Territory: a cell belongs to whoever can get there in fewer moves.
    fn evaluate(&self) -> Score {
        let open = self.open();
        let mut ours = self.amazons.cells(self.mover());
        let mut theirs = self.amazons.cells(!self.mover());
        let mut unclaimed = open;
        let mut lead = 0;
        // Each round adds the cells that take one more move. Those that both reach cancel out.
        loop {
            ours = reach(ours, open) & unclaimed;
            theirs = reach(theirs, open) & unclaimed;
            if (ours | theirs).is_empty() {
                return lead;
            }
            lead += ours.len() as Score - theirs.len() as Score;
            unclaimed -= ours | theirs;
        }
    }
}

impl Notation for Amazons {
    const NAME: &str = "amazons";

    fn move_text(&self, (from, to, arrow): Self::Move) -> String {
        let [from, to, arrow] = [from, to, arrow].map(|cell| grid::cell_name(cell.into(), SIZE));
        format!("{from}-{to}/{arrow}")
    }

    /// The default would write out thousands of moves to find one.
    fn parse_move(&self, text: &str) -> Result<Self::Move, TextError> {
        let cell = |name: &str| (0..100).find(|&at| grid::cell_name(at.into(), SIZE) == name);
        let cells = Vec::from_iter(text.to_lowercase().split(['-', '/']).map(cell));
        let found = self.moves().into_iter().find(|mv| cells == [mv.0, mv.1, mv.2].map(Some));
        found.ok_or_else(|| TextError::new(format!("`{text}` is illegal; write as in d1-d7/g7")))
    }
}

impl std::fmt::Display for Amazons {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let letter = |owner: Player| ['X', 'O'][owner as usize];
        let ground = |cell: usize| self.arrows[cell].map_or('.', |()| '#');
        let cells = (0..CELLS).map(|cell| self.amazons[cell].map_or(ground(cell), letter));
        write!(out, "{}{} to move", grid::draw(cells, SIZE), letter(self.mover()))
    }
}

fn main() -> std::process::ExitCode {
    plyward::run::<Amazons>()
}

#[test]
fn perft_has_the_published_count() {
    assert_eq!(plyward::search::perft::count(&Amazons::default(), 1), 2176);
}
