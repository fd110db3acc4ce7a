use std::path::{Path, PathBuf};

use plyward_runtime::AuditSettings;
use plyward_runtime::results::Audited;
use zobrist::collisions::risk;

use crate::console::{Console, columns, grouped};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::input::PositionFlags;
use crate::text;

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// The most states to examine, nearest first
    #[arg(long, value_name = "N", default_value = "1e6", value_parser = |text: &str| number(text, 2.0, 1e9))]
    states: f64,
    /// Audit a file of base keys in hex, one a line, in place of a game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "position", "positions", "moves"])]
    pub(super) keys: Option<PathBuf>,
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

impl Flags {
    fn settings(&self) -> AuditSettings {
        let mut settings = AuditSettings::default();
        settings.states = self.states as usize;
        settings.among.clone_from(&self.among);
        settings.risk.clone_from(&self.risk);
        settings
    }
}

pub(super) fn of_game(flags: &Flags, context: &Context) -> Outcome {
    let start = flags.positions.single(context.game.reader())?;
    report(flags, &context.game.audit(&start, &flags.settings())?, context.console)
}

pub(super) fn of_file(flags: &Flags, path: &Path, console: &Console) -> Outcome {
    let name = text::name_of(path);
    let contents = text::read_text(path)?;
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
    report(flags, &Audited::of_keys(&keys, &flags.settings()), console)
}

fn report(flags: &Flags, audit: &Audited, console: &Console) -> Outcome {
    console.require(audit.ok);
    console.result(audit, || {
        let verdict = match &audit.failures[..] {
            [] => "The keys pass.".into(),
            failures => format!("The keys fail:\n  {}", failures.join("\n  ")),
        };
        [slice_table(audit), subset_sentence(audit), bits_table(audit, &flags.risk), verdict]
            .join("\n\n")
    })
}

fn slice_table(audit: &Audited) -> String {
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

fn subset_sentence(audit: &Audited) -> String {
    match (audit.base_keys, audit.zero_subset.len()) {
        (0, _) if audit.exact => {
            "The key is the packed state, so it was examined as a table mixes it.".into()
        }
        (0, _) => "The game names no base keys, so no subsets were tried.".into(),
        (keys, 0) => format!("The {keys} base keys are independent: no subset XORs to zero."),
        (keys, size) => format!(
            "Of the {keys} base keys, the smallest subset found to XOR to zero has {size}; all of up to {} were tried.",
            audit.exhausted
        ),
    }
}

fn bits_table(audit: &Audited, risks: &[f64]) -> String {
    let mut heading = vec!["positions".to_owned()];
    heading.extend(risks.iter().map(|risk| format!("bits for a risk of {risk}")));
    heading.push("risk with 64".into());
    let mut rows = vec![heading];
    for needs in audit.bits_needed.chunks(risks.len()) {
        let positions = needs[0].positions;
        let mut row = vec![format!("{positions:e}")];
        row.extend(needs.iter().map(|need| need.bits.map_or("-".into(), |bits| bits.to_string())));
        row.push(format!("{:.1e}", risk(positions, 64)));
        rows.push(row);
    }
    columns(&rows)
}
