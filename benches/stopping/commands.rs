//! Commands in a process of their own, stopped by `--time` or by a signal.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

/// When this is set, the benchmark's program is the command line.
pub const AS_COMMAND: &str = "PLYWARD_BENCH_COMMAND";

/// A command that has got ready, and has just been given `position`.
fn start(line: &str, position: &str) -> Child {
    let mut child = Command::new(std::env::current_exe().expect("a path"))
        .env(AS_COMMAND, "1")
        .args(line.split(' '))
        .args(["--json", "--positions", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("the program starts");
    std::thread::sleep(Duration::from_millis(50));
    let mut input = child.stdin.take().expect("a pipe");
    input.write_all(position.as_bytes()).expect("the command reads");
    child
}

/// When the command printed its result, or ended without one, and its exit code.
fn ending(mut child: Child, has_result: bool) -> (Instant, Option<i32>) {
    let mut output = child.stdout.take().expect("a pipe");
    let mut bytes = Vec::new();
    let most = if has_result { 1 } else { u64::MAX };
    output.by_ref().take(most).read_to_end(&mut bytes).expect("the pipe reads");
    let ended = Instant::now();
    assert!(!has_result || !bytes.is_empty(), "there is no result");
    output.read_to_end(&mut bytes).expect("the pipe reads");
    (ended, child.wait().expect("the command ends").code())
}

pub fn after_time_limit(line: &str, position: &str, time: Duration) -> Duration {
    let child = start(&format!("{line} --time {}ms", time.as_millis()), position);
    let deadline = Instant::now() + time;
    let (ended, code) = ending(child, true);
    assert!(matches!(code, Some(0 | 1)), "{line}: {code:?}");
    ended.saturating_duration_since(deadline)
}

pub fn after_signal(line: &str, position: &str, delay: Duration, signal: Signal) -> Duration {
    let is_search = ["search", "match", "play"].iter().any(|name| line.starts_with(name));
    let has_result =
        !["compare", "check", "audit", "play"].iter().any(|name| line.starts_with(name));
    let child = start(&if is_search { format!("{line} --time 1h") } else { line.into() }, position);
    std::thread::sleep(delay);
    let sent = Instant::now();
    kill_process(Pid::from_child(&child), signal).expect("the command is ours");
    let (ended, code) = ending(child, has_result);
    assert_eq!(code, Some(128 + signal.as_raw()), "{line}");
    ended - sent
}
