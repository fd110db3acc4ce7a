use std::sync::Mutex;
use std::time::Duration;

use plyward::game::{ArrayVec, Game, Hashed, Player, Random, Score, TwoPlayer};
use plyward::search::Stats;
use plyward::search::limits::{Budget, Interrupted, Limits, Meter, with_helpers};

/// The move whose random playouts went best, and what it took to find it.
fn flat_monte_carlo<G: TwoPlayer>(
    game: &G,
    limits: &Limits,
    threads: usize,
) -> (Option<G::Move>, Stats) {
    const MOST_ROUNDS: u32 = 100_000;
    let budget = Budget::start(limits);
    let longest = budget.depth_limit().unwrap_or(200);
    let moves = game.moves().to_vec();
    let totals = Mutex::new(vec![0; moves.len()]);

    let work = |thread: usize| {
        let mut meter = budget.meter();
        let mut random = Random::new(thread as u64);
        let mut own = vec![0; moves.len()];
        'rounds: for _ in 0..MOST_ROUNDS {
            for (sum, &mv) in own.iter_mut().zip(&moves) {
                match playout(game, mv, longest, &mut random, &mut meter) {
                    Ok(result) => *sum += result,
                    Err(_) => break 'rounds,
                }
            }
        }
        for (total, sum) in totals.lock().unwrap().iter_mut().zip(own) {
            *total += sum;
        }
    };
    with_helpers(&budget, threads, &work, &mut || work(0));

    let totals = totals.into_inner().unwrap();
    let best = (0..moves.len()).max_by_key(|&place| totals[place]);
    (best.map(|place| moves[place]), budget.stats())
}

/// Plays `first` and then random moves: 1 if the mover of `start` wins, -1 if they lose, else 0.
fn playout<G: TwoPlayer>(
    start: &G,
    first: G::Move,
    longest: u32,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Score, Interrupted> {
    let mut game = start.clone();
    let mut mv = first;
    for _ in 0..longest {
        meter.tick()?;
        game.make(mv);
        if game.draw(0).is_some() {
            break;
        }
        let Some(next) = random.choose(&game.moves()) else {
            let sign = if game.mover() == start.mover() { 1 } else { -1 };
            return Ok(sign * game.result().signum());
        };
        mv = next;
    }
    Ok(0)
}

/// Take one to three sticks, and win by taking the last.
#[derive(Clone)]
struct Nim {
    sticks: u8,
    mover: Player,
}

impl Hashed for Nim {
    fn key(&self) -> u64 {
        self.identity()
    }
    fn recomputed_key(&self) -> u64 {
        self.identity()
    }
}

impl Game for Nim {
    type Move = u8;
    type Moves = ArrayVec<u8, 3>;
    type Undo = ();
    type Identity = u64;

    fn generate(&self, moves: &mut Self::Moves) {
        moves.extend(1..=self.sticks.min(3));
    }
    fn make(&mut self, taken: u8) {
        self.sticks -= taken;
        self.mover = !self.mover;
    }
    fn unmake(&mut self, taken: u8, (): ()) {
        self.sticks += taken;
        self.mover = !self.mover;
    }
    fn identity(&self) -> u64 {
        2 * u64::from(self.sticks) + self.mover as u64
    }
}

impl TwoPlayer for Nim {
    fn mover(&self) -> Player {
        self.mover
    }
    fn result(&self) -> Score {
        -1
    }
}

fn main() {
    let game = Nim { sticks: 6, mover: Player::First };
    let limits = Limits::new().nodes(100_000).time(Duration::from_secs(10));
    let (best, stats) = flat_monte_carlo(&game, &limits, 4);
    println!("{best:?} after {} nodes in {:?}", stats.nodes, stats.elapsed);
    assert_eq!(best, Some(2));
}
