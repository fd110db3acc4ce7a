use plyward_cli::prelude::*;

const SIZES: [u8; 3] = [8, 5, 3];

#[derive(Clone, Copy)]
struct Jugs {
    litres: Counts<3>,
}
hashed!(Jugs { litres });

impl Default for Jugs {
    fn default() -> Self {
        Self { litres: [8, 0, 0].into() }
    }
}

impl Jugs {
    fn flow(&self, (from, to): (u8, u8)) -> u8 {
        let (from, to) = (usize::from(from), usize::from(to));
        self.litres[from].min(SIZES[to] - self.litres[to])
    }
}

impl Game for Jugs {
    type Move = (u8, u8);
    type Moves = ArrayVec<(u8, u8), 6>;
    type Undo = Self;
    type Identity = [u8; 3];

    fn generate(&self, moves: &mut Self::Moves) {
        let pours = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];
        moves.extend(pours.into_iter().filter(|&pour| self.flow(pour) > 0));
    }
    fn make(&mut self, (from, to): (u8, u8)) -> Self {
        let (before, flow) = (*self, self.flow((from, to)));
        self.litres.remove(from.into(), flow);
        self.litres.add(to.into(), flow);
        before
    }
    fn unmake(&mut self, _: (u8, u8), before: Self) {
        *self = before;
    }
    fn identity(&self) -> [u8; 3] {
        *self.litres
    }
}

impl Puzzle for Jugs {
    fn is_goal(&self) -> bool {
        *self.litres == [4, 4, 0]
    }
    fn restore(&mut self, litres: [u8; 3]) {
        self.litres = litres.into();
    }
    /// A pour can put at most two jugs right.
    fn lower_bound(&self) -> u32 {
        let wrong = self.litres.iter().zip([4, 4, 0]).filter(|(has, wants)| *has != wants);
        (wrong.count() as u32).div_ceil(2)
    }
}

impl Notation for Jugs {
    const NAME: &str = "jugs";

    fn move_text(&self, (from, to): (u8, u8)) -> String {
        format!("{}-{}", SIZES[usize::from(from)], SIZES[usize::from(to)])
    }
}

impl std::fmt::Display for Jugs {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:?}", *self.litres)
    }
}

fn main() -> std::process::ExitCode {
    plyward_cli::run_puzzle::<Jugs>()
}
