//! No command loses a file, or is stopped by a stray one.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use crate::{Ran, command, finish};

const MATCH: &str =
    "match tictactoe --first mcts:nodes=9 --second mcts:nodes=9 --games 2 --table 1MiB";
const SWEEP: &str = "compare tictactoe --policies always,depth --tables 1KiB --salts 2";
const GAME: &str = "[Result \"1-0\"]\n\n1. e4 e5 1-0\n";

fn run_in(folder: &Path, line: &str) -> Ran {
    let mut command = command(line);
    command.current_dir(folder);
    finish(command, b"")
}

/// Runs `script` with the binary as `$0`.
fn shell_in(folder: &Path, script: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell.current_dir(folder).args(["-c", script, env!("CARGO_BIN_EXE_plyward")]);
    finish(shell, b"")
}

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

#[test]
fn an_input_is_never_the_output_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let results = run_in(folder, &format!("{SWEEP} --json")).stdout;
    symlink("input", folder.join("link")).unwrap();
    for (contents, line) in [
        ("X........\n", format!("{MATCH} --positions input --records ./input")),
        ("X........\n", format!("{MATCH} --positions - --records link < input")),
        ("X........\n", format!("{SWEEP} --positions link --csv input")),
        (&results, "merge input --report input".into()),
        (GAME, "book --build - --book input < input".into()),
    ] {
        fs::write(folder.join("input"), contents).unwrap();
        let ran = shell_in(folder, &format!("\"$0\" {line}"));
        assert!(ran.code == 2 && ran.stderr.contains("would overwrite the input"), "{line}");
        assert_eq!(fs::read_to_string(folder.join("input")).unwrap(), contents);
    }
    assert!(
        run_in(folder, &format!("{SWEEP} --csv both --plot ./both")).stderr.contains("two reports")
    );
}

#[test]
fn a_log_that_takes_standard_output_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("log"), "precious").unwrap();
    let ran = shell_in(folder.path(), &format!("\"$0\" {MATCH} --records log >> log"));
    assert!(ran.code == 2 && ran.stderr.contains("standard output"), "{}", ran.stderr);
    assert_eq!(fs::read_to_string(folder.path().join("log")).unwrap(), "precious");
}

#[test]
fn games_without_moves_leave_a_book_alone() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("good.pgn"), GAME).unwrap();
    fs::write(folder.join("bare.pgn"), "[Result \"*\"]\n\n*\n").unwrap();
    assert_eq!(run_in(folder, "book --book book.bin --build good.pgn").code, 0);
    let ran = run_in(folder, "book --book book.bin --build bare.pgn");
    assert!(ran.code == 2 && ran.stderr.contains("holds no moves"), "{}", ran.stderr);
    assert_eq!(fs::read(folder.join("book.bin")).unwrap().len(), 32);
}

#[test]
fn writing_follows_a_link_and_keeps_the_mode() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("inner")).unwrap();
    fs::write(folder.join("old"), "").unwrap();
    fs::set_permissions(folder.join("old"), fs::Permissions::from_mode(0o640)).unwrap();
    for target in ["old", "new"] {
        let link = folder.join("inner").join(target);
        symlink(format!("../{target}"), &link).unwrap();
        assert_eq!(run_in(folder, &format!("{MATCH} --records inner/{target}")).code, 0);
        assert!(
            link.is_symlink() && fs::read_to_string(folder.join(target)).unwrap().contains("mcts")
        );
    }
    assert_eq!(mode(&folder.join("old")), 0o640);
}

#[test]
fn empty_short_and_hidden_files_block_neither_a_resume_nor_a_merge() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let sweep = format!("{SWEEP} --save cells");
    assert_eq!(run_in(folder, &sweep).code, 0);
    let cells = Vec::from_iter(
        fs::read_dir(folder.join("cells")).unwrap().map(|cell| cell.unwrap().path()),
    );
    let whole = fs::read(&cells[1]).unwrap();
    fs::write(&cells[0], "").unwrap();
    fs::write(&cells[1], &whole[..40]).unwrap();
    fs::write(folder.join("cells/._x.jsonl"), b"\0\x05\x16\x07Mac OS X").unwrap();
    let early = run_in(folder, "merge cells");
    assert!(early.code == 2 && early.stderr.contains("2 of 5 cells"), "{}", early.stderr);
    let resumed = run_in(folder, &sweep);
    assert!(resumed.code == 0 && resumed.stderr.contains("3 of 5 cells"), "{}", resumed.stderr);
    fs::write(folder.join("cells/stray.jsonl"), "\n").unwrap();
    assert_eq!(run_in(folder, "merge cells").code, 0);
    fs::write(folder.join("cells/stray.jsonl"), "my notes").unwrap();
    assert!(run_in(folder, "merge cells").stderr.contains("stray.jsonl: line 1"));
}

#[test]
fn a_collection_of_records_is_read_in_little_memory() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("many.sgf"), "(;B[pd];W[dp])".repeat(40_000)).unwrap();
    let script = "ulimit -d 100000; \"$0\" perft go --depth 0 --positions many.sgf --json";
    let ran = shell_in(folder.path(), script);
    assert_eq!((ran.code, ran.stdout.lines().count()), (0, 40_000), "{}", ran.stderr);
}
