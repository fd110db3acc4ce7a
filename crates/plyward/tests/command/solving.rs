//! Solving whole games: the engines, databases, and saved searches.

use std::path::Path;

use serde_json::{Value, json};

use super::{assert_refused, object, run_with};

const KING_AND_ROOK: &str = "--position '8/8/8/4k3/8/8/8/R3K3 w - - 0 1'";

fn verdict(solved: &Value) -> Value {
    json!([solved["value"], solved["win_in"], solved["engine"]])
}

fn quoted(folder: &Path, name: &str) -> String {
    format!("'{}'", folder.join(name).display())
}

#[test]
fn with_no_flags_the_known_positions_are_proven_with_their_distances() {
    for (arguments, value, win_in) in [
        (format!("chess {KING_AND_ROOK}"), 1, Some(27)),
        ("chess --position '8/8/8/8/8/4k3/4P3/4K3 w - - 0 1'".into(), 0, None),
        ("chess --position '6k1/5ppp/8/8/8/8/8/R3K3 w - - 150 120'".into(), 0, None),
        ("chess --position '7k/7p/5K2/8/8/8/8/6R1 b - - 100 120'".into(), 0, None),
        ("draughts --position B:WK32:BK1,K2".into(), 1, Some(33)),
        ("draughts --position B:WK32:BK1".into(), 0, None),
    ] {
        let solved = object(&format!("solve {arguments}"));
        assert_eq!(
            [&solved["value"], &solved["win_in"]],
            [&json!(value), &json!(win_in)],
            "{arguments}"
        );
    }
}

#[test]
fn each_engine_names_itself_and_gives_the_same_value() {
    for (engine, win_in) in [("deepening", None), ("dfpn", None), ("retrograde", Some(5))] {
        let solved =
            object(&format!("solve tictactoe --moves '5 2' --engine {engine} --threads 2"));
        assert_eq!(verdict(&solved), json!([1, win_in, engine]));
    }
    assert_refused("solve tictactoe --engine astar", "its engines are auto, deepening");
    assert_refused("solve go:size=2 --engine retrograde", "history bans moves");
    assert_refused(
        "solve tictactoe --engine dfpn --depth 3",
        "--depth is for the engine deepening",
    );
    assert_refused("solve fifteen --engine dfpn", "those for a puzzle are");
    assert_refused("solve pig --engine dfpn", "without chance");
}

#[test]
fn winner_only_gives_signs_whether_or_not_it_is_done() {
    let open = run_with("solve draughts --winner-only --nodes 1000 --json", "");
    assert_eq!(open.code, 1);
    assert_eq!([&open.objects()[0]["lower"], &open.objects()[0]["upper"]], [-1, 1]);
    let solved = object("solve kalah:seeds=2 --winner-only");
    assert_eq!([&solved["value"], &solved["lower"], &solved["upper"]], [1, 1, 1]);
}

#[test]
fn retrograde_analysis_says_when_its_memory_is_too_little() {
    let ran = run_with("solve connect4 --engine retrograde --table 1MiB", "");
    assert!(ran.code == 1 && ran.stdout.contains("memory ran out"), "{}", ran.stdout);
}

#[test]
fn a_banked_game_is_listed_for_its_distance_and_else_solved_by_its_index() {
    let listed = object("solve kalah:pits=2,seeds=2");
    assert_eq!([&listed["value"], &listed["win_in"]], [-2, -5]);
    let indexed = object("solve kalah:pits=4,seeds=2 --engine retrograde --table 4MiB");
    let searched = object("solve kalah:pits=4,seeds=2 --engine deepening");
    assert_eq!(verdict(&indexed), json!([searched["value"], null, "retrograde"]));
}

#[test]
fn a_saved_database_serves_solve_search_play_and_uci() {
    let folder = tempfile::tempdir().unwrap();
    let file = quoted(folder.path(), "rook.db");
    object(&format!("solve chess {KING_AND_ROOK} --save {file}"));
    let with = format!("chess {KING_AND_ROOK} --database {file}");
    let solved = object(&format!("solve {with}"));
    assert_eq!((verdict(&solved), &solved["nodes"]), (json!([1, 27, "retrograde"]), &json!(0)));
    for engine in ["deepening", "dfpn"] {
        assert_eq!(object(&format!("solve {with} --engine {engine}"))["win_in"], 27);
    }
    for engine in ["alphabeta", "mcts"] {
        assert_eq!(object(&format!("search {with} --engine {engine} --nodes 10"))["win_in"], 27);
    }

    let played = run_with(&format!("play {with}"), "values\n").stdout;
    let values = Vec::from_iter(played.lines().filter(|line| line.contains("  value ")));
    assert_eq!(values.len(), 15, "{played}");
    assert!(values[0].ends_with("value 1, wins in 27 plies"), "{played}");

    let option = format!("setoption name DatabaseFile value {}", file.trim_matches('\''));
    let dialogue =
        format!("uci\n{option}\nposition fen 8/8/8/4k3/8/8/8/R3K3 w - - 0 1\ngo depth 1\n");
    assert!(run_with("uci", dialogue).stdout.contains("score mate 14 "));
}

