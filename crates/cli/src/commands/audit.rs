use std::path::{Path, PathBuf};

use plyward_game::Notation;
use plyward_lab::audit::Audit;
use serde_json::json;
use zobrist::collisions::{bits_needed, risk};

use super::Context;
use crate::failure::{Failure, Outcome, Status};
use crate::input::PositionFlags;
use crate::output::{Output, columns, grouped};
use crate::text;

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// The most states to examine, nearest first
    #[arg(long, value_name = "N", default_value = "1e6", value_parser = |text: &str| number(text, 2.0, 1e9))]
    states: f64,
    /// Audit a file of base keys in hex, one a line, in place of a game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "position", "positions", "moves"])]
    pub(crate) keys: Option<PathBuf>,
    /// Say how many bits this many positions need
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "1e5,1e6,1e8,1e10", value_parser = |text: &str| number(text, 1.0, 1e100))]
    among: Vec<f64>,
    /// The accepted chance of any collision among them
    #[arg(long, value_name = "P,...", value_delimiter = ',', default_value = "0.01,0.0001", value_parser = |text: &str| number(text, 1e-100, 0.999))]
    risk: Vec<f64>,
    #[command(flatten)]
    positions: PositionFlags,
}

fn number(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("expected a number from {least:e} to {most:e}"))
}

pub(super) fn of_game<G: Notation, R>(flags: &Flags, context: &mut Context<R>) -> Outcome {
    let start = flags.positions.single::<G>(&context.options)?.game;
    report(flags, &Audit::of_game(&start, flags.states as usize), G::KEY_IS_EXACT, context.output)
}

pub(crate) fn of_file(flags: &Flags, path: &Path, output: &mut Output) -> Outcome {
    let (name, contents) = (text::name_of(path), text::decode(&text::read(path)?));
    let parse = |(number, line): (u64, &str)| {
        let digits = line.trim_end_matches(',').trim_start_matches("0x");
        u64::from_str_radix(digits, 16).map_err(|_| {
            Failure::bad_input(format!("{name}:{number}: `{line}` is not up to 16 hex digits"))
        })
    };
    let keys: Vec<u64> = text::significant_lines(&contents).map(parse).collect::<Outcome<_>>()?;
    if keys.is_empty() {
        return Err(Failure::bad_input(format!("{name} holds no keys")));
    }
    report(flags, &Audit::of_keys(&keys, flags.states as usize), false, output)
}

fn report(flags: &Flags, audit: &Audit, is_exact: bool, output: &mut Output) -> Outcome {
    let failures = audit.failures();
    if !failures.is_empty() {
        output.raise(Status::Unsettled);
    }
    let slices = audit.slices.iter().map(|slice| {
        json!({ "bits": slice.bits, "shift": slice.shift, "pairs": slice.pairs, "expected": slice.expected })
    });
    let needs = flags.among.iter().flat_map(|&among| {
        let need = move |&risk: &f64| json!({ "positions": among, "risk": risk, "bits": bits_needed(among, risk) });
        flags.risk.iter().map(need)
    });
    let object = json!({
        "ok": failures.is_empty(), "failures": failures, "states": audit.states, "exact": is_exact,
        "slices": Vec::from_iter(slices), "base_keys": audit.base_keys, "zero_subset": audit.subset.members,
        "exhausted": audit.subset.exhausted, "bits_needed": Vec::from_iter(needs),
    });
    output.result(&object, || {
        let verdict = match &failures[..] {
            [] => "The keys pass.".into(),
            _ => format!("The keys fail:\n  {}", failures.join("\n  ")),
        };
        [slice_table(audit), subset_sentence(audit, is_exact), bits_table(flags), verdict]
            .join("\n\n")
    })
}

fn slice_table(audit: &Audit) -> String {
    let rows = audit.slices.iter().map(|slice| {
        let expected = match slice.expected {
            many @ 1000.0.. => grouped(many.round() as u64),
            some @ 1.0.. => format!("{some:.1}"),
            few => format!("{few:.1e}"),
        };
        vec![
            format!("bits {} to {}", slice.shift, slice.shift + slice.bits - 1),
            grouped(slice.pairs),
            expected,
        ]
    });
    let heading = vec![
        format!("{} states", grouped(audit.states as u64)),
        "pairs that collide".into(),
        "expected".into(),
    ];
    columns(&Vec::from_iter([heading].into_iter().chain(rows)))
}

fn subset_sentence(audit: &Audit, is_exact: bool) -> String {
    match (audit.base_keys, audit.subset.members.len()) {
        (0, _) if is_exact => {
            "The key is the packed state, so it was examined as a table mixes it.".into()
        }
        (0, _) => "The game names no base keys, so no subsets were tried.".into(),
        (keys, 0) => format!("The {keys} base keys are independent: no subset XORs to zero."),
        (keys, size) => format!(
            "Of the {keys} base keys, the smallest subset found to XOR to zero has {size}; all of up to {} were tried.",
            audit.subset.exhausted
        ),
    }
}

fn bits_table(flags: &Flags) -> String {
    let risks = flags.risk.iter().map(|risk| format!("bits for a risk of {risk}"));
    let heading = ["positions".into()].into_iter().chain(risks).chain(["risk with 64".into()]);
    let rows = flags.among.iter().map(|&among| {
        let bits =
            |&risk: &f64| bits_needed(among, risk).map_or("-".into(), |bits| bits.to_string());
        let cells = [format!("{among:e}")].into_iter().chain(flags.risk.iter().map(bits));
        cells.chain([format!("{:.1e}", risk(among, 64))]).collect()
    });
    columns(&Vec::from_iter([heading.collect()].into_iter().chain(rows)))
}
