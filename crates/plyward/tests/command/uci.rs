use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{command, object, run_with};

pub fn answers(script: &str) -> Vec<String> {
    run_with("uci", script).stdout.lines().map(String::from).collect()
}

pub fn best_moves(lines: &[String]) -> Vec<&str> {
    lines.iter().filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next()).collect()
}

#[test]
fn every_form_of_go_gives_one_move() {
    let forms = [
        "depth 5",
        "nodes 5000",
        "movetime 20",
        "wtime 300 btime 300 winc 5 binc 5",
        "wtime -5 btime 1 movestogo 1",
        "mate 1 depth 9",
    ];
    let script = String::from_iter(forms.map(|form| format!("go {form}\n")));
    let lines = answers(&format!(
        "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - -\n{script}go searchmoves e1e2 a1b1 depth 1\n"
    ));
    let moves = best_moves(&lines);
    assert!(
        moves.len() == 7
            && moves[0] == "a1a8"
            && moves[5] == "a1a8"
            && ["e1e2", "a1b1"].contains(&moves[6]),
        "{moves:?}"
    );
    assert!(lines.iter().any(|line| line.contains("score mate 1 ") && line.contains(" hashfull ")));
}

#[test]
fn a_bad_option_or_an_unknown_command_changes_nothing() {
    let bad = "setoption name Hash value 0\nsetoption name Policy value mru\nsetoption name BookFile value nowhere\nxyzzy\n";
    let lines = answers(&format!("position startpos moves f2f3 e7e5 g2g4\n{bad}go depth 3\n"));
    let errors = lines.iter().filter(|line| line.starts_with("info string error")).count();
    assert_eq!((errors, best_moves(&lines)), (4, vec!["d8h4"]));
}

#[test]
fn a_refused_position_is_not_answered_with_the_old_one() {
    let too_long = format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(4000));
    for refused in ["startpos moves e2e4 e2e4", "fen 8/8", "startpos e2e4", "", &too_long] {
        let mate = "position startpos moves f2f3 e7e5 g2g4\n";
        let lines = answers(&format!("{mate}position {refused}\ngo depth 3\n{mate}go depth 3\n"));
        assert_eq!(best_moves(&lines), ["0000", "d8h4"]);
    }
}

#[test]
fn unknown_words_are_skipped_and_every_go_is_answered() {
    let forms = [
        "go depth 3 foo",
        "joho go foo depth 3",
        "go wtime 1000.5 btime 1e3 winc 0.5",
        "go depth 3 searchmoves e2e5",
        "go depth 3 searchmoves h7h8 a1a8",
        "go btime 400",
        "go depth nodes 500",
        "go wtime 400 movestogo 0",
        "go depth x",
    ];
    let mut engine = command("uci").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(input, "x position y fen 6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1 z moves 0000").unwrap();
    for form in forms {
        writeln!(input, "{form}").unwrap();
        assert_eq!(
            lines.find(|line| !line.starts_with("info")).unwrap(),
            "bestmove a1a8",
            "{form}"
        );
    }
    drop(input);
    assert!(engine.wait().unwrap().success());
}

#[test]
fn stop_and_quit_are_heard_behind_any_command() {
    for between in
        ["ucinewgame", "setoption name Clear Hash", "setoption name Hash value 2", "go depth 60"]
    {
        for end in ["stop", "quit"] {
            let lines = answers(&format!("go depth 60\n{between}\nisready\n{end}\n"));
            assert_eq!(best_moves(&lines).len(), 1 + usize::from(between.starts_with("go")));
            assert_eq!(lines.iter().find(|line| !line.starts_with("info")).unwrap(), "readyok");
        }
    }
}

#[test]
fn the_engine_ends_when_its_gui_is_gone() {
    let mut engine = command("uci").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(engine.stdin.take().unwrap(), "go depth 60").unwrap();
    let lines = BufReader::new(engine.stdout.take().unwrap()).lines();
    assert_eq!(lines.take(3).count(), 3);
    assert!(engine.wait().unwrap().success());
}

