//! What every search does when it is stopped. Nothing here is timed: a game counts the calls that
//! it gets after it has raised the stop flag itself.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use plyward_chess::Chess;
use plyward_game::{ArrayVec, Game, Hashed, Player, Puzzle, Score, TwoPlayer};
use search::alphabeta::Entry;
use search::census::Census;
use search::mcts::{Evaluator, Trial};
use search::perft::Perft;
use search::puzzle::{AStar, Bfs, IdaStar};
use search::{AlphaBeta, Limits, Mcts, Prover, Solver, Stop};
use tt::policy::Builtin;
use tt::{NoCache, Table};

const WIDTH: u64 = 20;

/// What the game does once a number of moves have been made in all.
#[derive(Default)]
struct Script {
    moves_made: AtomicU64,
    stop: Stop,
    stop_at: Option<u64>,
    panic_at: Option<u64>,
    evaluations: AtomicU64,
    evaluation_time: Duration,
    is_all_noisy: bool,
    /// Whether the last of the first moves wins.
    has_win_in_one: bool,
}

/// A tree that is far too large to search.
#[derive(Clone)]
struct Tree {
    path: u64,
    ply: u32,
    script: Arc<Script>,
}

impl Tree {
    fn new(script: Script) -> Self {
        Self { path: 0, ply: 0, script: script.into() }
    }
}

impl Hashed for Tree {
    fn key(&self) -> u64 {
        self.path
    }
    fn recomputed_key(&self) -> u64 {
        self.path
    }
}

impl Game for Tree {
    type Move = u8;
    type Moves = ArrayVec<u8, { WIDTH as usize }>;
    type Undo = u64;
    type Identity = u64;

    fn generate(&self, moves: &mut Self::Moves) {
        let is_won = self.script.has_win_in_one && self.path == tt::key_of_bits(&[0, WIDTH]);
        if !is_won && self.ply < 100 {
            moves.extend(0..WIDTH as u8);
        }
    }
    fn make(&mut self, mv: u8) -> u64 {
        let made = Some(1 + self.script.moves_made.fetch_add(1, SeqCst));
        assert_ne!(made, self.script.panic_at, "the rules fell over");
        if self.script.panic_at.is_some() && made > self.script.panic_at {
            // The other threads must not use up their nodes while the panic is being printed.
            std::thread::sleep(Duration::from_micros(10));
        }
        if made == self.script.stop_at {
            self.script.stop.raise();
        }
        self.ply += 1;
        let next = tt::key_of_bits(&[self.path, u64::from(mv) + 1]);
        std::mem::replace(&mut self.path, next)
    }
    fn unmake(&mut self, _: u8, path: u64) {
        self.path = path;
        self.ply -= 1;
    }
    fn identity(&self) -> u64 {
        self.path
    }
}

impl TwoPlayer for Tree {
    fn mover(&self) -> Player {
        [Player::First, Player::Second][self.ply as usize % 2]
    }
    fn result(&self) -> Score {
        if self.ply == 1 { -1 } else { 0 }
    }
    fn evaluate(&self) -> Score {
        self.script.evaluations.fetch_add(1, SeqCst);
        std::thread::sleep(self.script.evaluation_time);
        if self.script.is_all_noisy { -(self.ply as Score) } else { (self.path % 100) as Score }
    }
    fn is_noisy(&self, _: u8) -> bool {
        self.script.is_all_noisy
    }
}

impl Puzzle for Tree {
    fn is_goal(&self) -> bool {
        false
    }
    fn restore(&mut self, path: u64) {
        self.path = path;
    }
}

struct Even;

impl Evaluator<Tree> for Even {
    fn evaluate(&self, _: &mut Tree, _: &mut Trial) -> f32 {
        0.0
    }
}

type Search = fn(&Tree, Limits, usize);

