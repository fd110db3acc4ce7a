//! The command line, and the flags that several commands share.

use std::time::Duration;

use clap::value_parser;
use search::Limits;
use tt::{ByteSize, Layout, Payload, Table};

use crate::commands::{
    audit, check, compare, count, matches, perft, play, search as search_command, show, solve,
};
use crate::failure::Outcome;
use crate::{Policies, SearchPolicy};

/// Search, solve and study games, on Zobrist keys and transposition tables.
#[derive(Debug, clap::Parser)]
#[command(version)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) task: Task,
    /// Print JSON Lines instead of tables and boards
    #[arg(long, global = true, help_heading = "Output")]
    pub(crate) json: bool,
    /// Trace the search on standard error
    #[arg(long, global = true, help_heading = "Output")]
    pub(crate) verbose: bool,
    /// Vary what is random, such as the table's salt
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
}

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Task {
    #[command(flatten)]
    OnGame(Box<Command>),
    /// Join a comparison's shards or saved results, and report on them
    Merge(compare::MergeFlags),
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Draw a position, with its key and legal moves
    Show(OnGame<show::Flags>),
    /// Count the leaves of the game tree at a depth
    Perft(OnGame<perft::Flags>),
    /// Find the best move
    Search(OnGame<search_command::Flags>),
    /// Prove a game's value, or find a puzzle's shortest solution
    Solve(OnGame<solve::Flags>),
    /// Count distinct states by distance
    Count(OnGame<count::Flags>),
    /// Test a game against the laws of its traits
    Check(OnGame<check::Flags>),
    /// Play two engines against each other
    Match(OnGame<matches::Flags>),
    /// Play against the engine
    Play(OnGame<play::Flags>),
    /// Find which replacement policy searches in the fewest nodes
    Compare(OnGame<compare::Flags>),
    /// Test the keys for collisions, and say how many bits are needed
    Audit(OnGame<audit::Flags>),
}

#[derive(Debug, clap::Args)]
pub(crate) struct OnGame<F: clap::Args> {
    /// The game, with any options
    #[arg(value_name = "GAME[:OPTION=VALUE,...]")]
    game: Option<String>,
    #[command(flatten)]
    pub(crate) flags: F,
}

impl Command {
    pub(crate) fn game(&self) -> Option<&str> {
        match self {
            Self::Show(OnGame { game, .. })
            | Self::Perft(OnGame { game, .. })
            | Self::Search(OnGame { game, .. })
            | Self::Solve(OnGame { game, .. })
            | Self::Count(OnGame { game, .. })
            | Self::Check(OnGame { game, .. })
            | Self::Match(OnGame { game, .. })
            | Self::Play(OnGame { game, .. })
            | Self::Audit(OnGame { game, .. })
            | Self::Compare(OnGame { game, .. }) => game.as_deref(),
        }
    }
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitFlags {
    /// Plies to look ahead
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=10_000))]
    pub(crate) depth: Option<u32>,
    /// Nodes to visit
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(crate) nodes: Option<u64>,
    /// Time to take for a position, such as 500ms or 2m
    #[arg(long, value_parser = humantime::parse_duration)]
    pub(crate) time: Option<Duration>,
    /// Threads to use
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    pub(crate) threads: u16,
}

impl LimitFlags {
    pub(crate) fn is_unlimited(&self) -> bool {
        self.depth.is_none() && self.nodes.is_none() && self.time.is_none()
    }

    pub(crate) fn limits(&self) -> Limits {
        let limits = self
            .depth
            .into_iter()
            .fold(Limits::new().stop(crate::interrupt::stop()), Limits::depth);
        let limits = self.nodes.into_iter().fold(limits, Limits::nodes);
        self.time.into_iter().fold(limits, Limits::time)
    }
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Table")]
pub(crate) struct TableFlags {
    /// Memory for the table [default: 64MiB; none for perft and IDA*; half of what is free for A* and BFS]
    #[arg(long, value_name = "SIZE")]
    pub(crate) table: Option<ByteSize>,
    /// The replacement policy: always, depth, two-tier, bucket, work, aging or thrift [default: thrift]
    #[arg(long, value_name = "NAME")]
    pub(crate) policy: Option<String>,
    /// Carry the table from each position to the next
    #[arg(long)]
    pub(crate) keep_table: bool,
}

/// A table that serves one position after another.
pub(crate) struct ReusedTable<P, R, L> {
    table: Table<P, R, L>,
    is_kept: bool,
    is_used: bool,
}

impl TableFlags {
    pub(crate) fn bytes(&self) -> usize {
        self.table.map_or(64 << 20, |size| size.0)
    }

    pub(crate) fn build<P: Payload, R: SearchPolicy, L: Layout>(
        &self,
        policies: &Policies<R>,
        salt: u64,
    ) -> Outcome<ReusedTable<P, R, L>> {
        let table = Table::salted(self.bytes(), policies.get(self.policy.as_deref())?, salt)?;
        Ok(ReusedTable { table, is_kept: self.keep_table, is_used: false })
    }
}

impl<P: Payload, R, L: Layout> ReusedTable<P, R, L> {
    /// The table, ready for the next position.
    pub(crate) fn next(&mut self) -> &Table<P, R, L> {
        match (std::mem::replace(&mut self.is_used, true), self.is_kept) {
            (false, _) => {}
            (true, true) => self.table.next_generation(),
            (true, false) => self.table.clear(),
        }
        &self.table
    }
}

/// A memory cap in bytes, if one is given that can be honoured.
pub(crate) fn checked_cap(cap: Option<ByteSize>) -> Outcome<Option<usize>> {
    Ok(cap.map(|cap| cap.ensure_usable(ByteSize(16 << 10)).map(|()| cap.0)).transpose()?)
}