#[test]
fn hashfull_counts_the_current_search() {
    let lines = answers(
        "setoption name Hash value 1\ngo nodes 200000\nposition startpos moves a2a4\ngo depth 2\n",
    );
    let per_mille =
        |line: &String| line.split(" hashfull ").nth(1)?.split(' ').next()?.parse().ok();
    let searches = lines.split(|line| line.starts_with("bestmove"));
    let ends: Vec<u32> =
        searches.filter_map(|lines| lines.iter().rev().find_map(per_mille)).collect();
    assert!(ends[0] > 500 && ends[1] < 20, "{ends:?}");
}

#[test]
fn variations_differ_and_chess960_castles_onto_the_rook() {
    let lines =
        answers("setoption name MultiPV value 3\nsetoption name Threads value 2\ngo depth 6\n");
    let mut firsts = Vec::from_iter(
        lines.iter().rev().skip(1).take(3).map(|line| &line.split(" pv ").nth(1).unwrap()[..4]),
    );
    firsts.sort();
    firsts.dedup();
    assert_eq!(firsts.len(), 3);
    let lines = answers(
        "setoption name UCI_Chess960 value true\nposition fen k7/8/8/8/8/8/8/4K2R w H -\ngo depth 1 searchmoves e1h1\n",
    );
    assert_eq!(best_moves(&lines), ["e1h1"]);
}

#[test]
fn a_held_search_answers_isready_and_waits_to_be_released() {
    let mut engine = command("uci").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut lines) = (
        engine.stdin.take().unwrap(),
        BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap),
    );
    let mut until = |send: &str, prefix: &str| {
        writeln!(input, "{send}").unwrap();
        let earlier = Vec::from_iter(lines.by_ref().take_while(|line| !line.starts_with(prefix)));
        assert!(earlier.iter().all(|line| line.starts_with("info")), "{earlier:?}");
    };
    for (go, release) in [
        ("go infinite", "stop"),
        ("go ponder wtime 100 btime 100", "ponderhit"),
        ("go ponder depth 1", "stop"),
    ] {
        until(go, "info depth 1");
        until("isready", "readyok");
        until(release, "bestmove");
    }
    writeln!(input, "go infinite\nquit").unwrap();
    assert!(engine.wait().unwrap().success());
}

#[test]
fn a_match_saves_pgn_from_which_a_book_is_built_and_played() {
    let folder = tempfile::tempdir().unwrap();
    let [pgn, book] =
        ["games.pgn", "book.bin"].map(|name| folder.path().join(name).display().to_string());
    let us = env!("CARGO_BIN_EXE_plyward");
    let result = object(&format!(
        "match chess --first alphabeta:depth=4 --second 'uci:\"{us}\" uci' --depth 1 --games 2 --records '{pgn}'"
    ));
    assert!(result["wins"] == 2 && result["forfeits"] == 0, "{result}");
    assert_eq!(object(&format!("book chess --book '{book}' --build '{pgn}'"))["games"], 2);
    let entries = &object(&format!("book chess --book '{book}'"))["entries"];
    assert_eq!(
        answers(&format!("setoption name BookFile value {book}\ngo depth 9\n")),
        [format!("bestmove {}", entries[0]["move"].as_str().unwrap())]
    );
}

#[test]
fn a_drawn_game_that_the_gui_plays_on_still_gets_a_move() {
    let lines = answers("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 150 120\ngo depth 5\n");
    assert_eq!(best_moves(&lines), ["a1a8"]);
    assert!(lines.iter().all(|line| !line.contains("score mate")), "{lines:?}");
}

/// Change this number only with a change to the search that a match has shown to help.
#[test]
fn the_signature_is_pinned() {
    assert_eq!(object("bench")["nodes"], 957_446);
}
