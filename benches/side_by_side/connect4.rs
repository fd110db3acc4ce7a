//! Solving Connect Four, against the minimax crate and bitbully.

use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};
use plyward_connect4::ConnectFour;
use plyward_game::{Game, Hashed, Notation, Player, Score, TwoPlayer};
use search::Solver;
use search::solver::{Bounds, Solution};
use tt::policy::Builtin;
use tt::{Table, Wide};

use crate::by_hand;
use crate::race::{Runner, Timed, timed, total};

/// bitbully's table is 2^22 entries of 16 bytes; the others get the same.
const TABLE_BYTES: usize = 64 << 20;

/// The rules alone, with their centre-first order and none of the hooks.
#[derive(Clone, Copy, Default)]
pub struct Bare(ConnectFour);

impl Hashed for Bare {
    #[inline(always)]
    fn key(&self) -> u64 {
        self.0.key()
    }

    fn recomputed_key(&self) -> u64 {
        self.0.recomputed_key()
    }
}

impl Game for Bare {
    type Move = u8;
    type Moves = <ConnectFour as Game>::Moves;
    type Undo = ConnectFour;
    type Identity = u64;

    #[inline(always)]
    fn generate(&self, moves: &mut Self::Moves) {
        self.0.generate(moves);
    }

    #[inline(always)]
    fn make(&mut self, column: u8) -> ConnectFour {
        self.0.make(column)
    }

    #[inline(always)]
    fn unmake(&mut self, column: u8, undo: ConnectFour) {
        self.0.unmake(column, undo);
    }

    fn identity(&self) -> u64 {
        self.0.identity()
    }

    #[inline(always)]
    fn has_moves(&self) -> bool {
        self.0.has_moves()
    }
}

impl TwoPlayer for Bare {
    #[inline(always)]
    fn mover(&self) -> Player {
        self.0.mover()
    }

    #[inline(always)]
    fn result(&self) -> Score {
        self.0.result().signum()
    }
}

impl minimax::Game for Bare {
    type S = Self;
    type M = u8;

    #[inline]
    fn generate_moves(state: &Self, moves: &mut Vec<u8>) -> Option<Winner> {
        moves.extend_from_slice(&state.moves());
        if moves.is_empty() { Self::get_winner(state) } else { None }
    }

    #[inline]
    fn apply(state: &mut Self, column: u8) -> Option<Self> {
        let mut next = *state;
        next.make(column);
        Some(next)
    }

    #[inline]
    fn get_winner(state: &Self) -> Option<Winner> {
        (!state.has_moves())
            .then(|| if state.result() < 0 { Winner::PlayerJustMoved } else { Winner::Draw })
    }

    /// That crate needs a key that looks random; on raw bitboards it reports false wins.
    #[inline]
    fn zobrist_hash(state: &Self) -> u64 {
        tt::key_of_bits(&state.key())
    }
}

struct NoOpinion;

impl minimax::Evaluator for NoOpinion {
    type G = Bare;

    fn evaluate(&self, _: &Bare) -> minimax::Evaluation {
        0
    }
}

pub fn positions(runner: &Runner, set: &str, count: usize) -> Vec<String> {
    let text = runner.read(&format!("connect4/Test_{set}"));
    text.lines().take(count).map(|line| ConnectFour::position_in_line(line).to_owned()).collect()
}

fn parse(columns: &str) -> ConnectFour {
    ConnectFour::parse_position(columns, &Default::default()).expect("a legal position")
}

pub type SolverTable = Table<Bounds, Builtin, Wide>;

/// One table serves every round, as the peers' do, so only the first waits for the system's pages.
pub fn solver_table() -> SolverTable {
    Table::new(TABLE_BYTES, Builtin::default()).expect("memory")
}

/// Each position gets an empty table, and only the search is timed.
pub fn solve_each<A>(
    table: &mut SolverTable,
    positions: &[String],
    threads: usize,
    answer: fn(Solution<u8>) -> A,
) -> Timed<Vec<A>> {
    total(positions, |columns| {
        table.clear();
        let solver = Solver::new(&*table).expect("a wide table").threads(threads);
        timed(|| answer(solver.solve(&parse(columns))))
    })
}

pub fn who_wins(runner: &Runner) {
    let positions = positions(runner, "L2_R2", 100);
    let mut table = solver_table();
    let ours = || {
        total(&positions, |columns| {
            table.clear();
            let solver = Solver::new(&table).expect("a wide table").winner_only(true);
            timed(|| solver.solve(&Bare(parse(columns))).sign().expect("no limits"))
        })
    };
    let theirs = || {
        total(&positions, |columns| {
            let options = IterativeOptions::new()
                .with_table_byte_size(TABLE_BYTES)
                .with_double_step_increment();
            let mut search = IterativeSearch::new(NoOpinion, options);
            search.set_max_depth(42 - columns.len() as u8);
            timed(|| {
                search.choose_move(&Bare(parse(columns)));
                search.root_value().signum().into()
            })
        })
    };
    runner.race("Connect Four, who wins, no hints: 100 of L2_R2", "minimax", ours, theirs);
}

pub fn exact(runner: &Runner) {
    for (set, count) in [("L2_R2", 1000), ("L1_R2", 100)] {
        let positions = positions(runner, set, count);
        let mut table = solver_table();
        runner.race(
            &format!("Connect Four, exact: {count} of {set}"),
            "bitbully",
            || {
                solve_each(&mut table, &positions, 1, |solution| {
                    solution.value().expect("no limits")
                })
            },
            || bitbully(runner, &positions),
        );
    }
}

pub fn against_a_copy_by_hand(runner: &Runner) {
    let positions = positions(runner, "L2_R2", 1000);
    let mut copy = by_hand::Solver::new(TABLE_BYTES);
    let mut table = solver_table();
    let ours =
        || solve_each(&mut table, &positions, 1, |solution| (solution.lower, solution.stats.nodes));
    let theirs = || total(&positions, |columns| timed(|| copy.solve(columns)));
    let peer = "a copy for this game alone, with the same nodes";
    runner.race("Connect Four, exact: 1000 of L2_R2", peer, ours, theirs);
}

fn bitbully(runner: &Runner, positions: &[String]) -> Timed<Vec<Score>> {
    let mut python = std::process::Command::new(&runner.python);
    let output = python
        .args(["-c", include_str!("bitbully_solve.py")])
        .args(positions)
        .output()
        .expect("Python; see --python");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8_lossy(&output.stdout);
    let mut numbers = text.split_whitespace();
    let seconds = numbers.next().and_then(|seconds| seconds.parse().ok()).expect("a time");
    (numbers.map(|score| score.parse().expect("a score")).collect(), seconds)
}

pub fn playouts(runner: &Runner) {
    const PLAYOUTS: u32 = 1_000_000;
    let start = Bare::default();
    let ours = || {
        let mut search = search::Mcts::new(256 << 20).expect("memory");
        timed(|| search.search(&start, &search::Limits::new().nodes(PLAYOUTS.into())).stats.nodes)
    };
    let theirs = || {
        let mut search = minimax::MonteCarloTreeSearch::<Bare>::new(
            minimax::MCTSOptions::default().with_num_threads(1),
        );
        search.set_max_rollouts(PLAYOUTS);
        // Its choice of move is random and unseeded, so only the amount of work can agree.
        timed(|| search.choose_move(&start).map_or(0, |_| PLAYOUTS.into()))
    };
    runner.race("Connect Four, a million playouts, transpositions on", "minimax", ours, theirs);
}
