use std::path::{Path, PathBuf};

use plyward_game::text::Decoder;
use plyward_lab::trace::{Recording, Trace};
use plyward_runtime::results::Replayed;
use plyward_runtime::{ReplaySettings, Runtime};

use crate::console::{Console, columns, grouped, printable, warn};
use crate::failure::{Failure, Outcome};
use crate::flags::count;
use crate::heartbeat::with_news;
use crate::text;

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// Lines of `probe,KEY,DEPTH`, `store,KEY,DEPTH,NODES` and `search`, with keys in hex; - is standard input
    #[arg(value_name = "FILE")]
    trace: PathBuf,
    /// The policies to replay beside `optimal`; `breuker` is seven of them [default: all]
    #[arg(long, alias = "policy", value_name = "A,B", value_delimiter = ',')]
    policies: Vec<String>,
    /// The table sizes in entries [default: 1/32, 1/8 and 1/2 of the keys stored]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = count)]
    entries: Vec<usize>,
    /// The entries in a bucket [default: 3]
    #[arg(long, value_name = "W")]
    ways: Option<usize>,
}

pub(super) fn run(flags: &Flags, runtime: &Runtime, console: &Console) -> Outcome {
    let mut settings = ReplaySettings::default();
    settings.policies.clone_from(&flags.policies);
    settings.entries.clone_from(&flags.entries);
    settings.ways = flags.ways;
    let replay = runtime.replay(&settings)?;
    let name = text::name_of(&flags.trace);
    let mut trace =
        with_news(&|| "reading the trace".into(), || read(&flags.trace, console.seed()))?;
    if trace.probes() == 0 {
        return Err(Failure::bad_input(format!(
            "{name} has no probe, so there is nothing to replay"
        )));
    }
    if trace.overdeep_events() > 0 {
        let count = grouped(trace.overdeep_events());
        warn(format_args!("{name}: {count} events have a depth beyond 127, which counts as 127"));
    }
    if !console.is_json() {
        let [probes, stores, keys] =
            [trace.probes(), trace.stores(), trace.working_set()].map(grouped);
        let name = printable(&name);
        console
            .line(format_args!("{name}: probes {probes}, stores {stores}, working set {keys}"))?;
    }
    for entries in replay.sizes(&trace) {
        let news = || format!("replaying on {entries} entries");
        let results = with_news(&news, || replay.run(&mut trace, entries))?;
        if console.is_json() {
            results.iter().try_for_each(|result| console.result(result, String::new))?;
        } else {
            console.line(format_args!("\n{}", described(results)))?;
        }
    }
    Ok(())
}

fn read(path: &Path, salt: u64) -> Outcome<Trace> {
    let at =
        |cause: &dyn std::fmt::Display| Failure::bad_input(cause).at(Some(&text::name_of(path)));
    let mut recording = Recording::new(salt);
    for piece in Decoder::new(text::open(path)?) {
        recording.read(&piece.map_err(|cause| at(&cause))?).map_err(|cause| at(&cause))?;
    }
    recording.finish().map_err(|cause| at(&cause))
}

/// The policies at one size, by the measure that best predicts a live search's nodes.
fn described(mut results: Vec<Replayed>) -> String {
    results.sort_by_key(|result| std::cmp::Reverse(result.nodes_found.unwrap_or(u64::MAX)));
    let Replayed { entries, ways, load, .. } = results[0];
    let corner = format!("{} entries", grouped(entries as u64));
    let heading = [&*corner, "nodes found", "deep hits", "hits", "of probes", "short of optimal"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for result in &results {
        rows.push(vec![
            printable(&result.policy),
            result.nodes_found.map_or("-".into(), grouped),
            result.deep_hits.map_or("-".into(), grouped),
            grouped(result.hits),
            format!("{:.1}%", 100.0 * result.hits as f64 / result.probes as f64),
            format!("{:.1}%", result.short_of_optimal),
        ]);
    }
    format!(
        "In {ways}-way buckets at a load of {load:.1}, the most nodes found first:\n{}",
        columns(&rows)
    )
}
