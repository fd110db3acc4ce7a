//! Findings as JSON Lines: what scripts read, and how results are stored.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::design::Design;
use crate::findings::Measured;
use crate::{Findings, LabError, Verdict};

/// The version of the stored form. Later releases must go on reading every earlier one.
const FORMAT: u64 = 1;

/// The fields of `head`, and then those of `body`.
fn joined(mut head: Value, body: impl Serialize) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut head, json!(body)) {
        fields.extend(more);
    }
    head
}

fn verdict_record(kind: &str, verdict: &Verdict) -> Value {
    let standings = verdict.standings.iter().map(|standing| {
        let saves = standing.leader_saves;
        json!({
            "policy": standing.policy, "layout": standing.layout, "nodes": standing.nodes(),
            "spread": standing.spread(), "leader_saves": saves.estimate, "low": saves.low, "high": saves.high,
        })
    });
    json!({
        "kind": kind, "bytes": verdict.bytes, "layout": verdict.standings[0].layout,
        "winner": verdict.winner().map(|winner| &winner.policy), "text": verdict.to_string(),
        "standings": Vec::from_iter(standings),
    })
}

impl Findings {
    /// One object a line, each with a `kind`: every `run`, the `baselines`, the `sweep` that they
    /// belong to, and what follows from them: `memory`, `layouts` and each `verdict`.
    pub fn to_json_lines(&self) -> String {
        let id = self.design.id();
        let head = |kind: &str, cell: usize| json!({ "kind": kind, "sweep": id, "cell": cell });
        let mut records = Vec::from_iter(self.runs.iter().map(|(&cell, run)| {
            let share = json!({ "stored_move_share": run.measures.stored_move_share() });
            joined(joined(head("run", cell), run), share)
        }));
        records.extend(
            self.baselines().map(|both| joined(head("baselines", self.design.run_count()), both)),
        );
        let sweep = json!({ "kind": "sweep", "format": FORMAT, "sweep": id, "shard": self.shard.to_string() });
        records.push(joined(sweep, &self.design));
        records.extend(
            self.enough_memory().map(|enough| {
                joined(json!({ "kind": "memory", "text": enough.to_string() }), enough)
            }),
        );
        records.extend(
            self.layout_verdicts().iter().map(|verdict| verdict_record("layouts", verdict)),
        );
        records.extend(self.verdicts().iter().map(|verdict| verdict_record("verdict", verdict)));
        records.iter().map(|record| format!("{record}\n")).collect()
    }

    /// Reads what [`to_json_lines`](Self::to_json_lines) wrote in this release or any earlier
    /// one. The text may join several outputs of one sweep, in any order.
    pub fn from_json_lines(text: &str) -> Result<Self, LabError> {
        let at =
            |line: usize| move |cause: LabError| LabError::Records(format!("line {line}: {cause}"));
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let (mut findings, mut cells) = (None::<Self>, Vec::new());
        for (line, text) in lines {
            let record: Value = serde_json::from_str(text).map_err(damaged).map_err(at(line))?;
            match record["kind"].as_str() {
                Some("sweep") => {
                    let other = Self::of_sweep_record(&record).map_err(at(line))?;
                    findings.get_or_insert_with(|| other.clone()).merge(other).map_err(at(line))?;
                }
                Some("run" | "baselines") => cells.push((line, record)),
                // The rest is worked out again; an error stood in the place of a bad position.
                Some("memory" | "layouts" | "verdict") => {}
                None if record["error"].is_string() => {}
                _ => return Err(at(line)(damaged("its `kind` is unknown"))),
            }
        }
        let mut findings = findings.ok_or_else(|| {
            LabError::Records(
                "it has no `sweep` record: it is cut short, or not from a comparison".into(),
            )
        })?;
        let id = findings.design.id();
        for (line, record) in cells {
            findings.add_record(&record, &id).map_err(at(line))?;
        }
        Ok(findings)
    }

    fn of_sweep_record(record: &Value) -> Result<Self, LabError> {
        if record["format"] != FORMAT {
            return Err(LabError::Records(format!(
                "the results are in format {}, and this release reads format {FORMAT}",
                record["format"]
            )));
        }
        let design: Design = read(record)?;
        design.validate()?;
        Ok(Self { shard: read::<String>(&record["shard"])?.parse()?, ..Self::new(design) })
    }

    fn add_record(&mut self, record: &Value, id: &str) -> Result<(), LabError> {
        if record["sweep"] != id {
            return Err(LabError::Records("it is of another sweep".into()));
        }
        let measured = match record["kind"] == "run" {
            true => Measured::Run(read(record)?),
            false => Measured::Baselines(read(record)?),
        };
        self.insert(read(&record["cell"])?, measured)
    }
}

fn read<T: DeserializeOwned>(value: &Value) -> Result<T, LabError> {
    T::deserialize(value).map_err(damaged)
}

fn damaged(cause: impl std::fmt::Display) -> LabError {
    LabError::Records(format!("this is no record of a comparison ({cause})"))
}
