//! What a learned evaluation adds to the cost of a node.

#[expect(dead_code, reason = "the example's `main` is not called")]
#[path = "../../crates/plyward/examples/hex.rs"]
pub mod example;

use example::Hex;
use plyward::games::draughts::Draughts;
use plyward::learn::Trainer;
use plyward_game::{Notation, Random, TwoPlayer};
use search::alphabeta::{Entry, Evaluator, GameEvaluation};
use search::{AlphaBeta, Limits};
use tt::Table;
use tt::policy::Builtin;

use crate::race::{Runner, Timed, timed};

const POSITIONS: usize = 10;
const NODES_EACH: u64 = 300_000;
/// Enough for the network to shape the search as a finished one does.
const GENERATIONS: usize = 35;

pub fn run(runner: &Runner) {
    race::<Draughts>(runner, "", "draughts");
    race::<Hex>(runner, "size=7", "7x7 Hex");
    race::<Hex>(runner, "size=11", "11x11 Hex");
}

fn race<G: TwoPlayer + Notation>(runner: &Runner, options: &str, name: &str) {
    let options = options.parse().expect("valid options");
    let mut trainer = Trainer::<G>::new(&options).expect("the game has features");
    for _ in 0..GENERATIONS {
        trainer.train(&Limits::new());
    }
    let network = trainer.best();
    let positions = openings(&G::start(&options).expect("valid options"));
    runner.race(
        &format!("a million nodes of {name} with a network"),
        "no network",
        || a_million_nodes(&positions, &network.accumulator()),
        || a_million_nodes(&positions, &GameEvaluation),
    );
}

/// The positions after 0, 1, 2 and more random moves.
fn openings<G: TwoPlayer>(start: &G) -> Vec<G> {
    let mut random = Random::new(0);
    let opening = |plies: usize| {
        let mut game = start.clone();
        for _ in 0..plies {
            game.make(random.choose(&game.moves()).expect("no game ends this soon"));
        }
        game
    };
    (0..POSITIONS).map(opening).collect()
}

/// The two sides search different trees, so they have no answer to agree on.
fn a_million_nodes<G: TwoPlayer>(positions: &[G], evaluator: &impl Evaluator<G>) -> Timed<()> {
    let mut table: Table<Entry> = Table::new(16 << 20, Builtin::default()).expect("a table");
    let mut nodes = 0;
    let mut seconds = 0.0;
    for game in positions {
        table.clear();
        let search = AlphaBeta::new(&table).limits(Limits::new().nodes(NODES_EACH));
        let (report, time) = timed(|| search.evaluator(evaluator.clone()).search(game));
        nodes += report.stats.nodes;
        seconds += time;
    }
    ((), seconds * 1e6 / nodes as f64)
}
