//! Runs Plyward and its peers on the same work, turn about, and prints how their speeds compare.

mod chess;
mod connect4;
mod fifteen;
mod go;
mod heap;
mod race;
mod table;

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
    /// A Python that has the `bitbully` package
    #[arg(long, default_value = "python3")]
    python: std::path::PathBuf,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

type Group = (&'static str, fn(&Runner));

const GROUPS: &[Group] = &[
    ("chess", chess::run),
    ("table", table::run),
    ("who-wins", connect4::who_wins),
    ("bitbully", connect4::exact),
    ("tree-search", connect4::playouts),
    ("go", go::run),
    ("idastar", fifteen::idastar),
    ("bfs", fifteen::bfs),
];

fn main() {
    let Arguments { groups, rounds, data, python, bench } = Arguments::parse();
    if !bench {
        return println!("Run this with `cargo bench`.");
    }
    let runner = Runner::start(rounds, data, python);
    for (name, run) in GROUPS {
        if groups.is_empty() || groups.iter().any(|wanted| name.contains(wanted.as_str())) {
            run(&runner);
        }
    }
}
