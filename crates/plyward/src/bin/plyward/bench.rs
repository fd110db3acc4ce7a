//! A fixed search whose node count is the build's signature: a refactoring leaves it alone.

use std::error::Error;

use plyward::cli::{Console, Subcommand, clap};
use plyward::game::Notation;
use plyward::games::chess::Chess;
use plyward::lab::AnyTable;
use plyward::search::alphabeta::Entry;
use plyward::search::{AlphaBeta, Limits, Stats};
use plyward::tt::{Table, policy::Builtin};
use serde_json::json;

const DEPTH: u32 = 10;

#[derive(clap::Args)]
pub struct Bench {}

impl Subcommand for Bench {
    const NAME: &str = "bench";
    const ABOUT: &str = "Print a fixed chess search's node count, the build's signature";

    fn run(self, console: &Console) -> Result<(), Box<dyn Error>> {
        let mut table: AnyTable<Entry> = Table::new(4 << 20, Builtin::default())?.into();
        let mut total = Stats::default();
        for fen in Chess::suite(&Default::default()).into_iter().flat_map(|suite| suite.0) {
            table.clear();
            let search = AlphaBeta::new(&table).limits(Limits::new().depth(DEPTH));
            total += search.search(&Chess::from_fen(&fen)?).stats;
        }
        let nodes = total.nodes;
        let seconds = total.elapsed.as_secs_f64();
        let text = format!("{nodes} nodes {:.0} nps", nodes as f64 / seconds);
        console.print(&json!({ "nodes": nodes, "seconds": seconds }), text)
    }
}
