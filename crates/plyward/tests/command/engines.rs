use serde_json::json;

use crate::{assert_refused, object, run_with};

fn assert_dialogue(dialogue: &[(&str, &str)]) {
    let commands = String::from_iter(dialogue.iter().map(|(command, _)| format!("{command}\r\n")));
    let ran = run_with("gtp --nodes 200", commands);
    let answers = Vec::from_iter(ran.stdout.split_terminator("\n\n").map(str::trim_end));
    assert_eq!((ran.code, answers), (0, Vec::from_iter(dialogue.iter().map(|turn| turn.1))));
}

#[test]
fn gtp_answers_by_id_and_carries_on_after_a_bad_command() {
    assert_dialogue(&[
        ("\n# hello\n7 protocol_version # two", "=7 2"),
        ("8\tfrobnicate", "?8 unknown command"),
        ("boardsize 99", "? unacceptable size"),
        ("play purple a1", "? syntax error: `purple` is no colour"),
        ("komi", "? syntax error: wrong number of arguments"),
        ("undo", "? cannot undo"),
        ("time_settings 60 10 5", "="),
        ("komi 0.5", "="),
        ("fixed_handicap 2", "= C3 G7"),
        ("fixed_handicap 2", "? board not empty"),
        ("play w c3", "? illegal move"),
        ("final_score", "= B+80.5"),
        ("play W e5", "="),
        ("final_score", "= B+0.5"),
        ("undo", "="),
        ("final_score", "= B+80.5"),
        ("boardsize 1", "="),
        ("genmove b", "= pass"),
        ("quit", "="),
    ]);
}

#[test]
fn a_match_saves_records_that_load_again() {
    let folder = tempfile::tempdir().unwrap();
    let (path, us) = (folder.path().join("games.sgf"), env!("CARGO_BIN_EXE_plyward"));
    let path = path.display();
    let result = object(&format!(
        "match go:size=5 --first mcts:nodes=500 --second 'gtp:\"{us}\" gtp --nodes 1' --games 4 --records '{path}'"
    ));
    assert!(result["wins"].as_u64() >= Some(3) && result["forfeits"] == 0, "{result}");
    assert_eq!(crate::objects(&format!("show go --positions '{path}'")).len(), 4);
    assert_dialogue(&[
        (&format!("loadsgf {path} 2"), "= white"),
        ("undo", "="),
        ("undo", "? cannot undo"),
    ]);
}

#[cfg(unix)]
#[test]
fn an_engine_that_dies_or_hangs_loses_that_game_only() {
    let folder = tempfile::tempdir().unwrap();
    let (script, us) = (folder.path().join("engine.sh"), env!("CARGO_BIN_EXE_plyward"));
    let behaviour = format!(
        "cd \"$(dirname \"$0\")\"\nmkdir died && exit\nmkdir hung && exec sleep 60\nexec \"{us}\" gtp --nodes 500"
    );
    std::fs::write(&script, behaviour).unwrap();
    let result = object(&format!(
        "match go:size=5 --first mcts:nodes=1 --second 'gtp:sh {}' --games 4 --timeout 5s",
        script.display()
    ));
    assert_eq!(
        (&result["forfeits"], &result["wins"], &result["losses"]),
        (&json!(2), &json!(2), &json!(2))
    );
    let sweep = object("match chess --first alphabeta:depth=1 --second uci:false --games 2");
    assert_eq!(
        (&sweep["wins"], &sweep["elo"], &sweep["elo_high"]),
        (&json!(2), &json!(null), &json!(null))
    );
}

#[test]
fn a_sequential_test_stops_early() {
    let result = object(
        "match connect4 --first mcts:nodes=1000 --second mcts:nodes=10 --games 1000 --sprt 0,100 --table 1MiB",
    );
    assert!(result["sprt"] == "accepted" && result["wins"].as_u64() < Some(50), "{result}");
}

#[test]
fn replays_are_no_evidence() {
    let line = "match connect4 --first alphabeta:depth=3 --second alphabeta:depth=2 --table 4KiB";
    let once = object(&format!("{line} --games 98"));
    let often = object(&format!("{line} --games 600 --sprt 0,5"));
    let games: u64 =
        ["wins", "draws", "losses"].iter().filter_map(|kind| often[kind].as_u64()).sum();
    assert_eq!(
        (games, &often["distinct_games"], &often["sprt"]),
        (600, &json!(98), &json!("undecided"))
    );
    for field in ["elo", "elo_low", "elo_high"] {
        assert!((once[field].as_f64().unwrap() - often[field].as_f64().unwrap()).abs() < 1e-6);
    }
}

#[test]
fn go_is_solved_in_points() {
    assert_eq!(object("solve go:size=3x1,komi=0.5")["value"], 2.5);
    assert_eq!(object("solve go:size=2,komi=0")["value"], 1);
}

#[test]
fn bad_engines_are_refused_before_any_game() {
    assert_refused("match go --first mcts --second gtp:no-such-program", "cannot start");
    assert_refused("match connect4 --first mcts --second uci:stockfish", "do not play connect4");
    assert_refused("match connect4 --first mcts:node=5 --second mcts", "unknown option `node`");
    assert_refused(
        "match connect4 --first mcts --second mcts --records no/such/folder",
        "cannot write",
    );
    assert_refused("search go --engine mcts --depth 3", "no depth");
}
