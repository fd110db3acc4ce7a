//! The commands that the binary adds are commands like any other.

use serde_json::json;

use crate::{assert_refused, run_with};

#[test]
fn help_and_completions_know_their_flags() {
    let completions = run_with("completions bash", "").stdout;
    for (name, flag) in
        [("book", "--build"), ("gtp", "--never-resign"), ("uci", "--json"), ("bench", "--json")]
    {
        let help = run_with(&format!("help {name}"), "").stdout;
        assert!(help.contains(flag) && help.contains(&format!("  plyward {name}")), "{help}");
        assert!(completions.contains(flag), "{flag}");
    }
}

#[test]
fn the_protocols_answer_in_json_wherever_the_flag_stands() {
    let uci = run_with("--json uci", "isready\nposition startpos\ngo depth 1 searchmoves a2a3\n")
        .objects();
    assert_eq!(uci[0], json!({ "kind": "readyok", "text": "" }));
    assert_eq!(uci[uci.len() - 1], json!({ "kind": "bestmove", "text": "a2a3" }));
    let gtp = run_with("gtp --json", "7 name\nfly\n").objects();
    assert_eq!(gtp[0], json!({ "id": "7", "ok": true, "text": "Plyward" }));
    assert_eq!(gtp[1], json!({ "id": null, "ok": false, "text": "unknown command" }));
}

#[test]
fn their_errors_are_reported_as_the_others_are() {
    let ran = run_with("--json gtp chess", "");
    assert_eq!(ran.code, 2);
    assert_eq!(ran.objects(), [json!({ "error": "this command is for go, not `chess`" })]);
}

#[test]
fn the_help_names_what_the_games_have_registered() {
    assert!(run_with("help solve", "").stdout.contains("for fifteen: manhattan"));
    assert!(run_with("help match", "").stdout.contains("for go, gtp:COMMAND"));
    assert_refused("match kalah --first uci:x --second mcts", "uci engines do not play kalah");
}
