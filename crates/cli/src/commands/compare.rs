use plyward_game::{Notation, Options, Puzzle, TwoPlayer};
use plyward_lab::workload::{AlphaBetaTo, IdaStarSolution, Workload};
use plyward_lab::{Comparison, Run, Standing, Verdict, random_openings};
use search::alphabeta::Entry;
use search::{AlphaBeta, Limits};
use serde_json::{Value, json};
use tt::{ByteSize, Policy, Table};

use super::Context;
use super::solve_puzzle::{check_heuristic, prepare, refuse_unsolvable};
use crate::SearchPolicy;
use crate::failure::Outcome;
use crate::input::{Position, PositionFlags};
use crate::output::{columns, grouped, progress_bar};

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// The policies to compare [default: all]
    #[arg(long, alias = "policy", value_name = "A,B", value_delimiter = ',')]
    policies: Vec<String>,
    /// The table sizes to compare them at
    #[arg(
        long,
        alias = "table",
        value_name = "SIZES",
        value_delimiter = ',',
        default_value = "4KiB,64KiB"
    )]
    tables: Vec<ByteSize>,
    /// How many times to repeat with other keys sharing buckets
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    salts: u64,
    /// Plies to search [default: what suits the game]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The lower bound to use, for a puzzle that has several
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    /// Carry the table from each position to the next
    #[arg(long)]
    keep_table: bool,
    /// Runs to do at once; each search has one thread. Use 1 for steadier times [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    positions: PositionFlags,
}

pub(super) fn on_game<G: TwoPlayer + Notation, R: SearchPolicy>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    super::refuse_flags("puzzles", &[("heuristic", flags.heuristic.is_some())])?;
    crate::engine::check_depth(flags.depth)?;
    let positions = positions::<G, R>(flags, context, |_| Ok(()))?;
    let Some(first) = positions.first() else { return Ok(()) };
    let depth = match flags.depth.or_else(|| Some(G::suite(&context.options)?.1)) {
        Some(depth) => depth,
        None => affordable_depth(first, context.policies.get(None)?)?,
    };
    run(flags, context, &positions, &AlphaBetaTo::depth(depth), &format!("to depth {depth}"))
}

pub(super) fn on_puzzle<P: Puzzle + Notation, R: SearchPolicy>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    super::refuse_flags("two-player games", &[("depth", flags.depth.is_some())])?;
    check_heuristic::<P>(flags.heuristic.as_deref())?;
    let positions = positions::<P, R>(flags, context, |puzzle| {
        refuse_unsolvable(puzzle)?;
        prepare(puzzle, flags.heuristic.as_deref())
    })?;
    if positions.is_empty() {
        Ok(())
    } else {
        run(flags, context, &positions, &IdaStarSolution::default(), "solved by IDA*")
    }
}

/// The positions that are given, less any bad ones, or else the suite.
fn positions<G: Notation, R>(
    flags: &Flags,
    context: &mut Context<R>,
    ready: impl Fn(&mut G) -> Outcome,
) -> Outcome<Vec<G>> {
    if !flags.positions.is_given() {
        return suite(&context.options)?
            .into_iter()
            .map(|mut game| ready(&mut game).map(|()| game))
            .collect();
    }
    let mut positions = Vec::new();
    context.for_each(&flags.positions, |Position::<G> { mut game, .. }, _| {
        ready(&mut game).map(|()| positions.push(game))
    })?;
    Ok(positions)
}

fn run<G: Notation, R: SearchPolicy + Policy<W::Payload>, W: Workload<G>>(
    flags: &Flags,
    context: &Context<R>,
    positions: &[G],
    workload: &W,
    work: &str,
) -> Outcome {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let sizes = flags.tables.iter().map(|size| size.0).collect();
    let comparison = Comparison::new(context.policies.select(&flags.policies)?, sizes)
        .salts((0..flags.salts).map(|salt| salt.wrapping_add(context.seed)))
        .keep_table(flags.keep_table)
        .jobs(flags.threads.map_or(cores, usize::from));
    let bar = progress_bar((comparison.run_count() * positions.len()) as u64, "comparing");
    let runs = comparison.run(workload, positions, || bar.inc(1))?;
    drop(bar);

    let (output, verdicts) = (&context.output, Verdict::of_each_size(&runs));
    if output.is_json {
        let objects = runs.iter().map(run_object).chain(verdicts.iter().map(verdict_object));
        return objects.into_iter().try_for_each(|object| output.line(object));
    }
    let (count, salts) = (positions.len(), flags.salts);
    output.line(format!("{}: {count} positions {work}; means over {salts} salts", G::NAME))?;
    verdicts.iter().try_for_each(|verdict| output.line(format!("\n{}\n{verdict}", table(verdict))))
}

/// The game's own suite, or else the start and some random openings.
fn suite<G: Notation>(options: &Options) -> Outcome<Vec<G>> {
    if let Some((texts, _)) = G::suite(options) {
        return texts.iter().map(|text| Ok(G::parse_position(text, options)?)).collect();
    }
    let start = G::start(options)?;
    let lines = [Vec::new()].into_iter().chain(random_openings(&start, 3, 15, 0));
    let play = |line: Vec<G::Move>| {
        let mut game = start.clone();
        line.into_iter().for_each(|mv| drop(game.make(mv)));
        game
    };
    Ok(lines.map(play).collect())
}

/// A depth at which a search overflows the default tables and yet takes only moments.
fn affordable_depth<G: TwoPlayer>(position: &G, policy: impl SearchPolicy) -> Outcome<u32> {
    let table: Table<Entry, _> = Table::new(4 << 10, policy)?;
    Ok(AlphaBeta::new(&table).limits(Limits::new().nodes(200_000)).search(position).depth.max(1))
}

fn run_object(run: &Run) -> Value {
    let (stats, table) = (run.stats, run.stats.table);
    json!({
        "kind": "run", "policy": run.policy, "bytes": run.bytes, "salt": run.salt,
        "nodes": stats.nodes, "seconds": stats.elapsed.as_secs_f64(), "probes": table.probes,
        "hits": table.hits, "cutoffs": stats.table_cutoffs, "evictions": table.evictions,
        "updates": table.updates, "refusals": table.refusals, "fullness": run.fullness,
    })
}

fn verdict_object(verdict: &Verdict) -> Value {
    json!({ "kind": "verdict", "bytes": verdict.bytes, "winner": verdict.winner(), "text": verdict.to_string() })
}

fn table(verdict: &Verdict) -> String {
    let size = ByteSize(verdict.bytes).to_string();
    let heading =
        [size.as_str(), "nodes", "spread", "seconds", "hit rate", "cutoffs", "evictions", "full"];
    let row = |standing: &Standing| {
        let (total, salts) = (standing.total, standing.salts as u64);
        vec![
            standing.policy.clone(),
            grouped(standing.nodes.round() as u64),
            standing.spread.map_or("-".into(), |spread| {
                format!("±{:.1}%", 100.0 * spread / standing.nodes.max(1.0))
            }),
            format!("{:.3}", total.elapsed.as_secs_f64() / salts as f64),
            format!("{:.1}%", 100.0 * total.table.hit_rate()),
            grouped(total.table_cutoffs / salts),
            grouped(total.table.evictions / salts),
            format!("{:.0}%", 100.0 * standing.fullness),
        ]
    };
    columns(&Vec::from_iter(
        [heading.map(String::from).into()].into_iter().chain(verdict.standings.iter().map(row)),
    ))
}
