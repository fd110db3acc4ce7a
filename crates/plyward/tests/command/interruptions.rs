//! Signals, a closed pipe and a full disk.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use serde_json::Value;
use wait_timeout::ChildExt;

use crate::{command, finish};

/// What a command prints when it gets `signal` after `cue` has come on its standard error.
fn signalled(line: &str, cue: &str, signal: &str) -> Output {
    let mut child = command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let trace = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let (cued, has_cued) = std::sync::mpsc::channel();
    let cue = cue.to_owned();
    std::thread::spawn(move || {
        trace.filter(|line| line.contains(&cue)).for_each(|_| _ = cued.send(()))
    });
    let was_cued = has_cued.recv_timeout(Duration::from_secs(60)).is_ok();
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    child.wait_timeout(Duration::from_secs(60)).unwrap();
    child.kill().unwrap();
    assert!(was_cued, "{line}");
    child.wait_with_output().unwrap()
}

fn objects_in(output: Output, code: i32) -> Vec<Value> {
    assert_eq!(output.status.code(), Some(code));
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The objects that a command prints when it gets Ctrl-C after tracing `cue`.
fn interrupted(line: &str, cue: &str) -> Vec<Value> {
    objects_in(signalled(&format!("{line} --json --verbose"), cue, "INT"), 130)
}

#[test]
fn a_long_solve_gives_news_and_its_bounds_on_sigterm() {
    let news = "nodes, the value is from -1 to 1";
    let solved = objects_in(signalled("solve chess --json", news, "TERM"), 143);
    assert!(solved[0]["proven"] == false && solved[0]["upper"] == 1, "{solved:?}");
}

#[test]
fn ctrl_c_before_the_first_game_keeps_earlier_records_and_prints_no_figures() {
    let folder = tempfile::tempdir().unwrap();
    let records = folder.path().join("old.pgn");
    std::fs::write(&records, "precious").unwrap();
    let line = format!(
        "match chess --first alphabeta --second alphabeta --time 1h --verbose --records '{}'",
        records.display()
    );
    let printed = String::from_utf8(signalled(&line, "completed", "INT").stdout).unwrap();
    assert_eq!(printed, "alphabeta against alphabeta: no game was finished\n");
    assert_eq!(std::fs::read_to_string(&records).unwrap(), "precious");
}

#[test]
fn a_closed_standard_error_costs_no_result() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        command("search chess --depth 3 --verbose --json").stderr(writer).output().unwrap();
    assert_eq!(objects_in(output, 0)[0]["depth"], 3);
}

#[test]
fn ctrl_c_prints_the_best_result_so_far() {
    assert!(interrupted("search chess --depth 100", "completed")[0]["best"].is_string());
    assert_eq!(interrupted("count chess", "completed")[0]["layers"][1], 20);
    let tiles = "0 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1";
    let solved = interrupted(
        &format!("solve fifteen --heuristic manhattan --position '{tiles}'"),
        "completed",
    );
    assert!(solved[0]["proven"] == false && solved[0]["lower"].as_u64().unwrap() > 50);
    let games = interrupted(
        "match tictactoe --first mcts:nodes=9 --second mcts:nodes=9 --games 9999999",
        "ending",
    );
    assert!(["wins", "draws", "losses"].iter().any(|kind| games[0][kind] != 0));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for line in [
        "show chess",
        "compare tictactoe --salts 1",
        "audit tictactoe",
        "completions bash",
        "bench --help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = command(line).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        let mut complaints = String::new();
        child.stderr.take().unwrap().read_to_string(&mut complaints).unwrap();
        assert_eq!((child.wait().unwrap().code(), complaints.as_str()), (Some(0), ""), "{line}");
    }
}

#[test]
fn a_full_disk_leaves_an_earlier_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let earlier = folder.path().join("earlier");
    for flags in [
        "compare tictactoe --salts 1 --report",
        "match tictactoe --first mcts:nodes=9 --second mcts:nodes=9 --records",
    ] {
        std::fs::write(&earlier, "precious").unwrap();
        let mut shell = Command::new("sh");
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {flags} \"$1\"");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_plyward")]).arg(&earlier);
        let ran = finish(shell, b"");
        assert!(ran.code == 2 && ran.stderr.contains("cannot write"), "{}", ran.stderr);
        assert_eq!(std::fs::read_to_string(&earlier).unwrap(), "precious");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn ctrl_c_leaves_the_best_network_of_a_training_in_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let [stopped, whole] = ["stopped", "whole"].map(|name| folder.path().join(name));
    let line = |out: &std::path::Path| format!("train kalah --threads 2 --out '{}'", out.display());
    let generations = interrupted(&format!("{} --time 1h", line(&stopped)), "generation=3");
    crate::objects(&format!("{} --generations {}", line(&whole), generations.len()));
    assert!(std::fs::read(stopped).unwrap() == std::fs::read(whole).unwrap());
}
