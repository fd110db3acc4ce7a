//! A comparison's files: saved cells, reports, and the `merge` command.

use std::path::{Path, PathBuf};
use std::{fs, io};

use plyward_lab::Findings;

use crate::failure::{Failure, Outcome};
use crate::output::Output;
use crate::text;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reports")]
pub(super) struct ReportFlags {
    /// Write one self-contained page with the verdicts, plots and tables
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Write the plot of nodes against table size
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Write a row for each run
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
}

type Render = fn(&Findings) -> String;

impl ReportFlags {
    fn wanted(&self) -> impl Iterator<Item = (&PathBuf, Render)> {
        let all: [(_, Render); 3] = [
            (&self.report, Findings::to_html),
            (&self.plot, Findings::to_svg),
            (&self.csv, Findings::to_csv),
        ];
        all.into_iter().filter_map(|(path, render)| Some((path.as_ref()?, render)))
    }

    pub(super) fn ensure_writable(&self) -> Outcome {
        self.wanted().try_for_each(|(path, _)| text::ensure_writable(path))
    }

    pub(super) fn refuse_for_shard(&self) -> Outcome {
        match self.report.is_some() || self.plot.is_some() {
            true => Err(Failure::bad_input(
                "a shard has too little to plot; give --report and --plot to `merge`",
            )),
            false => Ok(()),
        }
    }

    /// A closed pipe does not cost the files, nor a full disk the output.
    pub(super) fn publish(&self, findings: &Findings, output: &Output) -> Outcome {
        let printed = print(findings, output);
        self.wanted()
            .try_for_each(|(path, render)| text::write(path, render(findings).as_bytes()))
            .and(printed)
    }
}

pub(super) fn print(findings: &Findings, output: &Output) -> Outcome {
    if output.is_json {
        output.line(findings.to_json_lines().trim_end())
    } else {
        output.line(findings)
    }
}

pub(super) fn save(folder: &Path, name: &str, cell: &Findings) -> io::Result<()> {
    let path = folder.join(format!("{name}.jsonl"));
    text::write(&path, cell.to_json_lines().as_bytes())
        .map_err(|failure| io::Error::other(failure.to_string()))
}

/// Makes the folder if need be, and adds what it holds.
pub(super) fn resume(folder: &Path, findings: &mut Findings) -> Outcome {
    fs::create_dir_all(folder).map_err(|cause| {
        Failure::bad_input(format!("cannot make the folder {}: {cause}", folder.display()))
    })?;
    text::ensure_writable(&folder.join("cell.jsonl"))?;
    files_in(folder)?.iter().try_for_each(|path| findings.merge(read(path)?).map_err(at(path)))
}

fn at<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> Failure {
    move |cause| Failure::bad_input(format!("{}: {cause}", text::name_of(path)))
}

fn read(path: &Path) -> Outcome<Findings> {
    Findings::from_json_lines(&text::decode(&text::read(path)?)).map_err(at(path))
}

fn files_in(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(at(folder))?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
    paths.sort();
    Ok(paths)
}

#[derive(Debug, clap::Args)]
pub(crate) struct MergeFlags {
    /// Folders that `compare --save` wrote, or files of `compare --json`; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reports: ReportFlags,
}

pub(crate) fn merge(flags: &MergeFlags, output: &Output) -> Outcome {
    flags.reports.ensure_writable()?;
    let mut all = None::<Findings>;
    for given in &flags.paths {
        for path in if given.is_dir() { files_in(given)? } else { vec![given.clone()] } {
            match &mut all {
                Some(all) => all.merge(read(&path)?).map_err(at(&path))?,
                None => all = Some(read(&path)?),
            }
        }
    }
    let all = all.ok_or_else(|| Failure::bad_input("there are no .jsonl files to merge"))?;
    all.require_complete()?;
    flags.reports.publish(&all, output)
}
