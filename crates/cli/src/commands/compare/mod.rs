mod flags;
mod saving;

use std::path::Path;

pub(crate) use flags::Flags;
use plyward_lab::{LabError, Shard, Sweep};
pub(super) use saving::{MergeFlags, merge};

use crate::console::{Console, note, warn};
use crate::context::{Context, preparation_monitor};
use crate::failure::{Failure, Outcome};
use crate::heartbeat::with_news;
use crate::{interrupt, program, writing};

pub(super) fn run(flags: &Flags, context: &Context) -> Outcome {
    let mut settings = context.settings();
    flags.apply(&mut settings);
    let mut varied = flags.varied();
    varied.command = Some(program::command_line());
    let mut comparison = context.game.comparison(&settings, &varied)?;
    if flags.positions.is_given() {
        let mut has_position = false;
        context.for_each(&flags.positions, &mut |position| {
            interrupt::without_deferral(|| comparison.add(position, preparation_monitor()))?;
            has_position = true;
            Ok(())
        })?;
        if !has_position {
            return Err(Failure::Reported);
        }
    }
    ensure_outputs_are_safe(flags)?;
    let news = || "searching each position once, to see what it takes".into();
    let sweep = with_news(&news, || comparison.prepare(preparation_monitor()))?;
    sweep.left_out().iter().for_each(warn);
    if let Some(path) = &flags.record_trace {
        with_news(&|| "recording the trace".into(), || record_trace(&sweep, path))?;
    }
    complete(flags, &sweep, context.console)
}

/// Fails now if the files could not be written after the runs.
fn ensure_outputs_are_safe(flags: &Flags) -> Outcome {
    if flags.effort.shard.is_some() {
        flags.reports.refuse_for_shard()?;
    }
    let mut inputs = Vec::from_iter(flags.positions.positions.clone());
    if let Some(folder) = flags.effort.save.as_ref().filter(|folder| folder.is_dir()) {
        inputs.extend(saving::files_in(folder)?);
    }
    flags.reports.ensure_safe(flags.record_trace.as_ref(), &inputs)
}

fn record_trace(sweep: &Sweep, path: &Path) -> Outcome {
    writing::stream(path, |file| match sweep.record_trace(file) {
        Ok(file) => Ok(Ok(file)),
        Err(LabError::Save(cause)) => Ok(Err(cause)),
        Err(error) => Err(error.into()),
    })
}

fn complete(flags: &Flags, sweep: &Sweep, console: &Console) -> Outcome {
    let mut findings = sweep.findings();
    let shard = flags.effort.shard.unwrap_or(Shard::WHOLE);
    let folder = flags.effort.save.as_ref();
    if let Some(folder) = folder {
        saving::resume(folder, &mut findings)?;
    }
    let saved = findings.runs().count() + usize::from(findings.baselines().is_some());
    if saved > 0 {
        let all = saved + findings.cells_left(shard);
        note(format_args!("resuming: {saved} of {all} cells are saved"));
    }
    let _deferred = interrupt::defer();
    let ended = with_news(&|| sweep.progress(), || {
        sweep.run(&mut findings, shard, |name, cells| {
            folder.map_or(Ok(()), |folder| saving::save(folder, name, cells))
        })
    });
    // Whatever went wrong, the runs that had ended are not lost.
    let shown = match (&ended, findings.runs().next()) {
        (Ok(()), _) => flags.reports.publish(&findings, flags.needs_details(), console),
        (Err(_), Some(_)) => flags.reports.print(&findings, flags.needs_details(), console),
        (Err(_), None) => Ok(()),
    };
    match ended {
        Ok(()) | Err(LabError::Stopped) => shown,
        Err(late @ LabError::OutOfTime) => {
            warn(format_args!("{late}, so no report is written"));
            console.require(false);
            shown
        }
        Err(error) => Err(error.into()),
    }
}
