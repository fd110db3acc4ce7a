//! Files and dialogues as people really have them. Each in `tests/input` is of a kind of its own.

use serde_json::Value;

use crate::gtp::responses;
use crate::uci::{answers, best_moves};
use crate::{Ran, object, run_with};

fn input(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/input/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn run_on(line: &str, name: &str) -> Ran {
    run_with(&format!("{line} --positions - --json"), input(name))
}

fn field(line: &str, name: &str, field: &str) -> Vec<Value> {
    let ran = run_on(line, name);
    assert_eq!(ran.code, 0, "{name}: {}", ran.stderr);
    ran.objects().iter().map(|object| object[field].clone()).collect()
}

fn after(moves: &str) -> Value {
    object(&format!("show chess --moves '{moves}'"))["position"].clone()
}

#[test]
fn chess_files_hold_their_games_and_no_others() {
    for (name, games) in [
        ("three-openings.txt", &["e2e4 e7e5", "d2d4 d7d5", "c2c4 c7c5"][..]),
        ("spaced-result.pgn", &["e2e4 e7e5", "d2d4 d7d5"]),
        ("phantom-game.pgn", &["e2e4 e7e5", "d2d4 d7d5"]),
        ("double-forfeit.pgn", &[""]),
        ("glued-suffix.pgn", &["f2f3 e7e5 g2g4 d8h4"]),
        ("figurines.pgn", &["e2e4 e7e5 g1f3 b8c6"]),
    ] {
        let expected = Vec::from_iter(games.iter().map(|moves| after(moves)));
        assert_eq!(field("show chess", name, "position"), expected, "{name}");
    }
    assert_eq!(field("show chess", "glued-suffix.pgn", "over"), [true]);
    assert_eq!(after("e4 a6 e5 d5 exd6ep"), after("e2e4 a7a6 e4e5 d7d5 e5d6"));
    assert_eq!(after("e4 d5 exd5±"), after("e2e4 d7d5 e4d5"));
    assert_eq!(
        field("show chess", "lower-case-tag.pgn", "position"),
        ["4k3/8/8/8/4P3/8/8/4K3 b - - 0 1"]
    );
}

#[test]
fn an_unclosed_comment_costs_one_game() {
    let [first, second, third] = run_on("show chess", "unclosed.pgn").objects().try_into().unwrap();
    assert!(first["error"].as_str().unwrap().contains("opens on line 3 is never closed"));
    assert_eq!([&second["position"], &third["position"]], [&after("d4 d5"), &after("c4")]);
}

#[test]
fn a_table_gives_the_column_of_fens() {
    let fens = ["6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "7k/8/5K2/8/8/8/8/R7 w - - 0 1"];
    assert_eq!(field("show chess", "puzzles.csv", "position"), fens);
    assert_eq!(field("show chess", "puzzles.csv", "name"), ["aaaaa", "bbbbb"]);
    let shown = run_with("show chess --positions - --json", format!("{},+25\n", fens[0]));
    assert_eq!((shown.code, &shown.objects()[0]["position"]), (0, &fens[0].into()));
}

#[test]
fn a_second_field_that_is_no_score_gets_its_readings_named() {
    for (name, readings) in [
        ("connect4-spaced.txt", ["`4453`", "`44. 53`"]),
        ("connect4-numbered.tsv", ["`14453`", "`1. 4453`"]),
    ] {
        let ran = run_on("show connect4", name);
        assert!(ran.objects().iter().all(|object| object["error"].is_string()));
        assert!(
            ran.code == 2 && readings.iter().all(|text| ran.stderr.contains(text)),
            "{}",
            ran.stderr
        );
    }
    let scored = run_with("show connect4 --positions - --json", "6146 18\n32164625 11\n4453 -2\n");
    let positions = Vec::from_iter(scored.objects().iter().map(|shown| shown["position"].clone()));
    assert_eq!(positions, ["6146", "32164625", "4453"]);
}

#[test]
fn puzzles_come_numbered_in_grids_and_with_rotations() {
    let numbered = "solve fifteen:goal=blank-first --heuristic manhattan";
    assert_eq!(field(numbered, "numbered-instances.txt", "length"), [2, 3]);
    assert_eq!(field(numbered, "numbered-instances.txt", "name"), ["1", "2"]);
    let grid = field("solve fifteen --heuristic manhattan", "tiles-as-grid.txt", "position");
    assert_eq!(grid, ["5 1 2 4 9 6 3 8 0 10 7 11 13 14 15 12"]);
    assert_eq!(field("solve cube", "cube-rotations.txt", "length"), [2, 2]);
    let noted = run_with("solve cube --positions - --json", "// warm-up\n1. R U // easy\n");
    assert_eq!((noted.code, &noted.objects()[0]["length"]), (0, &2.into()));
}

#[test]
fn go_records_keep_their_komi_handicap_and_rules() {
    for (name, property) in [
        ("fox-half-point.sgf", "KM[0.5]"),
        ("scaled-komi.sgf", "KM[7.5]"),
        ("komi-in-stones.sgf", "KM[7.5]"),
        ("rule-name.sgf", "RU[koSIMPLE"),
    ] {
        assert!(
            field("show go", name, "position")[0].as_str().unwrap().contains(property),
            "{name}"
        );
    }
    assert_eq!(field("show go", "fox-handicap-without-stones.sgf", "black_stones"), [5]);
}

#[test]
fn a_recorded_move_is_played_against_the_ko_rule_unless_that_was_chosen() {
    let ran = run_on("show go", "ko-in-problem.sgf");
    let shown = &ran.objects()[0];
    assert_eq!([&shown["black_stones"], &shown["white_stones"]], [3, 4]);
    assert!(ran.code == 0 && ran.stderr.contains("warning") && ran.stderr.contains("retakes a ko"));
    assert_eq!(run_on("show go:ko=simple", "ko-in-problem.sgf").code, 2);
}

#[test]
fn the_controller_referees_but_genmove_obeys_the_rule() {
    let script = input("controller-superko.gtp");
    assert_eq!(responses("gtp", &script), [""; 11]);
    // Black could repeat the position, and the analysis lists every move that a search may choose.
    let script = script + "undo\nis_legal b b1\nlz-genmove_analyze b minmoves 99\n";
    let [.., is_legal, analysis] = &responses("gtp --nodes 200", &script)[..] else { panic!() };
    assert!(is_legal == "0" && analysis.contains("move J9") && !analysis.contains("move B1"));
}

#[test]
fn dead_stones_are_counted_and_a_handicap_is_no_reason_to_resign() {
    assert_eq!(responses("gtp", &input("dead-stones.gtp"))[23..], ["B+1.5", "A1"]);
    let reply = responses("gtp --nodes 20000", &input("handicap-resign.gtp")).pop().unwrap();
    assert_eq!(reply.len(), 2, "{reply}");
}

#[test]
fn a_gui_may_pass_no_argument() {
    let ran = run_with("", input("no-arguments.uci"));
    assert!(ran.code == 0 && ran.stdout.ends_with("uciok\nreadyok\n"), "{}", ran.stdout);
    assert_eq!(run_with("", "\u{feff}uci\risready\r\nquit\r").stdout, ran.stdout);
    let other = run_with("", "hello\n");
    assert!(other.code == 2 && other.stderr.contains("Usage"));
}

#[test]
fn a_spent_clock_still_finds_a_mate_in_one() {
    assert_eq!(best_moves(&answers(&input("no-search-on-low-clock.uci"))), ["d1d8"]);
}

#[test]
fn a_book_move_that_would_draw_is_left_to_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.bin").display().to_string();
    assert_eq!(
        run_with(&format!("book --book '{book}' --build -"), input("book-repeats.pgn")).code,
        0
    );
    let after = |moves: &str| {
        answers(&format!(
            "setoption name BookFile value {book}\nposition startpos moves {moves}\ngo depth 4\n"
        ))
    };
    assert_eq!(after("e2e4 e7e5 g1f3 b8c6 f3g1"), ["bestmove c6b8"]);
    assert!(after("e2e4 e7e5 g1f3 b8c6 f3g1 c6b8 g1f3 b8c6 f3g1")[0].starts_with("info depth"));
}

#[test]
fn a_kept_table_does_not_hide_the_clock() {
    let scores = field(
        "search chess --depth 24 --nodes 2000000 --keep-table",
        "clock-and-table.epd",
        "score",
    );
    assert!(scores[0].as_i64() > Some(0) && scores[1] == 0, "{scores:?}");
}

#[test]
fn monte_carlo_search_delays_a_loss() {
    assert_eq!(
        field("search connect4 --engine mcts --nodes 20000", "mcts-delays-loss.txt", "best"),
        ["5"]
    );
}

#[test]
fn what_is_typed_means_what_it_says() {
    let rook = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
    for (typed, plain) in [
        ("chess --moves '1. e4 e5 2. Nf3'".to_owned(), "chess --moves e2e4,e7e5,g1f3"),
        ("chess --position 'startpos moves e2e4'".into(), "chess --moves e2e4"),
        ("chess --position '1.e4 {best} e5'".into(), "chess --moves e2e4,e7e5"),
        (
            format!("chess --position '{rook} moves a1a7'"),
            "chess --position '6k1/R4ppp/8/8/8/8/8/4K3 b - - 1 1'",
        ),
        ("connect4 --moves 4453".into(), "connect4 --moves 4,4,5,3"),
        ("tictactoe --position 'X........ moves 5'".into(), "tictactoe --position X...O...."),
        ("go --moves '1. D4 E5 2.pass'".into(), "go --moves D4,E5,pass"),
    ] {
        let [typed_key, key] =
            [&typed, plain].map(|words| object(&format!("show {words}"))["key"].clone());
        assert_eq!(typed_key, key, "{typed}");
    }
}
