//! Runs Plyward and its peers on the same work, turn about, and prints how their speeds compare.

mod bitboards;
mod by_hand;
mod chess;
mod connect4;
mod dna;
mod einstein;
mod fifteen;
mod go;
mod heap;
mod network;
mod race;
mod retrograde;
mod scaling;
mod shogi;
mod sokoban;
mod table;
mod threads;
mod tsume;

use clap::Parser;
use race::Runner;

/// Compare Plyward's speed with its peers'. Run nothing else meanwhile.
#[derive(Parser)]
struct Arguments {
    /// Run only the groups whose names contain one of these
    groups: Vec<String>,
    /// Timed rounds for each row
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The folder of public test data, which some groups need
    #[arg(long, default_value = "data")]
    data: std::path::PathBuf,
    /// A Python that has the `bitbully` and `cshogi` packages
    #[arg(long, default_value = "python3")]
    python: std::path::PathBuf,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
    /// The number of the one group to run, in this process
    #[arg(long, hide = true)]
    only: Option<usize>,
}

type Group = (&'static str, fn(&Runner));

const GROUPS: &[Group] = &[
    ("chess", chess::run),
    ("shogi", shogi::run),
    ("retrograde", retrograde::run),
    ("tsume", tsume::run),
    ("table", table::run),
    ("who-wins", connect4::who_wins),
    ("bitbully", connect4::exact),
    ("tree-search", connect4::playouts),
    ("go", go::run),
    ("idastar", fifteen::idastar),
    ("bfs", fifteen::bfs),
    ("microban", sokoban::run),
    ("threads", threads::run),
    ("by-hand", connect4::against_a_copy_by_hand),
    ("nthash", dna::run),
    ("einstein", einstein::run),
    ("bitboards", bitboards::run),
    ("network", network::run),
    ("scaling", scaling::run),
    ("scaling-best-first", scaling::best_first),
    ("scaling-depth-first", scaling::depth_first),
];

fn main() {
    let Arguments { groups, rounds, data, python, bench, only } = Arguments::parse();
    if !bench {
        return println!("Run this with `cargo bench`.");
    } else if let Some(number) = only {
        return GROUPS[number].1(&Runner::new(rounds, data, python));
    }
    println!("{}", race::HEADING);
    for (number, (name, _)) in GROUPS.iter().enumerate() {
        if groups.is_empty() || groups.iter().any(|wanted| name.contains(wanted.as_str())) {
            // In a process of its own, a group's peak memory owes nothing to the others.
            let mut group = std::process::Command::new(std::env::current_exe().expect("a path"));
            group.args(std::env::args_os().skip(1)).arg(format!("--only={number}"));
            assert!(group.status().is_ok_and(|status| status.success()), "{name} failed");
        }
    }
}
