//! The flags that several commands share.

use std::io::BufReader;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use plyward_runtime::{LoadedGame, Settings};
use tt::ByteSize;

use crate::failure::{Failure, Outcome};
use crate::text;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitFlags {
    /// Plies to look ahead; expectimax and maxn do not count the rolls
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=10_000))]
    depth: Option<u32>,
    /// Nodes to visit
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Time to take for a position, such as 500ms or 2m
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Threads to use
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Table")]
pub(crate) struct TableFlags {
    /// Memory for the table [default: 64MiB; none for perft and IDA*; half of what is free for retrograde analysis, a puzzle's other engines and solving with chance]
    #[arg(long, visible_alias = "memory", value_name = "SIZE")]
    table: Option<ByteSize>,
    /// The replacement policy
    #[arg(long, value_name = "NAME")]
    policy: Option<String>,
    /// Carry the table from each position to the next
    #[arg(long)]
    keep_table: bool,
}

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct EngineFlags {
    /// alphabeta, mcts or random; with chance or many players, expectimax, paranoid or maxn for alphabeta. Settings may follow, such as mcts:transpositions=no, or alphabeta:network=FILE for what `train` has learned [default: alphabeta, or what suits the game]
    #[arg(long, value_name = "NAME[:SETTING=VALUE,...]", help_heading = "Engine")]
    engine: Option<String>,
    /// Look positions up in a database that `solve --save` has written
    #[arg(long, value_name = "FILE", help_heading = "Engine")]
    database: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    table: TableFlags,
}

impl LimitFlags {
    pub(crate) fn apply(&self, settings: &mut Settings) {
        settings.depth = self.depth;
        settings.nodes = self.nodes;
        settings.time = self.time;
        settings.threads = self.threads.into();
    }
}

impl TableFlags {
    pub(crate) fn apply(&self, settings: &mut Settings) {
        settings.table = self.table.map(|size| size.0);
        settings.policy.clone_from(&self.policy);
        settings.keep_table = self.keep_table;
    }
}

impl EngineFlags {
    pub(crate) fn apply(&self, settings: &mut Settings, game: &LoadedGame) -> Outcome {
        settings.engine.clone_from(&self.engine);
        self.limits.apply(settings);
        self.table.apply(settings);
        if let Some(path) = &self.database {
            let database = game.read_database(&mut BufReader::new(text::open(path)?));
            settings.database =
                database.map_err(|error| Failure::from(error).at(Some(&text::name_of(path))))?;
        }
        Ok(())
    }
}

/// A whole number, which may be written as `65536`, `1_000_000` or `1e6`.
pub(crate) fn count(text: &str) -> Result<usize, &'static str> {
    let number = text.trim().replace('_', "").parse::<f64>().ok();
    let whole = number.filter(|&number| number >= 1.0 && number.fract() == 0.0);
    whole.map(|number| number as usize).ok_or("write a whole number from 1, such as 4096 or 1e6")
}
