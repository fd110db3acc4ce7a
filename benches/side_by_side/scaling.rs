//! The cost of a node, and the memory, at ten times the work or the table.

use plyward_chess::Chess;
use plyward_connect4::ConnectFour;
use plyward_fifteen::Fifteen;
use search::alphabeta::Entry;
use search::puzzle::{AStar, Bfs, IdaStar};
use search::solver::Bounds;
use search::{AlphaBeta, Limits, Mcts, Solver};
use tt::policy::Builtin;
use tt::{Table, Wide};

use crate::race::{Runner, Timed, timed};

/// `work` is given a factor of 1 or 10, and returns its nodes.
fn row(runner: &Runner, name: &str, work: impl Fn(u64) -> Timed<u64>) {
    let mut cells = [(Vec::new(), 0.0), (Vec::new(), 0.0)];
    for round in 0..runner.rounds {
        for (factor, (times, memory)) in [1, 10].into_iter().zip(&mut cells) {
            let peak = crate::heap::peak_of(|| {
                let (nodes, seconds) = work(factor);
                times.push(1e9 * seconds / nodes as f64);
            });
            // Later rounds would count what the allocator has kept from the tenfold work.
            if round == 0 {
                *memory = peak.unwrap_or(f64::NAN);
            }
        }
    }
    let [usual, tenfold] = cells.map(|(mut times, memory)| {
        format!("{:.0} ns, {memory:.0} MiB", crate::race::median(&mut times))
    });
    println!("| {name} | {usual} | {tenfold} |");
}

fn chess(nodes: u64, bytes: u64) -> Timed<u64> {
    let mut table: Table<Entry> = Table::new(bytes as usize, Builtin::default()).expect("memory");
    table.clear();
    timed(|| {
        AlphaBeta::new(&table)
            .limits(Limits::new().nodes(nodes))
            .search(&Chess::default())
            .stats
            .nodes
    })
}

fn solver(nodes: u64, bytes: u64) -> Timed<u64> {
    let table: Table<Bounds, _, Wide> =
        Table::new(bytes as usize, Builtin::default()).expect("memory");
    let solver = Solver::new(&table).expect("a wide table").limits(Limits::new().nodes(nodes));
    timed(|| solver.solve(&ConnectFour::default()).stats.nodes)
}

pub fn run(runner: &Runner) {
    println!("\n| A node's time, and peak memory | Usual | Ten times |\n|---|---|---|");
    row(runner, "chess alpha-beta, from 500,000 nodes", |factor| chess(500_000 * factor, 64 << 20));
    row(runner, "chess alpha-beta, from a 64 MiB table", |factor| {
        chess(1_000_000, factor * (64 << 20))
    });
    row(runner, "Connect Four solver, from 2,000,000 nodes", |factor| {
        solver(2_000_000 * factor, 64 << 20)
    });
    row(runner, "Connect Four solver, from a 64 MiB table", |factor| {
        solver(10_000_000, factor * (64 << 20))
    });
    row(runner, "Connect Four Monte-Carlo in 64 MiB, from 300,000 playouts", |factor| {
        let (mut search, limits) =
            (Mcts::new(64 << 20).expect("memory"), Limits::new().nodes(300_000 * factor));
        timed(|| search.search(&ConnectFour::default(), &limits).stats.nodes)
    });
    row(runner, "15-puzzle BFS, depth 20 and then 24", |factor| {
        let search = Bfs::new().limits(Limits::new().depth(if factor == 1 { 20 } else { 24 }));
        timed(|| search.count(&Fifteen::default(), |_| {}).layers.iter().sum())
    });
}

/// It is a group of its own, since the allocator keeps the memory of an earlier search.
pub fn best_first(runner: &Runner) {
    let [hard] = crate::fifteen::korf(runner, [1]);
    row(runner, "15-puzzle A*, from 2,000,000 nodes", |factor| {
        let search = AStar::new().limits(Limits::new().nodes(2_000_000 * factor));
        timed(|| search.solve(&hard, |_| {}).stats.nodes)
    });
}

pub fn depth_first(runner: &Runner) {
    let [hard] = crate::fifteen::korf(runner, [1]);
    row(runner, "15-puzzle IDA*, from 10,000,000 nodes", |factor| {
        let search = IdaStar::new().limits(Limits::new().nodes(10_000_000 * factor));
        timed(|| search.solve(&hard, |_| {}).stats.nodes)
    });
}