#[test]
fn play_shows_what_each_move_is_worth_to_its_maker() {
    let folder = tempfile::tempdir().unwrap();
    let file = quoted(folder.path(), "all.db");
    object(&format!("solve tictactoe --save {file}"));
    let played =
        run_with(&format!("play tictactoe --moves '1 4 2 5' --database {file}"), "values\n");
    let values = "3  value 1, wins in 1 ply\n6  value 0, a draw\n7  value -1, loses in 2 plies\n";
    assert!(played.stdout.contains(values), "{}", played.stdout);
    assert!(
        run_with(&format!("search tictactoe --database {file}"), "").stdout.contains("score 0")
    );
}

#[test]
fn a_damaged_or_foreign_file_is_refused_by_name_and_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let file = quoted(folder.path(), "small.db");
    object(&format!("solve kalah:pits=2,seeds=2 --save {file}"));
    let bytes = std::fs::read(folder.path().join("small.db")).unwrap();
    let own = quoted(folder.path(), "own.db");
    object(&format!("solve tictactoe --save {own}"));
    let foreign = "small.db: it was made for `kalah:pits=2,seeds=2`, not `tictactoe`";
    for command in [
        "solve tictactoe --database",
        "solve tictactoe --save",
        "search tictactoe --database",
        "play tictactoe --database",
        &format!("solve tictactoe --database {own} --save"),
    ] {
        assert_refused(&format!("{command} {file}"), foreign);
    }
    assert_eq!(std::fs::read(folder.path().join("small.db")).unwrap(), bytes);
    std::fs::write(folder.path().join("small.db"), &bytes[..bytes.len() - 9]).unwrap();
    assert_refused(
        &format!("solve kalah:pits=2,seeds=2 --database {file}"),
        "small.db: it is damaged",
    );
    let option = format!("uci\nsetoption name DatabaseFile value {}\n", file.trim_matches('\''));
    assert!(run_with("uci", option).stdout.contains("small.db: it was made for `kalah"));
}

#[test]
fn a_search_that_is_cut_short_resumes_from_its_file() {
    for (game, engine) in
        [("connect4 --position 44444121", "deepening"), ("go:size=3x2,komi=0", "dfpn")]
    {
        let folder = tempfile::tempdir().unwrap();
        let solve = format!("solve {game} --engine {engine} --table 8MiB");
        let whole = object(&solve);
        let share = whole["nodes"].as_u64().unwrap() * 2 / 3;
        let saving = format!("{solve} --nodes {share} --save {}", quoted(folder.path(), "work"));
        assert_eq!(run_with(&saving, "").code, 1);
        let [finished, again] = [object(&saving), object(&saving)];
        assert_eq!([&finished["value"], &again["value"]], [&whole["value"]; 2]);
        assert!(again["collision_risk"].as_f64() >= finished["collision_risk"].as_f64());
        assert_refused(&format!("{saving} --seed 5"), "saved under the seed 0, not 5");
        let name = game.split(' ').next().unwrap();
        assert_refused(
            &format!("search {name} --database {}", quoted(folder.path(), "work")),
            "no database",
        );
    }
}

/// The files are as the first release of each format wrote them.
#[test]
fn files_of_every_version_still_open_and_spare_the_work() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    for (file, arguments, value) in [
        ("database-1/listed", "tictactoe --moves '5 2 1'".into(), -1),
        ("database-1/indexed", format!("chess {KING_AND_ROOK}"), 1),
        ("saved-search-1/solver", "tictactoe --engine deepening".into(), 0),
        ("saved-search-1/prover", "go:size=2,komi=0 --engine deepening".into(), 1),
        ("saved-search-1/dfpn", "tictactoe --engine dfpn".into(), 0),
    ] {
        let afresh = object(&format!("solve {arguments}"));
        let resumed = object(&format!("solve {arguments} --database {}", quoted(&folder, file)));
        assert_eq!([&afresh["value"], &resumed["value"]], [value, value], "{file}");
        let [afresh, resumed] = [afresh, resumed].map(|it| it["nodes"].as_u64().unwrap());
        assert!(resumed * 10 < afresh, "{file}: {resumed} nodes against {afresh}");
    }
}
