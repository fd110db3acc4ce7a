//! Chinese checkers for three: `cargo run --release --example chinese_checkers -- play`.

use plyward::prelude::*;

/// The cells are the dark squares of a chequered grid this wide, and 121 of them are holes.
const WIDTH: usize = 27;
const STEPS: [i8; 6] = [-14, -13, -1, 1, 13, 14];
/// A man who stays in another's goal blocks it for ever, so after this many turns it is a draw.
const LAST_TURN: u16 = 1000;
const PASS: (u8, u8) = (0, 0);

/// How far past the centre a cell is for each player. Homes are below -4, and goals above 4.
fn advance(cell: u8) -> [i16; 3] {
    let square = 2 * usize::from(cell);
    let (down, right) = ((square / WIDTH) as i16 - 8, (square % WIDTH) as i16 - 12);
    [down, (-down - right) / 2, (-down + right) / 2]
}

fn is_hole(cell: u8) -> bool {
    advance(cell).iter().all(|&rows| rows >= -4) || advance(cell).iter().all(|&rows| rows <= 4)
}

/// The squared distance to the tip of the goal. Within the goal, the outer holes are the best.
fn remoteness(player: usize, hole: u8) -> i16 {
    let from_centre = advance(hole).iter().map(|rows| rows * rows).sum::<i16>() / 2;
    let rows = advance(hole)[player];
    if rows > 4 { -from_centre } else { from_centre - 12 * rows + 48 }
}

#[derive(Clone)]
struct ChineseCheckers {
    men: GridBoard<Below<3>, CellSet<256, 1, 4>, 3>,
    turns: Value<u16>,
}
hashed!(ChineseCheckers { men, turns });

impl Default for ChineseCheckers {
    fn default() -> Self {
        let owner = |cell| advance(cell).iter().position(|&rows| rows < -4 && is_hole(cell));
        let men = (0..256).filter_map(|cell| Some((cell, Below::new(owner(cell as u8)?))));
        Self { men: men.collect(), turns: Value::new(0) }
    }
}

impl ChineseCheckers {
    fn mover(&self) -> usize {
        usize::from(self.turns.get() % 3)
    }

    fn men_of(&self, player: usize) -> impl Iterator<Item = u8> {
        self.men.cells(Below::new(player)).iter().map(|cell| cell as u8)
    }

    fn winner(&self) -> Option<usize> {
        (0..3).find(|&player| self.men_of(player).all(|hole| advance(hole)[player] > 4))
    }

    fn add_chains_of_hops(&self, hole: u8, ends: &mut ArrayVec<u8, 64>) {
        for step in STEPS {
            let [over, to] = [step, 2 * step].map(|way| hole.wrapping_add_signed(way));
            if self.men[usize::from(over)].is_some() && self.is_vacant(to) && !ends.contains(&to) {
                ends.push(to);
                self.add_chains_of_hops(to, ends);
            }
        }
    }

    fn is_vacant(&self, cell: u8) -> bool {
        self.men[usize::from(cell)].is_none() && is_hole(cell)
    }
}

impl Game for ChineseCheckers {
    type Move = (u8, u8);
    type Moves = SmallVec<[(u8, u8); 256]>;
    type Undo = ();
    type Identity = [u64; 9];

    fn generate(&self, moves: &mut Self::Moves) {
        if self.turns.get() < LAST_TURN && self.winner().is_none() {
            let before = moves.len();
            for from in self.men_of(self.mover()) {
                let mut ends = ArrayVec::from_iter(STEPS.map(|way| from.wrapping_add_signed(way)));
                ends.retain(|&mut to| self.is_vacant(to));
                self.add_chains_of_hops(from, &mut ends);
                moves.extend(ends.iter().map(|&to| (from, to)));
            }
            moves.extend((moves.len() == before).then_some(PASS));
        }
    }

    fn make(&mut self, (from, to): (u8, u8)) {
        self.men.shift(from.into(), to.into());
        self.turns.set(self.turns.get() + 1);
    }

    fn unmake(&mut self, (from, to): (u8, u8), _: ()) {
        self.men.shift(to.into(), from.into());
        self.turns.set(self.turns.get() - 1);
    }

    fn identity(&self) -> [u64; 9] {
        self.packed()
    }
}

impl NPlayer for ChineseCheckers {
    fn players(&self) -> usize {
        3
    }

    fn actor(&self) -> Actor {
        Actor::Player(self.mover())
    }

    fn payoff(&self, player: usize) -> f64 {
        self.winner().map_or(1.0 / 3.0, |winner| f64::from(winner == player))
    }

    fn evaluate(&self, player: usize) -> Option<f64> {
        let to_go: i16 = self.men_of(player).map(|hole| remoteness(player, hole)).sum();
        Some(0.8 - f64::from(to_go) / 2000.0) // Within 0 to 1, wherever the men stand.
    }
}

impl Notation for ChineseCheckers {
    const NAME: &str = "chinese-checkers";

    fn move_text(&self, (from, to): (u8, u8)) -> String {
        let name = |hole: u8| grid::cell_name(2 * usize::from(hole), WIDTH);
        if (from, to) == PASS { "pass".into() } else { format!("{}-{}", name(from), name(to)) }
    }
}

impl std::fmt::Display for ChineseCheckers {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let letter = |cell: u8| ['.', '1', '2', '3'][self.men[usize::from(cell)].index()];
        let squares = (0..=222).flat_map(|at| [if is_hole(at) { letter(at) } else { ' ' }, ' ']);
        write!(out, "{}player {} to move", grid::draw(squares, WIDTH), self.mover() + 1)
    }
}

fn main() -> std::process::ExitCode {
    plyward::run_n_player::<ChineseCheckers>()
}

#[test]
fn each_player_has_fourteen_opening_moves() {
    assert_eq!(plyward::search::perft::count(&ChineseCheckers::default(), 3), 14 * 14 * 14);
}
