use std::error::Error;

use clap::ArgMatches;

use crate::console::Console;
use crate::failure::{Failure, Outcome};

/// A command of your own, for [`App::subcommand`](crate::App::subcommand). Its fields are its flags.
///
/// Every command has `--json`, `--seed` and `--verbose` already, so no field may take one of those
/// names. The [`Console`] has the values of the first two.
///
/// ```
/// use std::error::Error;
///
/// use plyward_cli::{App, Console, Subcommand, clap};
///
/// #[derive(clap::Args)]
/// struct Squares {
///     /// The side of the board
///     #[arg(long, default_value_t = 8)]
///     side: u16,
/// }
///
/// impl Subcommand for Squares {
///     const NAME: &str = "squares";
///     const ABOUT: &str = "Count the squares of a board";
///
///     fn run(self, console: &Console) -> Result<(), Box<dyn Error>> {
///         let squares = u32::from(self.side).pow(2);
///         let result = std::collections::BTreeMap::from([("squares", squares)]);
///         console.print(&result, format!("{squares} squares"))
///     }
/// }
///
/// let app = App::new().subcommand::<Squares>().examples(&["squares --side 19"]);
/// ```
pub trait Subcommand: clap::Args {
    /// Its name on the command line.
    const NAME: &'static str;

    /// One line on what it does, for the help.
    const ABOUT: &'static str;

    /// Does the work. An error is reported as bad input, with exit code 2.
    fn run(self, console: &Console) -> Result<(), Box<dyn Error>>;
}

type Run = fn(&ArgMatches, &Console) -> Result<(), Box<dyn Error>>;

pub(crate) struct AnySubcommand {
    pub(crate) name: &'static str,
    about: &'static str,
    add_flags: fn(clap::Command) -> clap::Command,
    run: Run,
}

impl AnySubcommand {
    pub(crate) fn of<C: Subcommand>() -> Self {
        Self {
            name: C::NAME,
            about: C::ABOUT,
            add_flags: C::augment_args,
            run: |matches, console| C::from_arg_matches(matches)?.run(console),
        }
    }

    pub(crate) fn definition(&self) -> clap::Command {
        (self.add_flags)(clap::Command::new(self.name)).about(self.about)
    }

    /// A flag of its own that every command has already.
    pub(crate) fn clash_with(&self, shared: &clap::Command) -> Option<String> {
        let is_same = |own: &clap::Arg, other: &clap::Arg| {
            own.get_id() == other.get_id() || own.get_long() == other.get_long()
        };
        let definition = self.definition();
        let mut flags = shared.get_arguments();
        let taken =
            flags.find(|other| definition.get_arguments().any(|own| is_same(own, other)))?;
        Some(format!(
            "the subcommand `{}` has a flag `{}` of its own, but every command has that already",
            self.name,
            taken.get_id()
        ))
    }

    pub(crate) fn run(&self, matches: &ArgMatches, console: &Console) -> Outcome {
        (self.run)(matches, console).map_err(Failure::of_subcommand)
    }
}
