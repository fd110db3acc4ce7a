//! Solving puzzles from a distance table, which is made and saved or else read.

use std::io::BufReader;
use std::path::Path;

use plyward_runtime::{Distances, Position, Settings};

use super::{Flags, puzzle};
use crate::console::{grouped, note};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::heartbeat::Heartbeat;
use crate::summary::Wording;
use crate::{text, writing};

/// Solves every position from the table at `path`.
pub(super) fn run(path: &Path, flags: &Flags, settings: &Settings, context: &Context) -> Outcome {
    let is_saving = flags.save.is_some();
    let conflicts = [
        ("--database", is_saving && flags.database.is_some()),
        ("--engine", settings.engine.is_some()),
        ("--heuristic", settings.heuristic.is_some()),
        ("--weight", settings.weight.is_some()),
        ("--width", settings.width.is_some()),
        ("--count-solutions", settings.count_solutions),
    ];
    if let Some((other, _)) = conflicts.iter().find(|(_, is_given)| *is_given) {
        let flag = if is_saving { "--save" } else { "--database" };
        return Err(Failure::bad_input(format!(
            "for a puzzle, {flag} cannot be used with {other}"
        )));
    }
    if is_saving {
        flags.positions.ensure_safe_output(path)?;
    }
    let mut table = None;
    let wording = Wording { done: "solved", unit: None };
    context.report_each(&flags.positions, wording, &mut |position, console| {
        let table = match &mut table {
            Some(table) => table,
            None if is_saving => table.insert(make(path, &position, settings, context)?),
            None => table.insert(read(path, &position, context)?),
        };
        puzzle::print(&table.solve(&position)?, console)
    })
}

fn make(
    path: &Path,
    start: &Position,
    settings: &Settings,
    context: &Context,
) -> Outcome<Distances> {
    let heartbeat = Heartbeat::start();
    let watch = heartbeat.watch(&context.game);
    let made = context.game.distances(start, settings, watch.monitor())?;
    drop(watch);
    let table = made.map_err(|halt| {
        note(format_args!("no distance table was made: {halt}"));
        context.console.require(false);
        Failure::Reported
    })?;
    writing::stream(path, |mut file| Ok(table.write(&mut file).map(|()| file)))?;
    note(format_args!("saved {} states in {}", grouped(table.states() as u64), path.display()));
    Ok(table)
}

fn read(path: &Path, position: &Position, context: &Context) -> Outcome<Distances> {
    let table = context.game.read_distances(&mut BufReader::new(text::open(path)?), position);
    table.map_err(|error| Failure::from(error).at(Some(&text::name_of(path))))
}
