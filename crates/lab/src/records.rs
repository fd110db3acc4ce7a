//! Findings as JSON Lines: what scripts read, and how results are stored.

use std::collections::HashSet;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::design::Design;
use crate::findings::Measured;
use crate::{Findings, Interval, LabError, Pair, Verdict};

/// The latest version of the stored form. Later releases must go on reading every earlier one.
const FORMAT: u64 = 2;

/// The fields of `head`, and then those of `body`.
fn joined(mut head: Value, body: impl Serialize) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut head, json!(body)) {
        fields.extend(more);
    }
    head
}

fn verdict_record(kind: &str, verdict: &Verdict) -> Value {
    let standings = verdict.standings.iter().zip(verdict.against_leader()).map(|(standing, pair)| {
        let saves = standing.leader_saves;
        let record = json!({
            "policy": standing.policy, "layout": standing.layout, "nodes": standing.nodes(),
            "spread": standing.spread(), "leader_saves": saves.estimate, "low": saves.low, "high": saves.high,
        });
        joined(record, pair.elo().map(Interval::negated).map(elo_fields))
    });
    json!({
        "kind": kind, "bytes": verdict.bytes, "layout": verdict.standings[0].layout,
        "winner": verdict.winner().map(|winner| &winner.policy), "text": verdict.to_string(),
        "standings": Vec::from_iter(standings), "load": verdict.load,
        "best": Vec::from_iter(verdict.best().map(|standing| &standing.policy)),
    })
}

fn pair_record(pair: &Pair, verdict: &Verdict) -> Value {
    let percent = pair.saving.map(|share| 100.0 * share);
    let record = json!({
        "kind": "pair", "first": pair.first, "second": pair.second, "bytes": pair.bytes,
        "entries": verdict.standings[0].runs[0].entries, "load": verdict.load, "layout": pair.layout,
        "judge": pair.judge, "saving": percent.estimate, "low": percent.low, "high": percent.high,
        "over": pair.basis(), "outcome": pair.outcome, "text": pair.to_string(),
    });
    joined(record, pair.elo().map(elo_fields))
}

fn elo_fields(elo: Interval) -> Value {
    json!({ "elo": elo.estimate, "elo_low": elo.low, "elo_high": elo.high })
}

impl Findings {
    /// One object a line, each with a `kind`: every `run`, the `baselines`, the `sweep` that they
    /// belong to, and what follows from them: `memory`, `advice`, each `pair`, `layouts` and each
    /// `verdict`.
    pub fn to_json_lines(&self) -> String {
        let id = self.design.id();
        let head = |kind: &str, cell: usize| json!({ "kind": kind, "sweep": id, "cell": cell });
        let runs = self.runs.iter().map(|(&cell, run)| joined(head("run", cell), run.record()));
        let mut records = Vec::from_iter(runs);
        records.extend(
            self.baselines().map(|both| joined(head("baselines", self.design.run_count()), both)),
        );
        let sweep = json!({ "kind": "sweep", "format": self.design.format(), "sweep": id, "shard": self.shard.to_string() });
        records.push(joined(joined(sweep, &self.design), &self.origin));
        records.extend(
            self.enough_memory().map(|enough| {
                joined(json!({ "kind": "memory", "text": enough.to_string() }), enough)
            }),
        );
        records.extend(
            self.recommended_policy().map(|policy| json!({ "kind": "advice", "use": policy })),
        );
        let verdicts = self.verdicts();
        for verdict in &verdicts {
            records.extend(self.pairs_of(verdict).iter().map(|pair| pair_record(pair, verdict)));
        }
        records.extend(
            self.layout_verdicts().iter().map(|verdict| verdict_record("layouts", verdict)),
        );
        records.extend(verdicts.iter().map(|verdict| verdict_record("verdict", verdict)));
        records.iter().map(|record| format!("{record}\n")).collect()
    }

    /// Reads what [`to_json_lines`](Self::to_json_lines) wrote in this release or any earlier
    /// one. The text may join several outputs of one sweep, in any order.
    pub fn from_json_lines(text: &str) -> Result<Self, LabError> {
        let at =
            |line: usize| move |cause: LabError| LabError::Records(format!("line {line}: {cause}"));
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let mut findings = None::<Self>;
        let mut cells = Vec::new();
        // A sweep that grows has another id after each round.
        let mut ids = HashSet::new();
        for (line, text) in lines {
            let record: Value = serde_json::from_str(text).map_err(damaged).map_err(at(line))?;
            match record["kind"].as_str() {
                Some("sweep") => {
                    let other = Self::of_sweep_record(&record).map_err(at(line))?;
                    ids.insert(other.design.id());
                    findings.get_or_insert_with(|| other.clone()).merge(other).map_err(at(line))?;
                }
                Some("run" | "baselines") => cells.push((line, record)),
                // The rest is worked out again; an error stood in the place of a bad position.
                Some("memory" | "advice" | "pair" | "layouts" | "verdict") => {}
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
        let is_outgrown = |record: &Value| {
            let of = record["sweep"].as_str().unwrap_or_default();
            findings.design.grows && of != id && ids.contains(of)
        };
        cells.retain(|(_, record)| !is_outgrown(record));
        for (line, record) in cells {
            findings.add_record(&record, &id).map_err(at(line))?;
        }
        Ok(findings)
    }

    fn of_sweep_record(record: &Value) -> Result<Self, LabError> {
        let format = &record["format"];
        if !format.as_u64().is_some_and(|format| (1..=FORMAT).contains(&format)) {
            return Err(LabError::Records(format!(
                "the results are in format {format}, and this release reads formats 1 to {FORMAT}"
            )));
        }
        let design: Design = read(record)?;
        design.validate()?;
        if *format != design.format() {
            return Err(damaged(format!("its settings are not those of format {format}")));
        }
        let shard = read::<String>(&record["shard"])?.parse()?;
        Ok(Self { shard, ..Self::new(design, read(record)?) })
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
