use serde_json::{Value, json};

use crate::Findings;

/// Scripts may rely on these places, so new columns go at the end.
const COLUMNS: [&str; 27] = [
    "game",
    "kind",
    "policy",
    "bytes",
    "layout",
    "salt",
    "nodes",
    "seconds",
    "probes",
    "hits",
    "cutoffs",
    "move_cutoffs",
    "stored_move_cutoffs",
    "updates",
    "evictions",
    "refusals",
    "fullness",
    "absent_probes",
    "false_hits",
    "searches",
    "changed_moves",
    "changed_values",
    "complete",
    "entries",
    "unfinished",
    "move_agreement",
    "value_agreement",
];

impl Findings {
    /// A row for each run and each baseline, under a row of headings.
    pub fn to_csv(&self) -> String {
        let runs = self.runs().map(|run| ("run", run.record()));
        let baselines = self.baselines().into_iter().flat_map(|both| {
            [("no_table", json!(both.no_table)), ("unbounded", json!(both.unbounded))]
        });
        let rows = runs.chain(baselines).map(|(kind, record)| {
            let own = json!({ "game": self.design.game, "kind": kind, "complete": true });
            COLUMNS.map(|name| {
                let sources = [&record[name], &record["shadow"][name], &own[name]];
                sources.into_iter().find(|value| !value.is_null()).map_or(String::new(), cell)
            })
        });
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in [COLUMNS.map(String::from)].into_iter().chain(rows) {
            writer.write_record(row).expect("rows of one length can be written to memory");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

/// A spreadsheet would run text that starts like a formula, unless a quote comes first.
fn cell(value: &Value) -> String {
    match value.as_str() {
        Some(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
        Some(text) => text.to_owned(),
        None => value.to_string(),
    }
}
