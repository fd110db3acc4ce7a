//! From the process's arguments to its exit code.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use plyward_runtime::Runtime;

use crate::commands::Command;
use crate::console::{Console, note};
use crate::failure::{Failure, Outcome, Status};
use crate::subcommand::AnySubcommand;
use crate::{help, interrupt};

/// Search, solve and study games, on Zobrist keys and transposition tables
#[derive(Debug, Args)]
struct GlobalFlags {
    /// Print JSON Lines instead of tables and boards
    #[arg(long, global = true, help_heading = "Output")]
    json: bool,
    /// Trace the search on standard error
    #[arg(long, global = true, help_heading = "Output")]
    verbose: bool,
    /// Vary what is random, such as the table's salt
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    seed: u64,
}

/// A command that reads its own arguments.
pub(crate) struct RawCommand {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) run: fn(Vec<OsString>) -> ExitCode,
}

/// What the embedding program has added beside its games.
#[derive(Default)]
pub(crate) struct Additions {
    pub(crate) subcommands: Vec<AnySubcommand>,
    pub(crate) raw_commands: Vec<RawCommand>,
    pub(crate) examples: Vec<&'static str>,
}

pub(crate) struct Program {
    pub(crate) runtime: Runtime,
    pub(crate) additions: Additions,
}

/// The name that the user typed to start this program.
fn program_name() -> String {
    let path = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    path.file_stem().map_or("plyward".into(), |stem| stem.to_string_lossy().into_owned())
}

/// The whole command, as it could be typed again.
pub(crate) fn command_line() -> String {
    let arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_.,:=/%+".contains(letter);
    let quoted = |word: String| match !word.is_empty() && word.chars().all(is_plain) {
        true => word,
        false => format!("'{}'", word.replace('\'', r"'\''")),
    };
    Vec::from_iter([program_name()].into_iter().chain(arguments.map(quoted))).join(" ")
}

fn trace_to_standard_error() {
    // It would report a closed standard error on standard error, and panic.
    let subscriber =
        tracing_subscriber::fmt().with_writer(std::io::stderr).log_internal_errors(false);
    // The embedding program may have a subscriber already, which then gets the spans.
    let _ = subscriber.with_max_level(tracing::Level::DEBUG).try_init();
}

impl Program {
    pub(crate) fn run(self) -> ExitCode {
        let words = Vec::from_iter(std::env::args_os().skip(1));
        let is_named = |raw: &&RawCommand| words.first().is_some_and(|word| word == raw.name);
        if let Some(raw) = self.additions.raw_commands.iter().find(is_named) {
            return (raw.run)(words);
        }
        let shared = GlobalFlags::augment_args(clap::Command::new("shared"));
        let mut subcommands = self.additions.subcommands.iter();
        if let Some(clash) = subcommands.find_map(|added| added.clash_with(&shared)) {
            note(format_args!("error: {clash}"));
            return ExitCode::from(Status::BadInput as u8);
        }
        let matches = self.definition().get_matches();
        let flags = GlobalFlags::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        interrupt::listen();
        if flags.verbose {
            trace_to_standard_error();
        }
        let console = Console::new(flags.json, flags.seed);
        if let Err(Failure::Output(cause)) = console.recover(self.dispatch(&matches, &console))
            && cause.kind() != std::io::ErrorKind::BrokenPipe
        {
            note(format_args!("error: cannot write the output: {cause}"));
            console.raise(Status::BadInput);
        }
        ExitCode::from(interrupt::exit_code().unwrap_or(console.exit_code()))
    }

    fn definition(&self) -> clap::Command {
        let mut definition = Command::augment_subcommands(clap::Command::new("plyward"));
        let Additions { subcommands, raw_commands, examples } = &self.additions;
        definition = help::describe_games(definition, &self.runtime);
        let raw = raw_commands.iter().map(|raw| clap::Command::new(raw.name).about(raw.about));
        for added in subcommands.iter().map(AnySubcommand::definition).chain(raw) {
            let name = added.get_name().to_owned();
            definition = match definition.find_subcommand(&name) {
                Some(_) => definition.mut_subcommand(name, |_| added),
                None => definition.subcommand(added),
            };
        }
        definition = GlobalFlags::augment_args(definition)
            .version(env!("CARGO_PKG_VERSION"))
            .subcommand_required(true)
            .arg_required_else_help(true);
        help::add_examples(definition, &program_name(), &self.runtime, examples)
    }

    fn dispatch(&self, matches: &ArgMatches, console: &Console) -> Outcome {
        if let Some((name, own)) = matches.subcommand()
            && let Some(added) = self.additions.subcommands.iter().rfind(|added| added.name == name)
        {
            return added.run(own, console);
        }
        let command = Command::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
        command.run(&self.runtime, console, &|shell| {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut self.definition(), program_name(), &mut script);
            String::from_utf8_lossy(&script).into_owned()
        })
    }
}