const SEARCHES: [(&str, Search); 9] = [
    ("alpha-beta", |game, limits, threads| {
        AlphaBeta::new(&NoCache).limits(limits).threads(threads).search(game);
    }),
    ("Monte-Carlo", |game, limits, threads| {
        Mcts::with_evaluator(1 << 20, Even).unwrap().threads(threads).search(game, &limits);
    }),
    ("solver", |game, limits, threads| {
        Solver::new(&NoCache).unwrap().limits(limits).threads(threads).solve(game);
    }),
    ("prover", |game, limits, threads| {
        Prover::new(&NoCache).unwrap().limits(limits).threads(threads).solve(game);
    }),
    ("perft", |game, limits, threads| {
        Perft::new(&NoCache).unwrap().limits(limits).threads(threads).count(game, 12);
    }),
    ("census", |game, limits, _| drop(Census::new().limits(limits).count(game))),
    ("IDA*", |game, limits, threads| {
        IdaStar::new().limits(limits).threads(threads).solve(game, |_| {});
    }),
    ("A*", |game, limits, _| drop(AStar::new().limits(limits).solve(game, |_| {}))),
    ("breadth-first", |game, limits, threads| {
        Bfs::new().limits(limits).threads(threads).solve(game, |_| {});
    }),
];

#[test]
fn every_search_stops_within_a_node_of_its_flag() {
    for (name, search) in SEARCHES {
        for stop_at in [1500, 3333] {
            let game = Tree::new(Script { stop_at: Some(stop_at), ..Script::default() });
            search(&game, Limits::new().stop(game.script.stop.clone()), 1);
            let late_moves = game.script.moves_made.load(SeqCst) - stop_at;
            assert!(late_moves <= WIDTH, "{name} made {late_moves} more moves");
        }
    }
}

#[test]
fn a_slow_evaluation_is_not_called_long_after_the_time_is_up() {
    let evaluation_time = Duration::from_millis(5);
    let game = Tree::new(Script { evaluation_time, ..Script::default() });
    AlphaBeta::new(&NoCache).limits(Limits::new().time(30 * evaluation_time)).search(&game);
    // A busy machine makes fewer calls, not more.
    assert!(game.script.evaluations.load(SeqCst) < 200);
}

#[test]
fn a_panic_on_any_thread_ends_the_others() {
    const NODES: u64 = 3_000_000;
    for (name, search) in SEARCHES {
        let game = Tree::new(Script { panic_at: Some(20_000), ..Script::default() });
        let ended = catch_unwind(AssertUnwindSafe(|| search(&game, Limits::new().nodes(NODES), 2)));
        // The others go on for as long as the panic takes to print.
        assert!(ended.is_err() && game.script.moves_made.load(SeqCst) < NODES, "{name}");
    }
}

#[test]
fn no_limit_hides_a_win_in_one() {
    let raised = Stop::new();
    raised.raise();
    let limits =
        [Limits::new().nodes(1), Limits::new().time(Duration::ZERO), Limits::new().stop(raised)];
    for limits in limits {
        for (is_all_noisy, millis) in [(false, 0), (true, 0), (false, 2)] {
            let evaluation_time = Duration::from_millis(millis);
            let game = Tree::new(Script {
                has_win_in_one: true,
                is_all_noisy,
                evaluation_time,
                ..Script::default()
            });
            let win = Some(WIDTH as u8 - 1);
            let report = AlphaBeta::new(&NoCache).limits(limits.clone()).search(&game);
            assert_eq!((report.best(), report.win_in(), report.depth), (win, Some(1), 1));
            let report = Mcts::new(1 << 16).unwrap().search(&game, &limits);
            assert_eq!((report.best(), report.win_in), (win, Some(1)));
        }
    }
}

#[test]
fn a_helper_cannot_take_the_nodes_that_find_a_mate() {
    let game = Chess::from_fen("6k1/5ppp/8/8/8/8/P7/3RK3 w - -").unwrap();
    for _ in 0..200 {
        let table: Table<Entry> = Table::new(1 << 16, Builtin::default()).unwrap();
        let search = AlphaBeta::new(&table).limits(Limits::new().nodes(1000)).threads(2);
        assert_eq!(search.search(&game).win_in(), Some(1));
    }
}
