//! Solving a two-player game from saved work and into it, and its value as text.

use std::io::{BufReader, BufWriter};
use std::path::Path;

use plyward_runtime::results::GameValue;
use plyward_runtime::{Position, Solver};
use search::Halt;
use serde_json::json;

use crate::console::{grouped, heading, note};
use crate::failure::{Failure, Outcome};
use crate::{text, writing};

pub(super) fn resume(solver: &mut Solver, path: &Path) -> Outcome {
    let resumed = solver.resume(&mut BufReader::new(text::open(path)?));
    resumed.map_err(|error| Failure::from(error).at(Some(&text::name_of(path))))
}

pub(super) fn save(solver: &Solver, path: &Path) -> Outcome {
    if !solver.has_work() {
        note(format_args!("there was nothing to save in {}", path.display()));
        return Ok(());
    }
    writing::stream(path, |mut file| {
        let written = solver.write(&mut BufWriter::new(&mut file));
        Ok(written.map(|()| file))
    })?;
    note(format_args!("saved in {}", path.display()));
    Ok(())
}

/// As in "wins in 3 plies".
pub(crate) fn distance_text(win_in: i32) -> String {
    let verb = if win_in > 0 { "wins" } else { "loses" };
    let unit = if win_in.abs() == 1 { "ply" } else { "plies" };
    format!("{verb} in {} {unit}", win_in.abs())
}

pub(super) fn text(found: &GameValue, position: &Position) -> String {
    let GameValue { lower, upper, engine, collision_risk, nodes, seconds, .. } = *found;
    let verdict = match &found.halt {
        None => format!("value {}, proven", json!(found.value)),
        Some(halt) => format!("not proven: {halt}, with the value from {lower} to {upper}"),
    };
    let distance = match found.win_in {
        None | Some(0) => String::new(),
        Some(plies) => format!("; {}", distance_text(plies)),
    };
    let best = match &found.best {
        Some(best) => format!("; best {best}"),
        None if position.is_over() => "; the game is over".into(),
        None if position.draw().is_some() => "; the mover can claim a draw".into(),
        None => String::new(),
    };
    let mut effort = format!("{engine}, {} nodes, {seconds:.3} s", grouped(nodes));
    if collision_risk > 0.0 {
        effort += &format!(", collision risk under {collision_risk:.1e}");
    }
    let advice = advice(found).map_or(String::new(), |advice| format!("\n  {advice}"));
    format!("{}\n  {verdict}{best}{distance} ({effort}){advice}", heading(&found.position))
}

fn advice(found: &GameValue) -> Option<&'static str> {
    let is_winner_known = found.lower.as_f64() > 0.0 || found.upper.as_f64() < 0.0;
    match found.halt.as_ref()? {
        Halt::Memory => Some("--table sets how much memory it may take"),
        Halt::Depth if is_winner_known => {
            Some("the winner is proven, which is all that --winner-only asks")
        }
        _ => None,
    }
}
