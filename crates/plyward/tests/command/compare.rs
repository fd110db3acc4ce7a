use serde_json::Value;

use crate::{objects, run_with};

#[test]
fn runs_repeat_exactly_on_any_number_of_threads() {
    let nodes = |threads| {
        let all = objects(&format!(
            "compare chess --depth 4 --tables 1KiB,2KiB --salts 2 --threads {threads}"
        ));
        Vec::from_iter(all.iter().filter_map(|object| object["nodes"].as_u64()))
    };
    assert_eq!(nodes(1).len(), 6 * 2 * 2);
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
