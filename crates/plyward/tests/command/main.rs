//! The `plyward` command, as scripts use it.

mod chance;
mod compare;
mod engines;
mod files;
mod fuzz;
mod games;
mod gtp;
mod input;
mod interruptions;
mod layouts;
mod lists;
mod promises;
mod puzzles;
mod real_files;
mod search;
mod sokoban;
mod solving;
mod state_spaces;
mod subcommands;
mod training;
mod uci;
mod ugi;
mod usi;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

/// Splits `line` at spaces, except within single quotes.
fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plyward"));
    for (number, part) in line.split('\'').enumerate() {
        if number % 2 == 0 {
            command.args(part.split_whitespace())
        } else {
            command.arg(part)
        };
    }
    command
}

fn finish(mut command: Command, input: &[u8]) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code().unwrap(), stdout, stderr }
}

fn run_with(line: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(command(line), input.as_ref())
}

fn objects(line: &str) -> Vec<Value> {
    let ran = run_with(&format!("{line} --json"), "");
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    ran.objects()
}

fn object(line: &str) -> Value {
    let [object] = objects(line).try_into().unwrap();
    object
}

fn assert_refused(line: &str, cause: &str) {
    let ran = run_with(line, "");
    assert!(
        ran.code == 2 && ran.stderr.contains(cause),
        "{line}: exit {}, {}",
        ran.code,
        ran.stderr
    );
}
