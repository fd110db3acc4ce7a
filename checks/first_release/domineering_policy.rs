use plyward_cli::prelude::*;

const SIZE: usize = 5;

#[derive(Clone, Copy, Default)]
struct Domineering {
    covered: Board<(), { SIZE * SIZE }>,
    turn: Value<Player>,
}
hashed!(Domineering { covered, turn });

impl Domineering {
    /// The other cell of a domino that the mover starts on `cell`.
    fn partner(&self, cell: usize) -> Option<usize> {
        match self.turn.get() {
            Player::First => (cell / SIZE + 1 < SIZE).then_some(cell + SIZE),
            Player::Second => (cell % SIZE + 1 < SIZE).then_some(cell + 1),
        }
    }
}

impl Game for Domineering {
    type Move = (u8, u8);
    type Moves = ArrayVec<(u8, u8), { SIZE * SIZE }>;
    type Undo = Self;
    type Identity = [u64; 1];

    fn generate(&self, moves: &mut Self::Moves) {
        let is_free = |cell: &usize| self.covered[*cell].is_none();
        for cell in (0..SIZE * SIZE).filter(is_free) {
            let partner = self.partner(cell).filter(is_free);
            moves.extend(partner.map(|partner| (cell as u8, partner as u8)));
        }
    }
    fn make(&mut self, (cell, partner): (u8, u8)) -> Self {
        let before = *self;
        self.covered.set(cell.into(), Some(()));
        self.covered.set(partner.into(), Some(()));
        self.turn.toggle();
        before
    }
    fn unmake(&mut self, _: (u8, u8), before: Self) {
        *self = before;
    }
    fn identity(&self) -> [u64; 1] {
        self.packed()
    }
}

impl TwoPlayer for Domineering {
    fn mover(&self) -> Player {
        self.turn.get()
    }
    fn result(&self) -> Score {
        -1
    }
}

impl Notation for Domineering {
    const NAME: &str = "domineering";

    fn move_text(&self, (cell, _): (u8, u8)) -> String {
        grid::cell_name(cell.into(), SIZE)
    }
}

impl std::fmt::Display for Domineering {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let cells = self.covered.map(|cell| cell.map_or('.', |_| '#'));
        write!(out, "{}{:?} to move", grid::draw(cells, SIZE), self.mover())
    }
}

use plyward_cli::tt::{Bound, Bucket, Policy, Ranked};
use plyward_cli::{App, Policies};

#[derive(Clone)]
struct KeepExact;

impl<P: Ranked> Policy<P> for KeepExact {
    fn choose_slot(&self, _new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        Some(bucket.least(|old| old.depth() as i32 + 4 * i32::from(old.bound() == Bound::Exact)))
    }
}

fn main() -> std::process::ExitCode {
    let policies = Policies::builtin().with("keep-exact", KeepExact);
    App::with_policies(policies).game::<Domineering>().run()
}

#[test]
fn keeps_the_laws() {
    plyward_cli::game::check::assert_two_player(&Domineering::default());
}
