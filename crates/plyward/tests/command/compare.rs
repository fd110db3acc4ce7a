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

fn of_kind(objects: &[Value], kind: &str) -> Vec<Value> {
    objects.iter().filter(|object| object["kind"] == kind).cloned().collect()
}

#[test]
fn a_real_gap_has_a_winner_and_a_roomy_table_has_none() {
    let all = objects("compare tictactoe --policies always,bucket --tables 2KiB,16MiB");
    let winners = of_kind(&all, "verdict").into_iter().map(|verdict| verdict["winner"].clone());
    assert_eq!(Vec::from_iter(winners), [Value::from("bucket"), Value::Null]);
    let text = run_with("compare tictactoe --depth 3 --tables 16MiB --salts 2", "").stdout;
    assert!(text.contains("Undecided, since this table never evicts"), "{text}");
}

#[test]
fn the_answer_is_depth_against_always_with_a_small_difference_called_equal() {
    let line = "compare go --salts 2 --policies thrift,always,depth --tables 1KiB,256KiB";
    let all = objects(line);
    let pairs = of_kind(&all, "pair");
    assert_eq!([&pairs[0]["first"], &pairs[0]["second"]], ["depth", "always"]);
    assert_eq!([&pairs[0]["outcome"], &pairs[1]["outcome"]], ["first", "equal"]);
    let nodes = |policy: &str| -> f64 {
        let runs = all.iter().filter(|run| run["policy"] == policy && run["bytes"] == 1024);
        runs.map(|run| run["nodes"].as_f64().unwrap()).sum()
    };
    let saving = 100.0 * (1.0 - nodes("depth") / nodes("always"));
    assert!((pairs[0]["saving"].as_f64().unwrap() - saving).abs() < 1e-9);

    let text =
        run_with("merge -", String::from_iter(all.iter().map(|record| format!("{record}\n"))))
            .stdout;
    assert!(text.starts_with("go: depth-preferred beats always-replace at 1 of 2 sizes"), "{text}");
}

#[test]
fn every_suite_loads_a_table() {
    for game in ["tictactoe", "connect4", "kalah", "chess", "go", "go:size=5", "fifteen", "cube"] {
        let all = objects(&format!("compare {game} --policies always --salts 1 --suite 2"));
        let smallest = &of_kind(&all, "verdict")[0];
        assert!(smallest["load"].as_f64().unwrap() > 3.0, "{game}");
        assert!(all[0]["fullness"].as_f64().unwrap() > 0.9, "{game}");
    }
}

#[test]
fn a_hard_position_is_left_out_and_a_budget_decides_nothing_by_nodes() {
    let positions = "4453\n5554224333234511764415115";
    let ran = run_with(
        "compare connect4 --engine solver --nodes 1e4 --salts 2 --positions - --json",
        positions,
    );
    assert!(
        ran.code == 0 && ran.stderr.contains("left out: it takes over 10,000 nodes"),
        "{}",
        ran.stderr
    );
    assert_eq!(ran.objects()[0]["nodes_by_position"].as_array().unwrap().len(), 1);
    assert_refused(
        "compare connect4 --engine solver --nodes 99 --position 4453",
        "no position can be finished",
    );

    let all = objects("compare connect4 --depth 40 --nodes 2000 --salts 2 --entries 30");
    assert!(all[0]["nodes"] == 16 * 2000 && all[0]["unfinished"] == 16 && all[0]["entries"] == 30);
    assert_eq!(of_kind(&all, "pair")[0]["outcome"], "undecided");
    assert_refused("compare chess --depth 60 --time 50ms", "the time ran out");
}

