//! Two threads against one.

use std::cell::RefCell;
use std::fmt::Debug;

use plyward_chess::Chess;
use plyward_connect4::ConnectFour;
use plyward_fifteen::Fifteen;
use plyward_game::Notation;
use plyward_go::Go;
use search::alphabeta::Entry;
use search::puzzle::{Bfs, IdaStar};
use search::{AlphaBeta, Limits, Mcts};
use tt::Table;
use tt::policy::Builtin;

use crate::race::{Runner, Timed, timed, total};

fn race<A: PartialEq + Debug>(runner: &Runner, work: &str, on: impl Fn(usize) -> Timed<A>) {
    runner.race(&format!("{work}, on two threads"), "one thread", || on(2), || on(1));
}

fn playouts<G: plyward_game::TwoPlayer + Notation>(runner: &Runner, count: u64) {
    race(runner, &format!("{count} Monte-Carlo playouts of {}", G::NAME), |threads| {
        let mut search = Mcts::new(256 << 20).expect("memory").threads(threads);
        timed(|| search.search(&G::default(), &Limits::new().nodes(count)).stats.nodes)
    });
}

/// Threads may choose other moves, so the sides agree only on having one.
fn chess(runner: &Runner) {
    let text = runner.read("chess/bratko-kopec.epd");
    let positions = text.lines().map(|line| Chess::from_fen(Chess::position_in_line(line)));
    let positions = Vec::from_iter(positions.map(|position| position.expect("a position")));
    race(runner, "chess to depth 14 on the Bratko-Kopec positions", |threads| {
        let mut table: Table<Entry> = Table::new(64 << 20, Builtin::default()).expect("memory");
        total(&positions, |position| {
            table.clear();
            let search = AlphaBeta::new(&table).threads(threads).limits(Limits::new().depth(14));
            timed(|| search.search(position).best().is_some())
        })
    });
}

pub fn run(runner: &Runner) {
    playouts::<Go>(runner, 30_000);
    playouts::<ConnectFour>(runner, 1_000_000);
    let positions = crate::connect4::positions(runner, "L1_R2", 100);
    let table = RefCell::new(crate::connect4::solver_table());
    race(runner, "Connect Four, exact: 100 of L1_R2", |threads| {
        crate::connect4::solve_each(&mut table.borrow_mut(), &positions, threads, |solution| {
            solution.value()
        })
    });
    chess(runner);
    race(runner, "15-puzzle BFS to depth 23", |threads| {
        let search = Bfs::new().limits(Limits::new().depth(23)).threads(threads);
        timed(|| search.count(&Fifteen::default(), |_| {}).layers)
    });
    // Stopping short of the solution makes the work the same, whichever thread would find it.
    let [puzzle] = crate::fifteen::korf(runner, [1]);
    race(runner, "Manhattan IDA* on Korf's 1, to a bound of 55", |threads| {
        let search = IdaStar::new().limits(Limits::new().depth(55)).threads(threads);
        timed(|| search.solve(&puzzle, |_| {}).lower_bound)
    });
    race(runner, "two separate perfts, which share nothing", |threads| {
        let count = || {
            (0..2 / threads).map(|_| search::perft::count(&ConnectFour::default(), 10)).sum::<u64>()
        };
        timed(|| {
            std::thread::scope(|scope| {
                let workers = Vec::from_iter((0..threads).map(|_| scope.spawn(count)));
                workers.into_iter().map(|worker| worker.join().expect("no panic")).sum::<u64>()
            })
        })
    });
}
