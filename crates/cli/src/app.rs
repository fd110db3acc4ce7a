use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};
use plyward_game::{Notation, Options, Puzzle, TwoPlayer};
use tt::policy::Builtin;

use crate::arguments::{Arguments, Command, Task};
use crate::commands::{self, Context};
use crate::failure::{Failure, Outcome, Status};
use crate::output::{Output, note};
use crate::{Connect, Policies, Protocol, SearchPolicy, examples, interrupt};

/// Runs the command line for one two-player game, whose name may then be left out.
pub fn run<G: TwoPlayer + Notation>() -> ExitCode {
    App::new().game::<G>().run()
}

/// Runs the command line for one puzzle, whose name may then be left out.
pub fn run_puzzle<P: Puzzle + Notation>() -> ExitCode {
    App::new().puzzle::<P>().run()
}

/// A command-line program for a set of games and policies.
///
/// Several types may share a name, such as one for small boards and one for large: the first
/// that accepts the options is used.
#[must_use]
pub struct App<R = Builtin> {
    policies: Policies<R>,
    games: Vec<Registration<R>>,
    extras: Vec<Extra>,
}

struct Registration<R> {
    name: &'static str,
    options: &'static [&'static str],
    accepts: fn(&Options) -> bool,
    run: Box<Handler<R>>,
}

type Handler<R> = dyn Fn(&Command, &mut Context<R>) -> Outcome;

/// A command of the embedding program's: its name, what it is for, and what runs it.
type Extra = (&'static str, &'static str, fn(Vec<OsString>) -> ExitCode);

impl App {
    /// A program with the built-in policies and no games yet.
    pub fn new() -> Self {
        Self::with_policies(Policies::builtin())
    }
}

impl Default for App {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: SearchPolicy> App<R> {
    /// A program with these policies and no games yet.
    pub fn with_policies(policies: Policies<R>) -> Self {
        Self { policies, games: Vec::new(), extras: Vec::new() }
    }

    /// Adds a two-player game.
    pub fn game<G: TwoPlayer + Notation>(self) -> Self {
        self.register::<G>(Box::new(|command, context| {
            commands::on_game::<G, R>(command, context, None)
        }))
    }

    /// Adds a two-player game whose outside engines `match` can run as `name:COMMAND`.
    pub fn game_with_protocol<G: TwoPlayer + Notation>(
        self,
        name: &'static str,
        connect: Connect<G>,
    ) -> Self {
        let protocol = Some(Protocol { name, connect });
        self.register::<G>(Box::new(move |command, context| {
            commands::on_game(command, context, protocol)
        }))
    }

    /// Adds a puzzle.
    pub fn puzzle<P: Puzzle + Notation>(self) -> Self {
        self.register::<P>(Box::new(commands::on_puzzle::<P, R>))
    }

    fn register<G: Notation>(mut self, run: Box<Handler<R>>) -> Self {
        self.games.push(Registration {
            name: G::NAME,
            options: G::OPTIONS,
            accepts: |options| G::start(options).is_ok(),
            run,
        });
        self
    }

    /// Adds a command of your own, which is given the arguments from its name on.
    pub fn command(
        mut self,
        name: &'static str,
        about: &'static str,
        run: fn(Vec<OsString>) -> ExitCode,
    ) -> Self {
        self.extras.push((name, about, run));
        self
    }

    /// Does what the process's arguments ask. The code is 0 on success, 1 when a check fails or
    /// a limit stops a proof, and 2 for bad input.
    pub fn run(self) -> ExitCode {
        let words = Vec::from_iter(std::env::args_os().skip(1));
        if let Some((.., run)) =
            self.extras.iter().find(|(name, ..)| words.first().is_some_and(|word| word == name))
        {
            return run(words);
        }
        let arguments = Arguments::from_arg_matches(&self.definition().get_matches())
            .unwrap_or_else(|error| error.exit());
        interrupt::listen();
        if arguments.verbose {
            // It would report a closed standard error on standard error, and panic.
            let subscriber =
                tracing_subscriber::fmt().with_writer(std::io::stderr).log_internal_errors(false);
            // The embedding program may have a subscriber already, which then gets the spans.
            let _ = subscriber.with_max_level(tracing::Level::DEBUG).try_init();
        }
        let mut output = Output { is_json: arguments.json, status: Status::Success };
        let outcome = self.dispatch(&arguments, &mut output);
        if let Err(Failure::Output(cause)) = output.recover(outcome)
            && cause.kind() != std::io::ErrorKind::BrokenPipe
        {
            note(format_args!("error: cannot write the output: {cause}"));
            output.raise(Status::BadInput);
        }
        ExitCode::from(interrupt::exit_code().unwrap_or(output.status as u8))
    }

    fn definition(&self) -> clap::Command {
        let extras =
            self.extras.iter().map(|(name, about, _)| clap::Command::new(name).about(about));
        let help = format!(
            "Games: {}\n\nEach command's --help has examples, such as:\n  plyward compare chess",
            self.game_names()
        );
        examples::add_to(Arguments::command()).subcommands(extras).name("plyward").after_help(help)
    }

    fn completions(&self, shell: clap_complete::Shell) -> String {
        let path = std::path::PathBuf::from(std::env::args_os().next().unwrap_or_default());
        let program = path.file_stem().map_or("plyward".into(), |stem| stem.to_string_lossy());
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut self.definition(), program, &mut script);
        String::from_utf8_lossy(&script).into_owned()
    }

    fn game_names(&self) -> String {
        let mut names = Vec::from_iter(self.games.iter().map(|game| game.name));
        names.dedup();
        names.join(", ")
    }

    fn dispatch(&self, arguments: &Arguments, output: &mut Output) -> Outcome {
        let command = match &arguments.task {
            Task::OnGame(command) => &**command,
            Task::Merge(flags) => return commands::compare::merge(flags, output),
            Task::Completions { shell } => return output.line(self.completions(*shell)),
        };
        if let Command::Audit(on) = command
            && let Some(path) = &on.flags.keys
        {
            return commands::audit::of_file(&on.flags, path, output);
        }
        let spec = match (command.game(), &self.games[..]) {
            (Some(spec), _) => spec,
            (None, [only]) => only.name,
            (None, _) => {
                return Err(Failure::bad_input(format!("name a game: {}", self.game_names())));
            }
        };
        let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
        let options: Options = options.parse()?;
        let mut named = self.games.iter().filter(|game| game.name == name);
        let game =
            named.clone().find(|game| (game.accepts)(&options)).or(named.next_back()).ok_or_else(
                || {
                    Failure::bad_input(format!(
                        "unknown game `{name}`; the games are {}",
                        self.game_names()
                    ))
                },
            )?;
        options.allow_only(game.options).map_err(|error| error.at(name))?;
        (game.run)(
            command,
            &mut Context { options, policies: &self.policies, seed: arguments.seed, output },
        )
    }
}