#[test]
fn settings_reach_the_engine_and_each_judge_runs() {
    let nodes = |engine: &str| {
        objects(&format!(
            "compare chess --engine {engine} --suite 2 --salts 1 --policies depth --tables 1KiB"
        ))[0]["nodes"]
            .as_u64()
    };
    assert!(nodes("alphabeta:depth=5") < nodes("alphabeta:depth=5,reductions=no,futility=no"));
    let pair = |flags: &str| {
        of_kind(
            &objects(&format!("compare connect4 --salts 2 --policies work,always {flags}")),
            "pair",
        )
        .remove(0)
    };
    assert!(pair("--judge strength --nodes 100")["elo_low"].is_f64());
    assert_eq!(pair("--judge time --depth 3")["judge"], "time");
    // In most positions the policy makes no difference. These were picked because it does.
    let deep = "542146717 31276645633 35651246665 6662727661 5161635 72172225116 672213321 1315536 \
                6424752 354256";
    let line = "compare connect4 --salts 2 --policies work,always --engine mcts --nodes 20000 \
                --entries 384 --positions - --json";
    let recycled = of_kind(&run_with(line, deep.replace(' ', "\n")).objects(), "pair").remove(0);
    assert_eq!([&recycled["judge"], &recycled["outcome"]], ["agreement", "first"]);
    assert_eq!(pair("--engine mcts --nodes 500 --entries 6")["outcome"], "undecided");
    assert_refused("compare kalah --engine mcts --judge nodes", "agreement or strength");
    assert_refused("compare fifteen --judge strength", "alphabeta and mcts only");
    assert_refused("compare kalah --engine alphabeta:policy=depth", "the comparison decides");
}

#[test]
fn a_sweep_that_grows_resumes_to_a_finer_precision_and_merges() {
    let folder = tempfile::tempdir().unwrap();
    let saving = format!("'{}'", folder.path().display());
    let line = "compare connect4 --depth 5 --policies always,depth --loads 8";
    let coarse = objects(&format!("{line} --precision 20 --save {saving}"));
    let fine = objects(&format!("{line} --precision 4 --save {saving}"));
    assert!(node_counts(&coarse)[0] < node_counts(&fine)[0]);
    assert_eq!(node_counts(&fine), node_counts(&objects(&format!("{line} --precision 4"))));
    assert_eq!(node_counts(&fine), node_counts(&objects(&format!("merge {saving}"))));
    let files = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let joined = String::from_iter(files.map(|path| std::fs::read_to_string(path).unwrap()));
    assert_eq!(node_counts(&fine), node_counts(&run_with("merge - --json", joined).objects()));
}

#[test]
fn the_flags_that_a_grown_sweep_names_repeat_it() {
    let line = "compare kalah --depth 5 --policies always,depth";
    let grown = objects(&format!("{line} --precision 2 --seed 3"));
    let text = String::from_iter(grown.iter().map(|record| format!("{record}\n")));
    let details = run_with("merge - --details", text).stdout;
    let flags = details.rsplit_once("with: ").unwrap().1;
    assert_eq!(node_counts(&objects(&format!("{line} {flags}"))), node_counts(&grown));
}

#[test]
fn a_few_games_that_end_alike_crown_nobody() {
    for seed in [140, 190] {
        let line = "compare connect4 --judge strength --nodes 200 --salts 2 --suite 4";
        let all = objects(&format!("{line} --policies always,always --seed {seed}"));
        assert_eq!(of_kind(&all, "pair")[0]["outcome"], "undecided");
    }
}

#[test]
fn a_recorded_run_replays_to_its_own_hits() {
    let folder = tempfile::tempdir().unwrap();
    let trace = format!("'{}'", folder.path().join("trace").display());
    for policy in ["always", "depth", "lru", "twobig1"] {
        let table = format!("--policies {policy} --entries 300 --seed 3");
        let work = "connect4 --depth 7 --plies 2 --suite 3 --layouts 3x64 --salts 1";
        let live = objects(&format!("compare {work} {table} --record-trace {trace}")).remove(0);
        let replayed = objects(&format!("replay {trace} {table}"));
        for field in ["kind", "policy", "entries", "probes", "hits"] {
            assert_eq!(replayed[0][field], live[field], "{policy}: {field}");
        }
        assert!(
            replayed[1]["policy"] == "optimal"
                && replayed[1]["hits"].as_u64() > live["hits"].as_u64()
        );
    }
    for (input, cause) in
        [("search\nprobe,g,1", "standard input: line 2"), ("search", "has no probe")]
    {
        let ran = run_with("replay -", input);
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{}", ran.stderr);
    }
    assert_refused("replay - --entries 2 --ways 4", "less than a bucket");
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
    assert_eq!(of_kind(&merged, "verdict").len(), 2);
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
    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.contains("<td>&lt;b&gt;&amp;</td>"));
    let origin =
        format!("Plyward {}, <code>plyward compare chess --depth 2", env!("CARGO_PKG_VERSION"));
    assert!(page.contains(&origin) && page.contains("seed 0"));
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
