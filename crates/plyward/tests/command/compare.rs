use serde_json::Value;

use crate::{assert_refused, command, object, objects, run_with};

#[test]
fn runs_repeat_exactly_on_any_number_of_threads() {
    let nodes = |threads| {
        let all = objects(&format!(
            "compare chess --depth 4 --tables 1KiB,2KiB --salts 2 --threads {threads}"
        ));
        Vec::from_iter(all.iter().filter_map(|object| object["nodes"].as_u64()))
    };
    assert_eq!(nodes(1).len(), 7 * 2 * 2);
    assert_eq!(nodes(1), nodes(2));
}

#[test]
fn a_real_gap_has_a_winner_and_a_roomy_table_has_none() {
    let all = objects("compare tictactoe --policies always,bucket --tables 2KiB,16MiB");
    let winners =
        all.iter().filter(|object| object["kind"] == "verdict").map(|verdict| &verdict["winner"]);
    assert_eq!(Vec::from_iter(winners), [&Value::from("bucket"), &Value::Null]);
    let text = run_with("compare tictactoe --tables 16MiB", "").stdout;
    assert!(text.contains("within the spread"), "{text}");
}

const SWEEP: &str = "compare connect4 --depth 6 --tables 1KiB,4KiB --salts 3";

fn node_counts(objects: &[Value]) -> Vec<u64> {
    objects
        .iter()
        .filter_map(|object| object["nodes"].as_u64().or(object["unbounded"]["nodes"].as_u64()))
        .collect()
}

#[test]
fn a_killed_sweep_resumes_to_the_same_counts() {
    let folder = tempfile::tempdir().unwrap();
    let line = format!("{SWEEP} --threads 1 --save '{}'", folder.path().display());
    let saved = || {
        let paths = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some()).count()
    };
    let mut child = command(&line).stdout(std::process::Stdio::null()).spawn().unwrap();
    while saved() < 3 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = run_with(&format!("{line} --json"), "");
    assert!(resumed.stderr.contains("resuming"), "{}", resumed.stderr);
    assert_eq!(node_counts(&resumed.objects()), node_counts(&objects(SWEEP)));
    assert_refused(&format!("{line} --seed 1"), "differs in its `salts`");
}

#[test]
fn shards_merge_only_when_all_are_there_and_of_one_sweep() {
    let shard = |number: u32, more: &str| {
        run_with(&format!("{SWEEP} --shard {number}/3 --json {more}"), "").stdout
    };
    let [first, second, third] = [1, 2, 3].map(|number| shard(number, ""));
    let merged = run_with("merge - --json", format!("{third}{first}{second}{first}")).objects();
    assert_eq!(node_counts(&merged), node_counts(&objects(SWEEP)));
    assert_eq!(merged.iter().filter(|object| object["kind"] == "verdict").count(), 2);
    for (input, cause) in [
        (format!("{first}{third}"), "shard 2/3 is missing"),
        (format!("{first}{third}{}", shard(2, "--keep-table")), "differs in its `keep_table`"),
    ] {
        let ran = run_with("merge -", input);
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{}", ran.stderr);
    }
    assert_refused(&format!("{SWEEP} --shard 0/3"), "from 1 to N");
}

#[test]
fn every_search_can_be_compared_even_on_short_checks() {
    for work in [
        "tictactoe --engine solver",
        "tictactoe --engine perft",
        "go:size=2 --engine solver",
        "fifteen:size=3 --plies 2",
    ] {
        let all = objects(&format!(
            "compare {work} --policies always --tables 1KiB --salts 1 --layouts 2x3,wide"
        ));
        assert!(all[0]["shadow"]["false_hits"].as_u64().unwrap() > 0, "{work}");
        assert!(all[1]["hits"].as_u64().unwrap() > 0 && all[1]["shadow"].is_null(), "{work}");
    }
    assert_refused("compare chess --timed --layouts 4x8", "only the real table");
}

#[test]
fn a_positions_name_reaches_the_page_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    let line =
        format!("compare chess --depth 2 --salts 1 --positions - --report '{}'", page.display());
    assert_eq!(run_with(&line, "4k3/8/8/8/8/8/8/R3K3 w - - bm Ra7; id \"<b>&\";").code, 0);
    assert!(std::fs::read_to_string(page).unwrap().contains("<td>&lt;b&gt;&amp;</td>"));
}

#[test]
fn every_bundled_game_passes_the_audit_and_sequential_keys_fail() {
    for game in [
        "tictactoe",
        "connect4",
        "kalah",
        "chess",
        "go",
        "go:size=19",
        "fifteen",
        "fifteen:size=5",
        "cube",
    ] {
        assert_eq!(object(&format!("audit {game} --states 30000"))["ok"], true, "{game}");
    }
    let chess = object("audit chess --states 100");
    assert_eq!((&chess["base_keys"], &chess["bits_needed"][0]["bits"]), (&793.into(), &39.into()));
    let ran =
        run_with("audit --keys -", String::from_iter((1..100).map(|key| format!("{key:x}\n"))));
    assert!(ran.code == 1 && ran.stdout.contains("XOR to zero"), "{}", ran.stdout);
}
