use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{command, object, run_with};

fn answers(script: &str) -> Vec<String> {
    run_with("uci", script).stdout.lines().map(String::from).collect()
}

fn best_moves(lines: &[String]) -> Vec<&str> {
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
fn a_bad_line_changes_nothing() {
    let bad = "position startpos moves e2e4 e2e4\nposition fen 8/8\nsetoption name Hash value 0\nsetoption name Policy value lru\n\
        setoption name BookFile value nowhere\ngo depth x\nxyzzy\n";
    let lines = answers(&format!("position startpos moves f2f3 e7e5 g2g4\n{bad}go depth 3\n"));
    assert_eq!(
        (
            lines.iter().filter(|line| line.starts_with("info string error")).count(),
            best_moves(&lines)
        ),
        (7, vec!["d8h4"])
    );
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
fn a_spent_clock_still_finds_a_mate_in_one() {
    let lines = answers(
        "position fen 6k1/5ppp/8/8/8/8/P7/3RK3 w - - 0 1\ngo wtime 0 btime 0 movestogo -5\n",
    );
    assert_eq!(best_moves(&lines), ["d1d8"]);
}

#[test]
fn a_drawn_game_that_the_gui_plays_on_still_gets_a_move() {
    let lines = answers("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 150 120\ngo depth 5\n");
    assert_eq!(best_moves(&lines), ["a1a8"]);
    assert!(lines.iter().all(|line| !line.contains("score mate")), "{lines:?}");
}

#[test]
fn a_book_move_that_would_draw_is_left_to_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.bin").display().to_string();
    let pgn = "[Result \"1/2-1/2\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Ng1 Nb8 4. Nf3 Nc6 1/2-1/2";
    assert_eq!(run_with(&format!("book --book '{book}' --build -"), pgn).code, 0);
    let after = |moves: &str| {
        answers(&format!(
            "setoption name BookFile value {book}\nposition startpos moves {moves}\ngo depth 4\n"
        ))
    };
    assert_eq!(after("e2e4 e7e5 g1f3 b8c6 f3g1"), ["bestmove c6b8"]);
    assert!(after("e2e4 e7e5 g1f3 b8c6 f3g1 c6b8 g1f3 b8c6 f3g1")[0].starts_with("info depth"));
}

/// Change this number only with a change to the search that a match has shown to help.
#[test]
fn the_signature_is_pinned() {
    assert_eq!(object("bench")["nodes"], 1_018_312);
}
