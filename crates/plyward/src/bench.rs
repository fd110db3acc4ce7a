//! A fixed search whose node count is the build's signature: a refactoring leaves it alone.

use std::error::Error;
use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use plyward_chess::Chess;
use plyward_cli::game::Notation;
use plyward_cli::search::alphabeta::Entry;
use plyward_cli::search::{AlphaBeta, Limits, Stats};
use plyward_cli::tt::{Table, policy::Builtin};

pub const ABOUT: &str = "Print a fixed chess search's node count, the build's signature";
const DEPTH: u32 = 10;

#[derive(Parser)]
#[command(bin_name = "plyward bench", about = ABOUT, after_help = "Examples:\n  plyward bench --json")]
struct Flags {
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Vec<OsString>) -> ExitCode {
    bench(&Flags::parse_from(arguments)).map_or_else(crate::refuse, |()| ExitCode::SUCCESS)
}

fn bench(flags: &Flags) -> Result<(), Box<dyn Error>> {
    let (mut table, mut total): (Table<Entry>, _) =
        (Table::new(4 << 20, Builtin::default())?, Stats::default());
    for fen in Chess::suite(&Default::default()).into_iter().flat_map(|suite| suite.0) {
        table.clear();
        total += AlphaBeta::new(&table)
            .limits(Limits::new().depth(DEPTH))
            .search(&Chess::from_fen(&fen)?)
            .stats;
    }
    let (nodes, seconds) = (total.nodes, total.elapsed.as_secs_f64());
    crate::print(if flags.json {
        serde_json::json!({ "nodes": nodes, "seconds": seconds }).to_string()
    } else {
        format!("{nodes} nodes {:.0} nps", nodes as f64 / seconds)
    })
}
