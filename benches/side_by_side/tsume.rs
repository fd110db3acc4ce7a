//! Shogi's mating problems, against the df-pn of cshogi.

use std::io::Write;
use std::process::{Command, Stdio};

use plyward_game::{Notation, Options, Score};
use plyward_shogi::Shogi;
use search::Dfpn;
use search::solver::ProofNumbers;
use tt::policy::Builtin;
use tt::{Table, Wide};

use crate::race::{Runner, Timed, timed};

const TABLE_BYTES: usize = 64 << 20;

pub fn run(runner: &Runner) {
    let listing = python(runner, include_str!("../../checks/tsume_problems.py"), &["1000"], "");
    let problems = Vec::from_iter(listing.lines().filter_map(|line| line.split_once('|')));
    let all = Vec::from_iter(problems.iter().map(|&(sfen, _)| sfen));
    let mates = problems.iter().filter(|&&(_, plies)| plies != "0");
    let mates = Vec::from_iter(mates.map(|&(sfen, _)| sfen));
    // A few hard problems without a mate take most of the time, so the mates also race alone.
    for (which, sfens) in [("problems from random games", all), ("mates among them", mates)] {
        let work = format!("tsume shogi: {} {which}", sfens.len());
        runner.race(&work, "cshogi", || ours(&sfens), || cshogi(runner, &sfens));
    }
}

/// Each problem starts with an empty table. The peer allocates as it goes, so our first use of each
/// page of memory is on the clock too.
fn ours(sfens: &[&str]) -> Timed<Vec<Score>> {
    let options = Options::default().with("tsume", "yes");
    let parse = |sfen: &&str| Shogi::parse_position(sfen, &options).expect("a valid SFEN");
    let games = Vec::from_iter(sfens.iter().map(parse));
    let mut table: Table<ProofNumbers, _, Wide> =
        Table::new(TABLE_BYTES, Builtin::default()).expect("memory");
    timed(|| {
        Vec::from_iter(games.iter().map(|game| {
            table.clear();
            Dfpn::new(&table).expect("a wide table").solve(game).value().expect("a verdict")
        }))
    })
}

fn cshogi(runner: &Runner, sfens: &[&str]) -> Timed<Vec<Score>> {
    let text = python(runner, include_str!("cshogi_solve.py"), &[], &sfens.join("\n"));
    let mut numbers = text.split_whitespace();
    let seconds = numbers.next().and_then(|seconds| seconds.parse().ok()).expect("a time");
    (numbers.map(|value| value.parse().expect("a value")).collect(), seconds)
}

/// What `program` prints. It must read all of `input` first.
fn python(runner: &Runner, program: &str, arguments: &[&str], input: &str) -> String {
    let mut command = Command::new(&runner.python);
    command.args(["-c", program]).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut python = command.spawn().expect("Python; see --python");
    python.stdin.take().expect("a pipe").write_all(input.as_bytes()).expect("Python's input");
    let output = python.wait_with_output().expect("Python's output");
    assert!(output.status.success(), "Python failed; it needs the cshogi package");
    String::from_utf8_lossy(&output.stdout).into_owned()
}
