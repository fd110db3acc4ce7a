use serde_json::json;

use crate::{object, run_with};

#[test]
fn search_reports_wins_and_losses_in_plies() {
    let win = object("search chess --position 'k7/8/2K5/8/8/8/8/7R w - -' --depth 6");
    assert_eq!((&win["win_in"], win["pv"].as_array().unwrap().len()), (&json!(3), 3));
    assert_eq!(object("search tictactoe --moves '1 2 5' --depth 9")["win_in"], -4);
    let draw = object("search tictactoe");
    assert_eq!((&draw["score"], &draw["win_in"]), (&json!(0), &json!(null)));
}

#[test]
fn each_position_starts_from_an_empty_table_unless_it_is_kept() {
    let nodes = |flag: &str| {
        let ran = run_with(
            &format!("search chess --depth 6 --positions - --json {flag}"),
            "startpos\nstartpos",
        );
        Vec::from_iter(ran.objects().iter().map(|object| object["nodes"].as_u64().unwrap()))
    };
    let (fresh, kept) = (nodes(""), nodes("--keep-table"));
    assert!(fresh[0] == fresh[1] && kept[0] == fresh[0] && kept[1] < kept[0]);
}

#[test]
fn perft_counts_or_says_that_it_could_not() {
    assert_eq!(object("perft chess --depth 4 --table 1KiB --policy work")["nodes"], 197_281);
    let stopped = run_with("perft chess --depth 9 --time 1ms --json", "");
    assert_eq!((stopped.code, &stopped.objects()[0]["nodes"]), (1, &json!(null)));
}

#[test]
fn a_drawn_game_has_no_best_move_and_is_worth_nothing() {
    let position = "chess --position '6k1/5ppp/8/8/8/8/8/R3K3 w - - 150 120'";
    for (command, field) in
        [("search", "score"), ("search --engine mcts", "score"), ("solve", "value")]
    {
        let result = crate::object(&format!("{command} {position}"));
        assert!(result[field] == 0.0 && result["best"].is_null(), "{result}");
    }
    crate::assert_refused(&format!("match {position} --first mcts --second mcts"), "already over");
}

#[test]
fn a_kept_table_does_not_hide_that_the_clock_will_draw() {
    let fens = [0, 84].map(|clock| format!("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - {clock} 60\n"));
    let line = "search chess --depth 24 --nodes 2000000 --keep-table --positions - --json";
    let results = crate::run_with(line, fens.concat()).objects();
    assert!(results[0]["score"].as_i64() > Some(50) && results[1]["score"] == 0, "{results:?}");
}
