//! Two threads against one.

use std::fmt::Debug;

use plyward_connect4::ConnectFour;
use plyward_fifteen::Fifteen;
use plyward_game::Notation;
use plyward_go::Go;
use search::puzzle::{Bfs, IdaStar};
use search::{Limits, Mcts};

use crate::race::{Runner, Timed, timed};

fn race<A: PartialEq + Debug>(runner: &Runner, work: &str, on: impl Fn(usize) -> Timed<A>) {
    runner.race(&format!("{work}, on two threads"), "one thread", || on(2), || on(1));
}

fn playouts<G: plyward_game::TwoPlayer + Notation>(runner: &Runner, count: u64) {
    race(runner, &format!("{count} Monte-Carlo playouts of {}", G::NAME), |threads| {
        let mut search = Mcts::new(256 << 20).expect("memory").threads(threads);
        timed(|| search.search(&G::default(), &Limits::new().nodes(count)).stats.nodes)
    });
}

pub fn run(runner: &Runner) {
    playouts::<Go>(runner, 30_000);
    playouts::<ConnectFour>(runner, 1_000_000);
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
