use serde_json::json;

use crate::gtp::assert_dialogue;
use crate::{assert_refused, object};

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

#[cfg(unix)]
#[test]
fn a_command_keeps_its_backslashes_and_its_spaces() {
    for (spec, program) in [
        (r"uci:C:\Engines\new\stockfish.exe -t", r"`C:\Engines\new\stockfish.exe`"),
        (r#"uci:"C:\Program Files (x86)\x.exe" -t"#, r"`C:\Program Files (x86)\x.exe`"),
        (r"uci:\\server\share\x.exe", r"`\\server\share\x.exe`"),
        (r"uci:./my\ engine\(2\) -t", "`./my engine(2)`"),
    ] {
        assert_refused(
            &format!("match chess --first alphabeta --second '{spec}'"),
            &format!("cannot start {program}"),
        );
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(r"an engine\x");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_plyward"), &path).unwrap();
    let line = format!(
        "match chess --first alphabeta --second 'uci:{}' --depth 1 --games 1",
        path.display()
    );
    assert_eq!(object(&line)["forfeits"], 0);
}

#[cfg(unix)]
#[test]
fn a_pgn_record_has_a_standard_termination() {
    let folder = tempfile::tempdir().unwrap();
    let [records, cheat] = ["games.pgn", "cheat.sh"].map(|name| folder.path().join(name));
    std::fs::write(&cheat, "printf 'uciok\\nreadyok\\nbestmove a1a1\\n'; exec sleep 60").unwrap();
    for (flags, termination) in [
        ("alphabeta --position '6k1/5ppp/8/8/8/8/8/R3K3 w - -'".into(), "normal"),
        ("alphabeta --max-plies 4".into(), "adjudication"),
        ("uci:false".into(), "abandoned"),
        ("'uci:sleep 60' --timeout 50ms".into(), "time forfeit"),
        (format!("'uci:sh {}'", cheat.display()), "rules infraction"),
    ] {
        object(&format!(
            "match chess --depth 2 --games 1 --records {} --first alphabeta --second {flags}",
            records.display()
        ));
        let pgn = std::fs::read_to_string(&records).unwrap();
        assert!(pgn.contains(&format!("[Termination \"{termination}\"]")), "{pgn}");
    }
}

#[test]
fn a_random_opponent_varies_its_games_and_loses_them() {
    let score = object(
        "match connect4 --first alphabeta:depth=4 --second random --games 10 --opening-plies 0",
    );
    assert_eq!((&score["wins"], &score["distinct_games"]), (&10.into(), &10.into()));
    assert_refused("search connect4 --engine random:rave=1", "unknown option `rave`");
}

#[test]
fn an_option_of_the_game_holds_for_one_engine_alone() {
    let search = |game: &str, engine: &str| {
        let found =
            object(&format!("search {game} --moves '11-15 23-19' --depth 5 --engine {engine}"));
        [&found["score"], &found["pv"], &found["nodes"]].map(Clone::clone)
    };
    assert_eq!(search("draughts", "alphabeta:game.eval=1"), search("draughts:eval=1", "alphabeta"));
    assert_ne!(search("draughts", "alphabeta:game.eval=1"), search("draughts", "alphabeta"));

    let score = |game: &str, first: &str, second: &str| {
        object(&format!(
            "match {game} --first {first} --second {second} --depth 3 --games 8 --table 1MiB"
        ))
    };
    let against_material = score("draughts", "alphabeta", "alphabeta:game.eval=1");
    assert_eq!(against_material, score("draughts:eval=1", "alphabeta:game.eval=2", "alphabeta"));
    assert_ne!(against_material, score("draughts", "alphabeta", "alphabeta"));

    assert_refused(
        "match kalah --first alphabeta:game.pits=4 --second random",
        "may not change the rules",
    );
    assert_refused("match draughts --first alphabeta:eval=1 --second random", "write `game.eval`");
    assert_refused(
        "match kalah --first alphabeta:game.eval=2 --second random",
        "unknown option `eval`",
    );
}

#[test]
fn a_game_says_whether_corrections_are_on_by_default() {
    for (game, usual, other) in [("chess", "no", "yes"), ("draughts", "yes", "no")] {
        let nodes = |engine: &str| {
            object(&format!("search {game} --depth 11 --engine {engine}"))["nodes"].clone()
        };
        assert_eq!(nodes("alphabeta"), nodes(&format!("alphabeta:corrections={usual}")));
        assert_ne!(nodes("alphabeta"), nodes(&format!("alphabeta:corrections={other}")));
    }
}
