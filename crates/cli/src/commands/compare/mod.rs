mod saving;

use std::path::PathBuf;

use clap::builder::PossibleValue;
use plyward_lab::{LabError, Shape, Shard, Sweep};
use plyward_runtime::{CompareSettings, Settings};
use saving::ReportFlags;
pub(super) use saving::{MergeFlags, merge};
use tt::ByteSize;

use crate::console::{Console, note, progress_bar};
use crate::context::{Context, preparation_monitor};
use crate::failure::{Failure, Outcome};
use crate::input::PositionFlags;
use crate::interrupt;

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// The policies to compare; one named twice runs again under other salts [default: all]
    #[arg(long, alias = "policy", value_name = "A,B", value_delimiter = ',')]
    policies: Vec<String>,
    /// The table sizes to compare them at
    #[arg(
        long,
        alias = "table",
        value_name = "SIZES",
        value_delimiter = ',',
        default_value = "4KiB,32KiB,256KiB"
    )]
    tables: Vec<ByteSize>,
    /// Layouts as WAYSxBITS, such as 1x16,3x16,4x8 [default: 3x16 for alpha-beta, else 3x64]
    #[arg(long, alias = "layout", value_name = "LAYOUTS", value_delimiter = ',')]
    layouts: Vec<Shape>,
    /// How many times to repeat with other keys sharing buckets
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    salts: u64,
    /// The search to measure [default: alphabeta, or idastar for a puzzle]
    #[arg(long, value_parser = engines())]
    engine: Option<String>,
    /// Plies for alpha-beta or perft [default: what suits the game]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The lower bound to use, for a puzzle that has several
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    /// Search this many successive moves of a game from each position, keeping the table
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    plies: u16,
    /// Carry the table from each position to the next
    #[arg(long)]
    keep_table: bool,
    /// Count false hits against whole keys, and the moves and values that they change
    #[arg(long)]
    shadow: bool,
    /// Judge by time rather than nodes, doing one run at a time
    #[arg(long, conflicts_with = "threads")]
    timed: bool,
    /// Leave out the runs with no table and with an unbounded one
    #[arg(long)]
    no_baselines: bool,
    /// Runs to do at once; each search has one thread [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Save each run in this folder as it ends; the same command then resumes
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Do only share I of N, counting from 1; `merge` joins the shares
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    reports: ReportFlags,
    #[command(flatten)]
    positions: PositionFlags,
}

fn engines() -> [PossibleValue; 4] {
    let solver = PossibleValue::new("solver").alias("solve");
    ["alphabeta".into(), solver, "perft".into(), "idastar".into()]
}

impl Flags {
    fn apply(&self, settings: &mut Settings) {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        settings.threads = self.threads.map_or(cores, usize::from);
        settings.engine.clone_from(&self.engine);
        settings.depth = self.depth;
        settings.heuristic.clone_from(&self.heuristic);
        settings.keep_table = self.keep_table;
    }

    fn varied(&self) -> CompareSettings {
        let mut varied = CompareSettings::default();
        varied.policies.clone_from(&self.policies);
        varied.tables = self.tables.iter().map(|size| size.0).collect();
        varied.layouts.clone_from(&self.layouts);
        varied.salts = self.salts;
        varied.plies = self.plies.into();
        varied.shadow = self.shadow;
        varied.timed = self.timed;
        varied.baselines = !self.no_baselines;
        varied
    }

    /// Fails now if the reports could not be written after the runs.
    fn ensure_reports_are_safe(&self) -> Outcome {
        if self.shard.is_some() {
            self.reports.refuse_for_shard()?;
        }
        let mut inputs = Vec::from_iter(self.positions.positions.clone());
        if let Some(folder) = self.save.as_ref().filter(|folder| folder.is_dir()) {
            inputs.extend(saving::files_in(folder)?);
        }
        self.reports.ensure_safe(&inputs)
    }
}

pub(super) fn run(flags: &Flags, context: &Context) -> Outcome {
    let mut settings = context.settings();
    flags.apply(&mut settings);
    let mut comparison = context.game.comparison(&settings, &flags.varied())?;
    if flags.positions.is_given() {
        let mut has_position = false;
        context.for_each(&flags.positions, &mut |position| {
            interrupt::without_deferral(|| comparison.add(position, preparation_monitor()))?;
            has_position = true;
            Ok(())
        })?;
        if !has_position {
            return Err(Failure::Reported);
        }
    }
    flags.ensure_reports_are_safe()?;
    let sweep = comparison.prepare(preparation_monitor())?;
    complete(flags, &sweep, context.console)
}

fn complete(flags: &Flags, sweep: &Sweep, console: &Console) -> Outcome {
    let mut findings = sweep.findings();
    let shard = flags.shard.unwrap_or(Shard::WHOLE);
    let all = findings.cells_left(shard);
    if let Some(folder) = &flags.save {
        saving::resume(folder, &mut findings)?;
    }
    let left = findings.cells_left(shard);
    if left < all {
        note(format_args!("resuming: {} of {all} cells are saved", all - left));
    }
    let bar = progress_bar(left as u64, "comparing");
    let _deferred = interrupt::defer();
    let ended = sweep.run(&mut findings, shard, |name, cell| {
        bar.inc(1);
        flags.save.as_ref().map_or(Ok(()), |folder| saving::save(folder, name, cell))
    });
    drop(bar);
    // Whatever went wrong, the runs that had ended are not lost.
    let shown = match (&ended, findings.runs().next()) {
        (Ok(()), _) => flags.reports.publish(&findings, console),
        (Err(_), Some(_)) => saving::print(&findings, console),
        (Err(_), None) => Ok(()),
    };
    match ended {
        Ok(()) | Err(LabError::Stopped) => shown,
        Err(error) => Err(error.into()),
    }
}
